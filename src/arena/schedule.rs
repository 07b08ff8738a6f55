//! Who sits where in each game.

use super::dice::{Purpose, Stream};
use crate::records::tournament::Settings;

const MAX_TABLES: usize = 100_000;
/// Keeps every game's number exact in any JSON reader.
const MAX_GAMES: u64 = 1 << 50;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScheduleError {
    #[error("these engines make more than {MAX_TABLES} different tables")]
    Tables,
    #[error("the tournament has more than 2^50 games")]
    Games,
}

/// Each round seats every table, and each table plays its games in a row. Games are numbered from 0 in that order.
pub struct Schedule<'a> {
    settings: &'a Settings,
    tables: Vec<Vec<usize>>,
}

/// One game of the schedule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub game: u64,
    pub round: u64,
    /// The engine in each seat.
    pub seats: Vec<usize>,
    /// In a tuning, each engine's options for this game.
    pub options: Vec<Vec<(String, String)>>,
}

impl<'a> Schedule<'a> {
    pub fn new(settings: &'a Settings) -> Result<Self, ScheduleError> {
        let (engines, seats) = (settings.engines.len(), settings.seats);
        let tables = match settings.seeds {
            // Solvers play one after another, all at one table.
            _ if seats == 1 => vec![(0..engines).collect()],
            None => choices(0..engines, seats)?,
            Some(seeds) => {
                let rivals = choices(seeds..engines, seats - 1)?;
                (0..seeds)
                    .flat_map(|seed| rivals.iter().map(move |rivals| [&[seed], &rivals[..]].concat()))
                    .take(MAX_TABLES + 1)
                    .collect()
            }
        };
        if tables.len() > MAX_TABLES {
            return Err(ScheduleError::Tables);
        }
        let games = settings.rounds.saturating_mul(tables.len() as u64).saturating_mul(settings.games as u64);
        if games > MAX_GAMES { Err(ScheduleError::Games) } else { Ok(Self { settings, tables }) }
    }

    pub fn games(&self) -> u64 {
        self.settings.rounds * self.tables.len() as u64 * self.settings.games as u64
    }

    pub fn fixture(&self, game: u64) -> Fixture {
        let Settings { games, seats, seed, noswap, reverse, .. } = *self.settings;
        let (sitting, turn) = (game / games as u64, game % games as u64);
        let (round, table) = (sitting / self.tables.len() as u64, sitting % self.tables.len() as u64);
        let mut order = self.tables[table as usize].clone();
        // Rotation alone would leave each engine always moving after the same other.
        if seats > 2 && order[1] != order[seats - 1] {
            Stream::new(seed, Purpose::SeatOrder { round, table }).next().shuffle(&mut order[1..]);
        }
        if reverse {
            order.reverse();
        }
        let rotation = if noswap && seats > 1 { 0 } else { (round * games as u64 + turn) % order.len() as u64 };
        order.rotate_right(rotation as usize);
        order.truncate(seats);
        Fixture { game, round, seats: order, options: Vec::new() }
    }
}

/// Every way to choose `seats` of the engines. With too few, the last fills the rest.
fn choices(engines: std::ops::Range<usize>, seats: usize) -> Result<Vec<Vec<usize>>, ScheduleError> {
    if engines.len() <= seats {
        return Ok(vec![(0..seats).map(|seat| (engines.start + seat).min(engines.end - 1)).collect()]);
    }
    let mut tables = vec![Vec::new()];
    for left in (0..seats).rev() {
        let extend = |table: &Vec<usize>| {
            let table = table.clone();
            (table.last().map_or(engines.start, |last| last + 1)..engines.end - left)
                .map(move |next| [&table[..], &[next]].concat())
        };
        tables = tables.iter().flat_map(extend).take(MAX_TABLES + 1).collect();
    }
    if tables.len() > MAX_TABLES { Err(ScheduleError::Tables) } else { Ok(tables) }
}
