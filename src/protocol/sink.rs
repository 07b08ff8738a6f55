//! Where the answers go.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, OnceLock, PoisonError};

/// An output that the reading thread, the working thread and a search's listener share.
pub struct Sink<'a> {
    output: Mutex<Box<dyn Write + Send + 'a>>,
    failure: OnceLock<io::Error>,
}

impl<'a> Sink<'a> {
    pub fn new(output: impl Write + Send + 'a) -> Self {
        Self { output: Mutex::new(Box::new(output)), failure: OnceLock::new() }
    }

    /// Writes some text and a line break in one piece. A failure is kept for [`Sink::check`].
    pub fn say(&self, text: impl Display) {
        let line = format!("{text}\n");
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(cause) = output.write_all(line.as_bytes()).and_then(|()| output.flush()) {
            self.failure.get_or_init(|| cause);
        }
    }

    /// Fails once a write has, since nobody is left to work for.
    pub fn check(&self) -> io::Result<()> {
        match self.failure.get() {
            Some(cause) => Err(io::Error::new(cause.kind(), cause.to_string())),
            None => Ok(()),
        }
    }
}
