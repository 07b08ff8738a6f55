//! The top of the search: every move is judged statically, and the best are then looked at one roll deeper at a time.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::platform::threads::share_out;
use gamehouse_core::search::{Line, Odds, Purpose, Report};
use gamehouse_core::{Game, Job, Random, mix};

use super::candidate::Candidate;
use super::lookahead::Lookahead;
use super::rollout::Rollouts;
use super::worth::{Verdict, Worth, Worths};
use super::{MAX_DEPTH, figures};
use crate::cube::{Stakes, Valuer};
use crate::moves::Dice;
use crate::position::Phase;
use crate::{Backgammon, Move, Position};

/// After each depth, how many moves go on to the next, and how far they may trail the best in equity.
const FILTERS: [(usize, f32); 4] = [(8, 0.14), (5, 0.07), (3, 0.035), (2, 0.02)];
/// Within a depth, a play is dropped once it trails by this much for each whole of the rolls still to look at.
const LIKELY_SWING: f32 = 0.05;
const ROLLS_BETWEEN_PRUNINGS: usize = 3;
/// No depth is begun after this share of a move's time, since it would not get far.
const SHARE_TO_DEEPEN: f64 = 0.15;
/// Shallower searches end sooner than a thread starts.
const MIN_THREADED_DEPTH: u32 = 3;
/// The search that chooses what to roll out goes no deeper than this.
const DEPTH_BEFORE_ROLLOUTS: u32 = 3;
/// A move against time goes on from this depth by truncated rollouts, which see further than another depth would.
const DEPTH_BEFORE_TRUNCATED_ROLLOUTS: u32 = 4;
const GAMES_BETWEEN_REPORTS: u64 = 36;
/// Fewer games may have missed a rare swing, and so understate their error.
const GAMES_BEFORE_STOPPING: u32 = 144;
/// A choice is clear at this many standard errors. It is above the usual two, since it is tried again and again.
const CLEAR_ERRORS: f32 = 3.3;

pub struct Root<'a, C> {
    job: &'a Job<'a, Backgammon>,
    valuer: &'a Valuer,
    walkers: Vec<Lookahead<'a, C>>,
    /// The best first. Depths are biased differently, so all have been looked at equally far after each roll.
    candidates: Vec<Candidate>,
    /// When analysing a cube decision, those of its two sides that no candidate leads to.
    asides: Vec<Candidate>,
    depth: u32,
}

impl<'a, C: Cpu> Root<'a, C> {
    /// Judges every move statically. That is quick, and is never cut short.
    pub fn new(job: &'a Job<'a, Backgammon>, valuer: &'a Valuer, mut walkers: Vec<Lookahead<'a, C>>) -> Self {
        let Job { game, position, .. } = *job;
        let mut judge = |first: Option<Move>| {
            let next = first.map_or(*position, |first| game.after(position, first));
            Candidate::new(&mut walkers[0], first, next)
        };
        let mut candidates: Vec<_> = match game.is_chance(position) {
            true => vec![judge(None)],
            false => job.moves.iter().map(|&first| judge(Some(first))).collect(),
        };
        // Later sorts are stable. Where the cube makes plays equal, this keeps the one that races best in front.
        candidates.sort_by_key(|candidate| candidate.next.side(position.turn()).remaining());
        let mut asides = Vec::new();
        if job.control.purpose() == Purpose::Analyse {
            for choice in figures::cube_choices(position).into_iter().flatten() {
                if candidates.iter().all(|candidate| candidate.played_on() != choice) {
                    asides.push(Candidate::new(&mut walkers[0], None, choice));
                }
            }
        }
        let mut root = Self { job, valuer, walkers, candidates, asides, depth: 1 };
        root.sort();
        root
    }

    pub fn search(mut self, mut rollouts: Rollouts) -> Report<Move> {
        let control = self.job.control;
        let deepest = if rollouts.games > 0 { DEPTH_BEFORE_ROLLOUTS } else { MAX_DEPTH };
        loop {
            (self.job.listener)(&self.report());
            let (most, margin) = FILTERS[(self.depth as usize).min(FILTERS.len()) - 1];
            let is_clear = self.close_to_best(margin) == 1 && self.job.lines == 1;
            let is_settled = is_clear && control.is_timed() && (self.is_play() || self.depth > 1 && self.is_cube());
            self.drop_trailers(most, margin);
            let is_deep_enough = self.depth >= control.depth().unwrap_or(deepest).min(deepest);
            let is_late = control.is_over() || control.has_spent(SHARE_TO_DEEPEN);
            if is_settled || self.candidates[0].next.board.is_finished() || is_deep_enough || is_late {
                break;
            }
            if self.depth == DEPTH_BEFORE_TRUNCATED_ROLLOUTS && self.prefers_rollouts() {
                rollouts = Rollouts::TRUNCATED;
                break;
            }
            if !self.deepen() {
                break;
            }
        }
        self.roll_out(rollouts);
        self.report()
    }

