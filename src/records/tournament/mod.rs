//! A tournament's record: a line of JSON with the settings, then one for each game.

mod adjudication;
mod contestant;
mod reader;
mod settings;

pub use adjudication::{Adjudication, DrawRule, ResignRule, TableRule};
pub use contestant::{Contestant, ContestantError, Protocol, make_names_distinct};
pub use reader::Reader;
use serde::{Deserialize, Serialize};
pub(crate) use settings::digest;
pub use settings::{OpeningSettings, Settings, Stage, first_difference};

use super::json_lines::Kind;
use crate::stats::{Outcome, Seat};

const KIND: Kind = Kind { format: "gamehouse-tournament", version: 2, what: "tournament record" };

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

    /// The same tournament under the settings that it has been extended to.
    pub fn extended(&self, settings: Settings) -> Self {
        Self { date: self.date.clone(), ..Self::new(settings, self.shard) }
    }

    /// The game, the limits, the seed and the date, in a sentence.
    pub fn conditions(&self) -> String {
        let settings = &self.settings;
        let options: String = settings.options.iter().map(|(name, value)| format!(", {name}={value}")).collect();
        format!("{}{options}, {}, seed {}, begun {}", settings.game, settings.limits(), settings.seed, self.date)
    }
}

/// The date in UTC, as PGN writes it.
pub(crate) fn today() -> String {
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub luck: Option<Luck>,
}

/// What the dice gave in a game, beyond their mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Luck {
    /// Each seat's luck, as a chance to win.
    pub shares: Vec<f64>,
    /// The first seat's luck, in points won less points lost.
    pub points: f64,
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
    /// Each move's search figures, if the PGN is to have them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<String>,
    pub scores: Vec<f64>,
    pub end: String,
}

impl StoredLeg {
    pub(crate) fn add(&mut self, token: &str, note: &str, details: &str) {
        self.details.push(details.to_owned());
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
        while self.details.pop_if(|last| last.is_empty()).is_some() {}
        self.notes.truncate(self.notes.trim_end_matches(',').len());
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    /// The seat's number, from 1.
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
        let seat = |(seat, (&own, &score)): (usize, (&usize, &f64))| {
            let of_seat = |luck: &Luck| [luck.shares[seat], if seat == 0 { luck.points } else { -luck.points }];
            let [share_luck, points_luck] = self.luck.as_ref().map_or([0.0; 2], of_seat).map(|luck| luck as f32);
            Seat { has_forfeited: has_forfeited(seat), share_luck, points_luck, ..Seat::new(engine(own), score) }
        };
        self.seats.iter().zip(&self.scores).enumerate().map(seat).collect()
    }

    fn fits(&self, settings: &Settings) -> bool {
        const MAX_POINTS: f64 = 1e9;
        let most = if settings.counts_points { MAX_POINTS } else { 1.0 };
        self.seats.len() == settings.seats
            && self.scores.len() == settings.seats
            && self.round < settings.rounds
            && !self.legs.is_empty()
            && self.luck.as_ref().map_or(!settings.takes_off_luck, |Luck { shares, points }| {
                shares.len() == settings.seats && shares.iter().chain([points]).all(|luck| luck.abs() <= MAX_POINTS)
            })
            && self.seats.iter().all(|&engine| engine < settings.engines.len())
            && self.scores.iter().all(|score| (0.0..=most).contains(score))
            && self.forfeits.iter().all(|forfeit| (1..=settings.seats).contains(&forfeit.seat))
    }
}
