//! Tournaments, and whatever else runs other engines.

mod adjudication;
pub mod contestant;
mod dice;
mod hub_lines;
mod match_out;
pub mod opening_sets;
pub mod openings;
mod pgn_out;
mod player;
pub mod process;
pub mod record;
mod referee;
mod replies;
pub mod runner;
mod schedule;
pub mod settings;
pub mod teacher;
mod time_control;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use match_out::MatchFolder;
pub use pgn_out::{PgnFile, PgnStyle};
pub use player::Patience;
pub use schedule::Schedule;
