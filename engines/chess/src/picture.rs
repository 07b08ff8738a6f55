//! The board in text, with White at the bottom.

use gamehouse_core::{Ink, Picture};

use crate::board::Board;
use crate::types::Square;

pub fn draw(board: &Board) -> Picture {
    const CELL_WIDTH: usize = 3;
    let mut picture = Picture::default();
    for square in (0..64).map(Square::new) {
        let (column, row) = (CELL_WIDTH * (usize::from(square.file()) + 1), 7 - usize::from(square.rank()));
        match board.piece_on(square) {
            Some(piece) => picture.put(column, row, piece.letter(), Ink::Player(piece.color as usize)),
            None => picture.put(column, row, '.', Ink::Faint),
        }
        picture.put(0, row, square.rank() + 1, Ink::Faint);
        picture.put(column, 8, square.file_letter(), Ink::Faint);
    }
    picture
}
