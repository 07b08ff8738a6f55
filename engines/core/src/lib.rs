//! What a game and a searcher are, and everything that the games share.
//!
//! A game implements [`Game`], [`view::Viewable`] and [`learning::Encodable`]. [`engine_for`] then turns it into an
//! [`Engine`], which speaks in text and is all that a front end sees.

mod bits;
pub mod checkpoint;
pub mod deepening;
mod die;
mod engine;
mod error;
pub mod formats;
mod game;
pub mod learning;
pub mod options;
pub mod perft;
mod picture;
pub mod platform;
mod player;
mod random;
mod scores;
pub mod search;
pub mod solve;
pub mod train;
pub mod view;

pub use bits::{mix, ones, ways};
pub use die::Die;
pub use engine::{Answer, Board, Draws, Engine, Entry, Listable, Workload, engine_for, verdict};
pub use error::{ErrorKind, NoSuchGame, Quoted, Refusal, number};
pub use game::playout::{random_move, random_playout};
pub use game::{About, Game, Job, Match, PASS, Searcher, Stake};
pub use picture::{Ink, Picture};
pub use platform::memory::{Mapped, MappedSlice, OutOfMemory, SharedBytes, SharedWords, prefetch};
pub use player::{MAX_PLAYERS, Player, Turn};
pub use random::Random;
pub use scores::Scores;
