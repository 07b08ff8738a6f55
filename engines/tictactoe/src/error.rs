//! Why a position or a move is refused.

use gamehouse_core::Quoted;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("a position is three rows and the player to move, such as `o../.x./... 1`, not {0}")]
    Shape(Quoted),
    #[error("a row is three of `x`, `o` and `.`, not {0}")]
    Row(Quoted),
    #[error("the player to move is 1 or 2, not {0}")]
    Turn(Quoted),
    #[error("no game reaches {crosses} of x and {noughts} of o with player {turn} to move")]
    Counts { crosses: u32, noughts: u32, turn: u32 },
    #[error("player {0} already has a line, so it cannot be their turn")]
    MoverHasLine(u32),
    #[error("a move is a square from a1 to c3, not {0}")]
    Square(Quoted),
    #[error("square {0} is already marked")]
    Taken(Quoted),
}
