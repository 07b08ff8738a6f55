//! Tournaments, and whatever else runs other engines.

mod adjudication;
mod dice;
mod hub_lines;
mod identity;
mod match_out;
pub mod opening_sets;
mod openings;
mod outside;
mod pgn_out;
mod player;
mod process;
mod program;
mod referee;
mod replies;
mod runner;
mod schedule;
mod sitting;
mod teacher;
mod tuner;

pub use match_out::MatchFolder;
pub use openings::{arrange_book, built_in_book};
pub use outside::OutsideAnalyst;
pub use pgn_out::{PgnFile, PgnStyle};
pub use player::Patience;
pub use process::kill_all;
pub use program::Program;
pub use runner::{Next, Organiser, Runner};
pub use schedule::{Fixture, Schedule, ScheduleError};
pub use teacher::UciTeacher;
pub use tuner::Tuner;
