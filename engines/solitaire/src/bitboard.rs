//! Holes and sets of them. Rows are eight bits apart, so a spare column keeps jumps from wrapping around.

use bitflags::bitflags;
use gamehouse_core::{bitboard_operations, ones};

/// The length of the longest rows and columns.
pub const SIDE: u8 = 7;
/// The distance in bits to the next hole of a row, and of a column.
pub const EAST: i32 = 1;
pub const NORTH: i32 = 8;

/// A set of holes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holes(u64);

bitflags! {
    impl Holes: u64 {
        /// The cross of 33.
        const BOARD = 0x001c_1c7f_7f7f_1c1c;
        const _ = !0;
    }
}

bitboard_operations!(Holes);

impl Holes {
    #[inline(always)]
    pub fn holes(self) -> impl Iterator<Item = Hole> {
        ones(self.0).map(|index| Hole(index as u8))
    }

    /// How many pairs of the holes are side by side.
    #[inline(always)]
    pub fn neighbours(self) -> u32 {
        (self & self.shifted(EAST)).count() + (self & self.shifted(NORTH)).count()
    }

    /// Which of 16 classes some pegs are in. No jump changes it.
    ///
    /// With the diagonals coloured in threes, a jump changes the count on every colour by one.
    pub fn class(self) -> u8 {
        // Any two of these make the third, and all three cancel.
        const COLOURS: [u8; 3] = [0b01, 0b10, 0b11];
        let colour = |diagonal: u8| COLOURS[usize::from(diagonal % 3)];
        let colours = |hole: Hole| colour(hole.column() + hole.row()) << 2 | colour(hole.column() + 2 * hole.row());
        self.holes().fold(0, |class, hole| class ^ colours(hole))
    }
}

/// One hole of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hole(u8);

impl Hole {
    pub(crate) const CENTRE: Self = Self(3 * NORTH as u8 + 3);

    /// The hole in a column and row that are counted from 0, if the cross has one there.
    pub(crate) fn at(column: u8, row: u8) -> Option<Self> {
        (column < SIDE && row < SIDE).then(|| Self(row * NORTH as u8 + column)).filter(|hole| hole.is_in(Holes::BOARD))
    }

    pub(crate) fn column(self) -> u8 {
        self.0 % NORTH as u8
    }

    pub(crate) fn row(self) -> u8 {
        self.0 / NORTH as u8
    }

    /// Below 64.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0 % 64)
    }

    #[inline(always)]
    pub(crate) fn alone(self) -> Holes {
        Holes(1 << self.0)
    }

    pub(crate) fn is_in(self, holes: Holes) -> bool {
        holes.intersects(self.alone())
    }

    #[inline(always)]
    pub(crate) fn shifted(self, by: i32) -> Self {
        Self(self.0.wrapping_add_signed(by as i8))
    }

    #[inline(always)]
    pub(crate) fn halfway_to(self, other: Self) -> Self {
        Self((self.0 + other.0) / 2)
    }

    /// How many columns and rows apart two holes are.
    pub(crate) fn offset(self, other: Self) -> [u8; 2] {
        [self.column().abs_diff(other.column()), self.row().abs_diff(other.row())]
    }
}
