//! Telling a file's format by what is in it.

use std::ffi::OsStr;
use std::path::Path;

use gamehouse_core::Entry;
use gamehouse_core::formats::dialect::MatchFile;
use gamehouse_core::platform::files::FileError;

use super::own;
use super::pgn::tags;
use super::pgn::words::{self, Word};
use crate::games::GAMES;
use crate::text::TextReader;

/// This much of a file's beginning decides its format.
const HEAD_BYTES: usize = 16 << 10;

/// What a file holds.
#[derive(Clone, Copy)]
pub enum Content {
    Own,
    /// Any other JSON is taken for a tournament's record, whose reader says if it is none.
    Tournament,
    Match(&'static Entry, MatchFile),
    /// PGN or PDN with tags.
    Tagged,
    /// PGN or PDN with no tags.
    Moves,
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
        lines.iter_mut().for_each(|line| *line = line.replace('\u{a0}', " "));
        let has_tags = lines.iter().any(|line| is_tag(line));
        let has_moves = lines.iter().any(|line| begins_with_move(line));
        if has_tags {
            // PGN's tags and comments may say anything, so they are no sign of another format.
            lines.retain(|line| !is_tag(line));
            lines.truncate(lines.iter().position(|line| line.contains('{')).unwrap_or(lines.len()));
        }
        for game in GAMES {
            if let Some(format) = game.about.match_files().find(|format| (format.recognises)(&lines)) {
                return Ok(Self::Match(game, format));
            }
        }
        Ok(match (has_tags, has_moves) {
            (true, _) => Self::Tagged,
            (false, true) => Self::Moves,
            (false, false) => Self::Unknown,
        })
    }

    /// Looks at the beginning of a file, if it is an ordinary one and can be read.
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

/// Whether a file of positions or openings has nothing to read on this line.
pub fn is_blank_or_comment(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.starts_with(['#', ';', '%']) || line.starts_with("//")
}

fn is_tag(line: &str) -> bool {
    tags::opening(line.trim_start()).is_some_and(|(name, _)| name.starts_with(char::is_alphabetic))
}

fn begins_with_move(line: &str) -> bool {
    let mut parts = line.split_whitespace().map(Word::split);
    parts.find(|word| word.number.is_empty() || !word.token.is_empty()).is_some_and(|word| words::is_move(word.token))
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
