//! `engine completions` and `engine manual`, which clap writes from the flags.

use clap::Command;
use clap_complete::Shell;

use super::failure::{Outcome, not_done};
use super::unknown_command;
use crate::terminal::console::say;

pub const COMPLETIONS_EXAMPLES: &str = "\
Example:
  engine completions bash > ~/.local/share/bash-completion/completions/engine";

pub const MANUAL_EXAMPLES: &str = "\
Examples:
  engine manual > ~/.local/share/man/man1/engine.1
  engine manual tournament | man -l -";

pub fn completions(mut program: Command, shell: Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "engine", &mut script);
    say(String::from_utf8_lossy(&script).trim_end());
    Ok(())
}

pub fn manual(program: Command, command: Option<&str>) -> Outcome {
    let mut program = program.disable_help_subcommand(true);
    // This gives each command its whole name and the flags that all share.
    program.build();
    let subject = match command {
        Some(name) => program.find_subcommand(name).ok_or_else(|| unknown_command(name))?.clone(),
        None => program,
    };
    let mut page = Vec::new();
    let source = concat!("Gamehouse ", env!("CARGO_PKG_VERSION"));
    clap_mangen::Man::new(subject).source(source).render(&mut page).map_err(not_done)?;
    say(String::from_utf8_lossy(&page).trim_end());
    Ok(())
}
