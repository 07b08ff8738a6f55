//! Leaving out nodes and moves that are very unlikely to matter. Values are in the search's units, about 200 to a
//! pawn; exchange thresholds are in the exchange's, 100 to a pawn.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::table::{Bound, Entry};
use gamehouse_core::search::value::{Value, is_proven};

use super::depth::{WHOLE_PLY, base_reduction};
use super::node::{Call, Candidate, Node};
use super::picker::Picker;
use super::thread::Thread;
use super::wide;
use crate::exchange;
use crate::types::Move;

const RAZOR_MAX_DEPTH: i32 = 4;
const RAZOR_MARGIN: Value = 220;
const RAZOR_MARGIN_PER_SQUARED_PLY: Value = 150;

const REVERSE_FUTILITY_MAX_DEPTH: i32 = 10;
const REVERSE_FUTILITY_MARGIN_PER_PLY: Value = 62;
const REVERSE_FUTILITY_MIN_MARGIN: Value = 16;

const NULL_MIN_DEPTH: i32 = 3;
const NULL_MARGIN: Value = 130;
const NULL_MARGIN_PER_PLY: Value = 14;
const NULL_REDUCTION: i32 = 4;
const NULL_DEPTH_PER_REDUCTION: i32 = 3;
const NULL_LEAD_PER_REDUCTION: Value = 180;
const NULL_MAX_LEAD_REDUCTION: i32 = 3;
const NULL_VERIFY_DEPTH: i32 = 14;

const PROBCUT_MIN_DEPTH: i32 = 5;
const PROBCUT_MARGIN: Value = 190;
const PROBCUT_IMPROVING_MARGIN: Value = 140;
const PROBCUT_REDUCTION: i32 = 4;

const PAWN_ENDING_MAX_DEPTH: i32 = 2;
const LATE_MOVE_BASE: i32 = 3;
const FUTILITY_MAX_DEPTH: i32 = 8;
const FUTILITY_MARGIN: Value = 110;
const FUTILITY_MARGIN_PER_PLY: Value = 85;
const HISTORY_PER_PLY: i32 = 7000;
const BAD_HISTORY_MAX_DEPTH: i32 = 5;
const BAD_HISTORY_PER_PLY: i32 = -3500;
const QUIET_LOSS_PER_SQUARED_PLY: i32 = -16;
const NOISY_LOSS_PER_PLY: i32 = -85;
const NOISY_HISTORY_PER_UNIT_LOST: i32 = 90;

