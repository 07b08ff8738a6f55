//! A tournament's record: a line of JSON with the settings, then one for each game.

mod adjudication;
mod contestant;
mod reader;
mod settings;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use contestant::{Contestant, ContestantError, Protocol, make_names_distinct};
pub use reader::Reader;
use serde::{Deserialize, Serialize};
pub(crate) use settings::digest;
pub use settings::{OpeningSettings, Settings, first_difference};

use super::json_lines::Kind;
use crate::stats::{Outcome, Seat};

const KIND: Kind = Kind { format: "gamehouse-tournament", version: 1, what: "tournament record" };

/// The limits that keep a schedule, and the statistics of a record from elsewhere, within bounds.
pub const MAX_ENGINES: usize = 500;
pub const MAX_GAMES_PER_ROUND: usize = 6000;

/// A record's first line.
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
        Self { format: KIND.format.to_owned(), version: KIND.version, date: today(), shard, settings }
    }
}

pub(super) fn today() -> String {
    jiff::Timestamp::now().strftime("%Y.%m.%d").to_string()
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
    pub legs: Vec<StoredLeg>,
}

/// One game of a match, as the record stores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredLeg {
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

impl StoredLeg {
    pub(crate) fn add(&mut self, token: &str, note: &str) {
        self.moves.extend([token, " "]);
        self.notes.extend([note, ","]);
    }

    /// Every ply from the start, with what is said of it.
    pub fn noted_plies(&self) -> impl Iterator<Item = (&str, &str)> {
        let given = self.opening.split_whitespace().map(|token| (token, "book"));
        given.chain(self.moves.split_whitespace().zip(self.notes.split(',').chain(std::iter::repeat(""))))
    }

    pub(crate) fn tidied(mut self) -> Self {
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
