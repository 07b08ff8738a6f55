//! All that decides a tournament's games. A record begins with these, and is resumed only under the same.

use std::collections::BTreeMap;

use gamehouse_core::mix;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::adjudication::Adjudication;
use super::contestant::Contestant;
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
    /// At each table in each round.
    pub games: usize,
    pub noswap: bool,
    pub reverse: bool,
    pub seed: u64,
    pub openings: OpeningSettings,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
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
    pub fn format(&self) -> Format {
        Format { seats: self.seats, games_per_round: self.games, counts_points: self.counts_points }
    }

    pub fn names(&self) -> Vec<String> {
        self.engines.iter().map(|engine| engine.name.clone()).collect()
    }

    /// Whether the same settings give the same games.
    pub fn is_repeatable(&self) -> bool {
        !self.engines.iter().any(Contestant::is_timed)
    }

    /// Tells this tournament's games from any other's.
    pub fn fingerprint(&self) -> u64 {
        digest(serde_json::to_vec(self).unwrap_or_default())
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