    /// A bear-off's search is exact or nearly, and an analysis is expected to count its depths.
    fn prefers_rollouts(&self) -> bool {
        let Job { control, position, .. } = self.job;
        // A few games would be noisier than the search that they replace.
        let has_time = control.allowance().is_some_and(|time| control.elapsed() < time.mul_f64(SHARE_TO_DEEPEN));
        has_time
            && control.purpose() == Purpose::Play
            && (self.is_play() || self.is_cube())
            && !position.board.is_bear_off()
    }

    fn is_play(&self) -> bool {
        matches!(self.job.position.phase, Phase::Play(_))
    }

    fn is_cube(&self) -> bool {
        self.job.position.is_cube_decision()
    }

    fn sort(&mut self) {
        let mover = self.job.game.mover(self.job.position);
        // A win in hand comes before one that rounding makes look as sure.
        let wins = |candidate: &Candidate| candidate.next.board.is_finished();
        let worth = |candidate: &Candidate| candidate.verdict.worth.to(mover);
        self.candidates.sort_by(|a, b| wins(b).cmp(&wins(a)).then(worth(b).total_cmp(&worth(a))));
    }

    fn close_to_best(&self, margin: f32) -> usize {
        let (mover, cube) = (self.job.game.mover(self.job.position), self.job.position.cube);
        let equity = |candidate: &Candidate| self.valuer.normalised(mover, cube, candidate.verdict.worth.to(mover));
        let floor = equity(&self.candidates[0]) - margin;
        self.candidates.iter().take_while(|candidate| equity(candidate) >= floor).count()
    }

    /// Both sides of a cube decision are always kept.
    fn drop_trailers(&mut self, most: usize, margin: f32) {
        if self.is_play() {
            self.candidates.truncate(self.close_to_best(margin).min(most).max(self.job.lines));
        }
    }

    /// Looks one roll further, a few rolls at a time, and says whether it got to the end.
    fn deepen(&mut self) -> bool {
        let mut rest = 0..Dice::ALL.len();
        while !rest.is_empty() {
            let enough = ROLLS_BETWEEN_PRUNINGS.max(self.walkers.len().div_ceil(self.candidates.len()));
            let rolls: Vec<usize> = rest.by_ref().take(if self.depth == 1 { usize::MAX } else { enough }).collect();
            if !self.look_at(&rolls) {
                return false;
            }
            let unseen: f32 = Dice::ALL[rest.clone()].iter().map(|dice| dice.chance()).sum();
            if !rest.is_empty() {
                self.drop_trailers(usize::MAX, LIKELY_SWING * unseen);
            }
        }
        self.depth += 1;
        true
    }

    /// Searches some rolls after every candidate one deeper. If it is stopped, nothing changes.
    fn look_at(&mut self, rolls: &[usize]) -> bool {
        let (valuer, depth) = (self.valuer, self.depth);
        let is_open = |next: &Position| next.phase != Phase::Opening && valuer.result(next).is_none();
        let all = self.candidates.iter_mut().chain(&mut self.asides);
        let mut open: Vec<_> = all.filter(|candidate| is_open(&candidate.next)).collect();
        let threads = if depth + 1 < MIN_THREADED_DEPTH { 1 } else { self.walkers.len() };
        let found = share_out(&mut self.walkers[..threads], open.len() * rolls.len(), |walker, index| {
            let (next, dice) = (&open[index / rolls.len()].next, Dice::ALL[rolls[index % rolls.len()]]);
            let scout = walker.evaluator.scout(&next.board);
            let (_, worths) = walker.after_roll(&scout, next.turn(), dice, &valuer.cubes(next), depth - 1);
            (!walker.meter.is_stopped()).then_some(worths)
        });
        let Some(found) = found else { return false };
        for (candidate, found) in open.iter_mut().zip(found.chunks(rolls.len())) {
            candidate.by_roll.resize(Dice::ALL.len(), Worths::default());
            rolls.iter().zip(found).for_each(|(&roll, worths)| candidate.by_roll[roll] = worths.clone());
            candidate.verdict = valuer.verdict(&candidate.next, &Worths::mean(&candidate.by_roll));
        }
        self.sort();
        true
    }

