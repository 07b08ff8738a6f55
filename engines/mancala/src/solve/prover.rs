//! One thread's proof that a margin can or cannot be reached. The net only orders the moves, so it can make a proof
//! slow but never wrong.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use arrayvec::ArrayVec;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::value::{INFINITE, Value};
use gamehouse_core::{compiled_for, mix};

use super::bounds::Known;
use super::{Effort, Solver, Step};
use crate::eval::STONE;
use crate::position::{PITS, Position, Row};

const NODES_PER_STOP_CHECK: u64 = 1024;
/// From this many stones more than the endings have, the net orders the moves.
const GUIDED_FROM: i32 = 8;
/// It looks a ply further for each so many more.
const STONES_PER_GUIDING_PLY: i32 = 5;
/// Every stone that is stored, by either player, leaves less to prove. So to the prover each one on a line is worth
/// this much more, and each of the first move's more again.
const WORTH_OF_SHRINKING: Value = 95;
const WORTH_OF_STORING: Value = 90;
/// An extra turn leaves no replies to refute.
const WORTH_OF_GOING_AGAIN: Value = 150;
/// A move that seems so much worse than another is seldom tried, so its guess need not be exact.
const FAR_BEHIND: Value = STONE;
/// From this many stones more than the endings have, threads keep out of each other's way.
const SHARED_FROM: i32 = 8;
pub const CLAIMS: usize = 1 << 12;

/// What the threads of one proof share.
pub struct Team<'a> {
    pub effort: &'a Effort<'a>,
    /// The positions that some thread is working on.
    pub claims: Vec<AtomicU64>,
    pub is_done: AtomicBool,
}

pub struct Prover<'a, C> {
    pub cpu: C,
    pub solver: &'a Solver,
    pub team: &'a Team<'a>,
    pub nodes: u64,
    /// After this, what a search returns means nothing.
    pub is_stopped: bool,
}

/// What a node is expected to be: one where a move reaches the target, or one where all must be refuted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Node {
    Cut,
    All,
}

/// A move that is still in doubt, and how early to try it.
type Doubts = ArrayVec<(Value, Step), PITS>;

