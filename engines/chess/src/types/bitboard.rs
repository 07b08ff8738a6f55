use bitflags::bitflags;

use super::{Color, Square};

/// A set of squares: bit `n` is square `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboard(u64);

bitflags! {
    impl Bitboard: u64 {
        const FILE_A = 0x0101_0101_0101_0101;
        const FILE_H = 0x8080_8080_8080_8080;
        const BACK_RANKS = 0xff00_0000_0000_00ff;
        const DARK = 0xaa55_aa55_aa55_aa55;
        const _ = !0;
    }
}

gamehouse_core::bitboard_operations!(Bitboard);

impl Bitboard {
    /// A rank, counted from 0 at `color`'s side of the board.
    #[inline(always)]
    pub const fn rank(color: Color, rank: u8) -> Self {
        Self(0xff << Square::at(0, rank).seen_by(color).index())
    }

    #[inline(always)]
    pub const fn has(self, square: Square) -> bool {
        self.0 >> square.index() & 1 == 1
    }

    /// The lowest square of a set that has one.
    #[inline(always)]
    pub const fn first(self) -> Square {
        Square::new(self.0.trailing_zeros())
    }

    /// The lowest square alone, if there is one.
    #[inline(always)]
    pub const fn lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The set if a condition holds, and otherwise the empty one.
    #[inline(always)]
    pub const fn only_if(self, holds: bool) -> Self {
        Self(if holds { self.0 } else { 0 })
    }

    /// The same squares as the other player numbers them.
    #[inline(always)]
    pub const fn flipped(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// The squares, lowest first.
    #[inline(always)]
    pub fn squares(self) -> impl Iterator<Item = Square> {
        gamehouse_core::ones(self.0).map(Square::new)
    }

    /// Every square one rank further from `color`'s side.
    #[inline(always)]
    pub const fn forward(self, color: Color) -> Self {
        match color {
            Color::White => Self(self.0 << 8),
            Color::Black => Self(self.0 >> 8),
        }
    }

    /// Every square one file toward h. Squares on the h-file drop off the board.
    #[inline(always)]
    pub const fn east(self) -> Self {
        Self((self.0 & !Self::FILE_H.0) << 1)
    }

    /// Every square one file toward a. Squares on the a-file drop off the board.
    #[inline(always)]
    pub const fn west(self) -> Self {
        Self((self.0 & !Self::FILE_A.0) >> 1)
    }

    /// The squares to the left and right.
    #[inline(always)]
    pub const fn beside(self) -> Self {
        self.east().union(self.west())
    }
}
