//! Games in tagged text: PGN, and its relatives for other games. What a move means is left to the game.

mod reader;
mod writer;

pub use reader::{Reader, TaggedGame};
pub use writer::Writer;
