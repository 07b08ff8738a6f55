//! A line of text, understood.

use super::error::RequestError;
use super::go::Go;
use super::query::Query;
use super::task::Task;

/// The spellings of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Uci,
    Ugi,
    Hub,
}

#[derive(Debug)]
pub enum Request {
    /// A blank line, or one that needs no action.
    Nothing,
    Handshake(Dialect),
    /// It holds the word that answers it.
    IsReady(&'static str),
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// No `start` means the game's start position.
    Position {
        start: Option<String>,
        moves: String,
    },
    Go(Box<Go>, Task),
    Perft(u32, Task),
    Bench(Option<u32>, Task),
    /// OpenBench's request for openings: how many, the seed, and a book to start from.
    GenFens {
        count: u32,
        seed: u64,
        book: Option<String>,
        task: Task,
    },
    Query(Query),
    Draw,
    Eval,
    Help,
    Stop,
    PonderHit,
    Quit,
    Bad(RequestError),
}

impl Request {
    pub fn task(&self) -> Option<&Task> {
        match self {
            Self::Go(_, task) | Self::Perft(_, task) | Self::Bench(_, task) | Self::GenFens { task, .. } => Some(task),
            _ => None,
        }
    }
}

/// The first word, and what follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
