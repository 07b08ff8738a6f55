//! The tokens of rolls, cube actions and plays.

use std::fmt;

use gamehouse_core::Die;

use super::written::Written;
use crate::board::BAR;
use crate::moves::Dice;
use crate::plays::Play;
use crate::position::Phase;
use crate::{Backgammon, Error, Move, Position};

/// By the doubles that already await an answer.
const DOUBLES: [&str; 3] = ["double", "beaver", "raccoon"];
#[rustfmt::skip]
pub const POINT_NAMES: [&str; BAR as usize + 1] = [
    "off", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12",
    "13", "14", "15", "16", "17", "18", "19", "20", "21", "22", "23", "24", "bar",
];

pub fn spell_move(position: &Position, legal: Move) -> String {
    let mut text = String::new();
    spell_move_over(position, legal, &mut text);
    text
}

pub fn spell_move_over(position: &Position, legal: Move, text: &mut String) {
    text.clear();
    if legal == Move::Double { text.push_str(DOUBLES[usize::from(position.offers())]) } else { append(legal, text) }
}

/// A position has dozens of plays to list, and `write!` would take most of that time.
fn append(legal: Move, text: &mut String) {
    let roll = |first: u8, second: u8| ['r', char::from(b'0' + first), char::from(b'0' + second)];
    match legal {
        Move::Opening(first, second) => text.extend(roll(first, second)),
        Move::Roll(dice) => text.extend(roll(dice.high(), dice.low())),
        Move::Double => text.push_str("double"),
        Move::NoDouble => text.push_str("nodouble"),
        Move::Take => text.push_str("take"),
        Move::Drop => text.push_str("drop"),
        Move::Play(Play::PASS) => text.push_str("pass"),
        Move::Play(play) => {
            for (from, to) in play.steps() {
                text.push_str(POINT_NAMES[usize::from(from)]);
                text.push('/');
                text.push_str(POINT_NAMES[usize::from(to)]);
                text.push(',');
            }
            text.pop();
        }
    }
}

pub fn parse_move(game: &Backgammon, position: &Position, text: &str) -> Result<Move, Error> {
    let token = text.trim().to_ascii_lowercase();
    let named = |choices: &[Move]| {
        choices.iter().copied().find(|&choice| spell_move(position, choice) == token.replace(' ', ""))
    };
    let faces = Die::parse_roll(&token).map(|[first, second]| (first.pips(), second.pips()));
    match position.phase {
        Phase::Opening => faces
            .and_then(|(first, second)| (first != second).then_some(Move::Opening(first, second)))
            .ok_or_else(|| Error::OpeningExpected(text.into())),
        Phase::Roll => faces
            .map(|(first, second)| Move::Roll(Dice::new(first, second)))
            .ok_or_else(|| Error::RollExpected(text.into())),
        Phase::Cube => named(&[Move::Double, Move::NoDouble]).ok_or_else(|| Error::CubeExpected(text.into())),
        Phase::Doubled | Phase::Beavered | Phase::Raccooned | Phase::Dropped => match named(game.answers(position)) {
            Some(answer) => Ok(answer),
            None if position.phase != Phase::Dropped
                && DOUBLES.get(usize::from(position.offers())) == Some(&token.as_str()) =>
            {
                Err(Error::Beaver)
            }
            None => Err(Error::AnswerExpected(text.into())),
        },
        Phase::Play(dice) => Written::parse(&token)?.identify(&position.board, dice, text).map(Move::Play),
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        append(*self, &mut text);
        out.write_str(&text)
    }
}
