//! The formats that games are written in, and which one a file's name asks for.

use std::ffi::OsStr;
use std::path::Path;

use gamehouse_core::formats::dialect::MatchFile;
use gamehouse_core::platform::files::FileError;
use gamehouse_core::{Entry, Refusal};

use super::content::{self, Content};
use super::{Record, own, tagged};

/// The endings of our own format, which a name with no ending gets too.
pub const OWN_ENDINGS: [&str; 3] = ["game", "json", "jsonl"];

/// A format to write.
#[derive(Clone, Copy)]
pub enum Format {
    /// PGN or PDN.
    Tagged,
    /// A game's own format for a match.
    Match(MatchFile),
    /// Ours, for every game.
    Own,
}

impl Format {
    /// The format that a file's ending names. One that is not written for this game is refused.
    pub fn of(path: &Path, game: &Entry) -> Result<Self, FileError> {
        let Some(ending) = path.extension().map(OsStr::to_string_lossy) else { return Ok(Self::Own) };
        let is_ending = |own: &str| own.eq_ignore_ascii_case(&ending);
        if game.about.record_extension.is_some_and(is_ending) {
            return Ok(Self::Tagged);
        }
        if let Some(format) = game.about.match_files().find(|format| is_ending(format.extension)) {
            return Ok(Self::Match(format));
        }
        if let Some(owner) = content::game_of(path) {
            let cause = format!("that ending is for {}, not {}", owner.about.name, game.about.name);
            return Err(FileError::new(path, cause));
        }
        // A game that an earlier release saved under any name goes on being saved there.
        if OWN_ENDINGS.into_iter().any(is_ending) || matches!(Content::of_file(path), Some(Content::Own)) {
            return Ok(Self::Own);
        }
        let endings: Vec<&str> = content::endings(game).chain([OWN_ENDINGS[0]]).collect();
        let cause = format!("{} is written as .{}, not as .{ending}", game.about.name, endings.join(" or ."));
        Err(FileError::new(path, cause))
    }

    /// The text of a record whose moves are spelt canonically.
    pub fn spell(self, record: &Record) -> Result<String, Refusal> {
        match self {
            Self::Tagged => tagged::spell(record),
            Self::Match(format) => (format.write)(&record.transcript),
            Self::Own => own::spell(record),
        }
    }
}
