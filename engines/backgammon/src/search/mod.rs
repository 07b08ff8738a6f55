//! The top of the search: every move is judged statically, and the best are then looked at one roll deeper at a time.

mod lookahead;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use gamehouse_core::cpu::Cpu;
use gamehouse_core::options::Options;
use gamehouse_core::search::{Control, Handicap, Job, Limits, Line, Report, Score, Searcher, Signals, on_threads};
use gamehouse_core::{Game, Refusal, with_cpu};

use self::lookahead::{Lookahead, Worth};
use crate::cube::{Stakes, Valuer};
use crate::{Backgammon, Move, Position};

/// Each depth costs over twenty times the last, so no search gets this far.
const MAX_DEPTH: u32 = 10;
/// After each depth, how many moves go on to the next, and how far they may trail the best in equity.
const FILTERS: [(usize, f32); 4] = [(8, 0.16), (5, 0.10), (3, 0.05), (2, 0.04)];
/// No depth is begun after this share of a move's time, since it would not end.
const SHARE_TO_DEEPEN: f64 = 0.15;
/// Shallower searches end sooner than a thread starts.
const MIN_THREADED_DEPTH: u32 = 3;

/// The searcher. It keeps nothing between searches, and a node is one evaluation.
#[derive(Debug, Default)]
pub struct Expectiminimax;

impl Searcher<Backgammon> for Expectiminimax {
    const MOVES_AHEAD: u32 = 40;
    const LEVELS: [Handicap; 9] = [
        Handicap::new(1, u64::MAX, 24, 30.0),
        Handicap::new(1, u64::MAX, 16, 18.0),
        Handicap::new(1, u64::MAX, 12, 12.0),
        Handicap::new(1, u64::MAX, 8, 8.0),
        Handicap::new(1, u64::MAX, 6, 5.0),
        Handicap::new(1, u64::MAX, 4, 3.0),
        Handicap::new(2, u64::MAX, 4, 2.5),
        Handicap::new(2, u64::MAX, 3, 1.5),
        Handicap::new(2, u64::MAX, 2, 0.5),
    ];

    fn configure(&mut self, _options: &Options) -> Result<(), Refusal> {
        Ok(())
    }

    fn search(&mut self, job: &Job<'_, Backgammon>) -> Report<Move> {
        with_cpu!(|cpu| Root::new(cpu, job).deepen())
    }

    fn evaluate(&mut self, game: &Backgammon, position: &Position) -> Line<Move> {
        let (valuer, signals) = (Valuer::new(game, position.terms), Signals::default());
        let control = Control::untimed(&Limits::default(), &signals);
        let worth = with_cpu!(|cpu| Lookahead::new(cpu, game, &valuer, &control).worth(position, 0));
        line(game, &valuer, position, worth, Vec::new())
    }
}

/// A move, or none at a chance ply, and what it was last found to be worth.
#[derive(Clone, Copy)]
struct Candidate {
    first: Option<Move>,
    next: Position,
    worth: Worth,
}

struct Root<'a, C> {
    cpu: C,
    job: &'a Job<'a, Backgammon>,
    valuer: Valuer,
    /// The best first, and all judged at `depth`.
    candidates: Vec<Candidate>,
    depth: u32,
}

impl<'a, C: Cpu> Root<'a, C> {
    /// Judges every move statically. That is quick, and is never cut short.
    fn new(cpu: C, job: &'a Job<'a, Backgammon>) -> Self {
        let Job { game, position, .. } = *job;
        let valuer = Valuer::new(game, position.terms);
        let mut lookahead = Lookahead::new(cpu, game, &valuer, job.control);
        let mut judge = |first: Option<Move>| {
            let next = first.map_or(*position, |first| game.after(position, first));
            Candidate { first, next, worth: lookahead.worth(&next, 0) }
        };
        let mut candidates: Vec<_> = match game.is_chance(position) {
            true => vec![judge(None)],
            false => job.moves.iter().map(|&first| judge(Some(first))).collect(),
        };
        drop(lookahead);
        // Later sorts are stable. Where the cube makes plays equal, this keeps the one that races best in front.
        candidates.sort_by_key(|candidate| candidate.next.side(position.turn()).remaining());
        let mut root = Self { cpu, job, valuer, candidates: Vec::new(), depth: 0 };
        root.adopt(candidates);
        root
    }

