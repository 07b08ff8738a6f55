//! A few threads that search, each with one engine, however many games there are.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use gamehouse::{Engine, Refusal, Signals};
use gamehouse_core::options::{LEVEL, MULTI_PV};
use gamehouse_core::platform::threads::STACK_BYTES;
use serde_json::Value;

use super::outbox::Responder;
use super::settings::Settings;
use super::spot::{Rules, Spot, board_with};

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a job is told while it runs.
#[derive(Default)]
pub struct Ticket {
    /// Stopped when the job is cancelled.
    pub whole: Signals,
    search: Mutex<Arc<Signals>>,
}

impl Ticket {
    /// The signals of a search whose time begins now.
    pub fn signals(&self) -> Arc<Signals> {
        let mut search = lock(&self.search);
        *search = Arc::default();
        if self.whole.is_stopped() {
            search.stop();
        }
        Arc::clone(&search)
    }
}

/// Dropping it cancels the job.
pub struct Job(Arc<Ticket>);

impl Drop for Job {
    fn drop(&mut self) {
        self.0.whole.stop();
        lock(&self.0.search).stop();
    }
}

/// A thread's engine, kept from one job to the next while the game and its rules are the same.
pub struct Worker {
    settings: Settings,
    kept: Option<(String, Rules, Box<dyn Engine>)>,
}

impl Worker {
    /// An engine at a position, at full strength and with one line.
    pub fn engine(&mut self, spot: &Spot) -> Result<&mut dyn Engine, Refusal> {
        let kept = match self.kept.take().filter(|(game, rules, _)| (game, rules) == (&spot.game, &spot.options)) {
            Some(kept) => kept,
            None => (spot.game.clone(), spot.options.clone(), self.new_engine(spot)?),
        };
        let engine = self.kept.insert(kept).2.as_mut();
        for option in [LEVEL, MULTI_PV] {
            engine.set_option(&option, &option.default().to_string())?;
        }
        spot.set_up(engine)?;
        engine.prepare()?;
        Ok(engine)
    }

    /// An engine for a position's game and rules, which is not kept, so that a job may set any of its options.
    pub fn new_engine(&self, spot: &Spot) -> Result<Box<dyn Engine>, Refusal> {
        let mut engine = board_with(&spot.game, &spot.options)?;
        for (name, value) in self.settings.for_game(engine.as_ref()) {
            engine.set(name, value)?;
        }
        Ok(engine)
    }
}

type Work = Box<dyn FnOnce(&mut Worker, &Ticket) + Send>;

#[derive(Default)]
struct Queue {
    waiting: Mutex<VecDeque<(Arc<Ticket>, Work)>>,
    grew: Condvar,
}

#[derive(Clone)]
pub struct Pool(Arc<Queue>);

impl Pool {
    pub fn new(threads: usize, settings: &Settings) -> Result<Self, Refusal> {
        let queue = Arc::<Queue>::default();
        for _ in 0..threads {
            let (queue, mut worker) = (Arc::clone(&queue), Worker { settings: settings.clone(), kept: None });
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                loop {
                    let waiting = queue.grew.wait_while(lock(&queue.waiting), |waiting| waiting.is_empty());
                    let next = waiting.unwrap_or_else(PoisonError::into_inner).pop_front();
                    if let Some((ticket, work)) = next.filter(|(ticket, _)| !ticket.whole.is_stopped()) {
                        work(&mut worker, &ticket);
                    }
                }
            })?;
        }
        Ok(Self(queue))
    }

    /// Queues some work whose result is the reply to a request.
    pub fn answer(
        &self,
        responder: Responder,
        work: impl FnOnce(&mut Worker, &Ticket) -> Result<Value, Refusal> + Send + 'static,
    ) -> Job {
        self.run(work, |found| responder.reply(found.map_err(Into::into)))
    }

    /// Queues some work. Unless it is cancelled, `done` gets its result.
    pub fn run<T>(
        &self,
        work: impl FnOnce(&mut Worker, &Ticket) -> Result<T, Refusal> + Send + 'static,
        done: impl FnOnce(Result<T, Refusal>) + Send + 'static,
    ) -> Job {
        let whole = move |worker: &mut Worker, ticket: &Ticket| {
            // One position's fault must not take a thread from every other game.
            let result = catch_unwind(AssertUnwindSafe(|| work(worker, ticket))).unwrap_or_else(|_| {
                worker.kept = None;
                Err("the search failed".into())
            });
            if !ticket.whole.is_stopped() {
                done(result);
            }
        };
        let ticket = Arc::<Ticket>::default();
        let mut waiting = lock(&self.0.waiting);
        waiting.retain(|(ticket, _)| !ticket.whole.is_stopped());
        waiting.push_back((Arc::clone(&ticket), Box::new(whole)));
        self.0.grew.notify_one();
        Job(ticket)
    }
}
