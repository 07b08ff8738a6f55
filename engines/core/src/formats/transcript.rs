//! Games as they were played, whatever format they came in.

use crate::Scores;

/// A game or a match as it was played, in any format.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transcript {
    /// The players in order.
    pub names: Vec<String>,
    /// What else is known, such as the event.
    pub tags: Vec<(String, String)>,
    /// The rule options that it was played under.
    pub options: Vec<(String, String)>,
    /// One, unless it is a match or a session.
    pub legs: Vec<Leg>,
}

/// One game of a [`Transcript`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Leg {
    /// None is the start position.
    pub start: Option<String>,
    pub plies: Vec<Ply>,
    /// None if it is unfinished or the result is not known.
    pub scores: Option<Scores>,
    /// Why the text could be read no further, and on which line.
    pub fault: Option<(usize, String)>,
}

/// A move or a roll of a [`Leg`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ply {
    /// As it was written when read, and in canonical spelling when it is to be written.
    pub token: String,
    /// Its line in the file that it was read from.
    pub line: usize,
    /// A mark such as `?`, and a comment.
    pub mark: &'static str,
    pub comment: String,
}

impl Ply {
    /// A ply with nothing said about it.
    pub fn new(token: impl Into<String>, line: usize) -> Self {
        Self { token: token.into(), line, ..Self::default() }
    }
}
