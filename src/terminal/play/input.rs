//! Lines from a person, with editing and completion on a terminal.

use std::io::{self, IsTerminal, StdinLock, Write};

use gamehouse::text::{LineReader, RawLine, decode};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper, highlight, hint, validate};

use crate::terminal::console::say;

const MAX_LINE_BYTES: usize = 4096;

/// What Tab may complete a line to.
pub struct Offers(Vec<String>);

impl Completer for Offers {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _context: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        Ok((0, self.0.iter().filter(|offer| offer.starts_with(line[..cursor].trim_start())).cloned().collect()))
    }
}

impl hint::Hinter for Offers {
    type Hint = String;
}
impl highlight::Highlighter for Offers {}
impl validate::Validator for Offers {}
impl Helper for Offers {}

pub enum Input {
    Terminal(Box<Editor<Offers, DefaultHistory>>),
    Piped(LineReader<StdinLock<'static>>),
}

impl Input {
    pub fn new() -> Self {
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
        match io::stdin().is_terminal().then(|| Editor::with_config(config)) {
            Some(Ok(editor)) => Self::Terminal(Box::new(editor)),
            _ => Self::Piped(LineReader::new(io::stdin().lock(), MAX_LINE_BYTES)),
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal(_))
    }

    pub fn offer(&mut self, lines: Vec<String>) {
        if let Self::Terminal(editor) = self {
            editor.set_helper(Some(Offers(lines)));
        }
    }

    /// Reads a line. It returns none at the end of the input, and on Ctrl-C.
    pub fn read(&mut self, prompt: &str) -> Option<String> {
        loop {
            match self {
                Self::Terminal(editor) => match editor.readline(prompt) {
                    Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => {
                        say("That is not text.")
                    }
                    line => return line.ok(),
                },
                Self::Piped(lines) => {
                    let _ = write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush());
                    let line = lines.next_line();
                    say("");
                    match line.ok()?? {
                        RawLine::Whole(bytes) => return Some(decode(bytes).into_owned()),
                        RawLine::TooLong => say(format_args!("A line is {MAX_LINE_BYTES} bytes at most.")),
                    }
                }
            }
        }
    }
}
