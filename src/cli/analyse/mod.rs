//! `engine analyse`

mod position;
mod record;

use std::path::PathBuf;

use gamehouse::{Engine, Entry};
use gamehouse_core::options::{SEED, THREADS};
use gamehouse_core::search::OWN_BOOK;

use super::effort::Effort;
use super::failure::{Outcome, bad_input};
use super::selection::{Selection, Start, engine_with, thread_count};

pub const EXAMPLES: &str = "\
Examples:
  engine analyse --moves \"e2e4 c7c5\" --lines 5
  engine analyse game.pgn --depth 12 --out annotated.pgn
  engine analyse --game backgammon --moves r31 --rollouts 360
  engine analyse --game snakes";

#[derive(clap::Args)]
pub struct Arguments {
    /// A record to judge move by move: PGN, PDN, .mat, a saved game or a tournament's
    #[arg(conflicts_with_all = ["position", "moves", "lines", "rollouts"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    effort: Effort,
    /// How many of a position's best moves to show [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    lines: Option<u16>,
    /// Play each of those moves out so many times, in a game that has rollouts
    #[arg(long, value_name = "GAMES")]
    rollouts: Option<u32>,
    /// Threads to search on [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
    /// Take only the Nth game of the file
    #[arg(long, value_name = "N", requires = "file", value_parser = clap::value_parser!(u64).range(1..))]
    only: Option<u64>,
    /// Only check that the file's moves are legal
    #[arg(long, requires = "file")]
    check: bool,
    /// Write the games with their verdicts, as .pgn, .pdn or .mat, or with any other ending as our own record
    #[arg(long, value_name = "FILE", requires = "file")]
    out: Option<PathBuf>,
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    match &arguments.file {
        Some(path) => record::run(selection, arguments, path),
        None => position::run(selection, arguments),
    }
}

/// An engine with the user's options. Unless they name a seed it has a fixed one, so that an analysis repeats.
fn analyst(game: &Entry, selection: &Selection, arguments: &Arguments) -> Outcome<Box<dyn Engine>> {
    let no_book = game.about.option(OWN_BOOK.name).map(|option| (option.name, "false"));
    let mut engine = engine_with(game, [(SEED.name, "1")].into_iter().chain(no_book).chain(selection.settings()))?;
    if !arguments.check {
        engine.set_option(&THREADS, &selection.threads(arguments.threads)?.to_string()).map_err(bad_input)?;
    }
    Ok(engine)
}
