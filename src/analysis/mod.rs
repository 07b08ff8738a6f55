//! Judging the moves of a game, and solving problems.
//!
//! ```
//! use gamehouse::analysis::Judge;
//! use gamehouse::records::{Leg, Ply};
//! use gamehouse::{Limits, Signals};
//!
//! let plies = ["e2e4", "e7e5", "d1h5", "g8f6", "h5f7"].map(|token| Ply::new(token, 0));
//! let mut engine = gamehouse::find_game("chess")?.engine();
//! let mut judge = Judge { engine: engine.as_mut(), limits: &Limits::depth(4), interrupt: &Signals::default() };
//! let verdicts = judge.game(&Leg { plies: plies.into(), ..Leg::default() }, || ())?;
//! assert_eq!(verdicts[4].choice.as_ref().map(|choice| choice.mark), Some("??"));
//! # Ok::<(), gamehouse::Refusal>(())
//! ```

mod accuracy;
mod analyst;
mod book;
mod evaluation;
mod grade;
mod judge;
mod luck;
mod notes;
mod problem;
mod summary;
mod verdict;
mod words;
mod worth;

pub use analyst::{Analyst, Finding, consult};
pub use book::{BookMove, book_moves};
pub use evaluation::{Cube, Evaluation, Outlook};
pub use judge::Judge;
pub use notes::{annotate, annotate_end};
pub use problem::{Attempt, Problem};
pub use summary::{Errors, Summary, Totals};
pub use verdict::{Better, Choice, Flaw, Moves, Verdict};
pub use words::{score, written_line};
pub(crate) use worth::TABLE_WIN_CENTI;
