//! Playing a schedule on several boards at once.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, mpsc};
use std::thread;

use gamehouse_core::search::Signals;
use gamehouse_core::{Engine, Refusal};

use super::referee::Referee;
use super::{Patience, Schedule, process};
use crate::records::Book;
use crate::records::tournament::{GameRecord, Settings};

/// Games that may wait for an earlier one, so that a hung engine cannot make the others' fill the memory.
const MAX_HELD_GAMES: usize = 2000;

pub struct Runner<'a> {
    pub settings: &'a Settings,
    pub schedule: &'a Schedule<'a>,
    pub book: &'a Book,
    pub patience: Patience,
    pub interrupt: &'a Signals,
}

/// Whether more games are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    GoOn,
    Stop,
}

impl Runner<'_> {
    /// Starts every engine once, so that one that cannot is found before any game is scored. Returns warnings.
    pub fn try_engines(&self, board: Box<dyn Engine>) -> Result<Vec<String>, Refusal> {
        let mut referee = Referee::new(self.settings, self.patience, board);
        let mut warnings = Vec::new();
        for (engine, contestant) in self.settings.engines.iter().enumerate() {
            let player = referee.hire(engine)?;
            // Before it is told the game, an engine of many games lists only one game's options.
            let is_unknown = |name: &&String| !player.has_option(name) && !player.has_option(crate::games::GAME_OPTION);
            let unknown = contestant.options.keys().chain(self.settings.options.keys()).filter(is_unknown);
            warnings.extend(unknown.map(|name| format!("{} does not list the option {name}", contestant.name)));
            referee.release(engine, player);
        }
        Ok(warnings)
    }

    /// Plays the games, one at a time on each board, and hands each to `finish` on this thread.
    ///
    /// Games that can be repeated are handed over in the schedule's order, so that the record, and the game at which
    /// a test stops, do not depend on the number of boards. Timed games are handed over as soon as they end.
    pub fn play(
        &self,
        games: impl Iterator<Item = u64> + Send,
        boards: Vec<Box<dyn Engine>>,
        mut finish: impl FnMut(GameRecord) -> Result<Next, Refusal>,
    ) -> Result<(), Refusal> {
        let (queue, is_ending) = (Mutex::new(games.enumerate()), AtomicBool::new(false));
        let (sender, finished) = mpsc::sync_channel(boards.len());
        thread::scope(|scope| {
            let work = |board, sender: mpsc::SyncSender<_>| {
                let mut referee = Referee::new(self.settings, self.patience, board);
                while let Some((order, game)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                    let fixture = self.schedule.fixture(game);
                    let record = referee.play(&fixture, &self.book.for_round(fixture.round));
                    // A game whose engines we killed is not scored.
                    if is_ending.load(Relaxed) || self.interrupt.is_stopped() || sender.send((order, record)).is_err() {
                        break;
                    }
                }
            };
            let started: Result<Vec<_>, _> = boards
                .into_iter()
                .map(|board| (board, sender.clone()))
                .map(|(board, sender)| thread::Builder::new().spawn_scoped(scope, move || work(board, sender)))
                .collect();
            drop(sender);

            let most_held = if self.settings.is_repeatable() { MAX_HELD_GAMES } else { 0 };
            let (mut held, mut due) = (BTreeMap::new(), 0);
            let mut collect = || -> Result<Next, Refusal> {
                for (order, record) in &finished {
                    held.insert(order, record?);
                    while held.first_key_value().is_some_and(|(&first, _)| first <= due || held.len() > most_held)
                        && let Some((order, record)) = held.pop_first()
                    {
                        due = due.max(order + 1);
                        if finish(record)? == Next::Stop {
                            return Ok(Next::Stop);
                        }
                    }
                }
                Ok(Next::GoOn)
            };
            let outcome = started.map_err(Refusal::from).and_then(|_| collect());
            if !matches!(outcome, Ok(Next::GoOn)) {
                is_ending.store(true, Relaxed);
                process::kill_all();
            }
            drop(finished);
            outcome.map(drop)
        })
    }
}