    fn deepen(mut self) -> Report<Move> {
        let control = self.job.control;
        loop {
            let report = self.report();
            (self.job.listener)(&report);
            self.filter();
            let is_settled = control.is_timed() && self.candidates.len() == 1 && self.candidates[0].first.is_some();
            let has_won = self.candidates[0].next.board.is_finished();
            let is_deep_enough = self.depth >= control.depth().unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
            if is_settled || has_won || is_deep_enough || control.is_over() || control.has_spent(SHARE_TO_DEEPEN) {
                return report;
            }
            // Depths are biased differently, so moves are compared only at the same one. If time ran out, those
            // that were finished still include the old favourite.
            let deeper = self.search_deeper();
            if deeper.len() < self.job.lines.max(2).min(self.candidates.len()) {
                return self.report();
            }
            self.adopt(deeper);
        }
    }

    fn adopt(&mut self, mut candidates: Vec<Candidate>) {
        let mover = self.job.game.mover(self.job.position);
        // A win in hand comes before one that rounding makes look as sure.
        let wins = |candidate: &Candidate| candidate.next.board.is_finished();
        candidates.sort_by(|a, b| wins(b).cmp(&wins(a)).then(b.worth.to(mover).total_cmp(&a.worth.to(mover))));
        (self.candidates, self.depth) = (candidates, self.depth + 1);
    }

    /// Drops the plays that trail too far. Both sides of a cube decision are always kept.
    fn filter(&mut self) {
        let Job { game, position, lines, .. } = *self.job;
        if !matches!(self.candidates[0].first, Some(Move::Play(_))) {
            return;
        }
        let mover = game.mover(position);
        let equity = |candidate: &Candidate| self.valuer.normalised(mover, position.cube, candidate.worth.to(mover));
        let (most, margin) = FILTERS[(self.depth as usize).min(FILTERS.len()) - 1];
        let floor = equity(&self.candidates[0]) - margin;
        let close = self.candidates.iter().take(most).take_while(|candidate| equity(candidate) >= floor).count();
        self.candidates.truncate(close.max(lines));
    }

    /// The first candidates at the next depth, as many as there was time for.
    fn search_deeper(&self) -> Vec<Candidate> {
        let threads = if self.depth + 1 < MIN_THREADED_DEPTH { 1 } else { self.job.threads.min(self.candidates.len()) };
        let taken = AtomicUsize::new(0);
        let shares = on_threads(&mut vec![(); threads], |_, ()| {
            let mut lookahead = Lookahead::new(self.cpu, self.job.game, &self.valuer, self.job.control);
            let judge_next = || {
                let index = taken.fetch_add(1, Relaxed);
                let candidate = *self.candidates.get(index)?;
                let worth = lookahead.worth(&candidate.next, self.depth);
                (!lookahead.is_stopped()).then_some((index, Candidate { worth, ..candidate }))
            };
            std::iter::from_fn(judge_next).collect::<Vec<_>>()
        });
        let mut finished = shares.concat();
        finished.sort_by_key(|&(index, _)| index);
        (0..).zip(finished).map_while(|(due, (index, candidate))| (index == due).then_some(candidate)).collect()
    }

    fn report(&self) -> Report<Move> {
        let Job { game, position, lines, control, .. } = *self.job;
        let word = |candidate: &Candidate| {
            let mut pv = Vec::from_iter(candidate.first);
            if candidate.first == Some(Move::Double) {
                let cash = self.valuer.prize(position.turn(), position.cube.value());
                pv.push(if candidate.worth.to(position.turn()) < cash { Move::Take } else { Move::Drop });
            }
            line(game, &self.valuer, position, candidate.worth, pv)
        };
        control.report(self.depth, self.candidates.iter().take(lines).map(word).collect())
    }
}

fn line(game: &Backgammon, valuer: &Valuer, position: &Position, worth: Worth, pv: Vec<Move>) -> Line<Move> {
    let mover = game.mover(position);
    let equity = valuer.normalised(mover, position.cube, worth.to(mover));
    let expect = worth.points.into_iter().map(f64::from).collect();
    Line { expect: Some(expect), ..Line::new(Score::Centi((100.0 * equity).round() as i32), pv) }
}
