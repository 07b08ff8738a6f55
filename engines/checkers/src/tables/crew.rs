//! Sharing a request's threads among the materials that are under way.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use gamehouse_core::search::Signals;
use gamehouse_core::solve::Request;

pub struct Shares<'a> {
    threads: usize,
    crews: AtomicUsize,
    signals: &'a Signals,
}

/// One material's claim to an equal share, until it is dropped.
pub struct Crew<'a>(&'a Shares<'a>);

impl<'a> Shares<'a> {
    pub fn new(request: &Request<'a>) -> Self {
        Self { threads: request.threads, crews: AtomicUsize::new(0), signals: request.signals }
    }

    pub fn crew(&self) -> Crew<'_> {
        self.crews.fetch_add(1, Relaxed);
        Crew(self)
    }
}

impl Crew<'_> {
    /// The threads for its next piece of work. A crew that is left alone has them all.
    pub fn threads(&self) -> usize {
        (self.0.threads / self.0.crews.load(Relaxed)).max(1)
    }

    pub fn signals(&self) -> &Signals {
        self.0.signals
    }
}

impl Drop for Crew<'_> {
    fn drop(&mut self) {
        self.0.crews.fetch_sub(1, Relaxed);
    }
}
