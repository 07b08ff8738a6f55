//! Leaving out nodes and moves that are very unlikely to matter.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::table::{Bound, Entry};
use gamehouse_core::search::value::{Value, is_proven, win_at};

use super::depth::{WHOLE_PLY, base_reduction};
use super::node::{Call, Candidate, Node};
use super::picker::Picker;
use super::state::State;
use super::thread::Thread;
use crate::eval::UNITS_PER_CENTIPAWN;
use crate::types::Move;
use crate::{exchange, tuned};

const RAZOR_MAX_DEPTH: i32 = 4;
const REVERSE_FUTILITY_MAX_DEPTH: i32 = 12;
const REVERSE_FUTILITY_MIN_MARGIN: Value = 12;

const NULL_MIN_DEPTH: i32 = 3;
const NULL_MAX_LEAD_REDUCTION: i32 = 4;
const NULL_VERIFY_DEPTH: i32 = 14;

const PROBCUT_MIN_DEPTH: i32 = 4;
const PROBCUT_REDUCTION: i32 = 4;

const PAWN_ENDING_MAX_DEPTH: i32 = 2;
const LATE_MOVE_BASE: i32 = 3;
const FUTILITY_MAX_DEPTH: i32 = 9;
const NOISY_FUTILITY_MAX_DEPTH: i32 = 6;
const BAD_HISTORY_MAX_DEPTH: i32 = 5;
const NOISY_HISTORY_PER_UNIT_LOST: i32 = 90;
const NOISY_HISTORY_PER_UNIT_HOPED: i32 = 32;

/// What to do with a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MovePruning {
    Search,
    /// Search it, but no quiet move after it.
    LastQuiet,
    Skip,
    SkipAllQuiets,
}

