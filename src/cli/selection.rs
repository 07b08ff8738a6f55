//! The arguments that commands share: the game, its options and the position.

use std::path::Path;

use gamehouse::protocol::{GAME_OPTION, Setup};
use gamehouse::records::{Ply, past_draws, play_list};
use gamehouse::{Engine, Entry, GAMES, Quoted, find_game, find_position, paste_position};
use gamehouse_core::number;
use gamehouse_core::options::{OptionSpec, THREADS};
use gamehouse_core::platform::threads::cores;
use gamehouse_core::train::Shard;

use super::failure::{Outcome, bad_input};

#[derive(clap::Args)]
pub struct Selection {
    /// The game; `engine games` lists them [default: that of the file or position, or chess]
    #[arg(short, long, global = true, value_name = "GAME")]
    game: Option<String>,
    /// Set an option of the game
    #[arg(short, long = "option", global = true, value_name = "NAME=VALUE", value_parser = parse_setting)]
    pub options: Vec<(String, String)>,
    /// End with the result as one line of JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// The command's `--position`, which names the game if nothing else does.
    #[arg(skip)]
    position: Option<String>,
}

#[derive(clap::Args)]
pub struct Start {
    /// The position to start from [default: the game's start]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Moves to play first, as people write them: "e4 c5 Nf3", "1. 11-15 23-19"
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    moves: String,
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("an option is written NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

/// Accepts a count of threads.
pub fn thread_count(text: &str) -> Result<usize, String> {
    checked(&THREADS, text).map(|count| count as usize)
}

/// Accepts `I/N`.
pub fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    let parse = || {
        let (index, count) = text.split_once('/')?;
        let count = number(count, 1..)?;
        Some(Shard { index: number(index, 1..=count)? - 1, count })
    };
    parse().ok_or("a shard is I/N, with I from 1 to N")
}

/// The `cmd=` and `arg=` settings of an engine that is given as a command line.
pub fn command_settings(command: &[String]) -> Vec<String> {
    let setting = |(index, word): (usize, &String)| format!("{}={word}", if index == 0 { "cmd" } else { "arg" });
    command.iter().enumerate().map(setting).collect()
}

fn checked(option: &OptionSpec, text: &str) -> Result<u64, String> {
    let mut options = gamehouse_core::options::Options::default();
    options.set(option, text).map_err(|cause| cause.to_string())?;
    Ok(options.number(option))
}

impl Selection {
    /// Takes note of the position that the command was given, if it takes one.
    pub fn note_position(&mut self, matches: &clap::ArgMatches) {
        let given = matches.subcommand().and_then(|(_, own)| own.try_get_one::<String>("position").ok()?);
        self.position = given.filter(|text| !is_start(text)).cloned();
    }

    /// The game that the user named, with a flag, an option, the program's own name or a position.
    pub fn named_game(&self) -> Outcome<Option<&'static Entry>> {
        let by_option = self.options.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(GAME_OPTION));
        match by_option.map(|(_, game)| game).or(self.game.as_ref()) {
            Some(name) => find_game(name).map(Some).map_err(bad_input),
            None => Ok(game_in_program_name().or_else(|| self.game_of_position().ok()?)),
        }
    }

    pub fn game(&self) -> Outcome<&'static Entry> {
        match self.named_game()? {
            Some(game) => Ok(game),
            None => Ok(self.game_of_position()?.unwrap_or(&GAMES[0])),
        }
    }

    fn game_of_position(&self) -> Outcome<Option<&'static Entry>> {
        let Some(text) = &self.position else { return Ok(None) };
        find_game(find_position(text).map_err(bad_input)?.about().name).map(Some).map_err(bad_input)
    }

    /// The options but for the choice of game.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        let settings = self.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        settings.filter(|(name, _)| !name.eq_ignore_ascii_case(GAME_OPTION))
    }

    /// For the protocol, where an option of another game may yet be needed.
    pub fn setup(&self) -> Outcome<Setup> {
        let mut setup = Setup::new(self.game()?);
        for (name, value) in self.settings() {
            setup.set_option(name, value).map_err(bad_input)?;
        }
        Ok(setup)
    }

    /// For a command, where an option of another game is a mistake.
    pub fn engine(&self) -> Outcome<Box<dyn Engine>> {
        engine_with(self.game()?, self.settings())
    }

    /// The same but for one option, which the command takes up itself.
    pub fn engine_without(&self, option: &OptionSpec) -> Outcome<Box<dyn Engine>> {
        engine_with(self.game()?, self.settings().filter(|(name, _)| !option.is_named(name)))
    }

    /// The value of a number option, if it was given.
    pub fn number(&self, option: &OptionSpec) -> Outcome<Option<u64>> {
        let given = self.settings().filter(|(name, _)| option.is_named(name)).last();
        given.map(|(_, text)| checked(option, text)).transpose().map_err(bad_input)
    }

    /// The threads to work on: the flag, or else the option, or else all cores.
    pub fn threads(&self, flag: Option<usize>) -> Outcome<usize> {
        Ok(flag.or(self.number(&THREADS)?.map(|count| count as usize)).unwrap_or_else(cores))
    }
}

/// The game's option of that name.
pub fn option_of(game: &Entry, name: &str) -> Outcome<&'static OptionSpec> {
    let unknown = || bad_input(format_args!("{} has no option called {}", game.about.name, Quoted::from(name)));
    game.about.option(name).ok_or_else(unknown)
}

pub fn engine_with<'a>(game: &Entry, settings: impl Iterator<Item = (&'a str, &'a str)>) -> Outcome<Box<dyn Engine>> {
    let mut engine = game.engine();
    for (name, value) in settings {
        engine.set(name, value).map_err(bad_input)?;
    }
    Ok(engine)
}

/// A link called `engine-checkers` plays checkers, for GUIs that pass no arguments.
fn game_in_program_name() -> Option<&'static Entry> {
    let program = std::env::args_os().next()?;
    find_game(Path::new(&program).file_stem()?.to_str()?.split_once(['-', '_'])?.1).ok()
}

impl Start {
    pub fn is_given(&self) -> bool {
        self.position.is_some() || !self.moves.is_empty()
    }

    pub fn apply(&self, engine: &mut dyn Engine) -> Outcome {
        self.plies(engine).map(drop)
    }

    /// Plays the moves from the position, or else from the engine's first, which it returns in canonical spelling.
    pub fn plies(&self, engine: &mut dyn Engine) -> Outcome<Vec<Ply>> {
        match self.position.as_deref().filter(|text| !is_start(text)) {
            Some(text) => paste_position(engine, text).map_err(bad_input)?,
            None => while engine.undo() {},
        }
        let tokens = past_draws(engine, |engine| play_list(engine, &self.moves)).map_err(bad_input)?;
        Ok(tokens.into_iter().map(|token| Ply::new(token, 0)).collect())
    }
}

fn is_start(position: &str) -> bool {
    position.trim().eq_ignore_ascii_case("startpos")
}
