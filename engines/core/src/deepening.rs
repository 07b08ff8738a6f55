//! The top of every alpha-beta search: iterative deepening, aspiration windows, MultiPV, the clock and lazy SMP.

use std::cmp::Reverse;

use crate::platform::threads::on_threads;
use crate::search::table::Table;
use crate::search::value::{self, INFINITE, Value};
use crate::search::{Line, Meter, Report, Score};
use crate::{Game, Job};

/// The greatest depth that is started.
pub const MAX_DEPTH: u32 = 128;

const ASPIRATION_MIN_DEPTH: u32 = 4;
/// A timed search stops once it is this much deeper than twice the length of the forced result that it found.
const FORCED_RESULT_EXTRA_DEPTH: u32 = 12;

/// One thread of an alpha-beta search, standing at the root.
pub trait Worker<G: Game>: Send {
    /// How many plies may be given up to find the exact value of a move that failed high, which is nearly always good.
    const FAIL_HIGH_PLIES: i32 = 0;
    /// How far to each side of the last value a depth is first searched.
    const ASPIRATION_WINDOW: Value = 14;

    /// The value of a root move, fail-soft within the window. `rank` is its place in the order: the first is
    /// expected to be best, and a later one need only be shown to be no better than `alpha`.
    fn search_move(&mut self, root_move: G::Move, rank: usize, depth: i32, alpha: Value, beta: Value) -> Value;

    /// The best play after the move just searched, if that move was better than `alpha`.
    fn continuation(&self) -> &[G::Move];

    /// This thread's node counter.
    fn meter(&self) -> &Meter<'_>;

    /// The root's static value, for a search that is stopped before it knows better.
    fn evaluate_root(&mut self) -> Value;

    /// The longest line looked at.
    fn seldepth(&self) -> u32;

    /// A depth at which the whole game is seen, if there is one.
    fn max_depth(&self) -> u32 {
        MAX_DEPTH
    }

    /// Turns a value and its moves into a line of a report.
    fn line(&self, value: Value, pv: Vec<G::Move>) -> Line<G::Move> {
        Line::new(value::to_score(value), pv)
    }

    /// What an endgame table says of a root move. No value lets a move pass one of a higher tier.
    fn tier(&self, _root_move: G::Move) -> i32 {
        0
    }

    /// Positions that all threads have found in endgame tables, if the search has any.
    fn tbhits(&self) -> Option<u64> {
        None
    }
}

/// Searches `moves` ever deeper with every worker. The first reports and keeps the time; the others help it by
/// filling the table.
pub fn deepen<G: Game, W: Worker<G>>(
    job: &Job<'_, G>,
    moves: &[G::Move],
    table: &Table,
    workers: &mut [W],
) -> Report<G::Move> {
    let mut reports = on_threads(workers, |index, worker| {
        let root = Root::new(job, moves, table, worker, index);
        if index == 0 { root.lead() } else { root.help() }
    });
    let chosen = if job.lines == 1 { vote(&reports) } else { 0 };
    Report { nodes: job.control.nodes(), time: job.control.elapsed(), ..reports.swap_remove(chosen) }
}

/// The thread whose move is played. Each votes for its own, with more weight the deeper it went and the more it found.
fn vote<M: PartialEq>(reports: &[Report<M>]) -> usize {
    /// The weight of the lowest score.
    const LEAST_WEIGHT: i64 = 5;
    let score = |report: &Report<M>| i64::from(report.lines[0].score.rank());
    let lowest = reports.iter().map(score).min().unwrap_or(0);
    let weight = |report: &Report<M>| (score(report) - lowest + LEAST_WEIGHT) * i64::from(report.depth);
    // A mate is certain, so the shortest is played.
    let standing = |report: &Report<M>| match report.lines[0].score {
        Score::Mate(moves) if moves > 0 => (1, score(report), 0),
        _ => {
            let same_move = reports.iter().filter(|other| other.lines[0].pv[0] == report.lines[0].pv[0]);
            (0, same_move.map(weight).sum(), report.depth)
        }
    };
    let mut chosen = 0;
    for (index, report) in reports.iter().enumerate().skip(1) {
        // A helper that began late knows only the static value, which may be far too hopeful.
        if report.depth + 1 >= reports[0].depth && standing(report) > standing(&reports[chosen]) {
            chosen = index;
        }
    }
    chosen
}

