//! All that decides a tournament's games. A record begins with these, and is resumed only under the same.

use std::collections::BTreeMap;

use gamehouse_core::{Engine, Refusal, mix};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::adjudication::Adjudication;
use super::contestant::Contestant;
use crate::games::find_game;
use crate::stats::{Format, Sprt};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub game: String,
    /// The `-o` options, for the referee and every engine.
    pub options: BTreeMap<String, String>,
    pub engines: Vec<Contestant>,
    pub seats: usize,
    pub counts_points: bool,
    /// In a gauntlet, how many of the first engines play the rest; none in a round robin.
    pub seeds: Option<usize>,
    pub rounds: u64,
    /// The games at each table in each round.
    pub games: usize,
    pub noswap: bool,
    pub reverse: bool,
    pub seed: u64,
    pub openings: OpeningSettings,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    // The rest are left out where they are at their defaults, so that a record of version 1 keeps its fingerprint.
    /// Which rules fix the schedule, the openings, the clocks and draws by score. See [`Settings::is_first_edition`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub edition: u32,
    /// What the tournament was each time that engines joined it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stages: Vec<Stage>,
    /// The fingerprint that it began with, if it has been extended to have another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<u64>,
    /// Whether each game is a sample by itself, rather than each round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_unpaired: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub takes_off_luck: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    pub engines: usize,
    pub rounds: u64,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The openings are known by their contents, so that a file may move between machines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpeningSettings {
    pub count: usize,
    pub checksum: u32,
    pub shuffled: bool,
    /// The first one played, counted from 1.
    pub start: u64,
}

impl Settings {
    /// The edition that a new tournament gets.
    pub const EDITION: u32 = 1;

    /// Whether it began as a record of version 1, and goes on as it began: a round has one opening for all its tables,
    /// a gauntlet's seeds do not meet, the first move has no increment, and a draw's count goes on through captures.
    pub fn is_first_edition(&self) -> bool {
        self.edition == 0
    }

    /// The place in the book of a game's opening. Each table of each round has the next.
    pub(crate) fn opening_number(&self, game: u64, round: u64) -> u64 {
        if self.is_first_edition() { round } else { game / self.games as u64 }
    }

    /// A key that the games of one sample share.
    pub fn sample_of(&self, game: u64) -> u64 {
        game / self.format().games_per_round as u64
    }

    /// A board under the tournament's rules. It builds no searcher for the other options.
    pub fn board(&self) -> Result<Box<dyn Engine>, Refusal> {
        let mut board = find_game(&self.game)?.engine();
        for rule in board.about().rules {
            self.options.get(rule.name).map(|value| board.set_option(rule, value)).transpose()?;
        }
        Ok(board)
    }

    /// Makes these the settings of a recorded tournament that goes on. The result is the record's with the changes
    /// that are allowed: more rounds, more engines after its own, and other samples. The two must then be equal.
    pub fn take_over(&mut self, recorded: &Self) -> Self {
        let mut allowed =
            Self { rounds: recorded.rounds.max(self.rounds), is_unpaired: self.is_unpaired, ..recorded.clone() };
        if let Some(newcomers @ [_, ..]) = self.engines.get(recorded.engines.len()..) {
            allowed.stages.push(Stage { engines: recorded.engines.len(), rounds: recorded.rounds });
            allowed.engines.extend_from_slice(newcomers);
        }
        if allowed.fingerprint() != recorded.fingerprint() {
            allowed.origin = Some(recorded.fingerprint());
        }
        (self.stages, self.origin) = (allowed.stages.clone(), allowed.origin);
        allowed
    }

    /// The engines' limits in a few words.
    pub fn limits(&self) -> String {
        /// With more engines than this, the limits are listed without names.
        const MOST_NAMED: usize = 4;
        let mut limits: Vec<String> = self.engines.iter().map(Contestant::limits).collect();
        if limits.iter().all(|limit| *limit == limits[0]) {
            limits.truncate(1);
        } else if limits.len() <= MOST_NAMED {
            limits.iter_mut().zip(&self.engines).for_each(|(limit, engine)| *limit += &format!(" for {}", engine.name));
        } else {
            limits.sort();
            limits.dedup();
        }
        limits.join(" and ")
    }

    pub fn format(&self) -> Format {
        let games_per_round = if self.is_unpaired { 1 } else { self.games };
        Format {
            seats: self.seats,
            games_per_round,
            counts_points: self.counts_points,
            takes_off_luck: self.takes_off_luck,
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.engines.iter().map(|engine| engine.name.clone()).collect()
    }

    /// Whether the same settings give the same games.
    pub fn is_repeatable(&self) -> bool {
        !self.engines.iter().any(Contestant::is_timed)
    }

    /// Tells this tournament's games from any other's, however it is extended.
    pub fn fingerprint(&self) -> u64 {
        self.origin.unwrap_or_else(|| {
            let rounds = if self.is_first_edition() { self.rounds } else { 0 };
            digest(serde_json::to_vec(&Self { rounds, is_unpaired: false, ..self.clone() }).unwrap_or_default())
        })
    }
}

/// A key for some bytes, the same on every machine.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0, |key, byte| mix([key, byte.into()]))
}

/// The first field that differs between two values, such as `engines.1.tc`, with both of its values.
pub fn first_difference(old: &Value, new: &Value) -> Option<(String, Value, Value)> {
    let within = |name: String, old: &Value, new: &Value| {
        let (path, old, new) = first_difference(old, new)?;
        Some((if path.is_empty() { name } else { format!("{name}.{path}") }, old, new))
    };
    match (old, new) {
        (Value::Object(fields), Value::Object(others)) => {
            fields.keys().chain(others.keys()).find_map(|name| within(name.clone(), &old[name], &new[name]))
        }
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
            (1..).zip(items.iter().zip(others)).find_map(|(number, (old, new))| within(format!("{number}"), old, new))
        }
        _ => (old != new).then(|| (String::new(), old.clone(), new.clone())),
    }
}
