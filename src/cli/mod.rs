//! The command line: one file a command.

mod bench;
mod failure;
mod games;
mod gather;
mod interrupt;
mod perft;
mod progress;
mod rate;
mod selection;
mod suite;
mod tournament;
mod train;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use gamehouse_core::cpu::Tier;

use crate::{console, protocol};
use failure::{Failure, Outcome, bad_input};
use selection::Selection;

const EXAMPLES: &str = "\
With no command, engine speaks UCI and UGI on standard input and output.

Examples:
  engine perft 6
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
    /// Count move sequences
    Perft(perft::Arguments),
    /// Time a fixed search workload, or random games
    Bench(bench::Arguments),
    /// Play engines against each other
    #[command(after_help = tournament::EXAMPLES)]
    Tournament(Box<tournament::Arguments>),
    /// Rate engines from their games
    Rate(rate::Arguments),
    /// Remake a game's net, table or opening set
    Train(train::Arguments),
    /// List the games and their options
    Games,
    /// Protocol lines, one an argument, to carry out before leaving.
    #[command(external_subcommand)]
    Lines(Vec<String>),
}

pub fn run() -> ExitCode {
    match tournament::with_two_dashes(std::env::args_os().collect()).map(Arguments::parse_from).and_then(execute) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            console::complain(&failure);
            failure.exit_code()
        }
    }
}

fn execute(Arguments { selection, command }: Arguments) -> Outcome {
    Tier::cap().map_err(bad_input)?;
    match command {
        None => Ok(protocol::run(selection.setup()?)?),
        Some(Command::Perft(arguments)) => perft::run(&selection, &arguments),
        Some(Command::Bench(arguments)) => bench::run(&selection, &arguments),
        Some(Command::Tournament(arguments)) => tournament::run(&selection, &arguments),
        Some(Command::Rate(arguments)) => rate::run(&selection, &arguments),
        Some(Command::Train(arguments)) => train::run(&selection, &arguments),
        Some(Command::Games) => games::run(&selection),
        Some(Command::Lines(lines)) if protocol::is_command(&lines[0]) => {
            protocol::run_lines(selection.setup()?, &lines);
            Ok(())
        }
        Some(Command::Lines(words)) => Err(unknown_command(&words[0])),
    }
}

fn unknown_command(word: &str) -> Failure {
    let program = Arguments::command();
    let commands: Vec<&str> = program.get_subcommands().map(clap::Command::get_name).collect();
    bad_input(format_args!("unknown command {word:?}; the commands are {}", commands.join(", ")))
}
