//! The 21 rolls, each of which names a space of the board.

use gamehouse_core::Random;

/// Two dice in no order, numbered as their spaces are read: 11, 21, 22, 31 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll(u8);

impl Roll {
    pub(crate) const COUNT: usize = 21;

    /// The roll of each way that two dice can fall.
    const THROWS: [Self; 36] = {
        let mut throws = [Self(0); 36];
        let mut throw = 0;
        while throw < 36 {
            throws[throw as usize] = Self::new(throw / 6 + 1, throw % 6 + 1);
            throw += 1;
        }
        throws
    };

    pub(crate) const fn new(first: u8, second: u8) -> Self {
        let (high, low) = if first > second { (first, second) } else { (second, first) };
        Self(high * (high - 1) / 2 + low - 1)
    }

    #[inline(always)]
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    #[inline(always)]
    pub(crate) fn thrown(random: &mut Random) -> Self {
        random.pick(&Self::THROWS)
    }

    /// The higher die, then the lower.
    pub(crate) fn dice(self) -> (u8, u8) {
        let high = (1..6).find(|&high| self.0 <= Self::new(high, high).0).unwrap_or(6);
        (high, self.0 - Self::new(high, 1).0 + 1)
    }

    /// Out of 36.
    pub(crate) fn ways(self) -> u32 {
        let (high, low) = self.dice();
        if high == low { 1 } else { 2 }
    }

    /// The roll's bit in a set of spaces.
    #[inline(always)]
    pub(crate) fn space(self) -> u32 {
        1 << self.0
    }
}