struct RootMove<M> {
    /// Never empty: the move itself comes first.
    pv: Vec<M>,
    /// The last value that was better than the window's floor.
    value: Value,
    /// Whether `value` is from the current pass over the moves.
    is_fresh: bool,
    tier: i32,
    nodes: u64,
}

struct Root<'a, G: Game, W> {
    job: &'a Job<'a, G>,
    table: &'a Table,
    worker: &'a mut W,
    moves: Vec<RootMove<G::Move>>,
    lines: usize,
    finished_depth: u32,
    /// Threads search different windows, so that they do not all walk one tree in step.
    window: Value,
}

impl<'a, G: Game, W: Worker<G>> Root<'a, G, W> {
    fn new(job: &'a Job<'a, G>, moves: &[G::Move], table: &'a Table, worker: &'a mut W, thread: usize) -> Self {
        let value = worker.evaluate_root();
        let unsearched =
            |&first| RootMove { pv: vec![first], value, is_fresh: false, tier: worker.tier(first), nodes: 0 };
        let mut moves: Vec<_> = moves.iter().map(unsearched).collect();
        moves.sort_by_key(|root_move| Reverse(root_move.tier));
        let window = W::ASPIRATION_WINDOW + 3 * (thread % 4) as Value;
        Self { job, table, worker, lines: job.lines.min(moves.len()), moves, finished_depth: 0, window }
    }

    fn last_depth(&self) -> u32 {
        self.job.control.depth().unwrap_or(MAX_DEPTH).min(self.worker.max_depth())
    }

    fn lead(mut self) -> Report<G::Move> {
        let mut time_manager = TimeManager::default();
        while self.finished_depth < self.last_depth() {
            let (old_best, old_value) = (self.moves[0].pv[0], self.moves[0].value);
            if !self.iterate() {
                break;
            }
            let report = self.report();
            (self.job.listener)(&report);
            let best = &self.moves[0];
            let effort = best.nodes as f64 / self.worker.meter().nodes().max(1) as f64;
            let share = time_manager.share(self.finished_depth, best.pv[0] == old_best, old_value - best.value, effort);
            if self.job.control.has_spent(share) || self.has_forced_result(report.lines[0].score) {
                break;
            }
        }
        self.job.control.finish();
        self.report()
    }

    fn help(mut self) -> Report<G::Move> {
        while self.finished_depth < self.last_depth() && self.iterate() {}
        self.report()
    }

    fn has_forced_result(&self, score: Score) -> bool {
        let Score::Mate(moves) = score else { return false };
        match self.job.control.mate() {
            Some(wanted) => moves > 0 && moves.unsigned_abs() <= wanted,
            None => {
                let settled_depth = 4 * moves.unsigned_abs() + FORCED_RESULT_EXTRA_DEPTH;
                self.job.control.is_timed() && self.lines == 1 && self.finished_depth >= settled_depth
            }
        }
    }

    /// Searches every line one ply deeper, and says whether it got to the end.
    fn iterate(&mut self) -> bool {
        let finished = (0..self.lines).all(|line| self.search_line(line, self.finished_depth + 1));
        self.moves[..self.lines].sort_by_key(|root_move| Reverse((root_move.tier, root_move.value)));
        // A move that took long to refute is the likeliest to become best, and late ones are searched less deep.
        self.moves[self.lines..].sort_by_key(|root_move| Reverse((root_move.tier, root_move.nodes)));
        self.finished_depth += u32::from(finished);
        finished
    }

    /// Finds the best of the moves from `line` on, in a narrow window that widens each time the value falls outside.
    fn search_line(&mut self, line: usize, depth: u32) -> bool {
        let guess = self.moves[line].value;
        let mut margin = if depth < ASPIRATION_MIN_DEPTH { 2 * INFINITE } else { self.window + guess.abs() / 32 };
        let (mut alpha, mut beta) = ((guess - margin).max(-INFINITE), (guess + margin).min(INFINITE));
        let mut fail_highs = 0;
        loop {
            let Some(best) = self.search_moves(line, (depth as i32 - fail_highs).max(1), alpha, beta) else {
                return false;
            };
            if best <= alpha {
                (alpha, beta, fail_highs) = ((best - margin).max(-INFINITE), (alpha + beta) / 2 + 1, 0);
            } else if best >= beta {
                beta = (best + margin).min(INFINITE);
                fail_highs = if value::is_proven(best) { 0 } else { (fail_highs + 1).min(W::FAIL_HIGH_PLIES) };
            } else {
                return true;
            }
            margin += margin / 2;
        }
    }

