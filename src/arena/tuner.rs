//! A tuning's games: the engine against itself, with its parameters moved in opposite ways.

use std::collections::BTreeMap;

use super::{Fixture, Schedule};
use crate::records::tournament::{GameRecord, Settings};
use crate::records::tuning::RoundRecord;
use crate::stats::{Sample, Tuning};

/// Gives out the games of a tuning's rounds, and puts their results back in order.
pub struct Tuner<'a> {
    settings: &'a Settings,
    schedule: &'a Schedule<'a>,
    next_game: u64,
    /// The games of the rounds that the tuning has not taken in.
    ended: BTreeMap<u64, Vec<GameRecord>>,
}

impl<'a> Tuner<'a> {
    /// Goes on from the first round that the tuning lacks.
    pub fn new(settings: &'a Settings, schedule: &'a Schedule<'a>, tuning: &Tuning) -> Self {
        Self { settings, schedule, next_game: tuning.done * settings.games as u64, ended: BTreeMap::new() }
    }

    pub fn next_fixture(&mut self, tuning: &Tuning) -> Option<Fixture> {
        let fixture = (self.next_game < self.schedule.games()).then(|| self.schedule.fixture(self.next_game))?;
        let options = tuning.trial(fixture.round)?.into();
        self.next_game += 1;
        Some(Fixture { options, ..fixture })
    }

    pub fn add(&mut self, game: GameRecord) {
        self.ended.entry(game.round).or_default().push(game);
    }

    /// The round that the tuning needs next, with its games, once all of them have ended.
    pub fn take_round(&mut self, tuning: &Tuning) -> Option<(RoundRecord, Vec<GameRecord>)> {
        self.ended.get(&tuning.done).filter(|games| games.len() == self.settings.games)?;
        let mut games = self.ended.remove(&tuning.done)?;
        games.sort_by_key(|game| game.game);
        let mut scores = [Sample::default(); 2];
        for game in &games {
            for seat in game.outcome(|engine| engine as u16) {
                // Luck in net points is one seat's gain and the other's loss.
                let luck = if self.settings.counts_points { seat.points_luck / 2.0 } else { seat.share_luck };
                scores[usize::from(seat.engine)].add(seat.score - f64::from(luck));
            }
        }
        // With two seats this is wins less losses. With more, the second player's seats count as one.
        let [first, second] = scores.map(|scores| scores.mean().unwrap_or_default());
        let forfeits = games.iter().map(|game| game.forfeits.len() as u64).sum();
        Some((RoundRecord { round: tuning.done, lead: games.len() as f64 * (first - second), forfeits }, games))
    }
}
