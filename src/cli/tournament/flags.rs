//! The flags of `engine tournament`, which are fastchess's.

use std::path::PathBuf;

use clap::{ArgAction, Args, Parser};
use gamehouse_core::platform::threads::cores;
use gamehouse_core::train::Shard;

use crate::cli::selection::parse_shard;

pub const EXAMPLES: &str = "\
Flags take one dash or two.

An engine's settings:
  name=NAME  cmd=PROGRAM (this one if left out)  arg=WORD  args=\"WORDS\"  dir=FOLDER
  proto=uci|ugi|hub  option.NAME=VALUE  restart=on|off  lenient=true|false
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

/// The flags that a tuning has too.
#[derive(Args)]
pub struct Shared {
    /// An engine, with its settings
    #[arg(long, num_args = 1.., action = ArgAction::Append, value_name = "KEY=VALUE")]
    pub engine: Vec<String>,
    /// Settings of every engine
    #[arg(long, num_args = 1.., action = ArgAction::Append, value_name = "KEY=VALUE")]
    pub each: Vec<String>,
    /// Rounds to play [default in a tournament: 2]
    #[arg(long, value_name = "N")]
    pub rounds: Option<u64>,
    /// Games in a round at each table [default: one for each rotation of the seats]
    #[arg(long, value_name = "N", overrides_with = "repeat", value_parser = clap::value_parser!(u64).range(1..))]
    pub games: Option<u64>,
    /// Play each opening in every rotation of the seats, which is the default
    #[arg(long, value_name = "N", num_args = 0..=1, overrides_with = "games", value_parser = clap::value_parser!(u64).range(1..))]
    pub repeat: Option<Option<u64>>,
    /// Games to play at once; 0 is one for each core, and -1 one fewer
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true, value_parser = clap::value_parser!(i16).range(-4096..=4096))]
    concurrency: i16,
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
    /// In a game with dice, take the luck off the results, so that far fewer games are needed
    #[arg(long)]
    pub luck: bool,
    /// Draw a level game: movenumber=N movecount=N score=CP
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub draw: Option<Vec<String>>,
    /// End a lost game: movecount=N score=CP twosided=true|false
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub resign: Option<Vec<String>>,
    /// Draw a game after so many moves each; 0 is no limit
    #[arg(long, value_name = "N")]
    pub maxmoves: Option<u32>,
    /// End a game by endgame tables: Syzygy's in these folders, or in checkers our own
    #[arg(long, value_name = "FOLDERS", num_args = 0..=1, default_missing_value = "")]
    pub tb: Option<String>,
    /// The most pieces with which tables end a game; 0 is no limit
    #[arg(long, value_name = "N")]
    pub tbpieces: Option<u32>,
    /// Let the tables give a win that the fifty-move rule would spoil
    #[arg(long)]
    pub tbignore50: bool,
    /// The results that tables may give [default: BOTH]
    #[arg(long, value_name = "WHICH", value_parser = ["BOTH", "WIN_LOSS", "DRAW"])]
    pub tbadjudicate: Option<String>,
    /// Write the games as PGN: file=FILE notation=san|lan|uci match_line=REGEX, and true or false for append= min=
    /// nodes= seldepth= nps= hashfull= tbhits= pv= timeleft= latency=
    #[arg(long, num_args = 0.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub pgnout: Option<Vec<String>>,
    /// The Event tag of the PGN
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "TEXT", default_value = "Gamehouse tournament")]
    pub event: Vec<String>,
    /// The Site tag of the PGN
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "TEXT", default_value = "?")]
    pub site: Vec<String>,
    /// Keep a log: file=FILE level=trace|info|warn|err|fatal, and true or false for engine= (all that engines say and
    /// are told) append= compress= realtime=
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub log: Option<Vec<String>>,
    /// Print the running result every so many rounds; 0 is never [default: 0, or 10 with --output]
    #[arg(long, value_name = "N")]
    pub ratinginterval: Option<u64>,
    /// Play through every principal variation, and warn of one that is illegal or lacks the mate that it claims
    #[arg(long)]
    pub check_mate_pvs: bool,
    /// Stop with status 1 at the first warning, and check principal variations
    #[arg(long)]
    pub strict: bool,
    /// Pin each game's engines to processors of their own: any, or some such as 3,5,7-11
    #[arg(long, value_name = "CPUS", num_args = 0..=1, default_missing_value = "")]
    pub use_affinity: Option<String>,
    /// Rest after each game
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub wait: u32,
    /// Restart an engine that crashes, which is always done
    #[arg(long)]
    pub recover: bool,
    /// Do not warn of more threads than cores
    #[arg(long)]
    pub force_concurrency: bool,
    /// The wait for an engine's handshake
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    pub startup_ms: u32,
    /// The wait for readyok [default: 60000]
    #[arg(long, value_name = "MS")]
    pub ping_ms: Option<u32>,
    /// The same before each game; either stands for the other if that is not given
    #[arg(long, value_name = "MS")]
    pub ucinewgame_ms: Option<u32>,
    /// The wait for an engine to quit before it is killed
    #[arg(long, value_name = "MS", default_value_t = 500)]
    pub quit_ms: u32,
}

