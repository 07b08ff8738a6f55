//! Why some text was refused.

use gamehouse_core::Quoted;

use crate::layout::MAX_ARRIVALS;

/// A bad board, position or roll.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("Board is classic, none, or jumps such as `3-22,27-5`, and {0} is none of these")]
    JumpShape(Quoted),
    #[error("a jump goes from a square in 1 to 99 to a different one in 1 to 100, unlike {0}")]
    JumpRange(Quoted),
    #[error("two jumps begin on square {0}")]
    SharedBeginning(u8),
    #[error("a jump ends on square {0}, where another begins")]
    ChainedJumps(u8),
    #[error("more than {MAX_ARRIVALS} jumps end on square {0}")]
    CrowdedEnd(u8),
    #[error("on this board a piece on square {0} could never reach 100")]
    DeadEnd(u8),
    #[error("a position is the squares and the turn, such as `38/6 2`, not {0}")]
    Fields(Quoted),
    #[error("a position has 2 to 4 squares joined by `/`, not {0}")]
    PlayerCount(Quoted),
    #[error("a square is 0 to 100, not {0}")]
    Square(Quoted),
    #[error("the turn is a player from 1 to {players}, not {given}")]
    Turn { players: usize, given: Quoted },
    #[error("only one piece can be on square 100")]
    TwoWinners,
    #[error("no piece can rest on square {0}, where a jump begins")]
    OnJump(u8),
    #[error("two pieces are on square {0}, but one would have been bumped")]
    SharedSquare(u8),
    #[error("a roll is `r1` to `r6`, not {0}")]
    Roll(Quoted),
}
