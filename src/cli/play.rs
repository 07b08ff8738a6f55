//! `engine play`

use std::path::{Path, PathBuf};
use std::time::Duration;

use gamehouse::analysis::Problem;
use gamehouse::records::{Found, Reader};
use gamehouse::session::{FULL_STRENGTH, Seat, Session};
use gamehouse::{Engine, Entry, FileError, Limits, Random, Refusal, find_game};
use gamehouse_core::options::LEVEL;

use super::effort::Effort;
use super::failure::{Outcome, bad_input, not_done};
use super::interrupt;
use super::selection::{Selection, Start, engine_with};
use crate::terminal::console::say;
use crate::terminal::play::{Input, Lock, MenuChoice, Terminal, run_menu};

pub const EXAMPLES: &str = "\
Examples:
  engine play
  engine play chess --level 2
  engine play checkers --ballot
  engine play backgammon --seats 10,human -o MatchLength=5
  engine play ludo --seats Ann,Bob,3,3 -o SafeSquares=true
  engine play chess-1.game
  engine play puzzles.epd";

const PLAYERS: &str = "Players";
const USUAL_LEVEL: u8 = 3;
const USUAL_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's name, a saved game to go on with, or a file of puzzles [default: a menu]
    #[arg(value_name = "GAME|FILE")]
    what: Option<PathBuf>,
    /// Who plays, in order: `human` or a name for a person, a level for the engine [default: you, then the engine]
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "level")]
    seats: Option<Vec<Seat>>,
    /// The engine's level, 0 (random moves, for a small child), or from 1 (a child) to 10 (full strength) [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=i64::from(FULL_STRENGTH)))]
    level: Option<u8>,
    /// In checkers, begin with a three-move opening that is drawn by lot
    #[arg(long, conflicts_with_all = ["position", "moves"])]
    ballot: bool,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let (mut input, limits) = (Input::new(), arguments.effort.limits_or(Limits::movetime(USUAL_TIME)));
    let mut level = arguments.level.or(selection.number(&LEVEL)?.map(|level| level as u8));
    let (mut seats, mut rules) = (arguments.seats.clone(), Vec::new());
    let game = match (&arguments.what, selection.named_game()?) {
        (Some(path), _) if path.is_file() => return open(selection, arguments, path, limits, &mut input),
        (Some(name), _) => find_game(&name.to_string_lossy())
            .map_err(|cause| bad_input(format_args!("there is no such file, and {cause}")))?,
        (None, Some(game)) => game,
        (None, None) => match run_menu(&mut input, level.is_none() && seats.is_none(), USUAL_LEVEL) {
            None => return Ok(()),
            Some(MenuChoice::Saved(path)) => return open(selection, arguments, &path, limits, &mut input),
            Some(MenuChoice::New(new_game)) => {
                (level, seats, rules) = (new_game.level.or(level), new_game.seats.or(seats), new_game.rules);
                new_game.game
            }
        },
    };
    let settings = || selection.settings().chain(rules.iter().map(|(name, value)| (name.as_str(), value.as_str())));
    let mut engine = engine_with(game, settings())?;
    if !settings().any(|(name, _)| name.eq_ignore_ascii_case(PLAYERS)) {
        fit_players(game, engine.as_mut(), seats.as_ref().map_or(0, Vec::len))?;
    }
    let mut seats = seats.unwrap_or_else(|| vec![Seat::Person(None)]);
    arguments.start.apply(engine.as_mut())?;
    check_seats(seats.len(), engine.players())?;
    seats.resize(engine.players(), Seat::Engine(level.unwrap_or(USUAL_LEVEL)));
    let mut session = Session::new(engine, seats).map_err(bad_input)?;
    if arguments.ballot {
        play_ballot(&mut session)?;
    }
    let mut terminal = Terminal::new(&mut input, limits);
    if game.about.rolls_to_start && !arguments.start.is_given() {
        terminal.roll_for_start(&mut session).map_err(not_done)?;
    }
    terminal.run(session, None, None, interrupt::watch()?).map_err(not_done)
}

