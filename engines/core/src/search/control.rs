//! Deciding when a search ends.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::{Limits, Line, Purpose, Report, Signals};

/// The limits of one search and what it has spent, shared by its threads.
#[derive(Debug)]
pub struct Control<'a> {
    signals: &'a Signals,
    purpose: Purpose,
    depth: Option<u32>,
    mate: Option<u32>,
    node_limit: u64,
    aim: Option<Duration>,
    deadline: Option<Duration>,
    nodes: AtomicU64,
    finished: AtomicBool,
}

impl<'a> Control<'a> {
    /// A forced move is searched only for its score, so it gets this much less time.
    const FORCED_HURRY: u32 = 20;

    /// For a search under a depth or node limit.
    pub fn untimed(limits: &Limits, signals: &'a Signals) -> Self {
        // Reductions hide a mate from a search that is only as deep as the mate.
        let mate_depth =
            limits.mate.filter(|_| limits.movetime.is_none()).map(|moves| moves.saturating_mul(4).saturating_add(16));
        Self {
            signals,
            purpose: limits.purpose,
            depth: limits.depth.or(mate_depth).map(|depth| depth.max(1)),
            mate: limits.mate,
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            aim: None,
            deadline: None,
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        }
    }

    pub(crate) fn new(limits: &Limits, signals: &'a Signals, overhead: Duration, moves_ahead: u32) -> Self {
        let budget = limits.clock.map(|clock| clock.budget(overhead, moves_ahead));
        let deadline = [budget.map(|budget| budget.most), limits.movetime].into_iter().flatten().min();
        Self { aim: budget.map(|budget| budget.aim), deadline, ..Self::untimed(limits, signals) }
    }

    /// Spends little time, because nothing is being decided.
    pub(crate) fn hurry(&mut self) {
        self.aim = self.aim.map(|aim| aim / Self::FORCED_HURRY);
        self.deadline = self.deadline.map(|deadline| deadline / Self::FORCED_HURRY);
    }

    /// Whether there is too little time for helper threads. On a busy machine, waiting for one to end takes
    /// milliseconds, and a short clock cannot pay that on every move.
    pub(crate) fn is_brief(&self) -> bool {
        const LEAST_FOR_THREADS: Duration = Duration::from_millis(10);
        self.aim.or(self.deadline).is_some_and(|time| time < LEAST_FOR_THREADS) && !self.signals.is_pondering()
    }

    /// The depth at which to stop.
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// The length in moves of a forced win at which to stop.
    pub fn mate(&self) -> Option<u32> {
        self.mate
    }

    /// Whether time limits the search.
    pub fn is_timed(&self) -> bool {
        self.deadline.is_some()
    }

    /// The time that an ordinary move may take, if time is the only limit.
    pub fn allowance(&self) -> Option<Duration> {
        self.aim.or(self.deadline).filter(|_| self.depth.is_none() && self.node_limit == u64::MAX)
    }

    /// Whether anything but `stop` can end the search.
    pub fn is_limited(&self) -> bool {
        self.is_timed() || self.depth.is_some() || self.node_limit < u64::MAX
    }

    /// Whether it plays or analyses.
    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// The nodes that the threads have reported.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Counts nodes that no [`Meter`] has.
    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// The time since the search was asked for.
    pub fn elapsed(&self) -> Duration {
        self.signals.elapsed()
    }

    /// Whether the search has had `share` times what its clock allows an ordinary move. Pondering counts.
    pub fn has_spent(&self, share: f64) -> bool {
        !self.signals.is_pondering() && self.aim.is_some_and(|aim| self.elapsed() >= aim.mul_f64(share))
    }

    /// Tells every thread to stop.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    /// Whether the search must stop now.
    pub fn is_over(&self) -> bool {
        let late = || !self.signals.is_pondering() && self.deadline.is_some_and(|due| self.signals.charged() >= due);
        self.finished.load(Relaxed) || self.signals.is_stopped() || self.nodes() >= self.node_limit || late()
    }

    /// A node counter for one thread, which looks at the limits every `interval` nodes.
    pub fn meter(&'a self, interval: u64) -> Meter<'a> {
        Meter { control: self, interval, nodes: 0, reported: Cell::new(0), next_look: 1, stopped: false }
    }

    /// A report of some lines, with what has been spent so far.
    pub fn report<M>(&self, depth: u32, lines: Vec<Line<M>>) -> Report<M> {
        Report { depth, seldepth: None, nodes: self.nodes(), time: self.elapsed(), hashfull: None, tbhits: None, lines }
    }
}

/// One thread's count of nodes.
#[derive(Debug)]
pub struct Meter<'a> {
    control: &'a Control<'a>,
    interval: u64,
    nodes: u64,
    reported: Cell<u64>,
    next_look: u64,
    stopped: bool,
}

impl Meter<'_> {
    /// Counts a node, and says whether the search must stop.
    #[inline(always)]
    pub fn tick(&mut self) -> bool {
        self.add(1)
    }

    /// Counts some nodes, and says whether the search must stop.
    #[inline(always)]
    pub fn add(&mut self, nodes: u64) -> bool {
        self.nodes += nodes;
        if self.nodes >= self.next_look {
            self.look();
        }
        self.stopped
    }

    /// Whether the search was found to be over. What a search returns after that means nothing.
    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// This thread's nodes.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Adds this thread's nodes to the total.
    pub fn flush(&self) {
        self.control.add_nodes(self.nodes - self.reported.replace(self.nodes));
    }

    #[cold]
    fn look(&mut self) {
        self.flush();
        self.stopped = self.control.is_over();
        let allowed = self.control.node_limit.saturating_sub(self.control.nodes());
        self.next_look = self.nodes + allowed.clamp(1, self.interval);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Clock;

    #[test]
    fn only_a_very_short_time_does_without_threads() {
        let is_brief = |limits| Control::new(&limits, &Signals::default(), Duration::from_millis(10), 25).is_brief();
        let on_clock = |milliseconds| {
            let clock =
                Clock { remaining: Duration::from_millis(milliseconds), increment: Duration::ZERO, moves_to_go: None };
            Limits { clock: Some(clock), ..Limits::default() }
        };
        let set_time = |milliseconds| Limits::movetime(Duration::from_millis(milliseconds));
        assert_eq!([on_clock(80), on_clock(1000), set_time(5), set_time(10)].map(is_brief), [true, false, true, false]);
    }
}
