//! The moves that the engine's opening book has for a position.

use gamehouse_core::{Engine, Refusal};
use serde::Serialize;

/// A move of the book.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BookMove {
    #[serde(rename = "move")]
    pub token: String,
    pub written: String,
    /// How often it is chosen beside the others, if the book says.
    pub weight: Option<u16>,
}

/// The book's moves, the heaviest first. There are none unless `OwnBook` is on.
pub fn book_moves(engine: &mut dyn Engine) -> Result<Vec<BookMove>, Refusal> {
    let mut moves = Vec::new();
    for (token, weight) in engine.book_moves()? {
        moves.push(BookMove { written: engine.effects(&token)?.text, weight, token });
    }
    moves.sort_by_key(|known| std::cmp::Reverse(known.weight));
    Ok(moves)
}
