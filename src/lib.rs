//! One engine for the ten games of a family game box.
//!
//! ```
//! use gamehouse::{Limits, Signals};
//!
//! let mut engine = gamehouse::find_game("chess")?.engine();
//! engine.set_position(Some("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), &[])?;
//! let answer = engine.search(&Limits::depth(4), &[], &Signals::default(), &|_report| ())?;
//! assert_eq!(answer.best.as_deref(), Some("a1a8"));
//! # Ok::<(), gamehouse::Refusal>(())
//! ```
//!
//! What is exported here keeps working in later releases. Structs may gain fields, so make them with their
//! constructors or with `..`. The `gamehouse-*` crates under this one are its parts, and promise nothing of their own.

mod games;

pub use gamehouse_core::search::{Clock, Limits, Line, Report, Score, Signals};
pub use gamehouse_core::solve::{Request as SolveRequest, Solution};
pub use gamehouse_core::{Answer, Board, Engine, Entry, Refusal, Scores, Turn, UnknownGame};
pub use games::{GAMES, find_game};
