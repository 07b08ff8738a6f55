//! A tournament's record: a line of JSON with the settings, then one for each game.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use gamehouse_core::MAX_PLAYERS;
use gamehouse_core::platform::files::FileError;
use serde::{Deserialize, Serialize};

use super::settings::Settings;
use crate::stats::{Outcome, Seat};

const FORMAT: &str = "gamehouse-tournament";
const VERSION: u32 = 1;
const MAX_LINE_MEGABYTES: u64 = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u32,
    /// The day that the tournament began, as `YYYY.MM.DD` in UTC.
    pub date: String,
    /// Which share of the schedule the file holds: the Ith, from 1, of N.
    pub shard: (u64, u64),
    pub settings: Settings,
}

impl Header {
    pub fn new(settings: Settings, shard: (u64, u64)) -> Self {
        let date = jiff::Timestamp::now().strftime("%Y.%m.%d").to_string();
        Self { format: FORMAT.to_owned(), version: VERSION, date, shard, settings }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    /// Its place in the schedule, from 0.
    pub game: u64,
    pub round: u64,
    /// The engine in each seat, as an index into the settings' engines.
    pub seats: Vec<usize>,
    pub scores: Vec<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<Forfeit>,
    /// One, unless the game is a match to some points.
    pub legs: Vec<Leg>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    /// None is the game's start position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// The moves that were given, and then those that were played.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub opening: String,
    pub moves: String,
    /// What the engine said of each of `moves`, joined by commas.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub notes: String,
    pub scores: Vec<f64>,
    pub end: String,
}

impl Leg {
    pub fn add(&mut self, token: &str, note: &str) {
        self.moves.extend([token, " "]);
        self.notes.extend([note, ","]);
    }

    /// Every ply from the start, with what is said of it.
    pub fn noted_plies(&self) -> impl Iterator<Item = (&str, &str)> {
        let given = self.opening.split_whitespace().map(|token| (token, "book"));
        given.chain(self.moves.split_whitespace().zip(self.notes.split(',').chain(std::iter::repeat(""))))
    }

    pub fn tidied(mut self) -> Self {
        self.moves.pop();
        self.notes.truncate(self.notes.trim_end_matches(',').len());
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    /// From 1.
    pub seat: usize,
    #[serde(flatten)]
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub why: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    Crash,
    Illegal,
    Time,
    /// No answer where no clock was running.
    Hang,
}

impl FaultKind {
    pub fn words(self) -> &'static str {
        match self {
            Self::Crash => "a crash",
            Self::Illegal => "an illegal move",
            Self::Time => "a loss on time",
            Self::Hang => "a hang",
        }
    }
}

impl GameRecord {
    /// The game for the statistics, with `engine` renumbering the engines.
    pub fn outcome(&self, engine: impl Fn(usize) -> u16) -> Outcome {
        let has_forfeited = |seat: usize| self.forfeits.iter().any(|forfeit| forfeit.seat == seat + 1);
        let seat = |(seat, (&own, &score))| Seat { engine: engine(own), has_forfeited: has_forfeited(seat), score };
        self.seats.iter().zip(&self.scores).enumerate().map(seat).collect()
    }

    fn fits(&self, settings: &Settings) -> bool {
        const MAX_POINTS: f64 = 1e9;
        let most = if settings.counts_points { MAX_POINTS } else { 1.0 };
        self.seats.len() == settings.seats
            && self.scores.len() == settings.seats
            && self.round < settings.rounds
            && !self.legs.is_empty()
            && self.seats.iter().all(|&engine| engine < settings.engines.len())
            && self.scores.iter().all(|score| (0.0..=most).contains(score))
            && self.forfeits.iter().all(|forfeit| (1..=settings.seats).contains(&forfeit.seat))
    }
}

/// The limits that keep a schedule, and the statistics of a record from elsewhere, within bounds.
pub const MAX_ENGINES: usize = 500;
pub const MAX_GAMES_PER_ROUND: usize = 6000;

/// Reads a record a game at a time. A last line that a kill cut short is passed over.
pub struct Reader {
    path: PathBuf,
    file: BufReader<File>,
    line: Vec<u8>,
    number: usize,
    /// The bytes up to the end of the last whole line.
    pub whole_bytes: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let file = BufReader::new(File::open(path).map_err(|cause| FileError::new(path, cause))?);
        Ok(Self { path: path.to_owned(), file, line: Vec::new(), number: 0, whole_bytes: 0 })
    }

    /// The first line; none if the file was cut short before its end.
    pub fn header(&mut self) -> Result<Option<Header>, FileError> {
        #[derive(Deserialize)]
        struct Label {
            format: String,
            version: u32,
        }
        let opening = format!(r#"{{"format":"{FORMAT}""#);
        let Some(text) = self.next_line()? else {
            let is_ours = self.line.iter().zip(opening.bytes()).all(|(byte, wanted)| *byte == wanted);
            return if is_ours { Ok(None) } else { Err(self.error("not a tournament record")) };
        };
        match serde_json::from_str(&text) {
            Ok(Label { format, version: VERSION }) if format == FORMAT => {}
            Ok(Label { format, version }) if format == FORMAT => {
                return Err(
                    self.error(format!("a record of version {version}, and this release reads version {VERSION}"))
                );
            }
            _ => return Err(self.error("not a tournament record")),
        }
        let header: Header = serde_json::from_str(&text).map_err(|cause| self.error(cause))?;
        let Settings { seats, games, ref engines, sprt, .. } = header.settings;
        let is_sound = (1..=MAX_PLAYERS).contains(&seats)
            && (1..=MAX_GAMES_PER_ROUND).contains(&games)
            && (1..=MAX_ENGINES).contains(&engines.len())
            && sprt.is_none_or(|sprt| sprt.checked().is_ok());
        if is_sound { Ok(Some(header)) } else { Err(self.error("the settings are out of range")) }
    }

    /// The settings of a record that is only to be read, and so must have its first line.
    pub fn settings(&mut self) -> Result<Settings, FileError> {
        Ok(self.header()?.ok_or_else(|| self.error("the record is cut short before its first game"))?.settings)
    }

    pub fn next_game(&mut self, settings: &Settings) -> Result<Option<GameRecord>, FileError> {
        let Some(text) = self.next_line()? else { return Ok(None) };
        let game: GameRecord =
            serde_json::from_str(&text).map_err(|cause| self.error(format!("not a game: {cause}")))?;
        if game.fits(settings) {
            Ok(Some(game))
        } else {
            Err(self.error("the game does not fit the tournament's settings"))
        }
    }

    pub fn line_number(&self) -> usize {
        self.number
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::at_line(&self.path, self.number, cause)
    }

    /// The next line that is not blank. One with no line feed counts only if it is whole JSON.
    fn next_line(&mut self) -> Result<Option<String>, FileError> {
        loop {
            self.line.clear();
            self.number += 1;
            let read = self.file.by_ref().take(MAX_LINE_MEGABYTES << 20).read_until(b'\n', &mut self.line);
            let length = read.map_err(|cause| self.error(cause))? as u64;
            if length == MAX_LINE_MEGABYTES << 20 {
                return Err(self.error(format!("the line is over {MAX_LINE_MEGABYTES} MB")));
            }
            let text = crate::text::decode(&self.line);
            if !self.line.ends_with(b"\n") && serde_json::from_str::<serde::de::IgnoredAny>(&text).is_err() {
                return Ok(None);
            }
            self.whole_bytes += length;
            if !text.trim().is_empty() {
                return Ok(Some(text.into_owned()));
            }
        }
    }
}
