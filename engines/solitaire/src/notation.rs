//! Holes, positions and jumps as text.

use std::fmt;
use std::str::FromStr;

use gamehouse_core::number;

use crate::bitboard::{Hole, Holes, SIDE};
use crate::position::Aim;
use crate::{Error, Jump, Position};

pub fn glyph(hole: Hole, pegs: Holes) -> char {
    if hole.is_in(pegs) { 'o' } else { '.' }
}

fn holes_of(row: u8) -> impl Iterator<Item = Hole> {
    (0..SIDE).filter_map(move |column| Hole::at(column, row))
}

pub fn parse_hole(text: &str) -> Result<Hole, Error> {
    let hole = match *text.to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'g', row @ b'1'..=b'7'] => Hole::at(column - b'a', row - b'1'),
        _ => None,
    };
    hole.ok_or_else(|| Error::Hole(text.into()))
}

pub fn parse_jump(pegs: Holes, text: &str) -> Result<Jump, Error> {
    let names = text.trim().split_at_checked(2).filter(|(_, to)| to.len() == 2);
    let (from, to) = names.ok_or_else(|| Error::JumpShape(text.into()))?;
    let jump = Jump { from: parse_hole(from)?, to: parse_hole(to)? };
    if !matches!(jump.from.offset(jump.to), [2, 0] | [0, 2]) {
        Err(Error::NotAJump(text.into()))
    } else if !jump.from.is_in(pegs) {
        Err(Error::NoPeg(jump.from))
    } else if !jump.over().is_in(pegs) {
        Err(Error::NothingToJump(jump.over()))
    } else if jump.to.is_in(pegs) {
        Err(Error::Occupied(jump.to))
    } else {
        Ok(jump)
    }
}

/// People put a space, a dash, an arrow or `to` between the two holes.
pub fn parse_written(pegs: Holes, text: &str) -> Result<Jump, Error> {
    let plain =
        text.to_ascii_lowercase().replace("to", "").replace(|glyph: char| !glyph.is_alphanumeric() || glyph == 'x', "");
    parse_jump(pegs, if plain.len() == 4 { &plain } else { text })
}

fn parse_pegs(board: &str) -> Result<Holes, Error> {
    if board.split('/').count() != SIDE.into() {
        return Err(Error::RowCount(board.into()));
    }
    let mut pegs = Holes::empty();
    for (row, text) in (0..SIDE).rev().zip(board.split('/')) {
        let holes = holes_of(row).count();
        if text.chars().count() != holes {
            return Err(Error::RowLength { row: row + 1, holes, given: text.into() });
        }
        for (hole, mark) in holes_of(row).zip(text.chars()) {
            match mark {
                'o' | 'O' => pegs |= hole.alone(),
                '.' => {}
                _ => return Err(Error::Peg(mark)),
            }
        }
    }
    match pegs {
        Holes::BOARD => Err(Error::FullBoard),
        _ if pegs.is_empty() => Err(Error::EmptyBoard),
        _ => Ok(pegs),
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let [board, turn, goal] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(Error::Fields(text.into()));
        };
        let pegs = parse_pegs(board)?;
        let goal = (goal != "-").then(|| parse_hole(goal)).transpose()?;
        let players = if goal.is_some() { 1 } else { 2 };
        let turn: u8 = number(turn, 1..=players).ok_or_else(|| Error::Turn(turn.into()))?;
        Ok(Self { pegs, aim: goal.map_or(Aim::LastJump { turn: turn - 1 }, Aim::LastPegIn) })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row| holes_of(row).map(|hole| glyph(hole, self.pegs)).collect::<String>();
        let goal = self.goal().map_or("-".to_owned(), |goal| goal.to_string());
        write!(out, "{} {} {goal}", (0..SIDE).rev().map(row).collect::<Vec<_>>().join("/"), self.turn() + 1)
    }
}

impl fmt::Display for Hole {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", char::from(b'a' + self.column()), self.row() + 1)
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.from, self.to)
    }
}
