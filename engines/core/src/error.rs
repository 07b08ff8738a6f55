//! What errors have in common.

use std::fmt;
use std::ops::RangeBounds;
use std::str::FromStr;

/// Any error, as it crosses from a game to a front end. Its text names the cause, and [`ErrorKind::of`] tells its kind.
pub type Refusal = Box<dyn std::error::Error + Send + Sync>;

/// What sort of thing went wrong, for a front end that answers each sort in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No game has that name.
    UnknownGame,
    /// There is no such option, or it cannot take that value.
    Option,
    /// The text or the pieces make no position.
    Position,
    /// The move cannot be read, or is not legal.
    Move,
    /// The pick cannot come next.
    Pick,
    /// The game has ended.
    GameOver,
    /// It cannot be done now, as with an undo before the first move.
    NotAllowed,
    /// A record or another input is damaged, or is not what it should be.
    Content,
    /// The system could not read or write, or start a thread.
    Io,
    /// There is not enough memory.
    Memory,
    /// The position is beyond the solver.
    OutOfReach,
    /// The work was told to stop.
    Stopped,
    /// Anything else.
    Other,
}

impl ErrorKind {
    /// An error of this kind, with the text of `cause`.
    pub fn because(self, cause: impl Into<Refusal>) -> Refusal {
        Box::new(Error { kind: self, cause: cause.into() })
    }
}

/// An error that has been given a kind.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct Error {
    pub kind: ErrorKind,
    cause: Refusal,
}

/// The source of the library's error for a name that is no game's. Only the library has the list of games.
#[derive(Debug, thiserror::Error)]
#[error("unknown game")]
pub struct NoSuchGame;

/// A user's text inside an error: shown in quotes, cut short, and with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted(String);

impl Quoted {
    const MAX_CHARS: usize = 100;
}

impl From<&str> for Quoted {
    fn from(text: &str) -> Self {
        match text.char_indices().nth(Self::MAX_CHARS) {
            Some((end, _)) => Self(format!("{}...", &text[..end])),
            None => Self(text.to_owned()),
        }
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.0)
    }
}

/// Reads plain decimal digits (no sign or spaces) as a number within `range`.
pub fn number<T: FromStr + PartialOrd>(text: &str, range: impl RangeBounds<T>) -> Option<T> {
    let digits_only = text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|value| digits_only && range.contains(value))
}
