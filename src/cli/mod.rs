//! The command line: one file a command.

mod analyse;
mod bench;
mod effort;
mod failure;
mod games;
mod interrupt;
mod listen;
mod match_equity;
mod perft;
mod play;
mod rate;
mod reference;
mod selection;
#[cfg(feature = "serve")]
mod serve;
mod solve;
mod tournament;
mod train;

use std::ffi::OsString;
use std::io::{self, BufReader};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use failure::{Failure, Outcome, bad_input};
use gamehouse::protocol;
use gamehouse_core::platform::cpu::Tier;
use selection::Selection;

use crate::terminal::console;

const EXAMPLES: &str = "\
With no command, engine speaks UCI, UGI and Hub on standard input and output.

Examples:
  engine play
  engine analyse game.pgn
  engine solve --game mancala
  engine perft 10 --game checkers --divide
  engine bench --all
  engine --game ludo -o Players=4";

/// One fast, strong engine for the ten games of a family game box
#[derive(Parser)]
#[command(name = "engine", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the board in a browser
    #[cfg(feature = "serve")]
    #[command(after_help = serve::EXAMPLES)]
    Serve(serve::Arguments),
    /// Play a game in the terminal
    #[command(after_help = play::EXAMPLES)]
    Play(play::Arguments),
    /// Show a position's best moves, or judge each move of a record
    #[command(alias = "analyze", after_help = analyse::EXAMPLES)]
    Analyse(analyse::Arguments),
    /// Work out a position's exact value
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Arguments),
    /// Play on GNU Backgammon's board, as its external player
    #[command(after_help = listen::EXAMPLES)]
    Listen(listen::Arguments),
    /// Show what each score of a backgammon match is worth
    #[command(after_help = match_equity::EXAMPLES)]
    MatchEquity,
    /// Count move sequences
    #[command(after_help = perft::EXAMPLES)]
    Perft(perft::Arguments),
    /// Time a fixed search workload, or random games
    Bench(bench::Arguments),
    /// Play engines against each other
    #[command(after_help = tournament::EXAMPLES)]
    Tournament(Box<tournament::Arguments>),
    /// Tune an engine's numeric options by SPSA
    #[command(after_help = tournament::tune::EXAMPLES)]
    Tune(Box<tournament::tune::Arguments>),
    /// Rate engines from their games
    #[command(after_help = rate::EXAMPLES)]
    Rate(Box<rate::Arguments>),
    /// Remake a game's net, table or opening set
    Train(train::Arguments),
    /// List the games and their options
    Games,
    /// Print completions for a shell
    #[command(after_help = reference::COMPLETIONS_EXAMPLES)]
    Completions { shell: clap_complete::Shell },
    /// Print the man page of the program, or of one command
    #[command(after_help = reference::MANUAL_EXAMPLES)]
    Manual { command: Option<String> },
    /// Protocol lines, one an argument, to carry out before leaving.
    #[command(external_subcommand)]
    Lines(Vec<String>),
}

pub fn run() -> ExitCode {
    match tournament::plain_words(std::env::args_os().collect()).map(parse).and_then(execute) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            console::complain(&failure);
            failure.exit_code()
        }
    }
}

fn parse(words: Vec<OsString>) -> Arguments {
    let matches = Arguments::command().get_matches_from(words);
    let mut arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|cause| cause.exit());
    arguments.selection.note_position(&matches);
    arguments
}

fn execute(Arguments { selection, command }: Arguments) -> Outcome {
    Tier::cap().map_err(bad_input)?;
    match command {
        None => speak_protocol(&selection),
        #[cfg(feature = "serve")]
        Some(Command::Serve(arguments)) => serve::run(&selection, &arguments),
        Some(Command::Play(arguments)) => play::run(&selection, &arguments),
        Some(Command::Analyse(arguments)) => analyse::run(&selection, &arguments),
        Some(Command::Solve(arguments)) => solve::run(&selection, &arguments),
        Some(Command::Listen(arguments)) => listen::run(&selection, &arguments),
        Some(Command::MatchEquity) => match_equity::run(&selection),
        Some(Command::Perft(arguments)) => perft::run(&selection, &arguments),
        Some(Command::Bench(arguments)) => bench::run(&selection, &arguments),
        Some(Command::Tournament(arguments)) => tournament::run(&selection, &arguments),
        Some(Command::Tune(arguments)) => tournament::tune::run(&selection, &arguments),
        Some(Command::Rate(arguments)) => rate::run(&selection, &arguments),
        Some(Command::Train(arguments)) => train::run(&selection, &arguments),
        Some(Command::Games) => games::run(&selection),
        Some(Command::Completions { shell }) => reference::completions(Arguments::command(), shell),
        Some(Command::Manual { command }) => reference::manual(Arguments::command(), command.as_deref()),
        // Hub engines are started with this argument, and then greeted with the same word.
        Some(Command::Lines(lines)) if lines == ["hub"] => speak_protocol(&selection),
        Some(Command::Lines(lines)) if protocol::is_command(&lines[0]) => {
            let served = protocol::run_lines(selection.setup()?, &lines, io::stdout());
            served.map_err(|cause| console::exit_on_write_failure(&cause))
        }
        Some(Command::Lines(words)) => Err(unknown_command(&words[0])),
    }
}

fn speak_protocol(selection: &Selection) -> Outcome {
    let served = protocol::run(selection.setup()?, BufReader::new(io::stdin()), io::stdout());
    served.map_err(|cause| console::exit_on_write_failure(&cause))
}

fn unknown_command(word: &str) -> Failure {
    let program = Arguments::command();
    let commands: Vec<&str> = program.get_subcommands().map(clap::Command::get_name).collect();
    bad_input(format_args!("unknown command {word:?}; the commands are {}", commands.join(", ")))
}