    /// One pass over a tier's moves from `line` on. The best so far goes to the front even if the pass is cut short.
    fn search_moves(&mut self, line: usize, depth: i32, mut alpha: Value, beta: Value) -> Option<Value> {
        let tier = self.moves[line].tier;
        let end = self.moves.partition_point(|root_move| root_move.tier >= tier);
        let moves = &mut self.moves[line..end];
        moves.iter_mut().for_each(|root_move| root_move.is_fresh = false);
        let mut best = -INFINITE;
        for (rank, root_move) in moves.iter_mut().enumerate() {
            let nodes_before = self.worker.meter().nodes();
            let value = self.worker.search_move(root_move.pv[0], rank, depth, alpha, beta);
            root_move.nodes += self.worker.meter().nodes() - nodes_before;
            if self.worker.meter().is_stopped() {
                break;
            }
            best = best.max(value);
            if value > alpha {
                root_move.pv.truncate(1);
                root_move.pv.extend_from_slice(self.worker.continuation());
                (root_move.value, root_move.is_fresh, alpha) = (value, true, value);
                if value >= beta {
                    break;
                }
            }
        }
        moves.sort_by_key(|root_move| Reverse(root_move.is_fresh.then_some(root_move.value)));
        (!self.worker.meter().is_stopped()).then_some(best)
    }

    fn report(&mut self) -> Report<G::Move> {
        self.worker.meter().flush();
        let line = |root_move: &RootMove<G::Move>| self.worker.line(root_move.value, root_move.pv.clone());
        Report {
            seldepth: Some(self.worker.seldepth().max(1)),
            hashfull: (self.job.control.nodes() > 10_000).then(|| self.table.fullness()),
            tbhits: self.worker.tbhits(),
            ..self.job.control.report(self.finished_depth.max(1), self.moves[..self.lines].iter().map(line).collect())
        }
    }
}

/// The search spends less time on a move that is obvious, and more on one that is in doubt.
#[derive(Default)]
struct TimeManager {
    stable_iterations: usize,
}

impl TimeManager {
    const MIN_DEPTH: u32 = 6;
    /// The next iteration is likely to take about half as long again as all so far, so it is not begun late.
    const BASE_SHARE: f64 = 0.75;
    const SHARE_BY_STABILITY: [f64; 6] = [1.6, 1.3, 1.1, 1.0, 0.92, 0.85];
    const SHARE_PER_CENTI_LOST: f64 = 0.012;

    /// The share of an ordinary move's time after which no iteration is begun. `effort` is the part of all nodes
    /// that went into the best move.
    fn share(&mut self, depth: u32, same_best: bool, value_lost: Value, effort: f64) -> f64 {
        self.stable_iterations = if same_best { self.stable_iterations + 1 } else { 0 };
        if depth < Self::MIN_DEPTH {
            return Self::BASE_SHARE;
        }
        let stability = Self::SHARE_BY_STABILITY[self.stable_iterations.min(Self::SHARE_BY_STABILITY.len() - 1)];
        let falling_eval = (1.0 + Self::SHARE_PER_CENTI_LOST * f64::from(value_lost)).clamp(0.9, 1.5);
        let other_moves_effort = 2.2 - 1.6 * effort;
        Self::BASE_SHARE * stability * falling_eval * other_moves_effort
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Control, Limits, Signals};

    #[test]
    fn the_threads_vote() {
        let signals = Signals::default();
        let control = Control::untimed(&Limits::default(), &signals);
        let chosen = |found: &[(char, u32, Score)]| {
            let report = |&(best, depth, score)| control.report(depth, vec![Line::new(score, vec![best])]);
            vote(&Vec::from_iter(found.iter().map(report)))
        };
        let even = Score::Centi(0);
        assert_eq!(chosen(&[('a', 9, even), ('b', 9, even)]), 0);
        assert_eq!(chosen(&[('a', 9, even), ('b', 10, even)]), 1);
        assert_eq!(chosen(&[('a', 10, even), ('b', 9, even), ('b', 9, even)]), 1);
        assert_eq!(chosen(&[('a', 9, Score::Centi(-300)), ('b', 1, even)]), 0);
        assert_eq!(chosen(&[('a', 9, Score::Mate(3)), ('a', 9, Score::Mate(3)), ('b', 8, Score::Mate(2))]), 2);
    }
}
