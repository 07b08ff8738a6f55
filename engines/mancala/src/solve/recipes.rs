//! A move in two parts: what it does to the mover's row, and what its kind does to the other. Each is worked out once
//! for a row, and serves every row that it is paired with.

use std::collections::BTreeMap;

use super::index::{index, rank, rows_of};
use crate::position::{PITS, Pit, Position, Row};
use crate::{Mancala, moves};

/// All that a move does outside the mover's pits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    /// What is added to the other row.
    spilled: u64,
    stored: u8,
    pub goes_again: bool,
    /// The pit across from the last stone, if that lands alone.
    facing: Option<usize>,
}

/// One row's move.
#[derive(Clone, Copy)]
pub struct Sowing {
    pub from: u32,
    /// The rank of the row afterward: as it is sown, and less a last stone that captures.
    pub to: [u32; 2],
}

/// The moves of a row, whose rank is `from`.
pub fn sowings(row: Row, from: usize) -> impl Iterator<Item = (Kind, Sowing)> {
    let alone = Position::new([(row, 0), (Row(0), 0)], 0);
    row.filled_pits().map(move |pit| {
        let next = moves::sow(&alone, pit, 0);
        let (sown, spilled) = moves::sown(row, pit);
        let hunter = sown.0 - next.side(0).0.0;
        let facing = Row(hunter).filled_pits().next().map(|last| last.facing().index());
        let kind =
            Kind { spilled: spilled.0, stored: moves::sown_into_store(row, pit), goes_again: next.mover == 0, facing };
        (kind, Sowing { from: from as u32, to: [sown.0, sown.0 - hunter].map(|after| rank(Row(after)).1 as u32) })
    })
}

/// The moves of all the rows of some number of stones, by their kind.
pub fn by_kind(rows: &[Row]) -> BTreeMap<Kind, Vec<Sowing>> {
    let mut lists = BTreeMap::<_, Vec<_>>::new();
    for (kind, sowing) in rows.iter().enumerate().flat_map(|(from, &row)| sowings(row, from)) {
        lists.entry(kind).or_default().push(sowing);
    }
    lists
}

/// Where a kind of move leads in a table, given the rank of the mover's row afterward.
#[derive(Clone, Copy)]
pub struct Effect {
    pub first: u32,
    pub stride: u32,
    pub captures: bool,
    pub gain: i8,
}

impl Kind {
    /// Its effect against a row, in a table that is ordered by the mover's row first, or else by the other. All the
    /// positions must have numbers of 32 bits.
    pub fn effect(self, game: &Mancala, movers_stones: u8, other: Row, is_mover_first: bool) -> Effect {
        let mut after = Row(other.0 + self.spilled);
        let mut left = movers_stones - self.stored - Row(self.spilled).total();
        let (mut gain, facing) = (self.stored, self.facing.map(Pit::new));
        let captured = facing.filter(|&pit| u64::from(after.stones(pit)) >= game.least_prey);
        if let Some(pit) = captured {
            let prey = after.stones(pit);
            (after, left, gain) = (Row(after.0 - pit.holding(prey).0), left - 1, gain + prey + 1);
        }
        let first_row = Pit::new(PITS - 1).holding(left);
        let (first, stride) = match is_mover_first {
            true => (index(first_row, after), rows_of(after.total().into())),
            false => (index(after, first_row), 1),
        };
        Effect { first: first as u32, stride: stride as u32, captures: captured.is_some(), gain: gain as i8 }
    }
}
