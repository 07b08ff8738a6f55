//! Positions and moves as text.

use std::fmt;
use std::num::NonZeroU8;

use gamehouse_core::{Die, number};

use crate::moves::Rules;
use crate::position::Pawns;
use crate::track::{self, FINISH, YARD};
use crate::{Error, Move, Position};

/// Each player's pawn.
pub const LETTERS: [char; 4] = ['A', 'B', 'C', 'D'];

pub fn parse_position(rules: Rules, text: &str) -> Result<Position, Error> {
    let [ref groups @ .., turn, die, sixes] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(Error::Fields(text.into()));
    };
    let groups = groups.join(" ");
    let players = groups.split('/').count();
    if groups.is_empty() {
        return Err(Error::Fields(text.into()));
    }
    if !(2..=4).contains(&players) {
        return Err(Error::PlayerCount(groups.as_str().into()));
    }
    let mut position = Position::start(players as u8);
    for (pawns, group) in position.pawns.iter_mut().zip(groups.split('/')) {
        *pawns = parse_pawns(group)?;
    }
    position.turn = number(turn, 1..=players as u8).ok_or_else(|| Error::Turn { players, given: turn.into() })? - 1;
    if die != "-" {
        position.die = NonZeroU8::new(number(die, 1..=6).ok_or_else(|| Error::Die(die.into()))?);
    }
    let most_sixes = if rules.three_sixes { 2 } else { 0 };
    position.sixes = number(sixes, 0..=most_sixes).ok_or_else(|| Error::Sixes(sixes.into()))?;
    check(rules, &position).map(|()| position)
}

fn parse_pawns(group: &str) -> Result<Pawns, Error> {
    let square = |digits: &str| number(digits.trim(), YARD..=FINISH).ok_or_else(|| Error::Square(digits.into()));
    let squares: Vec<u8> = group.split(',').map(square).collect::<Result<_, _>>()?;
    squares.try_into().map(Pawns::new).map_err(|_| Error::PawnCount(group.into()))
}

pub fn check(rules: Rules, position: &Position) -> Result<(), Error> {
    for player in 0..position.players() {
        let shared = position.pawns[player].occupied() & position.rivals(player, Pawns::occupied) & !rules.safe;
        if shared != 0 {
            return Err(Error::SharedSquare { player: player + 1, square: shared.trailing_zeros() as u8 });
        }
    }
    match position.pawns.iter().filter(|pawns| pawns.have_finished()).count() {
        2.. => Err(Error::TwoWinners),
        1 if position.die.is_some() => Err(Error::DieAfterEnd),
        _ => Ok(()),
    }
}

pub fn parse_move(rules: Rules, position: &Position, text: &str) -> Result<Move, Error> {
    let token = text.trim().to_ascii_lowercase();
    let Some(die) = position.die.map(NonZeroU8::get) else {
        // Like a square, a face may have leading zeros.
        let roll = token.strip_prefix('r').and_then(|face| Die::parse_faces(face.trim_start_matches('0')));
        return roll.map(|[die]| Move::Roll(die.pips())).ok_or_else(|| Error::RollExpected(text.into()));
    };
    let movable = rules.movable_in(position, die);
    if token == "pass" {
        return if movable == 0 { Ok(Move::Pass) } else { Err(Error::MustMove(movable.trailing_zeros() as u8)) };
    }
    let square = token.strip_prefix('m').and_then(|square| number(square, YARD..=FINISH));
    match square.ok_or_else(|| Error::MoveExpected(text.into()))? {
        square if movable >> square & 1 == 1 => Ok(Move::Pawn(square)),
        square => Err(fault(rules, position, die, square)),
    }
}

/// People type just the die's face or the pawn's square. The pawn's letter may come before that, and where it lands
/// after, as in `A17-20`.
pub fn parse_written(rules: Rules, position: &Position, text: &str) -> Result<Move, Error> {
    let plain = text.trim().to_ascii_uppercase();
    let Some(die) = position.die.map(NonZeroU8::get) else {
        return parse_move(rules, position, &format!("r{plain}")).or_else(|_| parse_move(rules, position, text));
    };
    let squares = plain.trim_start_matches(['M', LETTERS[position.turn()]]).split(['-', ' ', '/', '>']);
    let squares: Option<Vec<u8>> =
        squares.filter(|digits| !digits.is_empty()).map(|digits| number(digits, YARD..=FINISH)).collect();
    match squares.as_deref() {
        Some(&[from]) => parse_move(rules, position, &format!("m{from}")),
        Some(&[from, to]) if to == track::destination(from, die) => parse_move(rules, position, &format!("m{from}")),
        _ => parse_move(rules, position, text),
    }
}

/// Why no pawn may leave a square.
pub fn fault(rules: Rules, position: &Position, die: u8, square: u8) -> Error {
    match square {
        _ if rules.forfeits(die, position.sixes) => Error::ThirdSix,
        _ if position.pawns[position.turn()].count_on(square) == 0 => Error::NoPawn(square),
        _ if track::in_range(die) >> square & 1 == 1 => Error::Blockade(square),
        YARD => Error::NeedsSix(die),
        _ => Error::Overshoot { square, die },
    }
}

impl fmt::Display for Pawns {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.squares().map(|square| square.to_string()).join(","))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups: Vec<String> = self.pawns[..self.players()].iter().map(Pawns::to_string).collect();
        let die = self.die.map_or("-".to_owned(), |die| die.to_string());
        write!(out, "{} {} {die} {}", groups.join("/"), self.turn + 1, self.sixes)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll(face) => write!(out, "r{face}"),
            Self::Pawn(square) => write!(out, "m{square}"),
            Self::Pass => out.write_str("pass"),
        }
    }
}
