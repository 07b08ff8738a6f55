//! Telling a file's format by what is in it.

use std::ffi::OsStr;
use std::path::Path;

use gamehouse_core::Entry;
use gamehouse_core::formats::dialect::MatchFile;
use gamehouse_core::platform::files::FileError;

use super::own;
use crate::games::GAMES;
use crate::text::TextReader;

/// So much of a file's beginning is looked at.
const HEAD_BYTES: usize = 8 << 10;

/// What a file holds.
#[derive(Clone, Copy)]
pub enum Content {
    Own,
    /// Any other JSON is taken for a tournament's record, whose reader says if it is none.
    Tournament,
    Match(&'static Entry, MatchFile),
    /// PGN or PDN with tags.
    Tagged,
    /// Moves alone, or anything else.
    Unknown,
}

impl Content {
    /// Looks at the beginning of a text, which is left to be read.
    pub fn of(text: &mut TextReader<'_>) -> Result<Self, FileError> {
        let first_line = text.peek()?;
        if is_json(first_line) {
            return Ok(if own::is_ours(first_line) { Self::Own } else { Self::Tournament });
        }
        let mut lines = text.peek_lines(HEAD_BYTES)?;
        // A comment in PGN may say anything, so a tag settles the matter for the lines after it.
        let first_tag = lines.iter().position(|line| is_tag(line));
        lines.truncate(first_tag.unwrap_or(lines.len()));
        lines.iter_mut().for_each(|line| *line = line.replace('\u{a0}', " "));
        for game in GAMES {
            if let Some(format) = game.about.match_files().find(|format| (format.recognises)(&lines)) {
                return Ok(Self::Match(game, format));
            }
        }
        Ok(if first_tag.is_some() { Self::Tagged } else { Self::Unknown })
    }

    /// The same for an ordinary file that can be read.
    pub fn of_file(path: &Path) -> Option<Self> {
        let file = path.is_file().then(|| std::fs::File::open(path))?.ok()?;
        Self::of(&mut TextReader::new(file, path).ok()?).ok()
    }
}

/// Whether a line begins a JSON object rather than a PGN comment.
pub fn is_json(line: &str) -> bool {
    let after_key = || Some(line.trim_start().strip_prefix('{')?.trim_start().strip_prefix('"')?.split_once('"')?.1);
    after_key().is_some_and(|rest| rest.trim_start().starts_with(':'))
}

fn is_tag(line: &str) -> bool {
    let name = line.trim_start().strip_prefix('[').and_then(|rest| Some(rest.split_once('"')?.0.trim()));
    name.is_some_and(|name| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
}

/// The endings of a game's own formats.
pub fn endings(game: &Entry) -> impl Iterator<Item = &'static str> + use<> {
    game.about.record_extension.into_iter().chain(game.about.match_files().map(|format| format.extension))
}

/// The game that has a format with the file's ending.
pub fn game_of(path: &Path) -> Option<&'static Entry> {
    let ending = path.extension().and_then(OsStr::to_str)?;
    GAMES.iter().find(|game| endings(game).any(|own| own.eq_ignore_ascii_case(ending)))
}
