//! What a game and a searcher are, and everything that the games share.
//!
//! A game implements [`Game`]. [`Entry::of`] then turns it into an [`Engine`], which speaks in text and is all
//! that a front end sees.

mod bits;
pub mod book;
pub mod cpu;
pub mod dialect;
mod engine;
mod error;
pub mod files;
pub mod format;
#[cfg(feature = "suite")]
pub mod fuzz;
mod game;
mod memory;
pub mod options;
pub mod perft;
mod picture;
mod playout;
mod random;
mod scores;
pub mod search;
pub mod solve;
#[cfg(feature = "suite")]
pub mod suite;
pub mod train;

pub use bits::{mix, ones, ways};
pub use engine::{Answer, Board, Draws, Engine, Entry, Turn, Workload};
pub use error::{Quoted, Refusal, number};
pub use game::{About, Game, MAX_PLAYERS, Match, Player};
pub use memory::{Mapped, OutOfMemory, SharedBytes, SharedWords, prefetch};
pub use picture::{Ink, Picture};
pub use playout::{random_move, random_playout};
pub use random::Random;
pub use scores::Scores;