    /// Plays every candidate out with the same dice, so that much of the remaining luck is common to them.
    fn roll_out(&mut self, Rollouts { games, stops_when_clear, horizon }: Rollouts) {
        let (valuer, seed) = (self.valuer, self.job.seed);
        // Only an analysis needs the worth of a take that would be wrong.
        let answers_at_once = self.job.control.purpose() == Purpose::Play && valuer.game.most_offers == 1;
        let start = |candidate: &Candidate| if answers_at_once { candidate.next } else { candidate.played_on() };
        for first_game in (0..games).step_by(GAMES_BETWEEN_REPORTS as usize) {
            let count = GAMES_BETWEEN_REPORTS.min(games - first_game) as usize;
            let starts: Vec<Position> = self.candidates.iter().chain(&self.asides).map(start).collect();
            let results = share_out(&mut self.walkers, count * starts.len(), |walker, index| {
                let mut dice = Random::new(mix([seed, first_game + (index % count) as u64]));
                walker.play_out(starts[index / count], horizon, &mut dice)
            });
            let Some(results) = results else { return };
            for (candidate, results) in self.candidates.iter_mut().chain(&mut self.asides).zip(results.chunks(count)) {
                results.iter().for_each(|&result| candidate.tally.add(result));
                let mean = candidate.tally.mean;
                candidate.verdict = if start(candidate) == candidate.next {
                    mean
                } else {
                    Verdict { worth: valuer.settled(&candidate.next, &[mean.worth]), taken: Some(mean.worth), ..mean }
                };
            }
            self.sort();
            (self.job.listener)(&self.report());
            if self.job.control.has_spent(1.0) || stops_when_clear && self.is_clear() {
                return;
            }
        }
    }

    /// Whether the rollout leaves no doubt of the best move, nor of the answer to a double.
    fn is_clear(&self) -> bool {
        let [best, others @ ..] = &self.candidates[..] else { return false };
        let mover = self.job.game.mover(self.job.position);
        let error = |candidate: &Candidate| candidate.tally.error().unwrap_or(f32::INFINITY);
        let trails = |other: &Candidate| {
            best.verdict.worth.to(mover) - other.verdict.worth.to(mover)
                >= CLEAR_ERRORS * error(best).hypot(error(other))
        };
        let has_clear_answer = |candidate: &Candidate| {
            let (doubler, cube) = (candidate.next.turn(), candidate.next.cube);
            let from_cash = |taken: Worth| (taken.to(doubler) - self.valuer.prize(doubler, cube.value())).abs();
            candidate.verdict.taken.is_none_or(|taken| from_cash(taken) >= CLEAR_ERRORS * error(candidate))
        };
        // With one move there is no choice to settle, so the games were asked for to narrow its error.
        !others.is_empty()
            && best.tally.games >= GAMES_BEFORE_STOPPING
            && others.iter().all(trails)
            && self.candidates.iter().all(has_clear_answer)
    }

    /// Whichever candidate or aside searches a position.
    fn searching(&self, position: Position) -> Option<&Candidate> {
        self.candidates.iter().chain(&self.asides).find(|candidate| candidate.played_on() == position)
    }

    /// The best answer to a candidate's double.
    fn answer(&self, candidate: &Candidate) -> Move {
        let (next, verdict) = (&candidate.next, &candidate.verdict);
        if let Some(taken) = verdict.taken {
            return self.valuer.best_answer(next.turn(), next.cube, next.offers(), taken).0;
        }
        // A rollout's mean may miss the prize of a sure drop by a rounding.
        let cash = self.valuer.prize(next.turn(), next.cube.value()) - 1e-5;
        if verdict.worth.to(next.turn()) < cash { Move::Take } else { Move::Drop }
    }

    fn report(&self) -> Report<Move> {
        let Job { game, position, lines, control, .. } = *self.job;
        let [held, taken] = figures::cube_choices(position).map_or([None; 2], |both| both.map(|it| self.searching(it)));
        let choices = held.and_then(Candidate::worth_played_on).zip(taken.and_then(Candidate::worth_played_on));
        let word = |candidate: &Candidate| {
            let (mut pv, mut verdict) = (Vec::from_iter(candidate.first), candidate.verdict);
            let mut error = candidate.tally.error();
            if candidate.first == Some(Move::Double) {
                pv.push(self.answer(candidate));
            }
            match pv[..] {
                // Nothing is searched after a drop, so its chances are those that it gives up.
                [Move::Drop] => verdict.chances = taken.map_or(verdict.chances, |taken| taken.verdict.chances),
                [Move::Double, Move::Drop] => error = error.map(|_| 0.0),
                [Move::Double, Move::Double] => error = error.map(|error| 2.0 * error),
                _ => {}
            }
            let scaled = |worth| self.valuer.normalised(game.mover(position), position.cube, worth);
            let stderr = error.map(|error| f64::from(scaled(error) - scaled(0.0)));
            let line = figures::line(self.valuer, position, &verdict, choices.map(Into::into), pv);
            let odds = line.odds.map(|odds| Odds { games: candidate.tally.games, ..odds });
            Line { stderr, odds, is_proven: candidate.is_proven(), ..line }
        };
        self.walkers.iter().for_each(|walker| walker.meter.flush());
        control.report(self.depth, self.candidates.iter().take(lines).map(word).collect())
    }
}
