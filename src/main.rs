//! The `engine` program.

mod cli;
#[cfg(feature = "serve")]
mod serve;
mod terminal;

use std::process::ExitCode;
#[cfg(unix)]
use std::sync::{Arc, atomic::AtomicBool};

use gamehouse_core::platform::threads::STACK_BYTES;

fn main() -> ExitCode {
    // A write past `ulimit -f` then fails like any other, where the signal would have killed the program.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::new(AtomicBool::new(false)));
    match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(cli::run) {
        Ok(thread) => thread.join().unwrap_or(ExitCode::FAILURE),
        Err(cause) => {
            terminal::console::complain(format_args!("cannot start a thread: {cause}"));
            ExitCode::FAILURE
        }
    }
}
