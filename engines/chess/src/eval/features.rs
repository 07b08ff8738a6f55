//! What the net sees. Training and play share this, so they cannot disagree.

use crate::types::{Color, Piece, Square};

/// An input for each piece on each square, seen by the mover and by the other side.
pub const INPUTS: usize = Piece::COUNT * 64;
pub const HEADS: usize = 8;

/// The score that an output of 1 stands for.
pub const CENTIPAWNS_PER_OUTPUT: i32 = 200;

/// By rank and file, once the king is on the left. They are finest where a king shelters.
const KING_ZONES: [[u8; 4]; 8] = [[0, 0, 1, 2], [3, 3, 4, 4], [5; 4], [6; 4], [7; 4], [7; 4], [7; 4], [7; 4]];

/// How one side sees the board: from its own end, and mirrored so that its king is on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    color: Color,
    /// Turns a square's index into the one that is seen.
    flip: u8,
    /// Where its king stands, which chooses the net's bucket.
    pub zone: u8,
}

impl View {
    #[inline(always)]
    pub fn new(color: Color, king: Square) -> Self {
        let flip = 56 * color as u8 + 7 * u8::from(king.file() >= 4);
        let seen = king.index() ^ usize::from(flip);
        Self { color, flip, zone: KING_ZONES[seen / 8 % 8][seen % 4] }
    }

    /// Tells apart the views of one zone, from 0 to 3.
    #[inline(always)]
    pub fn orientation(self) -> usize {
        2 * self.color as usize + usize::from(self.flip % 2)
    }

    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        let kind = usize::from(piece.color != self.color) * 6 + piece.role as usize;
        kind * 64 + (square.index() ^ usize::from(self.flip))
    }
}

/// The head that judges positions with this many pieces.
#[inline(always)]
pub fn head(pieces: u32) -> usize {
    (pieces.saturating_sub(2) as usize / 4).min(HEADS - 1)
}
