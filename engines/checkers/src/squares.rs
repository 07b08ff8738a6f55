//! The dark squares, and the diagonals between them.
//!
//! Square 1 is bit 0, and a bit is left out after every eight squares. A step up the board, toward square 32, is
//! then a shift by 4 or by 5 from any row, and one that leaves the board falls on no square.

use bitflags::bitflags;
use gamehouse_core::{bitboard_operations, ones};

/// The number of the last square.
pub const LAST_SQUARE: u8 = 32;
const SQUARES_IN_ROW: u8 = 4;
/// The bits that the board spans.
pub const SPAN: u32 = 35;
/// The shift of one step up each of the two diagonals.
const DIAGONALS: [i32; 2] = [4, 5];

/// A set of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares(u64);

bitflags! {
    impl Squares: u64 {
        const BOARD = Self::run(1, LAST_SQUARE).0;
        const BLACK_BACK_ROW = Self::run(1, 4).0;
        const WHITE_BACK_ROW = Self::run(29, 32).0;
        const _ = !0;
    }
}
bitboard_operations!(Squares);

impl Squares {
    /// The square with a number from 1 to 32.
    pub const fn numbered(number: u8) -> Self {
        Self(1 << (number - 1 + (number - 1) / 8))
    }

    /// The squares with the given numbers.
    pub const fn of(numbers: &[u8]) -> Self {
        match numbers {
            [] => Self(0),
            [first, rest @ ..] => Self::numbered(*first).union(Self::of(rest)),
        }
    }

    /// The squares from `first` to `last`.
    pub const fn run(first: u8, last: u8) -> Self {
        if first > last { Self(0) } else { Self::numbered(first).union(Self::run(first + 1, last)) }
    }

    /// The square at a bit.
    #[inline(always)]
    pub const fn at(bit: u8) -> Self {
        Self(1 << bit)
    }

    /// The bit of the lowest square.
    #[inline(always)]
    pub const fn bit(self) -> u8 {
        self.0.trailing_zeros() as u8
    }

    /// The number of the lowest square.
    pub const fn number(self) -> u8 {
        self.bit() + 1 - self.bit() / 9
    }

    /// The row of the lowest square, from 0 on Black's side.
    pub const fn row(self) -> u8 {
        (self.number() - 1) / SQUARES_IN_ROW
    }

    /// The column of the lowest square, from 0 on White's left.
    pub const fn column(self) -> u8 {
        2 * ((self.number() - 1) % SQUARES_IN_ROW) + (self.row() + 1) % 2
    }

    /// The square that a jump between two others passes over.
    pub const fn jumped(from: Self, to: Self) -> Self {
        Self::at(from.bit().midpoint(to.bit()))
    }

    /// The squares with the board turned round.
    #[inline(always)]
    pub const fn turned(self) -> Self {
        Self(self.0.reverse_bits() >> (u64::BITS - SPAN))
    }

    /// The squares one step up the board.
    pub fn above(self) -> Self {
        (self.shifted(DIAGONALS[0]) | self.shifted(DIAGONALS[1])) & Self::BOARD
    }

    /// The squares one step down the board.
    pub fn below(self) -> Self {
        (self.shifted(-DIAGONALS[0]) | self.shifted(-DIAGONALS[1])) & Self::BOARD
    }
}

/// Whether one of some men can land where it has two ways to jump on. `forward` is 1 for up the board and -1 for down.
#[inline(always)]
pub fn men_can_fork(men: Squares, forward: i32, prey: Squares, vacant: Squares) -> bool {
    let [left, right] = [forward * DIAGONALS[0], forward * DIAGONALS[1]];
    let starts = |shift: i32| prey.shifted(-shift) & vacant.shifted(-2 * shift);
    let landings = |from: Squares| (from & starts(left)).shifted(2 * left) | (from & starts(right)).shifted(2 * right);
    // A man jumps three times at most.
    let first = landings(men);
    (first | landings(first)).intersects(starts(left) & starts(right))
}

/// Pieces by the way that they may move. A king is in both sets.
#[derive(Clone, Copy)]
pub struct Movers {
    pub up: Squares,
    pub down: Squares,
}

