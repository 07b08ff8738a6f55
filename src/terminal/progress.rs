//! A progress bar on standard error, if that is a terminal.

use gamehouse::train::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::terminal::console::{remark, say};

pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        Self(ProgressBar::new(0).with_finish(ProgressFinish::AndClear))
    }

    /// A spinner, for work of unknown length. [`Bar::describe`] sets its text.
    pub fn spinner() -> Self {
        Self(ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear))
    }

    /// Takes it off the screen for good.
    pub fn clear(&self) {
        self.0.finish_and_clear();
    }

    /// Puts some words after the bar, if it is shown.
    pub fn describe(&self, words: impl FnOnce() -> String) {
        if !self.0.is_hidden() {
            self.0.set_message(words());
        }
    }
}

impl Progress for Bar {
    fn begin(&self, stage: &str, total: u64) {
        let template = match total {
            0 => "{prefix} {human_pos}, after {elapsed} {msg}",
            _ => "{prefix} {wide_bar} {human_pos}/{human_len}, {eta} left {msg}",
        };
        self.0.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
        self.0.reset();
        self.0.set_length(total);
        self.0.set_prefix(stage.to_owned());
    }

    fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }

    fn warn(&self, line: &str) {
        self.0.suspend(|| remark(line));
    }

    fn note(&self, line: &str) {
        self.0.suspend(|| say(line));
    }
}
