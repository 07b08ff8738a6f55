//! Reading the records of a file or any other stream, whatever their format.

use std::io::Read;
use std::path::Path;

use gamehouse_core::formats::dialect::MatchFile;
use gamehouse_core::platform::files::FileError;
use gamehouse_core::{Entry, ErrorKind, Refusal};

use super::content::{Content, game_of};
use super::tournament::{self, Settings};
use super::{Record, Transcript, own, pgn, positions, tagged};
use crate::games::GAMES;
use crate::text::TextReader;

/// A match file is read whole, so it has a limit.
const MAX_MATCH_MEGABYTES: usize = 16;

enum Source<'a> {
    /// PGN or PDN, with the game to assume, and whether the caller named that game for every record.
    Tagged(pgn::Reader<'a>, &'static Entry, bool),
    Own(TextReader<'a>),
    Positions(positions::Reader<'a>),
    Tournament(Box<(tournament::Reader<'a>, Settings)>),
    Matches(&'static Entry, std::vec::IntoIter<Transcript>),
}

/// The records of one stream.
pub struct Reader<'a>(Source<'a>);

/// A record and the line that it begins on, or what is wrong with that one alone.
pub type Found = (usize, Result<Record, Refusal>);

impl<'a> Reader<'a> {
    /// Reads a file, a pipe, or standard input for `-`. It may be compressed with gzip or zstd.
    ///
    /// What is in it tells the format and the game. PGN and PDN are of the game that is `named`, if one is. The file's
    /// ending counts only where nothing else tells.
    pub fn open(path: &Path, named: Option<&'static Entry>) -> Result<Self, FileError> {
        Self::from_text(TextReader::open(path)?, named)
    }

    /// Reads any stream as if it were a file called `name`.
    pub fn new(stream: impl Read + 'a, name: &Path, named: Option<&'static Entry>) -> Result<Self, FileError> {
        Self::from_text(TextReader::new(stream, name)?, named)
    }

    fn from_text(mut text: TextReader<'a>, named: Option<&'static Entry>) -> Result<Self, FileError> {
        let by_name = named.or_else(|| game_of(text.name())).unwrap_or(&GAMES[0]);
        let is_tagged = by_name.about.record_extension.is_some();
        Ok(Self(match (Content::of(&mut text)?, by_name.about.match_file) {
            (Content::Own, _) => Source::Own(text),
            (Content::Tournament, _) => {
                let mut reader = tournament::Reader::from_text(text);
                let settings = reader.settings()?;
                Source::Tournament(Box::new((reader, settings)))
            }
            (Content::Match(game, format), _) => Source::Matches(game, read_matches(text, format)?.into_iter()),
            (Content::Moves | Content::Unknown, _) if let Some(game) = positions::game_of(&mut text, named)? => {
                Source::Positions(positions::Reader::new(text, game, named.is_some()))
            }
            _ if is_tagged => Source::Tagged(pgn::Reader::new(text), by_name, named.is_some()),
            (Content::Tagged | Content::Moves, _) if named.is_none() => {
                Source::Tagged(pgn::Reader::new(text), &GAMES[0], false)
            }
            (_, Some(format)) => Source::Matches(by_name, read_matches(text, format)?.into_iter()),
            _ => return Err(FileError::new(text.name(), format!("not a record of {}", by_name.about.name))),
        }))
    }

    /// Whether the stream is in our own format for games.
    pub fn is_own(&self) -> bool {
        matches!(self.0, Source::Own(_))
    }

    /// The next record. An error here means that the rest of the stream cannot be read.
    pub fn next_record(&mut self) -> Result<Option<Found>, FileError> {
        let found = match &mut self.0 {
            Source::Tagged(reader, game, is_named) => reader.next()?.map(|text| {
                if !*is_named {
                    *game = tagged::game_of(&text).unwrap_or(game);
                }
                (text.line, tagged::record(game, text))
            }),
            Source::Own(text) => {
                text.advance_past_blanks()?.then(|| (text.number(), own::read(text.line(), text.number())))
            }
            Source::Positions(reader) => reader.next()?,
            Source::Tournament(source) => {
                let (reader, settings) = source.as_mut();
                let played = reader.next_game(settings)?;
                played.map(|played| (reader.line_number(), played.to_record(settings, reader.line_number())))
            }
            Source::Matches(game, matches) => matches.next().map(|transcript| (1, Ok(Record { game, transcript }))),
        };
        Ok(found.map(|(line, record)| (line, record.map_err(|cause| ErrorKind::Content.because(cause)))))
    }
}

fn read_matches(mut text: TextReader<'_>, format: MatchFile) -> Result<Vec<Transcript>, FileError> {
    let (mut lines, mut bytes) = (Vec::new(), 0);
    while text.advance()? {
        bytes = bytes.max(text.number() * size_of::<String>()) + text.line().len() + size_of::<String>();
        if bytes > MAX_MATCH_MEGABYTES << 20 {
            return Err(FileError::new(text.name(), format!("a match file is {MAX_MATCH_MEGABYTES} MB at most")));
        }
        // The blank lines before the first are gone, and errors must still name the right line.
        lines.resize(text.number() - 1, String::new());
        // Text copied from a web page has spaces that do not break, and a match file's columns count them.
        lines.push(text.line().replace('\u{a0}', " "));
    }
    if lines.is_empty() {
        return Ok(Vec::new());
    }
    (format.read)(&lines).map_err(|(line, cause)| FileError::at_line(text.name(), line, cause))
}
