//! Positions and moves as text.

use gamehouse_core::number;

use crate::error::Error;
use crate::position::{MAX_STONES, PITS, Pit, Position, Row};

pub fn parse_position(text: &str) -> Result<Position, Error> {
    let shape = || Error::Shape(text.into());
    let (board, turn) = text.trim().rsplit_once(char::is_whitespace).ok_or_else(shape)?;
    let (first, second) = board.split_once('/').ok_or_else(shape)?;
    let sides = [parse_side(first)?, parse_side(second)?];
    let total = sides.as_flattened().iter().map(|&stones| usize::from(stones)).sum();
    if total > MAX_STONES {
        return Err(Error::TooManyStones(total));
    }
    let turn: usize = number(turn, 1..=2).ok_or_else(|| Error::Turn(turn.into()))?;
    Ok(Position::new(sides.map(|[pits @ .., store]| (Row::new(pits), store)), turn - 1))
}

fn parse_side(text: &str) -> Result<[u8; PITS + 1], Error> {
    let count = |text: &str| number(text.trim(), 0..=MAX_STONES as u8).ok_or_else(|| Error::Count(text.into()));
    let counts: Vec<u8> = text.split(',').map(count).collect::<Result<_, _>>()?;
    counts.try_into().map_err(|_| Error::Side(text.into()))
}

pub fn spell_position(position: &Position) -> String {
    let side = |player| {
        let (row, store) = position.side(player);
        let counts = (0..PITS).map(|index| row.stones(Pit::new(index))).chain([store]);
        counts.map(|stones| stones.to_string()).collect::<Vec<_>>().join(",")
    };
    format!("{}/{} {}", side(0), side(1), position.mover + 1)
}

pub fn parse_move(position: &Position, text: &str) -> Result<Pit, Error> {
    let pit = Pit::new(number(text.trim(), 1..=PITS).ok_or_else(|| Error::Pit(text.into()))? - 1);
    if position.own.stones(pit) > 0 { Ok(pit) } else { Err(Error::EmptyPit(pit.number())) }
}
