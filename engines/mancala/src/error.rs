//! Why a position or a move is refused.

use gamehouse_core::Quoted;

use crate::position::{MAX_STONES, PITS};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("a position is two sides and the player to move, such as `4,4,4,4,4,4,0/4,4,4,4,4,4,0 1`, not {0}")]
    Shape(Quoted),
    #[error("a side is seven counts, for six pits and a store, not {0}")]
    Side(Quoted),
    #[error("a count of stones is a number from 0 to {MAX_STONES}, not {0}")]
    Count(Quoted),
    #[error("a position holds {MAX_STONES} stones at most, not {0}")]
    TooManyStones(usize),
    #[error("the player to move is 1 or 2, not {0}")]
    Turn(Quoted),
    #[error("a move is a pit from 1 to {PITS}, not {0}")]
    Pit(Quoted),
    #[error("pit {0} is empty")]
    EmptyPit(usize),
}
