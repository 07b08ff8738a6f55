//! Why some text was refused.

use gamehouse_core::Quoted;

use crate::bitboard::Hole;

/// A bad hole, position or jump.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("a hole is one of the 33 from `c1` to `e7`, such as `d4`, not {0}")]
    Hole(Quoted),
    #[error("a position is the rows, the turn and the goal (`-` for two players), not {0}")]
    Fields(Quoted),
    #[error("the board is seven rows joined by `/`, not {0}")]
    RowCount(Quoted),
    #[error("row {row} has {holes} holes, unlike {given}")]
    RowLength { row: u8, holes: usize, given: Quoted },
    #[error("a hole shows `o` or `.`, not {0:?}")]
    Peg(char),
    #[error("the turn is 1, or with two players 1 or 2, not {0}")]
    Turn(Quoted),
    #[error("the board has no peg")]
    EmptyBoard,
    #[error("the board has no empty hole")]
    FullBoard,
    #[error("a jump is two holes, such as `d2d4`, not {0}")]
    JumpShape(Quoted),
    #[error("a jump goes two holes along a row or a column, unlike {0}")]
    NotAJump(Quoted),
    #[error("there is no peg in {0} to move")]
    NoPeg(Hole),
    #[error("there is no peg in {0} to jump over")]
    NothingToJump(Hole),
    #[error("{0} is not empty")]
    Occupied(Hole),
}