fn play_ballot(session: &mut Session) -> Outcome {
    let about = session.board().about();
    let ballots = about.ballots.ok_or_else(|| bad_input(format_args!("{} has no ballots", about.name)))?();
    let seed = session.board().options().seed();
    let drawn = &ballots[Random::new(seed).below(ballots.len())];
    for token in drawn.split(' ') {
        session.play_token(token).map_err(not_done)?;
    }
    say(format_args!("The ballot is {drawn}."));
    Ok(())
}

fn check_seats(seats: usize, players: usize) -> Outcome {
    if seats > players { Err(bad_input(format_args!("there are {seats} seats for {players} players"))) } else { Ok(()) }
}

/// More seats than the game has by default say how many play.
fn fit_players(game: &Entry, engine: &mut dyn Engine, seats: usize) -> Outcome {
    match game.about.option(PLAYERS) {
        Some(option) if seats > engine.players() => engine.set_option(option, &seats.to_string()).map_err(bad_input),
        _ => Ok(()),
    }
}

/// Goes on with a saved game, or sets the puzzles of a file.
fn open(selection: &Selection, arguments: &Arguments, path: &Path, limits: Limits, input: &mut Input) -> Outcome {
    let fault = |cause: &dyn std::fmt::Display| bad_input(FileError::new(path, cause));
    let mut reader = Reader::open(path, selection.named_game()?).map_err(bad_input)?;
    let (line, record) = reader.next_record().map_err(bad_input)?.ok_or_else(|| fault(&"there is no game in it"))?;
    let record = record.map_err(|cause| fault(&cause))?;
    let has_seats = arguments.seats.is_some() || record.transcript.tags.iter().any(|(name, _)| name == "Seats");
    let is_puzzle = Problem::is_in(&record) && !has_seats;
    if arguments.start.is_given() || arguments.ballot || arguments.level.is_some() && !is_puzzle {
        return Err(fault(&"a saved game has its own position and levels; --seats changes who plays"));
    }
    if is_puzzle {
        let rest = std::iter::from_fn(|| reader.next_record().transpose());
        let puzzles = [Ok((line, Ok(record)))].into_iter().chain(rest).map(|found| {
            let found = found?;
            let line = found.0;
            puzzle(selection, arguments, found).map_err(|cause| FileError::at_line(path, line, cause))
        });
        return Terminal::new(input, limits).set_puzzles(puzzles, interrupt::watch()?).map_err(not_done);
    }
    // Any other file may hold more than we would write back.
    let is_whole_file = reader.is_own() && matches!(reader.next_record(), Ok(None));
    let lock = Lock::take(path).map_err(bad_input)?;
    let engine = engine_with(record.game, selection.settings())?;
    let session = Session::resume(engine, record, arguments.seats.clone()).map_err(|cause| fault(&cause))?;
    check_seats(arguments.seats.as_ref().map_or(0, Vec::len), session.seats().len())?;
    let file = is_whole_file.then(|| path.to_owned());
    Terminal::new(input, limits).run(session, file, Some(lock), interrupt::watch()?).map_err(not_done)
}

/// The person has the move, and the engine defends, at full strength unless a level is given.
fn puzzle(selection: &Selection, arguments: &Arguments, (_, record): Found) -> Result<(Problem, Session), Refusal> {
    let record = record?;
    if !Problem::is_in(&record) {
        return Err("it has moves, so it is no puzzle".into());
    }
    let mut engine = engine_with(record.game, selection.settings()).map_err(|cause| cause.to_string())?;
    record.set_rules(engine.as_mut())?;
    let problem = Problem::set_up(&record, engine.as_mut())?;
    let mut seats = vec![Seat::Engine(arguments.level.unwrap_or(FULL_STRENGTH)); engine.players()];
    seats[engine.turn().player()] = Seat::Person(None);
    Ok((problem, Session::new(engine, seats)?))
}
