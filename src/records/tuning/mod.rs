//! A tuning's record: a line of JSON with the settings, then one for each round. The values follow from those.

mod parameters;

use std::path::Path;

use gamehouse_core::platform::files::FileError;
pub use parameters::read_parameters;
use serde::{Deserialize, Serialize};

use super::json_lines::{JsonLines, Kind};
use super::tournament::{Settings, today};
use crate::stats::{Spsa, Tuning};
use crate::text::TextReader;

const KIND: Kind = Kind { format: "gamehouse-tuning", version: 1, what: "tuning record" };

/// A record's first line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u32,
    /// The day that the tuning began, as `YYYY.MM.DD` in UTC.
    pub date: String,
    /// The settings of the match between the engine and itself.
    pub settings: Settings,
    pub spsa: Spsa,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundRecord {
    /// The round's number, from 0.
    pub round: u64,
    /// The first player's wins less its losses.
    pub lead: f64,
    #[serde(default)]
    pub forfeits: u64,
}

/// A tuning as far as it has got.
pub struct Recorded {
    pub header: Header,
    pub tuning: Tuning,
    pub forfeits: u64,
    /// Whether the file ended in a line that was cut short.
    pub is_torn: bool,
}

impl Recorded {
    pub fn new(settings: Settings, spsa: Spsa) -> Self {
        Self::begun(Header { format: KIND.format.to_owned(), version: KIND.version, date: today(), settings, spsa })
    }

    fn begun(header: Header) -> Self {
        let tuning = Tuning::new(header.spsa.clone(), header.settings.rounds, header.settings.seed);
        Self { header, tuning, forfeits: 0, is_torn: false }
    }

    /// Reads a record. It returns none if the file was cut short within its first line.
    pub fn read(path: &Path) -> Result<Option<Self>, FileError> {
        let mut lines = JsonLines::new(TextReader::open(path)?);
        let Some(header) = lines.header::<Header>(KIND)? else { return Ok(None) };
        header.spsa.check().map_err(|cause| lines.text.error(cause))?;
        let mut recorded = Self::begun(header);
        while let Some(round) = lines.next::<RoundRecord>("a round")? {
            let Tuning { done, rounds, .. } = recorded.tuning;
            if round.round != done || done >= rounds {
                return Err(lines.text.error("the round is out of its place in the schedule"));
            }
            recorded.add(round);
        }
        recorded.is_torn = lines.is_torn;
        Ok(Some(recorded))
    }

    pub fn add(&mut self, round: RoundRecord) {
        self.tuning.add(round.lead);
        self.forfeits = self.forfeits.saturating_add(round.forfeits);
    }

    /// The game, the limit, the seed, the date and the forfeits, in a sentence.
    pub fn conditions(&self) -> String {
        let Header { settings, date, .. } = &self.header;
        let limit = settings.engines.first().map(|engine| engine.limits()).unwrap_or_default();
        let Tuning { done, rounds, .. } = self.tuning;
        format!(
            "{}, {limit}, seed {}, begun {date}: {done} of {rounds} rounds, {} forfeits",
            settings.game, settings.seed, self.forfeits
        )
    }
}
