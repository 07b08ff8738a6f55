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
    /// What is said before the first ply.
    pub comment: String,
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
    /// PGN's numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub glyphs: Vec<u8>,
    /// What is said after it, with commands such as `[%clk 0:01:00]` as they were written.
    pub comment: String,
    /// Lines that could have been played in its place.
    pub variations: Vec<Variation>,
}

/// A line of play that branches from another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    /// What is said before its first ply.
    pub comment: String,
    pub plies: Vec<Ply>,
}

impl Ply {
    /// The marks that glyphs 1 to 6 stand for.
    pub const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    /// Its first mark, or nothing.
    pub fn mark(&self) -> &'static str {
        let mark = |&glyph: &u8| Self::MARKS.get(usize::from(glyph).checked_sub(1)?);
        self.glyphs.iter().find_map(mark).unwrap_or(&"")
    }

    /// Gives it one of [`Ply::MARKS`], unless it has a mark already.
    pub fn add_mark(&mut self, mark: &str) {
        if self.mark().is_empty()
            && let Some(index) = Self::MARKS.iter().position(|&own| own == mark)
        {
            self.glyphs.insert(0, index as u8 + 1);
        }
    }

    /// A ply with nothing said about it.
    pub fn new(token: impl Into<String>, line: usize) -> Self {
        Self { token: token.into(), line, ..Self::default() }
    }
}
