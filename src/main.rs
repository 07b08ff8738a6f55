//! The `engine` program.

mod analysis;
mod appender;
mod arena;
mod cli;
mod console;
mod hub;
mod lines;
mod paint;
mod pgn;
mod play;
mod protocol;
mod records;
mod setup;
mod stats;
mod text;

use std::process::ExitCode;

/// Searches recurse deeply, and some systems give the first thread only a megabyte.
const STACK_BYTES: usize = 16 << 20;

fn main() -> ExitCode {
    match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(cli::run) {
        Ok(thread) => thread.join().unwrap_or(ExitCode::FAILURE),
        Err(cause) => {
            console::complain(format_args!("cannot start a thread: {cause}"));
            ExitCode::FAILURE
        }
    }
}
