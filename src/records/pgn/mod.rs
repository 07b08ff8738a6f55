//! Games in tagged text: PGN, and its relatives for other games. What a move means is left to the game.

mod draft;
mod game;
mod reader;
mod scan;
pub mod tags;
mod tree;
pub mod words;
mod writer;

pub use game::{MAX_NESTING, TaggedGame};
pub use reader::Reader;
pub use writer::Writer;
