//! The triangle of spaces, with the higher die down the side and the lower along the bottom.

use gamehouse_core::{Ink, Picture};

use crate::notation::glyph;
use crate::position::MARKERS;
use crate::{Position, Roll};

const CELL_WIDTH: usize = 3;
const LEGEND_COLUMN: usize = 24;

pub fn draw(position: &Position) -> Picture {
    let mut picture = Picture::default();
    for face in 1..=6 {
        picture.put(0, face - 1, face, Ink::Faint);
        picture.put(face * CELL_WIDTH, 6, face, Ink::Faint);
    }
    for roll in Roll::all() {
        let ((high, low), owner) = (roll.dice(), position.owner(roll));
        let ink = owner.map_or(Ink::Faint, Ink::Player);
        picture.put(usize::from(low) * CELL_WIDTH, usize::from(high) - 1, glyph(owner), ink);
    }
    for player in 0..2 {
        let (marker, placed) = (glyph(Some(player)), position.placed(player));
        let legend = format!("{marker} player {}: {placed} placed, {} left", player + 1, MARKERS - placed);
        picture.put(LEGEND_COLUMN, player, legend, Ink::Player(player));
    }
    picture
}
