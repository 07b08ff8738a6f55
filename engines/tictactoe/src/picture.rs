//! The grid as a person sees it.

use gamehouse_core::{Ink, Picture};

use crate::notation::{COLUMNS, MARKS};
use crate::position::{Position, SIDE, Squares};

const LEFT_MARGIN: usize = 3;
const CELL_WIDTH: usize = 4;

pub fn draw(position: &Position) -> Picture {
    let mut picture = Picture::default();
    let centre = |column: usize| LEFT_MARGIN + CELL_WIDTH * column;
    for row in 0..SIDE {
        let line = 2 * (SIDE - 1 - row);
        picture.put(0, line, format_args!("{}    |   |", row + 1), Ink::Faint);
        if row > 0 {
            picture.put(LEFT_MARGIN - 1, line + 1, "---+---+---", Ink::Faint);
        }
        for column in 0..SIDE {
            if let Some(owner) = position.owner(Squares::at(column, row)) {
                picture.put(centre(column), line, MARKS[owner], Ink::Player(owner));
            }
        }
    }
    for (column, letter) in COLUMNS.iter().enumerate() {
        picture.put(centre(column), 2 * SIDE - 1, letter, Ink::Faint);
    }
    picture
}
