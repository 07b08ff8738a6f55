//! The board as a person sees it from White's side. Each dark square shows its number beside its piece.

use gamehouse_core::{Ink, Picture};

use crate::notation::SIDES;
use crate::position::{BLACK, Position, WHITE};
use crate::squares::Squares;

const ROWS: usize = 8;
const CELL_WIDTH: usize = 5;
/// Each player's man and king.
const GLYPHS: [[char; 2]; 2] = [['b', 'B'], ['w', 'W']];

pub fn draw(position: &Position) -> Picture {
    let mut picture = Picture::default();
    for line in 0..=2 * ROWS {
        let (joint, span) = if line % 2 == 0 { ("+", "----") } else { ("|", "    ") };
        picture.put(0, line, format!("{joint}{span}").repeat(ROWS) + joint, Ink::Faint);
    }
    for square in Squares::BOARD.cells() {
        let (left, line) = (CELL_WIDTH * usize::from(square.column()) + 1, 2 * usize::from(square.row()) + 1);
        picture.put(left, line, square.number(), Ink::Faint);
        if let Some(owner) = position.owner(square) {
            let glyph = GLYPHS[owner][usize::from(position.kings.contains(square))];
            picture.put(left + 3, line, glyph, Ink::Player(owner));
        }
    }
    for (player, line) in [(BLACK, 1), (WHITE, 2 * ROWS - 1)] {
        let [man, king] = GLYPHS[player];
        let legend = format!("{} (player {}): {man} man, {king} king", SIDES[player], player + 1);
        picture.put(CELL_WIDTH * ROWS + 3, line, legend, Ink::Player(player));
    }
    picture
}