/// A set of steps or of jumps, with half a word for each diagonal. Only one end of a move is occupied, so its
/// direction needs no bit: a step is marked at its lower end, and a jump at the piece that it takes.
#[derive(Clone, Copy)]
pub struct Links(u64);

/// One step or jump.
#[derive(Clone, Copy)]
pub struct Link(u32);

impl std::ops::BitOr for Links {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Links {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    fn along_diagonals(marks: impl Fn(i32) -> Squares) -> Self {
        Self(marks(DIAGONALS[0]).0 | marks(DIAGONALS[1]).0 << u32::BITS)
    }

    #[inline(always)]
    pub fn steps(movers: Movers, vacant: Squares) -> Self {
        Self::along_diagonals(|shift| movers.up & vacant.shifted(-shift) | vacant & movers.down.shifted(-shift))
    }

    #[inline(always)]
    pub fn jumps(movers: Movers, prey: Squares, vacant: Squares) -> Self {
        Self::along_diagonals(|shift| {
            let upward = movers.up.shifted(shift) & vacant.shifted(-shift);
            let downward = movers.down.shifted(-shift) & vacant.shifted(shift);
            prey & (upward | downward)
        })
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Link> {
        ones(self.0).map(Link)
    }

    #[inline(always)]
    pub fn only_if(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }

    /// Takes one out of the set, if it has any.
    #[inline(always)]
    pub fn take_first(&mut self) -> Self {
        let rest = self.0 & self.0.wrapping_sub(1);
        Self(std::mem::replace(&mut self.0, rest) ^ rest)
    }

    /// The lower end of every step, or the pieces that the jumps take.
    #[inline(always)]
    pub fn marks(self) -> Squares {
        Squares(u64::from(self.0 as u32) | self.0 >> u32::BITS)
    }

    /// Both ends of every step.
    #[inline(always)]
    pub fn step_ends(self) -> Squares {
        self.marks() | Squares(u64::from(self.0 as u32) << DIAGONALS[0] | self.0 >> u32::BITS << DIAGONALS[1])
    }

    /// Both ends of every jump.
    #[inline(always)]
    pub fn jump_ends(self) -> Squares {
        let ends = |prey: u32, shift: i32| Squares(u64::from(prey) << shift | u64::from(prey) >> shift);
        ends(self.0 as u32, DIAGONALS[0]) | ends((self.0 >> u32::BITS) as u32, DIAGONALS[1])
    }
}

impl Link {
    /// Both ends of a step.
    #[inline(always)]
    pub fn step_ends(self) -> Squares {
        static ENDS: [Squares; u64::BITS as usize] = {
            let mut table = [Squares(0); _];
            let mut index = 0;
            while index < table.len() {
                let link = Link(index as u32);
                table[index] = link.mark().union(link.mark().shifted(link.shift()));
                index += 1;
            }
            table
        };
        ENDS[self.0 as usize]
    }

    /// Both ends of a jump.
    #[inline(always)]
    pub fn jump_ends(self) -> Squares {
        Links(1 << self.0).jump_ends()
    }

    /// The lower end of a step, or the piece that a jump takes.
    #[inline(always)]
    pub const fn mark(self) -> Squares {
        Squares(1 << (self.0 % u32::BITS))
    }

    /// The way that a jump goes from one of its ends.
    #[inline(always)]
    pub fn direction_from(self, start: Squares) -> Direction {
        Direction((self.0 / u32::BITS) << 1 | u32::from(start.0 < self.mark().0))
    }

    const fn shift(self) -> i32 {
        DIAGONALS[(self.0 / u32::BITS) as usize]
    }
}

/// One of the four ways to go, in two bits: the diagonal, and whether it is upward.
#[derive(Clone, Copy)]
pub struct Direction(pub u32);

impl Direction {
    pub const BITS: u32 = 2;

    /// Where a jump this way lands.
    pub fn landing(self, start: Squares) -> Squares {
        let shift = 2 * DIAGONALS[self.0 as usize >> 1 & 1];
        start.shifted(if self.0 & 1 == 1 { shift } else { -shift })
    }
}