/// What to do with a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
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
        // No evaluation can confirm or refute a forced result.
        if is_proven(node.call.beta) || self.spares_node(node.call.ply) {
            return None;
        }
        if let Some(value) = reverse_futility(node) {
            return Some(value);
        }
        if let Some(value) = self.razor(node) {
            return Some(value);
        }
        if let Some(value) = self.null_move(node) {
            return Some(value);
        }
        self.probcut(node)
    }

    /// Far below alpha near the leaves, only a capture could help.
    #[inline(always)]
    fn razor(&mut self, node: &Node) -> Option<Value> {
        let Call { ply, depth, alpha, beta, .. } = node.call;
        if self.is_wide
            || depth > RAZOR_MAX_DEPTH
            || node.estimate + RAZOR_MARGIN + RAZOR_MARGIN_PER_SQUARED_PLY * depth * depth > alpha
        {
            return None;
        }
        Some(self.quiesce::<false>(ply, alpha, beta)).filter(|&value| value <= alpha)
    }

    /// A side that stays above beta even after passing will surely do so with a move, zugzwang aside.
    #[inline(always)]
    fn null_move(&mut self, node: &Node) -> Option<Value> {
        let Call { ply, depth, beta, .. } = node.call;
        let is_promising = depth >= NULL_MIN_DEPTH
            && node.estimate >= beta
            && node.eval >= beta + NULL_MARGIN - NULL_MARGIN_PER_PLY * depth
            && !node.entry.is_some_and(|entry| entry.bound == Bound::Upper && entry.value < beta);
        let is_allowed =
            ply >= self.first_null_ply && self.frames[ply - 1].played != Move::NONE && self.state(ply).has_pieces();
        if !(is_promising && is_allowed) {
            return None;
        }
        let for_lead = ((node.estimate - beta) / NULL_LEAD_PER_REDUCTION).min(NULL_MAX_LEAD_REDUCTION);
        let reduced = depth - NULL_REDUCTION - depth / NULL_DEPTH_PER_REDUCTION - for_lead;
        self.play_null(ply);
        let value = -self.search::<false>(node.call.scout(reduced, beta - 1, !node.call.expects_cutoff));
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
        let margin = if node.improving { PROBCUT_IMPROVING_MARGIN } else { PROBCUT_MARGIN };
        let target = beta + margin;
        if depth < PROBCUT_MIN_DEPTH
            || node.entry.is_some_and(|entry| entry.bound != Bound::None && entry.value < target)
        {
            return None;
        }
        let hash_move = if node.hash_move_is_noisy { node.hash_move } else { Move::NONE };
        let mut picker = Picker::winning(hash_move, (target - node.eval) / 2);
        while let Some(capture) = picker.next(self.cpu, self.rules, self.state(ply), self.history, &node.context) {
            self.play(ply, capture, 0);
            let mut value = -self.quiesce::<false>(ply + 1, -target, 1 - target);
            if value >= target {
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
    pub fn prune_move(&self, node: &Node, candidate: &Candidate, is_good_capture: bool) -> Verdict {
        let (state, depth) = (self.state(node.call.ply), node.call.depth);
        // Pawn endings turn on single quiet moves.
        if !state.has_pieces() && !node.in_check && depth > PAWN_ENDING_MAX_DEPTH {
            return Verdict::Search;
        }
        let enough_moves = (LATE_MOVE_BASE + depth * depth) / if node.improving { 1 } else { 2 };
        let is_late = candidate.rank as i32 + 1 >= enough_moves;
        let (futility_margin_per_ply, noisy_loss_per_ply) = match self.is_wide {
            true => (wide::FUTILITY_MARGIN_PER_PLY, wide::NOISY_LOSS_PER_PLY),
            false => (FUTILITY_MARGIN_PER_PLY, NOISY_LOSS_PER_PLY),
        };
        let most_lost = if self.is_wide && state.checks_directly(self.cpu, candidate.legal) {
            wide::CHECK_LOSS_PER_PLY * depth
        } else if candidate.is_quiet {
            let likely_depth =
                depth - 1 - base_reduction(depth, candidate.rank) / WHOLE_PLY + candidate.history / HISTORY_PER_PLY;
            let likely_depth = likely_depth.max(0);
            let hope = node.eval + FUTILITY_MARGIN + futility_margin_per_ply * likely_depth;
            let is_futile = !node.in_check && likely_depth <= FUTILITY_MAX_DEPTH && hope <= node.call.alpha;
            if is_futile && !state.checks_directly(self.cpu, candidate.legal) {
                return Verdict::SkipAllQuiets;
            }
            if depth <= BAD_HISTORY_MAX_DEPTH && candidate.history < BAD_HISTORY_PER_PLY * depth {
                return if is_late { Verdict::SkipAllQuiets } else { Verdict::Skip };
            }
            QUIET_LOSS_PER_SQUARED_PLY * likely_depth * likely_depth
        } else {
            noisy_loss_per_ply * depth - candidate.history / NOISY_HISTORY_PER_UNIT_LOST
        };
        let is_sound =
            is_good_capture || exchange::wins_at_least(self.cpu, &state.board, candidate.legal, most_lost.min(0));
        match (is_sound, is_late) {
            (true, false) => Verdict::Search,
            (true, true) => Verdict::LastQuiet,
            (false, false) => Verdict::Skip,
            (false, true) => Verdict::SkipAllQuiets,
        }
    }
}

/// Near the leaves, a side far above beta seldom falls back below it.
#[inline(always)]
fn reverse_futility(node: &Node) -> Option<Value> {
    let Call { depth, beta, .. } = node.call;
    // A rising evaluation is more likely to hold, and a much corrected one less.
    let margin = REVERSE_FUTILITY_MARGIN_PER_PLY * (depth - i32::from(node.improving)) + node.correction.abs() / 2;
    let is_safe = node.estimate - margin.max(REVERSE_FUTILITY_MIN_MARGIN) >= beta;
    (is_safe && !node.was_pv && depth <= REVERSE_FUTILITY_MAX_DEPTH).then_some((node.estimate + beta) / 2)
}
