//! Moves and rolls as the page lists and animates them.

use gamehouse::records::play_ply;
use gamehouse::view::{Effects, Piece};
use gamehouse::{Engine, Refusal};
use serde::Serialize;

/// A ply in a list. Its player counts from 1.
#[derive(Clone, Serialize)]
pub struct Written {
    pub token: String,
    pub text: String,
    pub player: usize,
    pub number: u32,
    pub roll: bool,
}

/// A ply with what it does, and the pieces after it.
#[derive(Serialize)]
pub struct Played {
    #[serde(flatten)]
    pub ply: Written,
    pub effects: Effects,
    pub pieces: Vec<Piece>,
}

/// Plays a ply.
pub fn write(board: &mut dyn Engine, token: &str) -> Result<Written, Refusal> {
    let number = board.move_number();
    let ply = play_ply(board, token)?;
    Ok(Written { token: token.to_owned(), text: ply.written, player: ply.player + 1, number, roll: ply.is_roll })
}

/// Plays a ply, and tells what it did.
pub fn act(board: &mut dyn Engine, token: &str) -> Result<(Written, Effects), Refusal> {
    // A turn that goes by has none, and an illegal move is refused when it is played.
    let effects = board.effects(token).unwrap_or_default();
    Ok((write(board, token)?, effects))
}

/// Plays a ply, with all that animates it.
pub fn play(board: &mut dyn Engine, token: &str) -> Result<Played, Refusal> {
    let (ply, effects) = act(board, token)?;
    Ok(Played { ply, effects, pieces: board.view(&[])?.pieces })
}

/// Some plies from the position, as far as they are legal. The board is left as it was.
pub fn line(board: &mut dyn Engine, tokens: &[String]) -> Vec<Written> {
    let plies: Vec<Written> = tokens.iter().map_while(|token| write(board, token).ok()).collect();
    for _ in &plies {
        board.undo();
    }
    plies
}
