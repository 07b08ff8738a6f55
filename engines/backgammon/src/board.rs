//! The checkers.

use bytemuck::{Pod, Zeroable};
use gamehouse_core::ones;

/// Bit `n` is one player's point `n`.
pub type Points = u32;

pub const CHECKERS: u32 = 15;
pub const OFF: u8 = 0;
pub const BAR: u8 = 25;
/// Points 1 to 6.
pub const HOME: Points = 0b111_1110;
/// Points 1 to 24.
pub const BOARD: Points = (1 << BAR) - 2;

/// The same points in the other player's numbers. A bar is no point, and drops out.
#[inline(always)]
pub fn mirrored(points: Points) -> Points {
    points.reverse_bits() >> (Points::BITS - 1 - u32::from(BAR)) & BOARD
}

/// The highest of some points, or [`OFF`] if there are none.
#[inline(always)]
pub fn highest(points: Points) -> u8 {
    (points | 1).ilog2() as u8
}

#[inline(always)]
pub fn each(points: Points) -> impl Iterator<Item = u8> {
    ones(points.into()).map(|point| point as u8)
}

/// One player's checkers, in that player's numbers. Those that are nowhere are off.
///
/// Word `n` holds bit `n` of every point's count, so the sets that moves depend on are a few ORs away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Side([Points; 4]);

impl Side {
    pub const START: Self = Self([0; 4]).with(24, 2).with(13, 5).with(8, 3).with(6, 5);
    const NACKGAMMON: Self = Self([0; 4]).with(24, 2).with(23, 2).with(13, 4).with(8, 3).with(6, 4);

    /// With up to 15 checkers put on a point that was empty.
    pub const fn with(self, point: u8, count: u32) -> Self {
        let [ones, twos, fours, eights] = self.0;
        Self([
            ones | (count & 1) << point,
            twos | (count >> 1 & 1) << point,
            fours | (count >> 2 & 1) << point,
            eights | (count >> 3 & 1) << point,
        ])
    }

    #[inline(always)]
    pub fn on(self, point: u8) -> u32 {
        self.0.iter().rfold(0, |count, word| count << 1 | word >> point & 1)
    }

    /// How many checkers are on some points.
    #[inline(always)]
    pub fn within(self, points: Points) -> u32 {
        self.0.iter().rfold(0, |count, word| 2 * count + (word & points).count_ones())
    }

    /// The checkers on some points.
    #[inline(always)]
    pub fn only(self, points: Points) -> Self {
        Self(self.0.map(|word| word & points))
    }

    #[inline(always)]
    pub fn remaining(self) -> u32 {
        self.within(!0)
    }

    #[inline(always)]
    pub fn occupied(self) -> Points {
        self.0[0] | self.held()
    }

    /// The points with two checkers or more.
    #[inline(always)]
    pub fn held(self) -> Points {
        self.0[1] | self.0[2] | self.0[3]
    }

    /// The points with one checker.
    #[inline(always)]
    pub fn blots(self) -> Points {
        self.0[0] & !self.held()
    }

    /// The sum of the checkers' points.
    #[inline(always)]
    pub fn pips(self) -> u32 {
        /// The sum of the indexes of a word's set bits, by halves of 13 bits.
        static INDEX_SUMS: [[u8; 1 << 13]; 2] = {
            let mut sums = [[0; 1 << 13]; 2];
            let mut bits = 1usize;
            while bits < 1 << 13 {
                let (lowest, rest) = (bits.trailing_zeros() as u8, bits & (bits - 1));
                sums[0][bits] = sums[0][rest] + lowest;
                sums[1][bits] = sums[1][rest] + lowest + 13;
                bits += 1;
            }
            sums
        };
        let half = |half: usize, word: Points| u32::from(INDEX_SUMS[half][word as usize >> (13 * half) & 0x1fff]);
        self.0.iter().rfold(0, |pips, &word| 2 * pips + half(0, word) + half(1, word))
    }

    /// With a checker taken from one point and put on another, or borne off.
    #[inline(always)]
    pub fn moved(mut self, from: u8, to: u8) -> Self {
        let (mut borrow, mut carry) = (1 << from, 1 << to & !1);
        for word in &mut self.0 {
            let old = *word;
            *word ^= borrow | carry;
            (borrow, carry) = (borrow & !old, carry & old);
        }
        self
    }

    /// With the blots on `points` sent to the bar.
    #[inline(always)]
    pub fn hit(self, points: Points) -> Self {
        each(points).fold(self, |side, point| side.moved(point, BAR))
    }

    pub fn words(self) -> [u64; 2] {
        [0, 2].map(|low| u64::from(self.0[low]) | u64::from(self.0[low + 1]) << 32)
    }
}

/// Both players' checkers, from the side of the player on turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Board {
    pub own: Side,
    pub other: Side,
}

impl Board {
    pub const START: Self = Self { own: Side::START, other: Side::START };
    pub const NACKGAMMON: Self = Self { own: Side::NACKGAMMON, other: Side::NACKGAMMON };

    /// Whether a game may begin so, with an opening roll.
    pub fn is_start(&self) -> bool {
        [Self::START, Self::NACKGAMMON].contains(self)
    }

    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    #[inline(always)]
    pub fn is_finished(&self) -> bool {
        self.own.occupied() == 0 || self.other.occupied() == 0
    }

    /// Whether both sides are all home.
    #[inline(always)]
    pub fn is_bear_off(&self) -> bool {
        (self.own.occupied() | self.other.occupied()) & !HOME == 0
    }

    /// Whether a checker could still be hit.
    #[inline(always)]
    pub fn has_contact(&self) -> bool {
        highest(self.own.occupied()) + highest(self.other.occupied()) > BAR
    }
}

/// What a player has lost when the other is all off: 1, 2 for a gammon, or 3 for a backgammon.
pub fn size_of_loss(loser: Side) -> u32 {
    match (loser.remaining(), highest(loser.occupied())) {
        (CHECKERS, 19..) => 3,
        (CHECKERS, _) => 2,
        _ => 1,
    }
}
