//! What a front end can say to a search while it runs.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::{ErrorKind, Refusal};

/// The signals of one search. Make them when the search is asked for: its clock starts then, and a `stop` that
/// arrives before the search begins is not lost.
#[derive(Debug)]
pub struct Signals {
    asked: Instant,
    ponders: bool,
    ponderhit: OnceLock<Instant>,
    stopped: AtomicBool,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Default for Signals {
    fn default() -> Self {
        Self::new(false)
    }
}

impl Signals {
    /// For a search on its own time, or, if it `ponders`, on the opponent's until [`Signals::ponderhit`].
    pub fn new(ponders: bool) -> Self {
        Self {
            asked: Instant::now(),
            ponders,
            ponderhit: OnceLock::new(),
            stopped: AtomicBool::new(false),
            lock: Mutex::new(()),
            changed: Condvar::new(),
        }
    }

    /// Ends the search as soon as it can answer.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
        self.wake();
    }

    /// The opponent played the expected move, so the clock now runs.
    pub fn ponderhit(&self) {
        self.ponderhit.get_or_init(Instant::now);
        self.wake();
    }

    /// Whether [`Signals::stop`] was called.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Fails once [`Signals::stop`] was called.
    pub fn go_on(&self) -> Result<(), Refusal> {
        if self.is_stopped() { Err(ErrorKind::Stopped.because("stopped")) } else { Ok(()) }
    }

    /// Whether the search is still on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.ponders && self.ponderhit.get().is_none()
    }

    /// Sleeps until the search may answer: when it is stopped, or when it is neither `infinite` nor pondering.
    pub fn wait_until_bestmove_allowed(&self, infinite: bool) {
        let guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.changed.wait_while(guard, |()| !self.is_stopped() && (infinite || self.is_pondering())));
    }

    /// The older name of [`Signals::wait_until_bestmove_allowed`].
    pub fn wait_for_leave(&self, infinite: bool) {
        self.wait_until_bestmove_allowed(infinite);
    }

    /// The time since the search was asked for.
    pub(super) fn elapsed(&self) -> Duration {
        self.asked.elapsed()
    }

    /// The time that has come off the mover's clock.
    pub(super) fn charged(&self) -> Duration {
        if self.ponders { self.ponderhit.get().map_or(Duration::ZERO, Instant::elapsed) } else { self.elapsed() }
    }

    fn wake(&self) {
        // Taking the lock orders the change before a sleeper's next look at it.
        drop(self.lock.lock());
        self.changed.notify_all();
    }
}
