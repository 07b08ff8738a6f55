//! The flags of `engine tournament`, which are fastchess's.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgAction, Args, CommandFactory, Parser};
use gamehouse_core::train::Shard;

use crate::cli::failure::{Outcome, bad_input};
use crate::cli::train::parse_shard;

pub const EXAMPLES: &str = "\
Flags take one dash or two.

An engine's settings:
  name=NAME  cmd=PROGRAM (this one if left out)  arg=WORD  args=\"WORDS\"  dir=FOLDER
  proto=uci|ugi  option.NAME=VALUE  restart=on|off
  tc=10+0.1  tc=40/60  st=SECONDS  depth=N  nodes=N  timemargin=MS  timeout=SECONDS

Examples:
  engine tournament --game ludo --engine name=full --engine name=child option.Level=1 \\
    --each st=0.01 --rounds 100 --out ludo.jsonl
  engine tournament -engine cmd=./new -engine cmd=./old -each tc=10+0.1 -rounds 5000 \\
    -concurrency 4 -sprt elo0=0 elo1=5 -pgnout file=games.pgn";

/// Stands before each engine's settings, since clap would run them all together.
pub const NEW_ENGINE: &str = "\0";

#[derive(Args)]
#[command(args_override_self = true)]
pub struct Arguments {
    #[command(flatten)]
    pub shared: Shared,
    #[command(flatten)]
    pub contest: Contest,
}

/// The flags that only a tournament has.
#[derive(Parser)]
pub struct Contest {
    /// Play only the Ith of N shares of the schedule
    #[arg(long, value_name = "I/N", value_parser = parse_shard, default_value = "1/1")]
    pub shard: Shard,
    /// Who plays whom
    #[arg(long, value_name = "KIND", value_parser = ["roundrobin", "round-robin", "gauntlet"], default_value = "roundrobin")]
    pub tournament: String,
    /// In a gauntlet, how many of the first engines play the rest
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seeds: usize,
    /// Keep the seats as the engines are listed
    #[arg(long)]
    pub noswap: bool,
    /// Seat the engines in the opposite order
    #[arg(long)]
    pub reverse: bool,
    /// Stop when a test decides: elo0=N elo1=N alpha=P beta=P model=normalized|logistic
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub sprt: Option<Vec<String>>,
    /// Write each backgammon game or match as a .mat file in this folder
    #[arg(long, value_name = "FOLDER")]
    pub matout: Option<PathBuf>,
}

/// The flags that a tuning has too.
#[derive(Args)]
pub struct Shared {
    /// An engine, with its settings
    #[arg(long, num_args = 1.., action = ArgAction::Append, value_name = "KEY=VALUE")]
    pub engine: Vec<String>,
    /// Settings of every engine
    #[arg(long, num_args = 1.., action = ArgAction::Append, value_name = "KEY=VALUE")]
    pub each: Vec<String>,
    /// Rounds to play; each is one opening and one set of dice [default in a tournament: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub rounds: Option<u64>,
    /// Games in a round at each table [default: one for each rotation of the seats]
    #[arg(long, value_name = "N", overrides_with = "repeat", value_parser = clap::value_parser!(u64).range(1..))]
    pub games: Option<u64>,
    /// Play each opening in every rotation of the seats, which is the default
    #[arg(long, value_name = "N", num_args = 0..=1, overrides_with = "games", value_parser = clap::value_parser!(u64).range(1..))]
    pub repeat: Option<Option<u64>>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub concurrency: u16,
    /// Seeds the dice, the order of openings and the engines [default: the record's, or a fresh one]
    #[arg(long, visible_alias = "srand", value_name = "N")]
    pub seed: Option<u64>,
    /// The record; the same command again resumes it
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// A kind of chess: standard or fischerandom
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// file=FILE format=epd|pgn order=sequential|random plies=N start=N [default: the built-in set]
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub openings: Option<Vec<String>>,
    /// Draw a level game: movenumber=N movecount=N score=CP
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub draw: Option<Vec<String>>,
    /// End a lost game: movecount=N score=CP twosided=true|false
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub resign: Option<Vec<String>>,
    /// Draw a game after so many moves each; 0 is no limit
    #[arg(long, value_name = "N")]
    pub maxmoves: Option<u32>,
    /// Write the games as PGN: file=FILE notation=san|uci append=true|false min=true|false
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub pgnout: Option<Vec<String>>,
    /// The Event tag of the PGN
    #[arg(long, value_name = "TEXT", default_value = "Gamehouse tournament")]
    pub event: String,
    /// The Site tag of the PGN
    #[arg(long, value_name = "TEXT", default_value = "?")]
    pub site: String,
    /// Print the running score every so many games; 0 is never
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub ratinginterval: u64,
    /// Restart an engine that crashes, which is always done
    #[arg(long)]
    pub recover: bool,
    /// Do not warn of more threads than cores
    #[arg(long)]
    pub force_concurrency: bool,
    /// The wait for an engine's handshake
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    pub startup_ms: u32,
    /// The wait for readyok
    #[arg(long, visible_alias = "ucinewgame-ms", value_name = "MS", default_value_t = 60_000)]
    pub ping_ms: u32,
    /// The wait for an engine to quit before it is killed
    #[arg(long, value_name = "MS", default_value_t = 500)]
    pub quit_ms: u32,
}

/// Gives the words after `tournament` or `tune` the two dashes that clap wants, or it would read `-openings` as `-o penings`.
pub fn with_two_dashes(words: Vec<OsString>) -> Outcome<Vec<OsString>> {
    const SHARED_FLAGS: [&str; 4] = ["game", "option", "json", "help"];
    let program = crate::cli::Arguments::command();
    let named =
        words.iter().enumerate().skip(1).find_map(|(index, word)| Some((index, program.find_subcommand(word)?)));
    let Some((index, command)) = named.filter(|(_, command)| ["tournament", "tune"].contains(&command.get_name()))
    else {
        return Ok(words);
    };
    let is_flag = |name: &str| {
        let names = |flag: &clap::Arg| {
            flag.get_long() == Some(name) || flag.get_all_aliases().is_some_and(|all| all.contains(&name))
        };
        SHARED_FLAGS.contains(&name) || command.get_arguments().any(names)
    };
    let mut rewritten = words[..=index].to_vec();
    for word in &words[index + 1..] {
        let flag = word.to_str().and_then(|word| word.strip_prefix("--").or(word.strip_prefix('-')));
        let (name, value) = flag
            .map(|flag| flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value))))
            .unwrap_or_default();
        if is_flag(name) {
            rewritten.push(format!("--{name}").into());
            rewritten
                .extend((name == "engine").then(|| NEW_ENGINE.into()).into_iter().chain(value.map(OsString::from)));
        } else if name.len() > 1 && name.starts_with(char::is_alphabetic) && !(name.starts_with('o') && value.is_some())
        {
            return Err(bad_input(format_args!(
                "the flag {} is not supported; see `engine {} --help`",
                word.display(),
                command.get_name()
            )));
        } else {
            rewritten.push(word.clone());
        }
    }
    Ok(rewritten)
}
