//! A tournament's log.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use crate::text::harmless;

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Trace,
    Info,
    Warn,
    Err,
    Fatal,
}

/// Lines with their times, from any thread.
pub struct Log {
    /// The stream, which the error replaces once a write has failed.
    out: Mutex<io::Result<Box<dyn Write + Send>>>,
    least: Level,
    has_engines: bool,
    is_realtime: bool,
}

/// One process's lines in a log.
pub struct Channel {
    log: Arc<Log>,
    label: String,
}

impl Log {
    /// Keeps the messages of level `least` or more, and all that engines say and are told if it `has_engines`. One
    /// that `is_realtime` is flushed after each line.
    pub fn new(out: Box<dyn Write + Send>, least: Level, has_engines: bool, is_realtime: bool) -> Self {
        Self { out: Mutex::new(Ok(out)), least, has_engines, is_realtime }
    }

    pub fn note(&self, level: Level, text: impl FnOnce() -> String) {
        if level >= self.least {
            self.write(&format!("{level:?}").to_uppercase(), &text());
        }
    }

    pub(super) fn channel(self: &Arc<Self>, engine: &str, process: u32) -> Option<Channel> {
        self.has_engines.then(|| Channel { log: Arc::clone(self), label: format!("<{process}> {engine}") })
    }

    fn write(&self, tag: &str, text: &str) {
        let line = format!("[{tag:<6}] [{}] {}\n", jiff::Timestamp::now().strftime("%H:%M:%S%.6f"), harmless(text));
        let mut out = self.out.lock().unwrap_or_else(PoisonError::into_inner);
        let Ok(stream) = &mut *out else { return };
        let written = stream.write_all(line.as_bytes());
        if let Err(cause) = written.and_then(|()| if self.is_realtime { stream.flush() } else { Ok(()) }) {
            *out = Err(cause);
        }
    }

    /// Closes the stream. A log that cannot be written stops no game, so only this tells of it.
    pub fn finish(&self) -> io::Result<()> {
        let mut out = self.out.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut *out, Ok(Box::new(io::sink())))?.flush()
    }
}

impl Channel {
    pub fn write(&self, arrow: &str, line: &str) {
        self.log.write("Engine", &format!("{} {arrow} {line}", self.label));
    }
}
