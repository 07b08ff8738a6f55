//! Tournaments, and whatever else runs other engines.

mod adjudication;
mod command;
mod complaints;
mod compliance;
mod conduct;
mod dice;
mod effort;
mod hub_lines;
mod identity;
mod line_check;
mod live;
mod log;
mod match_out;
#[doc(hidden)]
pub mod opening_sets;
mod openings;
mod outside;
mod pauses;
mod perft_hunt;
mod pgn_out;
mod pinning;
mod played;
mod player;
mod process;
mod program;
mod referee;
mod replies;
mod runner;
mod schedule;
mod sitting;
mod tables;
mod teacher;
mod tuner;
mod uci_lines;

pub use program::Program;
#[doc(hidden)]
pub use {
    compliance::check_compliance,
    conduct::{Conduct, Details, Figure, Patience},
    effort::Effort,
    log::{Level, Log},
    match_out::MatchFolder,
    openings::{arrange_book, built_in_book},
    outside::OutsideAnalyst,
    pauses::Pauses,
    perft_hunt::{Difference, DifferenceKind, hunt_difference},
    pgn_out::{Notation, PgnFile, PgnStyle},
    pinning::usable_processors,
    played::Played,
    process::kill_all,
    runner::{Next, Organiser, Runner},
    schedule::{Fixture, Schedule, ScheduleError},
    tables::Tables,
    teacher::UciTeacher,
    tuner::Tuner,
};
