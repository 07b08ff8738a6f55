//! Why an option, a position or a move is refused.

use gamehouse_core::Quoted;

use crate::holes::Hole;
use crate::notation::MAX_PLAYED;
use crate::star::{PAWNS, WIDTHS};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("Chinese checkers is for 2, 3, 4 or 6 players, not {0}")]
    Players(usize),

    #[error("a position is the rows, the player to move and the number of moves played, not {0}")]
    Shape(Quoted),
    #[error("the board has {rows} rows joined by `/`, not {0}", rows = WIDTHS.len())]
    RowCount(usize),
    #[error("a row holds the letters A to F and runs of 1 to 13 empty holes, not {0}")]
    RowText(Quoted),
    #[error("row {row} has {width} holes, which {given} does not")]
    RowWidth { row: char, width: usize, given: Quoted },
    #[error("each player has {PAWNS} pawns, but {letter} has {pawns}")]
    PawnCount { letter: char, pawns: u32 },
    #[error("the player to move is from 1 to {players}, not {given}")]
    Turn { players: usize, given: Quoted },
    #[error("the number of moves played is from 0 to {MAX_PLAYED}, not {0}")]
    Played(Quoted),

    #[error("a move is two holes, such as `d1e5`, or `pass`, not {0}")]
    MoveShape(Quoted),
    #[error("there is no hole {0}")]
    NoSuchHole(Quoted),
    #[error("only a player with no move may pass")]
    NeedlessPass,
    #[error("player {player} has no pawn on {hole}")]
    NoPawn { player: usize, hole: Hole },
    #[error("the pawn on {0} may not end where it began")]
    Unmoved(Hole),
    #[error("{0} is occupied")]
    Occupied(Hole),
    #[error("the pawn on {0} is in its target, and must stay there")]
    LeavesTarget(Hole),
    #[error("no step or chain of hops leads from {from} to {to}")]
    Unreachable { from: Hole, to: Hole },
}
