//! The `engine` program.

mod cli;
mod terminal;

use std::process::ExitCode;

use gamehouse_core::platform::threads::STACK_BYTES;

fn main() -> ExitCode {
    match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(cli::run) {
        Ok(thread) => thread.join().unwrap_or(ExitCode::FAILURE),
        Err(cause) => {
            terminal::console::complain(format_args!("cannot start a thread: {cause}"));
            ExitCode::FAILURE
        }
    }
}
