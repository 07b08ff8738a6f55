//! A move as a person types it.

use gamehouse_core::{Board, Refusal, Turn};

const SEPARATORS: [char; 4] = [' ', '-', ',', '>'];

/// The token of a move in the game's written notation, of the faces of real dice, or of the places that one would
/// click, such as `e2 e4`.
pub fn typed_move(board: &dyn Board, text: &str) -> Result<String, Refusal> {
    board.read_written(text.trim()).or_else(|cause| {
        let plain = text.to_lowercase();
        let words: Vec<&str> = plain.split(SEPARATORS).filter(|word| !word.is_empty()).collect();
        let token = match board.turn() {
            Turn::Chance(_) => board.read_written(&format!("r{}", words.concat())).ok(),
            _ => board.view(&words).ok().and_then(|view| view.token),
        };
        token.ok_or(cause)
    })
}
