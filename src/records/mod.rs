//! Game records in every format, read one at a time and written whole.

mod own;
mod tagged;

use std::ffi::OsStr;
use std::path::Path;

use gamehouse::{Engine, Entry, GAMES, Refusal};
use gamehouse_core::formats::dialect::MatchFile;
use gamehouse_core::formats::transcript::{Leg, Ply, Transcript};
use gamehouse_core::platform::files::FileError;
use gamehouse_core::{Draws, Quoted};
pub use tagged::write_plies;

use crate::arena::record as tournament;
use crate::arena::settings::Settings;
use crate::pgn;
use crate::text::TextFile;

/// A match file is read whole, so it has a limit.
const MAX_MATCH_MEGABYTES: usize = 16;

/// A transcript and the game that it is of.
#[derive(Clone, Debug)]
pub struct Record {
    pub game: &'static Entry,
    pub transcript: Transcript,
}

impl Record {
    /// Gives an engine of the record's game its rules.
    pub fn set_rules(&self, engine: &mut dyn Engine) -> Result<(), Refusal> {
        for (name, value) in &self.transcript.options {
            let rule = self.game.about.rules.iter().find(|rule| rule.is_named(name));
            let unknown = || format!("{} has no rule called {}", self.game.about.name, Quoted::from(name.as_str()));
            engine.set_option(rule.ok_or_else(unknown)?, value)?;
        }
        Ok(())
    }
}

/// Plays through a game and respells its moves canonically. A fault comes with its line.
pub fn replay(board: &mut dyn Engine, leg: &mut Leg, first_line: usize) -> Result<(), (usize, Refusal)> {
    // Records run past draws that nobody claimed.
    board.judge_draws(Draws::ByGui);
    board.set_position(leg.start.as_deref(), &[]).map_err(|cause| (first_line, cause))?;
    for ply in &mut leg.plies {
        ply.token = board.play_human_notation(&ply.token).map_err(|cause| (ply.line, cause))?;
    }
    leg.fault.clone().map_or(Ok(()), |(line, cause)| Err((line, cause.into())))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().and_then(OsStr::to_str).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The game whose own format has the file's ending.
pub fn game_of(path: &Path) -> Option<&'static Entry> {
    let endings = |game: &Entry| [game.about.record_extension, game.about.match_file.map(|file| file.extension)];
    GAMES.iter().find(|game| endings(game).into_iter().flatten().any(|ending| has_extension(path, ending)))
}

/// The file's first line, if it begins a JSON object rather than a PGN comment.
pub fn first_json_line(path: &Path) -> Result<Option<String>, FileError> {
    let mut file = TextFile::open(path)?;
    while file.advance()? && file.line().trim().is_empty() {}
    let is_json = file.line().trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    Ok(is_json.then(|| file.line().to_owned()))
}

enum Source {
    Tagged(pgn::Reader, &'static Entry),
    Own(TextFile),
    Tournament(Box<(tournament::Reader, Settings)>),
    Whole(Option<Record>),
}

/// The records of one file.
pub struct Reader(Source);

/// A record and the line that it begins on, or what is wrong with that one alone.
pub type Found = (usize, Result<Record, Refusal>);

impl Reader {
    /// Our own formats name their game. For the others it is `named`, or else goes by the file's ending.
    pub fn open(path: &Path, named: Option<&'static Entry>) -> Result<Self, FileError> {
        if let Some(line) = first_json_line(path)? {
            if own::is_ours(&line) {
                return Ok(Self(Source::Own(TextFile::open(path)?)));
            }
            let mut reader = tournament::Reader::open(path)?;
            let settings = reader.settings()?;
            return Ok(Self(Source::Tournament(Box::new((reader, settings)))));
        }
        let game = named.or_else(|| game_of(path)).unwrap_or(&GAMES[0]);
        Ok(Self(match (game.about.match_file, game.about.record_extension) {
            (Some(format), _) => Source::Whole(Some(Record { game, transcript: read_match(path, format)? })),
            (None, Some(_)) => Source::Tagged(pgn::Reader::open(path)?, game),
            (None, None) => return Err(FileError::new(path, format!("not a record of {}", game.about.name))),
        }))
    }

    pub fn is_own(&self) -> bool {
        matches!(self.0, Source::Own(_))
    }

    pub fn next(&mut self) -> Result<Option<Found>, FileError> {
        Ok(match &mut self.0 {
            Source::Tagged(reader, game) => reader.next()?.map(|text| (text.line, tagged::record(game, text))),
            Source::Own(file) => {
                while file.advance()? {
                    if !file.line().trim().is_empty() {
                        return Ok(Some((file.number(), own::read(file.line(), file.number()))));
                    }
                }
                None
            }
            Source::Tournament(source) => {
                let (reader, settings) = source.as_mut();
                let played = reader.next_game(settings)?;
                played.map(|played| (reader.line_number(), played.to_record(settings, reader.line_number())))
            }
            Source::Whole(record) => record.take().map(|record| (1, Ok(record))),
        })
    }
}

fn read_match(path: &Path, format: MatchFile) -> Result<Transcript, FileError> {
    let (mut file, mut lines, mut bytes) = (TextFile::open(path)?, Vec::new(), 0);
    while file.advance()? {
        bytes += file.line().len() + size_of::<String>();
        if bytes > MAX_MATCH_MEGABYTES << 20 {
            return Err(FileError::new(path, format!("a match file is {MAX_MATCH_MEGABYTES} MB at most")));
        }
        // Text copied from a web page has spaces that do not break, and a match file's columns count them.
        lines.push(file.line().replace('\u{a0}', " "));
    }
    (format.read)(&lines).map_err(|(line, cause)| FileError::at_line(path, line, cause))
}

/// A format to write.
#[derive(Clone, Copy)]
pub enum Format {
    Tagged,
    Match(MatchFile),
    Own,
}

impl Format {
    /// The game's own format if the file has its ending, and otherwise ours.
    pub fn of(path: &Path, game: &Entry) -> Result<Self, FileError> {
        match (game_of(path), game.about.match_file) {
            (None, _) => Ok(Self::Own),
            (Some(owner), _) if owner.about.name != game.about.name => {
                Err(FileError::new(path, format!("that ending is for {}, not {}", owner.about.name, game.about.name)))
            }
            (Some(_), Some(format)) => Ok(Self::Match(format)),
            (Some(_), None) => Ok(Self::Tagged),
        }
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

impl tournament::GameRecord {
    /// The game as any other record has it. All its moves are on one line of the tournament's.
    pub fn to_record(&self, settings: &Settings, line: usize) -> Result<Record, Refusal> {
        let game = gamehouse::find_game(&settings.game)?;
        let is_rule = |(name, _): &(String, String)| game.about.rules.iter().any(|rule| rule.is_named(name));
        let leg = |leg: &tournament::Leg| Leg {
            start: leg.start.clone(),
            plies: leg.noted_plies().map(|(token, _)| Ply::new(token, line)).collect(),
            scores: Some(leg.scores.iter().copied().collect()),
            fault: None,
        };
        let transcript = Transcript {
            names: self.seats.iter().map(|&engine| settings.engines[engine].name.clone()).collect(),
            tags: vec![("Round".to_owned(), (self.round + 1).to_string())],
            options: settings.options.clone().into_iter().filter(is_rule).collect(),
            legs: self.legs.iter().map(leg).collect(),
        };
        Ok(Record { game, transcript })
    }
}
