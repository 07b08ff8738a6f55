//! Positions and rolls as text.

use std::fmt;
use std::str::FromStr;

use gamehouse_core::{Die, Player, number};

use crate::position::MARKERS;
use crate::{Error, Position, Roll};

pub fn glyph(owner: Option<Player>) -> char {
    owner.map_or('.', |player| ['x', 'o'][player])
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let [board, turn] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(Error::Fields(text.into()));
        };
        if board.split('/').count() != 6 {
            return Err(Error::RowCount(board.into()));
        }
        let mut claimed = [0; 2];
        for (high, row) in (1..=6).zip(board.split('/')) {
            if row.chars().count() != usize::from(high) {
                return Err(Error::RowLength { row: high, given: row.into() });
            }
            for (low, marker) in (1..).zip(row.chars()).filter(|&(_, marker)| marker != glyph(None)) {
                let owner = (0..2).find(|&player| marker.eq_ignore_ascii_case(&glyph(Some(player))));
                claimed[owner.ok_or(Error::Marker(marker))?] |= Roll::new(high, low).space();
            }
        }
        let turn: Player = number(turn, 1..=2).ok_or_else(|| Error::Turn(turn.into()))?;
        let position = Self::new(claimed, turn - 1);
        match (0..2).find(|&player| position.placed(player) > MARKERS) {
            Some(player) => Err(Error::TooManyMarkers { player: player + 1, placed: position.placed(player) }),
            None => Ok(position),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |high| (1..=high).map(|low| glyph(self.owner(Roll::new(high, low)))).collect::<String>();
        write!(out, "{} {}", (1..=6).map(row).collect::<Vec<_>>().join("/"), self.turn() + 1)
    }
}

impl FromStr for Roll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let [first, second] = Die::parse_roll(text).ok_or_else(|| Error::Roll(text.into()))?;
        Ok(Self::new(first.pips(), second.pips()))
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (high, low) = self.dice();
        write!(out, "r{high}{low}")
    }
}
