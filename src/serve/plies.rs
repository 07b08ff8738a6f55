//! Moves and rolls as the page lists and animates them.

use gamehouse::records::{NULL_MOVE, play_ply};
use gamehouse::view::{Effects, Piece};
use gamehouse::{Engine, Refusal, Turn};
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
    let (turn, number) = (board.turn(), board.move_number());
    let text = play_ply(board, token)?;
    let roll = matches!(turn, Turn::Chance(_)) && token != NULL_MOVE;
    // An opening roll decides whose it is.
    let player = match board.turn() {
        Turn::Choice(next) if roll => next,
        _ => turn.player(),
    };
    Ok(Written { token: token.to_owned(), text, player: player + 1, number, roll })
}

/// Plays a ply.
pub fn play(board: &mut dyn Engine, token: &str) -> Result<Played, Refusal> {
    let effects = effects(board, token)?;
    let ply = write(board, token)?;
    Ok(Played { ply, effects, pieces: board.view(&[])?.pieces })
}

pub fn effects(board: &dyn Engine, token: &str) -> Result<Effects, Refusal> {
    if token == NULL_MOVE { Ok(Effects::default()) } else { board.effects(token) }
}

/// Some plies from the position, as far as they are legal. The board is left as it was.
pub fn line(board: &mut dyn Engine, tokens: &[String]) -> Vec<Written> {
    let plies: Vec<Written> = tokens.iter().map_while(|token| write(board, token).ok()).collect();
    for _ in &plies {
        board.undo();
    }
    plies
}
