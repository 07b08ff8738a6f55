//! Where the squares lie on the board.

use crate::track::{RING, YARD};

pub const SIDE: usize = 15;

/// A column and a row of the grid.
pub type Cell = (usize, usize);

/// Player 1's squares 1 to 13. The rest of the ring is these, turned.
#[rustfmt::skip]
const FIRST_QUARTER: [Cell; 13] = [
    (1, 6), (2, 6), (3, 6), (4, 6), (5, 6), (6, 5), (6, 4), (6, 3), (6, 2), (6, 1), (6, 0), (7, 0), (8, 0),
];
const FIRST_YARD: Cell = (2, 2);

/// Where a square is, for the player who starts `quarter` quarters after player 1.
pub fn cell(quarter: usize, square: u8) -> Cell {
    let (unturned, turns) = match usize::from(square) {
        _ if square == YARD => (FIRST_YARD, 0),
        home if home >= RING as usize => ((home + 1 - RING as usize, SIDE / 2), 0),
        shared => (FIRST_QUARTER[(shared - 1) % FIRST_QUARTER.len()], (shared - 1) / FIRST_QUARTER.len()),
    };
    (0..quarter + turns).fold(unturned, |(column, row), _| (SIDE - 1 - row, column))
}
