//! The star as a person sees it. Rows are lettered, and an empty hole shows its number in its row.

use gamehouse_core::{Ink, Picture};

use crate::holes::Hole;
use crate::notation::{LETTERS, row_letter};
use crate::position::Position;
use crate::star::{WIDTHS, place, rows_and_indexes};

/// The characters from a hole to the next row's neighbour.
const HALF_STEP: usize = 2;
/// The column of the holes at the top and the bottom.
const CENTRE: usize = 27;
const LEGEND_COLUMN: usize = 57;

pub fn draw(position: &Position) -> Picture {
    let mut picture = Picture::default();
    for (row, index) in rows_and_indexes() {
        let column = CENTRE + HALF_STEP * (2 * index + 1) - HALF_STEP * WIDTHS[row];
        picture.put(0, row, row_letter(row), Ink::Faint);
        match position.owner(Hole::at(place(row, index))) {
            Some(owner) => picture.put(column, row, LETTERS[owner], Ink::Player(owner)),
            None => picture.put(column, row, index + 1, Ink::Faint),
        }
    }
    for (player, letter) in LETTERS[..position.players()].iter().enumerate() {
        let legend = format!("{letter}: player {}, to {}", player + 1, Hole::at(position.target(player).tip()));
        picture.put(LEGEND_COLUMN, player, legend, Ink::Player(player));
    }
    picture
}