impl<C: Cpu> Thread<'_, C> {
    /// A value for a node off the principal variation, not in check, that is not worth searching in full.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node) -> Option<Value> {
        let Call { ply, alpha, beta, .. } = node.call;
        // No evaluation can confirm or refute a forced result, or see a zugzwang.
        if is_proven(beta) || self.state(ply).risks_zugzwang() {
            return None;
        }
        if let Some(value) = reverse_futility(node, self.state(ply)) {
            return Some(value);
        }
        // Far below alpha, razoring and futility drop quiet moves, and a sacrifice often ends in one that mates.
        if node.estimate + tuned::futility_margin() <= alpha && self.mates_in_one(ply) {
            return Some(win_at(ply + 1));
        }
        if let Some(value) = self.razor(node) {
            return Some(value);
        }
        if let Some(value) = self.null_move(node) {
            return Some(value);
        }
        self.probcut(node).or_else(|| hash_probcut(node))
    }

    /// Far below alpha near the leaves, only a capture could help.
    #[inline(always)]
    fn razor(&mut self, node: &Node) -> Option<Value> {
        let Call { ply, depth, alpha, beta, .. } = node.call;
        let margin = tuned::razor_margin() + tuned::razor_per_squared_ply() * depth * depth;
        if depth > RAZOR_MAX_DEPTH || node.estimate + margin > alpha {
            return None;
        }
        Some(self.quiesce::<false>(ply, alpha, beta)).filter(|&value| value <= alpha)
    }

    /// A side that stays above beta even after passing will surely do so with a move, zugzwang aside.
    #[inline(always)]
    fn null_move(&mut self, node: &Node) -> Option<Value> {
        let Call { ply, depth, beta, .. } = node.call;
        let is_promising = depth >= NULL_MIN_DEPTH
            && node.call.expects_cutoff
            && node.estimate >= beta
            && node.eval >= beta + tuned::null_margin() - tuned::null_margin_per_ply() * depth
            && !node.entry.is_some_and(|entry| entry.bound == Bound::Upper && entry.value < beta);
        let is_allowed =
            ply >= self.first_null_ply && self.frames[ply - 1].played != Move::NONE && self.state(ply).has_pieces();
        if !(is_promising && is_allowed) {
            return None;
        }
        let for_lead = ((node.estimate - beta) / tuned::null_lead_per_ply()).min(NULL_MAX_LEAD_REDUCTION);
        let reduced =
            depth - (tuned::null_reduction() + tuned::null_reduction_per_ply() * depth) / WHOLE_PLY - for_lead;
        self.play_null(ply);
        // The quiescence search would not see the threat.
        if reduced <= 0 && self.mates_in_one(ply + 1) {
            return None;
        }
        let value = -self.search::<false>(node.call.scout(reduced, beta - 1, false));
        if value < beta {
            return None;
        }
        // A mate found after a pass proves nothing.
        let value = if is_proven(value) { beta } else { value };
        if depth < NULL_VERIFY_DEPTH || self.first_null_ply > 0 {
            return Some(value);
        }
        // A mistake this high in the tree is costly, so it is checked by a search that may not pass for a while.
        self.first_null_ply = ply + 1 + reduced.max(0) as usize * 3 / 4;
        let verified = self.search::<false>(Call { depth: reduced, expects_cutoff: false, ..node.call });
        self.first_null_ply = 0;
        (verified >= beta).then_some(value)
    }

    /// A capture that beats beta by a wide margin in a shallow search would very likely beat it in the full one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node) -> Option<Value> {
        let Call { ply, depth, beta, .. } = node.call;
        let margin = tuned::probcut_margin() - i32::from(node.improving) * tuned::probcut_improving();
        let target = beta + margin;
        if depth < PROBCUT_MIN_DEPTH
            || node.entry.is_some_and(|entry| entry.bound != Bound::None && entry.value < target)
        {
            return None;
        }
        let hash_move = if node.hash_move_is_noisy { node.hash_move } else { Move::NONE };
        let mut picker = Picker::winning(hash_move, (target - node.eval) / UNITS_PER_CENTIPAWN);
        while let Some(capture) = picker.next(self.cpu, self.rules, self.state(ply), self.history, &node.context) {
            self.play(ply, capture, 0);
            let mut value = -self.quiesce::<false>(ply + 1, -target, 1 - target);
            if value >= target && depth > PROBCUT_REDUCTION {
                value = -self.search::<false>(node.call.scout(
                    depth - PROBCUT_REDUCTION,
                    target - 1,
                    !node.call.expects_cutoff,
                ));
            }
            self.take_back();
            if self.meter.is_stopped() {
                return Some(0);
            }
            if value >= target {
                let (eval, was_pv, depth) = (node.raw_eval, node.was_pv, depth - PROBCUT_REDUCTION + 1);
                let entry = Entry { best: capture.code(), value, eval, depth, bound: Bound::Lower, was_pv };
                self.table.store(self.state(ply).key, ply, entry);
                return Some(if is_proven(value) { value } else { value - margin });
            }
        }
        None
    }

    #[inline(always)]
    pub fn prune_move(&self, node: &Node, candidate: &Candidate, is_good_capture: bool) -> MovePruning {
        let (state, depth) = (self.state(node.call.ply), node.call.depth);
        // Pawn endings turn on single quiet moves.
        if !state.has_pieces() && !node.in_check && depth > PAWN_ENDING_MAX_DEPTH {
            return MovePruning::Search;
        }
        let enough_moves = (LATE_MOVE_BASE + depth * depth) / if node.improving { 1 } else { 2 };
        let is_late = candidate.rank as i32 + 1 >= enough_moves;
        let reduced = depth - 1 - base_reduction(depth, candidate.rank) / WHOLE_PLY;
        let most_lost = if candidate.is_quiet {
            let likely_depth = (reduced + candidate.history / tuned::history_per_ply()).max(0);
            let hope = node.eval + tuned::futility_margin() + tuned::futility_per_ply() * likely_depth;
            let is_futile = !node.in_check && likely_depth <= FUTILITY_MAX_DEPTH && hope <= node.call.alpha;
            if is_futile && !state.checks_directly(self.cpu, candidate.legal) {
                return MovePruning::SkipAllQuiets;
            }
            if depth <= BAD_HISTORY_MAX_DEPTH && candidate.history < -tuned::bad_history_per_ply() * depth {
                return if is_late { MovePruning::SkipAllQuiets } else { MovePruning::Skip };
            }
            -tuned::quiet_loss_per_squared_ply() * likely_depth * likely_depth
        } else {
            let hope = node.eval
                + UNITS_PER_CENTIPAWN * exchange::gain(&state.board, candidate.legal)
                + tuned::noisy_futility_margin()
                + tuned::noisy_futility_per_ply() * reduced.max(0)
                + candidate.history / NOISY_HISTORY_PER_UNIT_HOPED;
            let is_futile = !node.in_check && reduced <= NOISY_FUTILITY_MAX_DEPTH && hope <= node.call.alpha;
            if is_futile && !state.checks_directly(self.cpu, candidate.legal) {
                return if is_late { MovePruning::SkipAllQuiets } else { MovePruning::Skip };
            }
            -tuned::noisy_loss_per_ply() * depth - candidate.history / NOISY_HISTORY_PER_UNIT_LOST
        };
        let is_sound = is_good_capture || state.wins_at_least(self.cpu, candidate.legal, most_lost.min(0));
        match (is_sound, is_late) {
            (true, false) => MovePruning::Search,
            (true, true) => MovePruning::LastQuiet,
            (false, false) => MovePruning::Skip,
            (false, true) => MovePruning::SkipAllQuiets,
        }
    }
}

/// Near the leaves, a side far above beta seldom falls back below it.
#[inline(always)]
fn reverse_futility(node: &Node, state: &State) -> Option<Value> {
    let Call { depth, beta, .. } = node.call;
    // A rising evaluation is more likely to hold, and a much corrected one less.
    let margin = tuned::reverse_futility_per_ply() * depth + node.correction.abs() / 2
        - i32::from(node.improving) * tuned::reverse_futility_improving()
        - i32::from(!state.has_attacked_piece()) * tuned::reverse_futility_unthreatened();
    let is_safe = node.estimate - margin.max(REVERSE_FUTILITY_MIN_MARGIN) >= beta;
    (is_safe && !node.was_pv && depth <= REVERSE_FUTILITY_MAX_DEPTH).then_some((node.estimate + 2 * beta) / 3)
}

/// A somewhat shallower search has already beaten beta by a wide margin.
#[inline(always)]
fn hash_probcut(node: &Node) -> Option<Value> {
    let (entry, target) = (node.entry?, node.call.beta + tuned::hash_probcut_margin());
    let is_deep = entry.depth >= node.call.depth - PROBCUT_REDUCTION;
    (is_deep && entry.value >= target && entry.settles(target) && !is_proven(entry.value)).then_some(target)
}
