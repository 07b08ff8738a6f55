//! Why a position or a move is refused.

use gamehouse_core::Quoted;

use crate::position::ARMY;
use crate::squares::LAST_SQUARE;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("a position begins with the side to move, `B` or `W`, as in `B:W21-32:B1-12`, not {0}")]
    Turn(Quoted),
    #[error("a list of pieces begins with `W` or `B`, not {0}")]
    List(Quoted),
    #[error("{0}'s list of pieces is missing")]
    MissingList(&'static str),
    #[error("{0}'s list of pieces is given twice")]
    RepeatedList(&'static str),
    #[error("a square is a number from 1 to {LAST_SQUARE}, not {0}")]
    Square(Quoted),
    #[error("a range of squares runs upward, not {0}")]
    Range(Quoted),
    #[error("square {0} is named twice")]
    RepeatedSquare(u8),
    #[error("{side} has {pieces} pieces, and a side has {ARMY} at most")]
    TooManyPieces { side: &'static str, pieces: u32 },
    #[error("{side}'s man on square {square} is on its crowning row, so it must be a king")]
    Uncrowned { side: &'static str, square: u8 },
    #[error("{0} has just moved, so it must have a piece")]
    NoPieces(&'static str),

    #[error("a move is a step such as `11-15` or a jump such as `9x18x27`, not {0}")]
    MoveShape(Quoted),
    #[error("{side} has no piece on square {square}")]
    NoPiece { side: &'static str, square: u8 },
    #[error("a capture is compulsory, so {given} is not legal; play {legal}")]
    MustCapture { given: Quoted, legal: String },
    #[error("the jump {given} must go on; play {legal}")]
    Unfinished { given: Quoted, legal: String },
    #[error("the jump {given} is ambiguous; play {legal}")]
    Ambiguous { given: Quoted, legal: String },
    #[error("square {0} is occupied")]
    Occupied(u8),
    #[error("a step goes to a square that touches at a corner, and {0} does not; a jump is written with `x`")]
    NotAdjacent(Quoted),
    #[error("only a king moves backward, so {0} is not legal")]
    Backward(Quoted),
    #[error("a jump passes over one enemy piece at a time and ends at a crowning, and {0} does not")]
    NoSuchJump(Quoted),
}
