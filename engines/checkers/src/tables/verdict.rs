//! What a table says of one position, in a byte.

use crate::QUIET_PLIES_TO_DRAW;

/// The result for the player to move, with the plies up to and including the next capture or man's move. The winner
/// makes them few and the loser many. A win that takes too long for the forty-move rule is a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict(pub u8);

impl Verdict {
    pub const DRAW: Self = Self(0);
    /// For a position that is never looked up. It is stored as whatever packs best.
    pub const UNUSED: Self = Self(u8::MAX);
    const LOSS: u8 = 128;

    #[inline(always)]
    pub const fn win(plies: u8) -> Self {
        Self(plies)
    }

    #[inline(always)]
    pub const fn loss(plies: u8) -> Self {
        Self(Self::LOSS + plies)
    }

    /// 1 for a win, 0 for a draw and -1 for a loss.
    #[inline(always)]
    pub fn sign(self) -> i32 {
        if self.0 >= Self::LOSS { -1 } else { i32::from(self.0 > 0) }
    }

    #[inline(always)]
    pub fn plies(self) -> u8 {
        self.0 % Self::LOSS
    }

    /// For a position in which so many plies have passed with no progress already.
    #[inline(always)]
    pub fn after_waiting(self, quiet_plies: u8) -> Self {
        if self.plies() > QUIET_PLIES_TO_DRAW.saturating_sub(quiet_plies) { Self::DRAW } else { self }
    }
}
