//! How a game offers to speak other programs' protocols and file formats. It supplies the spelling, and the front
//! end does the reading and writing.

use super::transcript::Transcript;
use crate::Refusal;

/// The Hub protocol of draughts programs.
#[derive(Clone, Copy, Debug)]
pub struct Hub {
    /// The value of the `variant` parameter.
    pub variant: &'static str,
    /// From Hub's spelling of a position to ours.
    pub read_position: fn(&str) -> Result<String, Refusal>,
    /// From our spelling of a position to Hub's.
    pub spell_position: fn(&str) -> Result<String, Refusal>,
    /// From our spelling of a legal move to Hub's.
    pub spell_move: fn(&str) -> String,
}

/// A protocol in which another program connects, and each of its lines is a position to move in.
#[derive(Clone, Copy, Debug)]
pub struct Socket {
    /// From a line to our spelling of its position.
    pub read_position: fn(&str) -> Result<String, Refusal>,
    /// From our spelling of a move or a roll to the answer.
    pub spell_move: fn(&str) -> String,
}

/// A line's number, and what is wrong there.
pub type LineFault = (usize, Refusal);

/// A file format for matches.
#[derive(Clone, Copy, Debug)]
pub struct MatchFile {
    pub extension: &'static str,
    /// Whether a file is in this format, given its first lines.
    pub recognises: fn(&[String]) -> bool,
    /// Reads the lines of a file as the matches that it holds.
    pub read: fn(&[String]) -> Result<Vec<Transcript>, LineFault>,
    pub write: fn(&Transcript) -> Result<String, Refusal>,
}
