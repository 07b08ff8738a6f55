//! Why some text was refused.

use gamehouse_core::Quoted;

/// A bad position or move.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("a position is the pawns, turn, die and sixes, such as `0,0,0,1/0,0,0,0 1 4 0`, not {0}")]
    Fields(Quoted),
    #[error("a position has 2 to 4 groups of pawns joined by `/`, not {0}")]
    PlayerCount(Quoted),
    #[error("a player has four pawns joined by `,`, not {0}")]
    PawnCount(Quoted),
    #[error("a square is 0 to 57, not {0}")]
    Square(Quoted),
    #[error("the turn is a player from 1 to {players}, not {given}")]
    Turn { players: usize, given: Quoted },
    #[error("the die is `-` or 1 to 6, not {0}")]
    Die(Quoted),
    #[error("the count of sixes is 0 to 2 under ThreeSixes and otherwise 0, not {0}")]
    Sixes(Quoted),
    #[error("player {player} shares their square {square} with another player, but one would have been captured")]
    SharedSquare { player: usize, square: u8 },
    #[error("only one player can have finished")]
    TwoWinners,
    #[error("the game is over, so the die must be `-`")]
    DieAfterEnd,
    #[error("the die is to be rolled, with `r1` to `r6`, not {0}")]
    RollExpected(Quoted),
    #[error("the die is rolled, so a move is `pass`, or `m` and a square from 0 to 57, not {0}")]
    MoveExpected(Quoted),
    #[error("`pass` is not legal, since the pawn on {0} can move")]
    MustMove(u8),
    #[error("a third six in a row is lost, so the only move is `pass`")]
    ThirdSix,
    #[error("the player has no pawn on square {0}")]
    NoPawn(u8),
    #[error("a pawn leaves the yard only on a six, not on a {0}")]
    NeedsSix(u8),
    #[error("a {die} would take the pawn on {square} past the finish")]
    Overshoot { square: u8, die: u8 },
    #[error("a blockade bars the pawn on {0}")]
    Blockade(u8),
}
