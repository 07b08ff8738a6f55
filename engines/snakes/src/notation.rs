//! Boards, positions and rolls as text.

use std::fmt;
use std::str::FromStr;

use gamehouse_core::{Die, Player, number};

use crate::layout::{CLASSIC, FINISH, Jump};
use crate::{Error, Position, Roll, Snakes};

/// Reads the `Board` option.
pub fn parse_jumps(text: &str) -> Result<Vec<Jump>, Error> {
    match text.to_ascii_lowercase().as_str() {
        "classic" => Ok(CLASSIC.to_vec()),
        "none" => Ok(Vec::new()),
        _ => text.split(',').map(parse_jump).collect(),
    }
}

fn parse_jump(text: &str) -> Result<Jump, Error> {
    let square = |digits: &str| number::<u64>(digits.trim(), ..);
    match text.split_once('-').and_then(|(from, to)| square(from).zip(square(to))) {
        Some((from @ 1..100, to @ 1..=100)) if from != to => Ok((from as u8, to as u8)),
        Some(_) => Err(Error::JumpRange(text.into())),
        None => Err(Error::JumpShape(text.into())),
    }
}

pub fn parse_position(game: &Snakes, text: &str) -> Result<Position, Error> {
    let (pieces, turn) = text.trim().rsplit_once(char::is_whitespace).ok_or_else(|| Error::Fields(text.into()))?;
    let players = pieces.split('/').count();
    if !(2..=4).contains(&players) {
        return Err(Error::PlayerCount(pieces.into()));
    }
    let square = |digits: &str| number(digits.trim(), 0..=FINISH).ok_or_else(|| Error::Square(digits.into()));
    let squares: Vec<u8> = pieces.split('/').map(square).collect::<Result<_, _>>()?;
    let turn: Player = number(turn, 1..=players).ok_or_else(|| Error::Turn { players, given: turn.into() })?;
    for (player, &square) in squares.iter().enumerate() {
        let is_shared = squares[..player].contains(&square);
        if is_shared && square == FINISH {
            return Err(Error::TwoWinners);
        }
        if is_shared && square > game.last_shared_square {
            return Err(Error::SharedSquare(square));
        }
        if square > game.bump_square && game.layout.jump_from(square).is_some() {
            return Err(Error::OnJump(square));
        }
    }
    Ok(Position::new(&squares, turn - 1))
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares: Vec<String> = (0..self.players()).map(|player| self.square(player).to_string()).collect();
        write!(out, "{} {}", squares.join("/"), self.turn() + 1)
    }
}

impl FromStr for Roll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let [die] = Die::parse_roll(text).ok_or_else(|| Error::Roll(text.into()))?;
        Ok(Self::ALL[usize::from(die.pips() - 1)])
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "r{}", self.pips())
    }
}
