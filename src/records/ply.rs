//! One ply of a record: a move, a roll, or a turn that went by.

use gamehouse_core::{Board, Player, Refusal, Turn};

/// The token of a turn that went by without a move, as it does for a player who has resigned from a game of three.
pub const NULL_MOVE: &str = "--";

/// A ply that has been played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The ply as people write it.
    pub written: String,
    /// The player who moved or rolled.
    pub player: Player,
    /// Whether it was a roll of the dice.
    pub is_roll: bool,
}

/// Plays a ply of a record whose moves are spelt canonically.
pub fn play_ply(board: &mut dyn Board, token: &str) -> Result<Played, Refusal> {
    let turn = board.turn();
    let written = if token == NULL_MOVE {
        board.play_null_move()?;
        NULL_MOVE.to_owned()
    } else {
        board.play_and_describe(token)?
    };
    let is_roll = is_roll(turn, token);
    Ok(Played { written, player: if is_roll { roller(turn, board.turn()) } else { turn.player() }, is_roll })
}

/// Plays a ply as a file has it, and spells it canonically.
pub(super) fn play_and_respell(board: &mut dyn Board, token: &mut String) -> Result<(), Refusal> {
    if token == NULL_MOVE { board.play_null_move() } else { board.play_and_respell(token) }
}

/// Whether the ply at a turn is a roll of the dice.
pub(crate) fn is_roll(turn: Turn, token: &str) -> bool {
    matches!(turn, Turn::Chance(_)) && token != NULL_MOVE
}

/// Whose a roll was, given the turns before and after it. An opening roll decides that itself.
pub(crate) fn roller(before: Turn, after: Turn) -> Player {
    if let Turn::Choice(player) = after { player } else { before.player() }
}
