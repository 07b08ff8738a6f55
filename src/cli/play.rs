//! `engine play`

use std::path::{Path, PathBuf};
use std::time::Duration;

use gamehouse::records::Reader;
use gamehouse::session::{FULL_STRENGTH, Seat, Session};
use gamehouse::{Engine, Entry, FileError, Limits, find_game};
use gamehouse_core::options::LEVEL;

use super::effort::Effort;
use super::failure::{Outcome, bad_input, not_done};
use super::interrupt;
use super::selection::{Selection, Start, engine_with};
use crate::terminal::play::{Input, Terminal, ask_for_game, ask_for_level};

pub const EXAMPLES: &str = "\
Examples:
  engine play
  engine play chess --level 2
  engine play backgammon --seats 10,human -o MatchLength=5
  engine play ludo --seats Ann,Bob,3,3 -o SafeSquares=true
  engine play chess-1.game";

const USUAL_LEVEL: u8 = 3;
const USUAL_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's name, or a saved game to go on with [default: a menu]
    #[arg(value_name = "GAME|FILE")]
    what: Option<PathBuf>,
    /// Who plays, in order: `human` or a name for a person, a level for the engine [default: you, then the engine]
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "level")]
    seats: Option<Vec<Seat>>,
    /// The engine's level, from 1 (a child) to 10 (full strength) [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=i64::from(FULL_STRENGTH)))]
    level: Option<u8>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let (mut input, limits) = (Input::new(), arguments.effort.limits_or(Limits::movetime(USUAL_TIME)));
    let mut level = arguments.level.or(selection.number(&LEVEL)?.map(|level| level as u8));
    let game = match (&arguments.what, selection.named_game()?) {
        (Some(path), _) if path.is_file() => return resume(selection, arguments, path, limits, &mut input),
        (Some(name), _) => find_game(&name.to_string_lossy())
            .map_err(|cause| bad_input(format_args!("there is no such file, and {cause}")))?,
        (None, Some(game)) => game,
        (None, None) => {
            let Some(game) = ask_for_game(&mut input) else { return Ok(()) };
            if level.is_none()
                && arguments.seats.is_none()
                && input.is_terminal()
                && game.engine().players() > 1
                && game.about.has_choices
            {
                let Some(chosen) = ask_for_level(&mut input, USUAL_LEVEL) else { return Ok(()) };
                level = Some(chosen);
            }
            game
        }
    };
    let mut engine = engine_with(game, selection.settings())?;
    let mut seats = arguments.seats.clone().unwrap_or_else(|| vec![Seat::Person(None)]);
    fit_players(game, selection, engine.as_mut(), arguments.seats.as_deref().map_or(0, <[Seat]>::len))?;
    arguments.start.apply(engine.as_mut())?;
    if seats.len() > engine.players() {
        return Err(bad_input(format_args!("there are {} seats for {} players", seats.len(), engine.players())));
    }
    seats.resize(engine.players(), Seat::Engine(level.unwrap_or(USUAL_LEVEL)));
    let mut session = Session::new(engine, seats).map_err(bad_input)?;
    let mut terminal = Terminal::new(&mut input, limits);
    if game.about.rolls_to_start && !arguments.start.is_given() {
        terminal.roll_for_start(&mut session).map_err(not_done)?;
    }
    terminal.run(session, None, interrupt::watch()?).map_err(not_done)
}

/// More seats than the game has by default say how many play, unless an option does.
fn fit_players(game: &Entry, selection: &Selection, engine: &mut dyn Engine, seats: usize) -> Outcome {
    match game.about.option("Players") {
        Some(option) if seats > engine.players() && selection.number(option)?.is_none() => {
            engine.set_option(option, &seats.to_string()).map_err(bad_input)
        }
        _ => Ok(()),
    }
}

fn resume(selection: &Selection, arguments: &Arguments, path: &Path, limits: Limits, input: &mut Input) -> Outcome {
    let fault = |cause: &dyn std::fmt::Display| bad_input(FileError::new(path, cause));
    if arguments.start.is_given() || arguments.level.is_some() {
        return Err(fault(&"a saved game has its own position and levels; --seats changes who plays"));
    }
    let mut reader = Reader::open(path, selection.named_game()?).map_err(bad_input)?;
    let (_, record) = reader.next_record().map_err(bad_input)?.ok_or_else(|| fault(&"there is no game in it"))?;
    let record = record.map_err(|cause| fault(&cause))?;
    // Any other file may hold more than we would write back.
    let is_whole_file = reader.is_own() && matches!(reader.next_record(), Ok(None));
    let engine = engine_with(record.game, selection.settings())?;
    let session = Session::resume(engine, record, arguments.seats.clone()).map_err(|cause| fault(&cause))?;
    let file = is_whole_file.then(|| path.to_owned());
    Terminal::new(input, limits).run(session, file, interrupt::watch()?).map_err(not_done)
}
