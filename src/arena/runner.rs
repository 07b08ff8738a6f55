//! Playing games on several boards at once.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use gamehouse_core::search::Signals;
use gamehouse_core::{Engine, Refusal};

use super::referee::Referee;
use super::{Fixture, Patience, process};
use crate::records::Book;
use crate::records::tournament::{GameRecord, Settings};

/// Games that may wait for an earlier one, so that a hung engine cannot make the others' fill the memory.
const MAX_HELD_GAMES: usize = 2000;

pub struct Runner<'a> {
    pub settings: &'a Settings,
    pub book: &'a Book,
    pub patience: Patience,
    pub interrupt: &'a Signals,
}

/// Whoever says which games are played, and takes their results: a tournament or a tuning.
pub trait Organiser {
    /// The next game, if one can start before more have ended.
    fn next_fixture(&mut self) -> Option<Fixture>;

    fn finish(&mut self, game: GameRecord) -> Result<Next, Refusal>;
}

/// Whether more games are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    GoOn,
    Stop,
}

/// A game's place in the order that they were given out, and its record unless it was cut short.
type Played = (usize, Option<Result<GameRecord, Refusal>>);

impl Runner<'_> {
    /// Starts every engine once, so that one that cannot start, or cannot take its options or some that it will be
    /// sent `later`, is found before any game is scored. Returns warnings.
    pub fn try_engines(&self, board: Box<dyn Engine>, later: &[(String, String)]) -> Result<Vec<String>, Refusal> {
        let mut referee = Referee::new(self.settings, self.patience, board);
        let mut warnings = Vec::new();
        for (engine, contestant) in self.settings.engines.iter().enumerate() {
            let player = referee.hire(engine)?;
            player.vet(later)?;
            let names = contestant.options.keys().chain(self.settings.options.keys());
            let unknown = names.filter(|name| !player.has_option(name));
            warnings.extend(unknown.map(|name| format!("{} doesn't have option {name} in its list", contestant.name)));
            referee.release(engine, player);
        }
        Ok(warnings)
    }

    /// Plays the games, one at a time on each board. The organiser stays on this thread.
    ///
    /// Games that can be repeated are handed over in the schedule's order, so that the record, and the game at which
    /// a test stops, do not depend on the number of boards. Timed games are handed over as soon as they end.
    pub fn play(&self, boards: Vec<Box<dyn Engine>>, organiser: &mut impl Organiser) -> Result<(), Refusal> {
        let (fixtures, queue) = mpsc::channel::<(usize, Fixture)>();
        let (queue, is_ending, width) = (Mutex::new(queue), AtomicBool::new(false), boards.len());
        let (sender, finished) = mpsc::channel::<Played>();
        let work = |board, sender: Sender<Played>| {
            let mut referee = Referee::new(self.settings, self.patience, board);
            let is_stopped = || is_ending.load(Relaxed) || self.interrupt.is_stopped();
            while let Some((order, fixture)) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
                let record = referee.play(&fixture, &self.book.for_round(fixture.round));
                // A game whose engines we killed is not scored.
                if sender.send((order, Some(record).filter(|_| !is_stopped()))).is_err() || is_stopped() {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            let started: Result<Vec<_>, _> = boards
                .into_iter()
                .map(|board| (board, sender.clone()))
                .map(|(board, sender)| thread::Builder::new().spawn_scoped(scope, move || work(board, sender)))
                .collect();
            drop(sender);
            let outcome =
                started.map_err(Refusal::from).and_then(|_| self.direct(width, &fixtures, &finished, organiser));
            if !matches!(outcome, Ok(Next::GoOn)) {
                is_ending.store(true, Relaxed);
                process::kill_all();
            }
            drop(fixtures);
            outcome.map(drop)
        })
    }

    /// Gives out games and takes them in, until there are no more or the run is stopped.
    fn direct(
        &self,
        boards: usize,
        fixtures: &Sender<(usize, Fixture)>,
        finished: &Receiver<Played>,
        organiser: &mut impl Organiser,
    ) -> Result<Next, Refusal> {
        let most_held = if self.settings.is_repeatable() { MAX_HELD_GAMES } else { 0 };
        let (mut held, mut given, mut returned, mut due) = (BTreeMap::new(), 0, 0, 0);
        loop {
            // With a second game waiting for each board, none stands idle while files are written.
            while given - returned < 2 * boards
                && let Some(fixture) = organiser.next_fixture()
            {
                let _ = fixtures.send((given, fixture));
                given += 1;
            }
            if given == returned {
                return Ok(Next::GoOn);
            }
            let Ok((order, Some(record))) = finished.recv() else { return Ok(Next::Stop) };
            returned += 1;
            held.insert(order, record?);
            while held.first_key_value().is_some_and(|(&first, _)| first <= due || held.len() > most_held)
                && let Some((order, record)) = held.pop_first()
            {
                due = due.max(order + 1);
                if organiser.finish(record)? == Next::Stop {
                    return Ok(Next::Stop);
                }
            }
        }
    }
}