impl<C: Cpu> Prover<'_, C> {
    /// The least margin still to come if that is `target` or more, with a move that gets it, and otherwise the most.
    pub fn test(&mut self, own: Row, enemy: Row, index: u64, target: i32, node: Node) -> (i32, usize) {
        compiled_for!(self.cpu, {
            let (nodes_before, mut known) = (self.nodes, self.solver.bounds.probe(index));
            self.tick();
            let mut doubts = Doubts::new();
            let (mut best, mut best_pit) = self.look_up_moves(own, enemy, target, &mut doubts);
            let excess = i32::from(own.total() + enemy.total()) - i32::from(self.solver.endings.stones);
            if best < target {
                order_plainly(&mut doubts, known.best);
                if node == Node::Cut && excess >= GUIDED_FROM && doubts.len() > 1 {
                    self.order_by_net(&mut doubts, known.best, (excess - GUIDED_FROM) / STONES_PER_GUIDING_PLY);
                }
                (best, best_pit) = self.try_moves(&doubts, node, excess, target, best);
            }
            if best >= target {
                known = Known { least: best, best: best_pit, ..known };
            } else {
                known.most = best;
            }
            if !self.is_stopped {
                self.solver.bounds.store(index, known, self.nodes - nodes_before);
            }
            (best, best_pit)
        })
    }

    #[inline(always)]
    fn tick(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_STOP_CHECK) {
            self.is_stopped = self.team.is_done.load(Relaxed) || (self.team.effort.must_stop)(NODES_PER_STOP_CHECK);
        }
    }

    /// Sees what the tables say of every move before any is searched. Returns a move that reaches the target, or
    /// else the most that those which cannot reach it give.
    #[inline(always)]
    fn look_up_moves(&self, own: Row, enemy: Row, target: i32, doubts: &mut Doubts) -> (i32, usize) {
        let (game, mut steps) = (&self.solver.game, ArrayVec::<_, PITS>::new());
        for pit in own.filled_pits() {
            let step = Step::new(game, own, enemy, pit);
            self.prefetch(step.index);
            steps.push(step);
        }
        let mut best = -INFINITE;
        for step in steps {
            let (least, most) = self.range(&step);
            if least >= target {
                return (least, step.pit.number());
            } else if most < target {
                best = best.max(most);
            } else {
                doubts.push((0, step));
            }
        }
        (best, 0)
    }

    /// The least and the most margin that a move is known to lead to.
    #[inline(always)]
    fn range(&self, step: &Step) -> (i32, i32) {
        let Solver { game, endings, bounds, .. } = self.solver;
        let (least, most) = if endings.has(step.index) {
            (endings.margin(step.index), endings.margin(step.index))
        } else if step.own.0 == 0 || step.enemy.0 == 0 {
            (game.last_margin(step.own, step.enemy), game.last_margin(step.own, step.enemy))
        } else {
            let (known, stones) = (bounds.probe(step.index), i32::from(step.own.total() + step.enemy.total()));
            (known.least.max(-stones), known.most.min(stones))
        };
        if step.goes_again { (step.gain + least, step.gain + most) } else { (step.gain - most, step.gain - least) }
    }

    #[inline(always)]
    fn prefetch(&self, index: u64) {
        let Solver { endings, bounds, .. } = self.solver;
        if endings.has(index) { endings.prefetch(index) } else { bounds.prefetch(index) }
    }

    #[inline(always)]
    fn order_by_net(&self, doubts: &mut Doubts, stored_best: usize, depth: i32) {
        let mut best = -INFINITE;
        for (order, step) in doubts.iter_mut() {
            let bonus = WORTH_OF_STORING * step.gain
                + WORTH_OF_GOING_AGAIN * i32::from(step.goes_again)
                + STONE * i32::from(step.pit.number() == stored_best);
            let alpha = (best - bonus - FAR_BEHIND).max(-INFINITE);
            *order = bonus + self.guess(step, depth, alpha, INFINITE, WORTH_OF_SHRINKING);
            best = best.max(*order);
        }
        doubts.sort_unstable_by_key(|&(order, _)| Reverse(order));
    }

    /// What a move seems to be worth, by a small alpha-beta search, with a bonus to its player for each stone stored.
    pub fn guess(&self, step: &Step, depth: i32, alpha: Value, beta: Value, bonus: Value) -> Value {
        compiled_for!(self.cpu, {
            let (game, gain) = (&self.solver.game, (STONE + bonus) * step.gain);
            let (mut alpha, beta) =
                if step.goes_again { (alpha - gain, beta - gain) } else { (gain - beta, gain - alpha) };
            let mut best = -INFINITE;
            if step.own.0 == 0 || step.enemy.0 == 0 {
                best = STONE * game.last_margin(step.own, step.enemy);
            } else if depth == 0 {
                best = self.solver.net.evaluate(game, &Position::new([(step.own, 0), (step.enemy, 0)], 0));
            } else {
                let mut steps: ArrayVec<_, PITS> =
                    step.own.filled_pits().map(|pit| Step::new(game, step.own, step.enemy, pit)).collect();
                steps.sort_unstable_by_key(|next| Reverse((next.goes_again, next.gain, next.pit.index())));
                for next in &steps {
                    best = best.max(self.guess(
                        next,
                        depth - 1,
                        alpha,
                        beta,
                        if step.goes_again { bonus } else { -bonus },
                    ));
                    alpha = alpha.max(best);
                    if best >= beta {
                        break;
                    }
                }
            }
            if step.goes_again { gain + best } else { gain - best }
        })
    }

    /// All threads take the first move. In an all-node, a later one that another thread is on is left until the others
    /// are done. In a cut-node they stay together, since any move may make the rest needless.
    #[inline(always)]
    fn try_moves(&mut self, doubts: &Doubts, node: Node, excess: i32, target: i32, mut best: i32) -> (i32, usize) {
        let (team, mut waiting) =
            (self.team, doubts.iter().map(|(_, step)| step).collect::<ArrayVec<_, { 2 * PITS }>>());
        let is_shared = excess >= SHARED_FROM && !team.claims.is_empty();
        let mut place = 0;
        while let Some(&step) = waiting.get(place).filter(|_| !self.is_stopped) {
            let claim = is_shared.then(|| &team.claims[mix([step.index]) as usize % CLAIMS]);
            place += 1;
            let may_wait = node == Node::All && (2..=doubts.len()).contains(&place);
            if may_wait && claim.is_some_and(|claim| claim.load(Relaxed) == step.index) {
                waiting.push(step);
                continue;
            }
            claim.inspect(|claim| claim.store(step.index, Relaxed));
            if let Some(next) = waiting.get(place).filter(|_| node == Node::All) {
                for pit in next.own.filled_pits() {
                    self.prefetch(Step::new(&self.solver.game, next.own, next.enemy, pit).index);
                }
            }
            let child = match (step.goes_again, node, place) {
                (true, _, _) => node,
                (false, Node::Cut, 1) => Node::All,
                _ => Node::Cut,
            };
            let margin = self.test_move(step, target, place > 1 || is_shared, child);
            claim.inspect(|claim| claim.store(0, Relaxed));
            if margin >= target {
                return (margin, step.pit.number());
            }
            best = best.max(margin);
        }
        (best, 0)
    }

    /// As [`Prover::test`], after a move. The tables may have learned of it since they were asked.
    #[inline(always)]
    pub fn test_move(&mut self, step: &Step, target: i32, may_be_known: bool, node: Node) -> i32 {
        if may_be_known {
            let (least, most) = self.range(step);
            if least >= target || most < target {
                return if least >= target { least } else { most };
            }
        }
        let wanted = if step.goes_again { target - step.gain } else { step.gain - target + 1 };
        step.margin(self.test(step.own, step.enemy, step.index, wanted, node).0)
    }
}

#[inline(always)]
fn order_plainly(doubts: &mut Doubts, stored_best: usize) {
    for (order, step) in doubts.iter_mut() {
        // A reply fewer to refute is as good as a stone.
        let worth = STONE * i32::from(step.goes_again) + step.gain - step.own.filled_count() as i32;
        *order = worth * PITS as i32 + step.pit.index() as i32 + STONE * i32::from(step.pit.number() == stored_best);
    }
    doubts.sort_unstable_by_key(|&(order, _)| Reverse(order));
}
