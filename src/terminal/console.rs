//! Standard output and standard error, without `println!`'s panic when the reader has gone.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

static CLEANUP: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Sets the cleanup that runs if a failed write ends the program. It must not write to standard output.
pub fn on_write_failure(cleanup: impl Fn() + Send + Sync + 'static) {
    CLEANUP.get_or_init(|| Box::new(cleanup));
}

/// Writes some text and a line break in one piece. With nobody left to read it, the program ends.
pub fn say(text: impl Display) {
    if let Err(cause) = io::stdout().lock().write_all(format!("{text}\n").as_bytes()) {
        exit_on_write_failure(&cause);
    }
}

/// Ends the program because its output cannot be written.
pub fn exit_on_write_failure(cause: &io::Error) -> ! {
    if cause.kind() != io::ErrorKind::BrokenPipe {
        complain(format_args!("cannot write the output: {cause}"));
    }
    if let Some(cleanup) = CLEANUP.get() {
        cleanup();
    }
    gamehouse::arena::kill_all();
    std::process::exit(1);
}

/// Writes a remark on standard error.
pub fn remark(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Writes an error on standard error.
pub fn complain(cause: impl Display) {
    remark(format_args!("error: {cause}"));
}
