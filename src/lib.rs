//! One engine for the ten games of a family game box.
//!
//! [`find_game`] gives a game's [`Entry`], and that gives an [`Engine`]: a [`Board`] with a searcher. Positions and
//! moves are text, and players count from 0.
//!
//! ```
//! use gamehouse::{Limits, Signals};
//!
//! let mut engine = gamehouse::find_game("chess")?.engine();
//! engine.set("Hash", "8")?;
//! engine.set_position(Some("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), &[])?;
//! let answer = engine.search(&Limits::depth(4), &[], &Signals::default(), &|_report| ())?;
//! assert_eq!(answer.best.as_deref(), Some("a1a8"));
//! # Ok::<(), gamehouse::Refusal>(())
//! ```
//!
//! Every error is a [`Refusal`], whose text names the cause and whose [`ErrorKind`] says what sort it is.
//!
//! ```
//! use gamehouse::{ErrorKind, Random};
//!
//! let mut board = gamehouse::find_game("mancala")?.engine();
//! assert_eq!(ErrorKind::of(&board.play("9").unwrap_err()), ErrorKind::Move);
//! let mut random = Random::new(1);
//! while let Some(token) = board.random_move(&mut random) {
//!     board.play(&token)?;
//! }
//! assert_eq!(ErrorKind::of(&board.play("1").unwrap_err()), ErrorKind::GameOver);
//! # Ok::<(), gamehouse::Refusal>(())
//! ```
//!
//! The library neither prints nor exits. What is documented here keeps working in later releases; hidden items are
//! for our own front ends. Structs may gain fields, so make them with their constructors or with `..`. The
//! `gamehouse-*` crates under this one are its parts, and promise nothing of their own.
#![warn(unnameable_types)]
#![deny(clippy::print_stdout, clippy::print_stderr, clippy::exit)]

pub mod analysis;
pub mod arena;
mod games;
pub mod protocol;
pub mod records;
pub mod session;
pub mod stats;
#[doc(hidden)]
pub mod text;

pub use gamehouse_core::options::{Kind as OptionKind, OptionError, OptionSpec, Options, Value as OptionValue};
pub use gamehouse_core::perft::{Counts as PerftCounts, PerftError, Request as PerftRequest};
pub use gamehouse_core::platform::files::FileError;
pub use gamehouse_core::search::{Chances, Clock, CubeEquities, Limits, Line, Odds, Purpose, Report, Score, Signals};
pub use gamehouse_core::solve::{Request as SolveRequest, Solution, Survey};
pub use gamehouse_core::{
    About, Answer, Board, Draws, Engine, Entry, ErrorKind, Ink, Match, OutOfMemory, Picture, Player, Quoted, Random,
    Refusal, Scores, Stake, Turn, Workload,
};
pub use games::{
    Census, GAMES, UnknownGame, census, changed_rules, find_game, find_position, has_dice, paste_position,
};

/// A game as data, so that a front end that knows no rules can draw it and take its moves by clicks.
///
/// ```
/// let mut board = gamehouse::find_game("chess")?.engine();
/// assert_eq!(board.view(&[])?.places.len(), 64);
/// assert!(board.view(&["g1"])?.next.contains(&"f3".to_owned()));
/// let token = board.view(&["g1", "f3"])?.token.expect("two picks make this move");
/// assert_eq!(board.effects(&token)?.text, "Nf3");
/// board.play(&token)?;
/// # Ok::<(), gamehouse::Refusal>(())
/// ```
pub mod view {
    pub use gamehouse_core::view::{Button, Effect, Effects, Link, Piece, Place, Shape, Side, View};
}

/// How a game spells other programs' protocols and files, as its [`About`] offers.
pub mod dialect {
    pub use gamehouse_core::formats::dialect::{Hub, LineFault, MatchFile, Socket};
}

/// How a game remakes its nets and tables, as its [`About`] offers.
pub mod train {
    pub use gamehouse_core::train::{Assignment, Progress, Question, Shard, StartTeacher, Teacher, Training};
}
