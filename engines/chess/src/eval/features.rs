//! What the net sees. Training and play share this, so they cannot disagree.

use gamehouse_nn::Shape;

use crate::types::{Color, Piece, Square};

pub const WIDTH: usize = 512;
const HEADS: usize = 8;

/// An input for each piece on each square, seen by the mover and by the other side.
pub const SHAPE: Shape = Shape { inputs: Piece::COUNT * 64, width: WIDTH, views: 2, heads: HEADS };

/// The score that an output of 1 stands for.
pub const CENTIPAWNS_PER_OUTPUT: i32 = 200;

/// How one side sees the board: from its own end, and mirrored so that its king is on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    color: Color,
    pub is_mirrored: bool,
}

impl View {
    #[inline(always)]
    pub fn new(color: Color, king: Square) -> Self {
        Self { color, is_mirrored: king.file() >= 4 }
    }

    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        let square = square.seen_by(self.color).index() ^ (7 * usize::from(self.is_mirrored));
        (usize::from(piece.color != self.color) * 6 + piece.role as usize) * 64 + square
    }
}

/// The head that judges positions with this many pieces.
#[inline(always)]
pub fn head(pieces: u32) -> usize {
    (pieces.saturating_sub(2) as usize / 4).min(HEADS - 1)
}
