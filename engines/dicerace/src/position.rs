//! The board, and what a roll does to it.

use gamehouse_core::Player;

use crate::Roll;

/// How many markers each player owns.
pub const MARKERS: u8 = 15;

/// The markers on the board and the turn. Pairs are kept roller first, so that a roll needs no indexing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    claimed: [u32; 2],
    placed: [u8; 2],
    turn: u8,
}

impl Position {
    pub(crate) const START: Self = Self::new([0, 0], 0);

    /// `claimed` has player 1's spaces first.
    pub(crate) const fn new(claimed: [u32; 2], turn: Player) -> Self {
        let (own, other) = (claimed[turn], claimed[1 - turn]);
        Self { claimed: [own, other], placed: [own.count_ones() as u8, other.count_ones() as u8], turn: turn as u8 }
    }

    #[inline(always)]
    pub(crate) fn turn(&self) -> Player {
        self.turn.into()
    }

    pub(crate) fn claimed(&self, player: Player) -> u32 {
        self.claimed[player ^ self.turn()]
    }

    pub(crate) fn placed(&self, player: Player) -> u8 {
        self.placed[player ^ self.turn()]
    }

    pub(crate) fn owner(&self, roll: Roll) -> Option<Player> {
        (0..2).find(|&player| self.claimed(player) & roll.space() != 0)
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        usize::from(self.placed[0] + self.placed[1]) == Roll::COUNT
    }

    /// The player who has over half of the spaces, and so must win.
    #[inline(always)]
    pub(crate) fn majority(&self) -> Option<Player> {
        let side = self.placed.iter().position(|&placed| usize::from(placed) > Roll::COUNT / 2)?;
        Some(side ^ self.turn())
    }

    #[inline(always)]
    pub(crate) fn after(&self, roll: Roll) -> Self {
        let ([own, other], [own_placed, other_placed]) = (self.claimed, self.placed);
        let gained = if own_placed < MARKERS { roll.space() & !(own | other) } else { 0 };
        Self {
            claimed: [other, own | gained],
            placed: [other_placed, own_placed + u8::from(gained != 0)],
            turn: self.turn ^ 1,
        }
    }
}
