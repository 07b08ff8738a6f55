//! What a run tells its user as it goes: on the screen, and in the log.

use std::sync::Arc;

use gamehouse::Refusal;
use gamehouse::arena::{Level, Log};
use gamehouse::text::harmless;
use gamehouse::train::Progress;

use super::flags::Contest;
use super::keys::Keys;
use crate::cli::failure::Outcome;
use crate::terminal::progress::Bar;

/// Whose output is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Own,
    Fastchess,
    Cutechess,
}

impl Style {
    pub fn of(contest: &Contest) -> Outcome<Self> {
        let mut keys = Keys::new("output", contest.output.as_deref().unwrap_or_default());
        let styles = [("fastchess", Self::Fastchess), ("cutechess", Self::Cutechess), ("gamehouse", Self::Own)];
        let style =
            keys.choice("format", &styles)?.unwrap_or(if contest.test_env { Self::Fastchess } else { Self::Own });
        keys.finish().map(|()| style)
    }
}

pub struct Reporter {
    pub style: Style,
    pub is_strict: bool,
    pub log: Option<Arc<Log>>,
    pub bar: Bar,
}

impl Reporter {
    /// A line of output.
    pub fn say(&self, line: &str) {
        self.bar.note(line);
        self.log_line(Level::Info, line);
    }

    pub fn log_line(&self, level: Level, line: &str) {
        self.log.iter().for_each(|log| log.note(level, || line.to_owned()));
    }

    /// Shows and logs a warning. Under `-strict` it is an error too.
    pub fn warn(&self, warning: &str) -> Result<(), Refusal> {
        match self.style {
            Style::Own => self.bar.warn(&format!("warning: {}", harmless(warning))),
            _ => self.bar.note(&format!("Warning; {}", harmless(warning))),
        }
        self.warn_in_log(warning)
    }

    pub fn warn_in_log(&self, warning: &str) -> Result<(), Refusal> {
        self.log_line(Level::Warn, warning);
        if self.is_strict { Err(format!("-strict stops at a warning: {}", harmless(warning)).into()) } else { Ok(()) }
    }

    /// Closes the log, after a last line for a run that has failed.
    pub fn finish(&self, outcome: Outcome) -> Outcome {
        if let Err(failure) = &outcome {
            self.log_line(Level::Fatal, &failure.to_string());
        }
        if let Some(Err(cause)) = self.log.as_ref().map(|log| log.finish()) {
            self.bar.warn(&format!("warning: the log is not whole: {cause}"));
        }
        outcome
    }
}