/// The flags that only a tournament has.
#[derive(Parser)]
pub struct Contest {
    /// Stop when a test decides: elo0=N elo1=N alpha=P beta=P model=normalized|logistic|bayesian
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub sprt: Option<Vec<String>>,
    /// Play only the Ith of N shares of the schedule
    #[arg(long, value_name = "I/N", value_parser = parse_shard, default_value = "1/1")]
    pub shard: Shard,
    /// Who plays whom
    #[arg(long, value_name = "KIND", value_parser = ["roundrobin", "round-robin", "gauntlet"], default_value = "roundrobin")]
    pub tournament: String,
    /// In a gauntlet, how many of the first engines play all the others
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seeds: usize,
    /// Keep the seats as the engines are listed
    #[arg(long)]
    pub noswap: bool,
    /// Seat the engines in the opposite order
    #[arg(long)]
    pub reverse: bool,
    /// A usual test of two chess engines: cmd=PROGRAM cmd=PROGRAM book=FILE
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub quick: Option<Vec<String>>,
    /// Write each game's last position: file=FILE append=true|false
    #[arg(long, num_args = 0.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub epdout: Option<Vec<String>>,
    /// Write each backgammon game or match as a .mat file in this folder
    #[arg(long, value_name = "FOLDER")]
    pub matout: Option<PathBuf>,
    /// Print the PGN file's checksum: pgn=true
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub crc32: Option<Vec<String>>,
    /// Print what another manager does, for its readers: format=fastchess|cutechess|gamehouse
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub output: Option<Vec<String>>,
    /// As OpenBench and Fishtest need it: fastchess's output, and principal variations checked
    #[arg(long = "testEnv")]
    pub test_env: bool,
    /// With penta=false, statistics count games rather than pairs
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    pub report: Option<Vec<String>>,
    /// In cutechess's output, print the score every so many games; 0 is never [default: 1]
    #[arg(long, value_name = "N")]
    pub scoreinterval: Option<u64>,
    /// Show by how much each engine's moves took longer than it said
    #[arg(long)]
    pub show_latency: bool,
    /// Save this command, or go on from a saved one or from fastchess's: outname=FILE file=FILE stats=true|false
    /// discard=true|false
    #[arg(long, num_args = 1.., action = ArgAction::Append, value_name = "KEY=VALUE")]
    pub config: Option<Vec<String>>,
    /// The tallies of a fastchess configuration, as JSON.
    #[arg(long, hide = true)]
    pub played_before: Option<String>,
    /// Has no effect, since --out keeps each game as it ends
    #[arg(long, value_name = "N")]
    pub autosaveinterval: Option<u64>,
    /// Only check that this program, with these arguments, can play in a tournament
    #[arg(long, num_args = 1.., action = ArgAction::Set, allow_hyphen_values = true, value_name = "PROGRAM")]
    pub compliance: Option<Vec<String>>,
    /// Print the version
    #[arg(long, short)]
    pub version: bool,
}

impl Shared {
    /// The games to play at once.
    pub fn boards(&self) -> usize {
        match self.concurrency.unsigned_abs().into() {
            boards if self.concurrency > 0 => boards,
            spared => cores().saturating_sub(spared).max(1),
        }
    }

    /// Each engine's own settings.
    pub fn engines(&self) -> impl Iterator<Item = &[String]> {
        self.engine.split(|word| word == NEW_ENGINE).skip(1)
    }
}
