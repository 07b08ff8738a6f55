//! Playing games on several boards at once.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use gamehouse_core::platform::threads::STACK_BYTES;
use gamehouse_core::search::Signals;
use gamehouse_core::{Engine, Refusal};

use super::conduct::Conduct;
use super::referee::Referee;
use super::{Fixture, Level, Pauses, Played, pinning, process};
use crate::records::Book;
use crate::records::tournament::Settings;

/// Games that may wait for an earlier one, so that a hung engine cannot make the others' fill the memory.
const MAX_HELD_GAMES: usize = 2000;

pub struct Runner<'a> {
    pub settings: &'a Settings,
    pub book: &'a Book,
    pub conduct: &'a Conduct,
    pub pauses: &'a Pauses,
    pub interrupt: &'a Signals,
}

/// Whoever says which games are played, and takes their results: a tournament or a tuning.
pub trait Organiser {
    /// The next game, if one can start before more have ended.
    fn next_fixture(&mut self) -> Option<Fixture>;

    /// Hears that a game has begun, if the conduct narrates.
    fn begin(&mut self, _fixture: &Fixture) {}

    fn finish(&mut self, game: Played) -> Result<Next, Refusal>;
}

/// Whether more games are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    GoOn,
    Stop,
}

/// What a board tells the organiser's thread.
enum News {
    Begun(Fixture),
    /// A game has ended. The number is its place in the order that games were given out.
    Ended(usize, Box<Played>),
    Failed(Refusal),
    /// The run is being stopped, and a game whose engines we killed is not scored.
    CutShort,
}

impl Runner<'_> {
    /// Starts every engine once, so that one that cannot start, or cannot take its options or some that it will be
    /// sent `later`, is found before any game is scored. Returns warnings.
    pub fn try_engines(&self, board: Box<dyn Engine>, later: &[(String, String)]) -> Result<Vec<String>, Refusal> {
        let mut referee = Referee::new(self.settings, self.conduct, board)?;
        let mut warnings = Vec::new();
        for (engine, contestant) in self.settings.engines.iter().enumerate() {
            let player = referee.acquire(engine)?;
            player.check_options(later)?;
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
        let (sender, finished) = mpsc::channel::<News>();
        let is_stopped = || is_ending.load(Relaxed) || self.interrupt.is_stopped();
        let work = |index: usize, board, news: &Sender<News>| -> Result<(), Refusal> {
            if let Some(processors) = self.conduct.processors.get(index) {
                pinning::pin(processors)
                    .map_err(|cause| format!("cannot pin to processors {processors:?}: {cause}"))?;
            }
            let mut referee = Referee::new(self.settings, self.conduct, board)?;
            while let Some((order, fixture)) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
                if self.conduct.narrates {
                    let _ = news.send(News::Begun(fixture.clone()));
                }
                let played = self.play_until_unpaused(&mut referee, &fixture);
                if is_stopped() {
                    let _ = news.send(News::CutShort);
                    break;
                }
                let _ = news.send(News::Ended(order, Box::new(played?)));
                rest(self.conduct.wait, is_stopped);
            }
            Ok(())
        };
        thread::scope(|scope| {
            let start = |(index, board)| {
                let news = sender.clone();
                let work = move || work(index, board, &news).map_err(|cause| drop(news.send(News::Failed(cause))));
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)
            };
            let started: Result<Vec<_>, _> = boards.into_iter().enumerate().map(start).collect();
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

    /// A game is played again if the program was suspended during it, unless time had no part in it.
    fn play_until_unpaused(&self, referee: &mut Referee<'_>, fixture: &Fixture) -> Result<Played, Refusal> {
        let opening = self.book.for_round(self.settings.opening_number(fixture.game, fixture.round));
        loop {
            let pauses = self.pauses.count();
            let played = referee.play(fixture, &opening);
            let is_timeless =
                self.settings.is_repeatable() && played.as_ref().is_ok_and(|played| played.record.forfeits.is_empty());
            if is_timeless || self.pauses.count() == pauses {
                return played;
            }
            self.conduct.note(Level::Info, || format!("Game {} is played again after a pause", fixture.game + 1));
        }
    }

    /// Gives out games and takes them in, until there are no more or the run is stopped.
    fn direct(
        &self,
        boards: usize,
        fixtures: &Sender<(usize, Fixture)>,
        finished: &Receiver<News>,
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
            match finished.recv() {
                Ok(News::Begun(fixture)) => organiser.begin(&fixture),
                Ok(News::Ended(order, played)) => {
                    returned += 1;
                    held.insert(order, *played);
                }
                Ok(News::Failed(cause)) => return Err(cause),
                Ok(News::CutShort) | Err(_) => return Ok(Next::Stop),
            }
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

fn rest(time: Duration, is_stopped: impl Fn() -> bool) {
    const POLL_INTERVAL: Duration = Duration::from_millis(20);
    let began = Instant::now();
    while began.elapsed() < time && !is_stopped() {
        thread::sleep(POLL_INTERVAL.min(time.saturating_sub(began.elapsed())));
    }
}
