//! Who sits where in each game.

use std::collections::HashSet;
use std::ops::Range;

use super::dice::{Purpose, Stream};
use crate::records::tournament::{Settings, Stage};

/// A round robin of the most engines that are allowed has fewer tables than this.
const MAX_TABLES: usize = 125_000;
/// Keeps every game's number exact in any JSON reader.
const MAX_GAMES: u64 = 1 << 50;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScheduleError {
    #[error("these engines make more than {MAX_TABLES} different tables")]
    Tables,
    #[error("the tournament has more than 2^50 games")]
    Games,
}

/// Each round seats every table, and each table plays its games in a row, which is a sitting. Games are numbered from
/// 0 in that order. The games of an engine that joined later come after all that were scheduled by then, so that no
/// game's number, opening or dice ever change.
pub struct Schedule<'a> {
    settings: &'a Settings,
    stretches: Vec<Stretch>,
    sittings: u64,
}

/// Some rounds at some tables.
struct Stretch {
    first_sitting: u64,
    first_round: u64,
    /// Each table's number among all the tables, and its engines.
    tables: Vec<(u64, Vec<usize>)>,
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
        let mut schedule = Self { settings, stretches: Vec::new(), sittings: 0 };
        let (mut seated, mut rounds_before) = (HashSet::new(), 0);
        let last = Stage { engines: settings.engines.len(), rounds: settings.rounds };
        for &Stage { engines, rounds } in settings.stages.iter().chain([&last]) {
            let tables: Vec<_> = (0..).zip(tables(settings, engines)?).collect();
            let newcomers = tables.iter().filter(|(_, table)| seated.insert(table.clone())).cloned().collect();
            schedule.add(0..rounds_before, newcomers);
            schedule.add(rounds_before..rounds, tables);
            rounds_before = rounds;
        }
        let games = schedule.sittings.saturating_mul(settings.games as u64);
        if games > MAX_GAMES { Err(ScheduleError::Games) } else { Ok(schedule) }
    }

    fn add(&mut self, rounds: Range<u64>, tables: Vec<(u64, Vec<usize>)>) {
        let sittings = rounds.end.saturating_sub(rounds.start).saturating_mul(tables.len() as u64);
        if sittings > 0 {
            self.stretches.push(Stretch { first_sitting: self.sittings, first_round: rounds.start, tables });
            self.sittings = self.sittings.saturating_add(sittings);
        }
    }

    pub fn games(&self) -> u64 {
        self.sittings * self.settings.games as u64
    }

    pub fn fixture(&self, game: u64) -> Fixture {
        let Settings { games, seats, seed, noswap, reverse, .. } = *self.settings;
        let (sitting, turn) = (game / games as u64, game % games as u64);
        let stretch = &self.stretches[self.stretches.partition_point(|stretch| stretch.first_sitting <= sitting) - 1];
        let (place, count) = (sitting - stretch.first_sitting, stretch.tables.len() as u64);
        let (round, (table, mut order)) =
            (stretch.first_round + place / count, stretch.tables[(place % count) as usize].clone());
        // Rotation alone would leave each engine always moving after the same other.
        if seats > 2 && order[1] != order[seats - 1] {
            Stream::new(seed, Purpose::SeatOrder { round, table }).next().shuffle(&mut order[1..]);
        }
        if reverse {
            order.reverse();
        }
        let rotation = match games {
            _ if noswap && seats > 1 => 0,
            1 if self.settings.is_first_edition() => round,
            1 => round + table,
            _ => turn,
        };
        let rotation = (rotation % order.len() as u64) as usize;
        order.rotate_right(rotation);
        order.truncate(seats);
        Fixture { game, round, seats: order, options: Vec::new() }
    }
}

/// The tables of a round that the first so many engines play.
fn tables(settings: &Settings, engines: usize) -> Result<Vec<Vec<usize>>, ScheduleError> {
    let seats = settings.seats;
    let seeds = match settings.seeds {
        // Solvers play one after another, all at one table.
        _ if seats == 1 => return Ok(vec![(0..engines).collect()]),
        None => return choices(0..engines, seats),
        Some(seeds) => seeds.min(engines - 1),
    };
    let mut tables = Vec::new();
    for seed in 0..seeds {
        let rivals = if settings.is_first_edition() { seeds..engines } else { seed + 1..engines };
        if seed == 0 || rivals.len() >= seats - 1 || settings.is_first_edition() {
            tables.extend(choices(rivals, seats - 1)?.iter().map(|rivals| [&[seed], &rivals[..]].concat()));
        }
        if tables.len() > MAX_TABLES {
            return Err(ScheduleError::Tables);
        }
    }
    Ok(tables)
}

/// Every way to choose `seats` of the engines. With too few, the last fills the rest.
fn choices(engines: Range<usize>, seats: usize) -> Result<Vec<Vec<usize>>, ScheduleError> {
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
