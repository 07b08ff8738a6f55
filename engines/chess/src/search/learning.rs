//! What each result teaches the history tables.

use arrayvec::ArrayVec;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::table::Bound;
use gamehouse_core::search::value::{Value, is_proven};

use super::node::{Call, Candidate, Node};
use super::thread::{NO_EVAL, Thread};
use crate::tuned;
use crate::types::Move;

const BONUS_OFFSET: i32 = -110;
/// A cutoff by this much counts as one ply deeper.
const CLEAR_CUTOFF: Value = 70;
const MAX_EVAL_BONUS: i32 = 900;
/// A move this late in the order that turns out best is a surprise.
const SURPRISING_RANK: usize = 7;
/// So is one that a search finds this much better than the evaluation did.
const SURPRISING_GAIN: Value = 50;

/// The moves that failed at a node.
#[derive(Default)]
pub struct Tried {
    quiet: ArrayVec<Move, 32>,
    noisy: ArrayVec<Move, 32>,
}

impl Tried {
    /// Those that do not fit were ordered so late that there is little left to teach about them.
    #[inline(always)]
    pub fn add(&mut self, candidate: &Candidate) {
        let _ = if candidate.is_quiet { &mut self.quiet } else { &mut self.noisy }.try_push(candidate.legal);
    }
}

#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (tuned::bonus_per_ply() * depth + BONUS_OFFSET).min(tuned::max_bonus())
}

#[inline(always)]
fn malus(depth: i32) -> i32 {
    -(tuned::malus_per_ply() * depth + BONUS_OFFSET).min(tuned::max_malus())
}

impl<C: Cpu> Thread<'_, C> {
    /// The move that led to `ply`, if it was a quiet one.
    #[inline(always)]
    fn last_quiet_move(&self, ply: usize) -> Option<Move> {
        let parent = &self.frames[ply - 1];
        Some(parent.played).filter(|&played| played != Move::NONE && parent.state.board.is_quiet(played))
    }

    /// A quiet move that raised its side's evaluation is likely to be good elsewhere too.
    #[inline(always)]
    pub fn learn_from_eval_change(&mut self, node: &Node) {
        let parent = &self.frames[node.call.ply - 1];
        if let Some(quiet) = self.last_quiet_move(node.call.ply).filter(|_| parent.eval != NO_EVAL) {
            let bonus =
                (tuned::bonus_per_eval_gained() * (-node.eval - parent.eval)).clamp(-MAX_EVAL_BONUS, MAX_EVAL_BONUS);
            self.history.reward_squares(&parent.state, quiet, bonus);
        }
    }

    #[inline(always)]
    pub fn learn_from_hash_cutoff(&mut self, call: &Call, stored: Move) {
        let (state, context) = (&self.frames[call.ply].state, self.context(call.ply));
        if stored != Move::NONE && state.board.side(state.turn()).has(stored.from()) && state.board.is_quiet(stored) {
            self.history.reward_quiet(state, &context, stored, bonus(call.depth) / 2);
        }
    }

    /// A reduced move has been searched again at full depth.
    #[inline(always)]
    pub fn learn_from_re_search(&mut self, node: &Node, candidate: &Candidate, value: Value) {
        if candidate.is_quiet && !self.meter.is_stopped() {
            let sign = i32::from(value >= node.call.beta) - i32::from(value <= node.call.alpha);
            let piece_to = self.frames[node.call.ply].piece_to;
            self.history.reward_continuations(&node.context, piece_to, sign * bonus(node.call.depth - 1));
        }
    }

    #[inline(always)]
    pub fn learn_from_result(&mut self, node: &Node, best: Value, best_move: Move, bound: Bound, tried: &Tried) {
        let Call { ply, depth, beta, excluded, .. } = node.call;
        let best_is_noisy = best_move != Move::NONE && !self.state(ply).board.is_quiet(best_move);
        if bound == Bound::Upper {
            self.reward_last_move(node, best);
        } else {
            self.reward_best_move(node, best_move, depth + i32::from(best > beta + CLEAR_CUTOFF), tried);
        }
        // A bound on the wrong side of the evaluation says nothing about it, and nor does a capture.
        let is_telling = bound == Bound::Exact || (bound == Bound::Lower) == (best > node.eval);
        if is_telling && !node.in_check && !best_is_noisy && excluded == Move::NONE && !is_proven(best) {
            self.history.correct(&self.frames[ply].state, &node.context, depth, best - node.eval);
        }
    }

    #[inline(always)]
    fn reward_best_move(&mut self, node: &Node, best_move: Move, depth: i32, tried: &Tried) {
        let (bonus, malus) = (bonus(depth), malus(depth));
        let frame = &mut self.frames[node.call.ply];
        let state = &frame.state;
        if state.board.is_quiet(best_move) {
            frame.killer = best_move;
            self.history.reward_quiet(state, &node.context, best_move, bonus);
            for &quiet in &tried.quiet {
                self.history.reward_quiet(state, &node.context, quiet, malus);
            }
        } else {
            self.history.reward_noisy(state, best_move, bonus);
        }
        for &noisy in &tried.noisy {
            self.history.reward_noisy(state, noisy, malus);
        }
    }

    /// No reply held, so the move that led here is better than its history says, by as much as that is a surprise.
    #[inline(always)]
    fn reward_last_move(&mut self, node: &Node, best: Value) {
        let Call { ply, depth, expects_cutoff, excluded, .. } = node.call;
        let Some(quiet) = self.last_quiet_move(ply).filter(|_| excluded == Move::NONE) else { return };
        let (parent, context) = (&self.frames[ply - 1], self.context(ply - 1));
        let surprises = i32::from(expects_cutoff || node.is_pv)
            + i32::from(parent.rank >= SURPRISING_RANK)
            + i32::from(!node.in_check && best <= node.eval - SURPRISING_GAIN)
            + i32::from(parent.eval != NO_EVAL && -best >= parent.eval + SURPRISING_GAIN);
        if surprises > 0 {
            self.history.reward_quiet(&parent.state, &context, quiet, surprises * bonus(depth) / 3);
        }
    }
}
