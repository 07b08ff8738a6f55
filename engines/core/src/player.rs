//! The players, and whose turn it is.

use std::fmt;

/// A seat, counted from 0. Text counts players from 1.
pub type Player = usize;

/// The most players that a game may seat.
pub const MAX_PLAYERS: usize = 6;

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The player chooses a move.
    Choice(Player),
    /// The dice are rolled for the player.
    Chance(Player),
    /// The game has ended; the player would have been next.
    Over(Player),
}

impl Turn {
    /// The player to move or roll, or who would be if the game went on.
    pub fn player(self) -> Player {
        let (Self::Choice(player) | Self::Chance(player) | Self::Over(player)) = self;
        player
    }
}

/// As the protocol has it: the player's number from 1, `chance` or `none`.
impl fmt::Display for Turn {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Choice(player) => (player + 1).fmt(out),
            Self::Chance(_) => "chance".fmt(out),
            Self::Over(_) => "none".fmt(out),
        }
    }
}
