//! Why some text was refused.

use gamehouse_core::Quoted;

use crate::position::MARKERS;

/// A bad position or roll.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("a position is the rows and the turn, such as `./../.../..../...../...... 1`, not {0}")]
    Fields(Quoted),
    #[error("the board is six rows joined by `/`, not {0}")]
    RowCount(Quoted),
    #[error("row {row} has length {row}, unlike {given}")]
    RowLength { row: u8, given: Quoted },
    #[error("a space is `x`, `o` or `.`, not {0:?}")]
    Marker(char),
    #[error("the turn is 1 or 2, not {0}")]
    Turn(Quoted),
    #[error("player {player} has {placed} markers on the board, but owns only {MARKERS}")]
    TooManyMarkers { player: usize, placed: u8 },
    #[error("a roll is `r` and two dice from 1 to 6, such as `r31`, not {0}")]
    Roll(Quoted),
}
