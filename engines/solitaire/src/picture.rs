//! The cross, with the goal in brackets.

use gamehouse_core::{Ink, Picture};

use crate::Position;
use crate::bitboard::{Hole, Holes, SIDE};
use crate::notation::glyph;

const CELL_WIDTH: usize = 3;

pub fn draw(position: &Position) -> Picture {
    let mut picture = Picture::default();
    let column_of = |column: u8| usize::from(column + 1) * CELL_WIDTH;
    let row_of = |row: u8| usize::from(SIDE - 1 - row);
    let place = |hole: Hole| (column_of(hole.column()), row_of(hole.row()));
    for line in 0..SIDE {
        picture.put(0, row_of(line), line + 1, Ink::Faint);
        picture.put(column_of(line), SIDE.into(), char::from(b'a' + line), Ink::Faint);
    }
    if let Some((column, row)) = position.goal().map(place) {
        picture.put(column - 1, row, "( )", Ink::Plain);
    }
    for hole in Holes::BOARD.holes() {
        let (column, row) = place(hole);
        picture.put(
            column,
            row,
            glyph(hole, position.pegs),
            if hole.is_in(position.pegs) { Ink::Plain } else { Ink::Faint },
        );
    }
    picture.put(column_of(SIDE + 1), 0, format!("pegs: {}", position.pegs.count()), Ink::Plain);
    if let Some(goal) = position.goal() {
        picture.put(column_of(SIDE + 1), 1, format!("goal: ({goal})"), Ink::Plain);
    }
    picture
}
