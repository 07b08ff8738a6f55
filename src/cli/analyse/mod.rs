//! `engine analyse`

mod journal;
mod judges;
mod out;
mod position;
mod problems;
mod record;
mod review;

use std::path::PathBuf;

use gamehouse::{Engine, Entry, find_position, paste_position};
use gamehouse_core::options::{SEED, THREADS};
use gamehouse_core::search::OWN_BOOK;

use super::effort::Effort;
use super::failure::{Outcome, bad_input};
use super::selection::{Selection, Start, engine_with, thread_count};

pub const EXAMPLES: &str = "\
Examples:
  engine analyse --moves \"e2e4 c7c5\" --lines 5
  engine analyse game.pgn --depth 12 --out annotated.pgn
  engine analyse games.pgn --engine cmd=stockfish depth=18
  engine analyse suite.epd --movetime 500
  engine analyse 'XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:0:10'
  engine analyse --game backgammon --moves r31 --rollouts 360
  engine analyse --game backgammon --moves r43 --try \"24/20 13/10\" --try \"13/10 13/9\" --rollouts 1296
  engine analyse --game snakes";

#[derive(clap::Args)]
pub struct Arguments {
    /// Games to judge move by move, a file of positions to solve, or one position's text
    #[arg(value_name = "FILE|POSITION", conflicts_with = "position")]
    file: Option<PathBuf>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    effort: Effort,
    /// How many of a position's best moves to show [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    lines: Option<u16>,
    /// Judge this move and others so named, in place of the best ones
    #[arg(long = "try", value_name = "MOVE", conflicts_with_all = ["lines", "engine"])]
    tried: Vec<String>,
    /// Play each of those moves out up to so many times, in a game that has rollouts
    #[arg(long, value_name = "GAMES")]
    rollouts: Option<u32>,
    /// Threads to search on [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
    /// Take only the Nth game of the file, or of its one match
    #[arg(long, value_name = "N", requires = "file", value_parser = clap::value_parser!(u64).range(1..))]
    only: Option<u64>,
    /// Only check that the file's moves are legal
    #[arg(long, requires = "file")]
    check: bool,
    /// Write the games with their verdicts, in the format of the file's ending
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Let another engine judge; its settings are those of a tournament, such as cmd=stockfish depth=18
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE", conflicts_with_all = ["check", "lines", "rollouts"])]
    engine: Option<Vec<String>>,
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let Some(path) = &arguments.file else {
        let mut engine = analyst(selection.game()?, selection, arguments)?;
        arguments.start.apply(engine.as_mut())?;
        return position::run(selection, arguments, engine);
    };
    if let Some(text) = path.to_str().filter(|text| !path.exists() && looks_like_position(text)) {
        return position::run(selection, arguments, pasted(selection, arguments, text)?);
    }
    if arguments.start.is_given()
        || arguments.lines.is_some()
        || arguments.rollouts.is_some()
        || !arguments.tried.is_empty()
    {
        return Err(bad_input(
            "--moves, --lines, --try and --rollouts are for one position, and cannot be used with a file",
        ));
    }
    record::run(selection, arguments, path)
}

/// Every game's positions have a space or a colon. A mistyped file's name may too, but that has an ending.
fn looks_like_position(text: &str) -> bool {
    let has_ending =
        text.rsplit_once('.').is_some_and(|(_, ending)| ending.len() > 1 && ending.chars().all(char::is_alphabetic));
    text.contains([' ', ':']) && !has_ending || find_position(text).is_ok()
}

/// An engine at a position that was given in place of a file.
fn pasted(selection: &Selection, arguments: &Arguments, text: &str) -> Outcome<Box<dyn Engine>> {
    let refuse = |cause| bad_input(format_args!("there is no such file, and {cause}"));
    if arguments.start.is_given() || arguments.only.is_some() || arguments.check {
        return Err(bad_input("--only and --check are for a file, and --moves goes with --position"));
    }
    let game = match selection.named_game()? {
        Some(game) => game,
        None => gamehouse::find_game(find_position(text).map_err(refuse)?.about().name).map_err(bad_input)?,
    };
    let mut engine = analyst(game, selection, arguments)?;
    paste_position(engine.as_mut(), text).map_err(refuse)?;
    Ok(engine)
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
