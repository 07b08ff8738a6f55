//! Searching promising moves deeper and doubtful ones less deep.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::table::{Bound, Entry};
use gamehouse_core::search::value::{Value, is_proven};

use super::node::{Call, Candidate, Node};
use super::thread::{NO_EVAL, Thread};
use crate::tuned;
use crate::types::Move;

/// Reductions are added up in these parts of a ply.
pub const WHOLE_PLY: i32 = 1024;

const REDUCTION_MIN_DEPTH: i32 = 2;
const EASY_REFUTATIONS: u32 = 2;
const RE_SEARCH_MARGIN_PER_PLY: Value = 2;

/// For the internal iterative reduction.
const IIR_MIN_DEPTH: i32 = 4;
const IMPROVEMENT_DEPTHS: std::ops::Range<i32> = 4..13;
const HINDSIGHT_DEEPER_REDUCTION: i32 = 3;
const HINDSIGHT_SHALLOWER_MIN_DEPTH: i32 = 2;

const SINGULAR_MIN_DEPTH: i32 = 6;
const SINGULAR_ENTRY_SHORTFALL: i32 = 3;
const NEGATIVE_EXTENSION: i32 = 2;

/// 256 times the base-2 logarithm, in integers so that every machine searches the same tree.
static LOG2: [i32; 256] = {
    let mut logs = [0; 256];
    let mut number = 1u64;
    while number < 256 {
        // Squaring doubles the logarithm, so each squaring of the mantissa yields one more bit.
        let (mut log, mut mantissa, mut bits) = (number.ilog2(), number << (30 - number.ilog2()), 0);
        while bits < 8 {
            mantissa = (mantissa * mantissa) >> 30;
            let carry = (mantissa >> 31) as u32;
            (log, mantissa, bits) = (log * 2 + carry, mantissa >> carry, bits + 1);
        }
        logs[number as usize] = log as i32;
        number += 1;
    }
    logs
};

/// The reduction of a move that has nothing for or against it but its place in the order.
#[inline(always)]
pub fn base_reduction(depth: i32, rank: usize) -> i32 {
    let logs = LOG2[depth as usize % 256] * LOG2[(rank + 1).min(255)] / 256;
    tuned::reduction_base() + logs * tuned::reduction_per_logs() / 256
}

impl Node {
    /// An important node with no hash move is badly ordered, and will be better searched on a later visit.
    #[inline(always)]
    pub fn internal_iterative_reduction(&self) -> i32 {
        let is_important = self.is_pv || self.call.expects_cutoff;
        i32::from(is_important && self.hash_move == Move::NONE && self.call.depth >= IIR_MIN_DEPTH)
    }

    /// Once a move has raised alpha, a further one is less likely to.
    #[inline(always)]
    pub fn reduction_after_improvement(&self, value: Value) -> i32 {
        i32::from(IMPROVEMENT_DEPTHS.contains(&self.call.depth) && !is_proven(value))
    }

    /// A reduced move that beat alpha by far is searched again a ply deeper than usual.
    #[inline(always)]
    pub fn re_search_extension(&self, value: Value, depth: i32) -> i32 {
        let margin = tuned::second_look_margin() + RE_SEARCH_MARGIN_PER_PLY * depth;
        i32::from(self.call.ply > 0 && value > self.call.alpha + margin)
    }
}

impl<C: Cpu> Thread<'_, C> {
    /// Corrects the reduction of the move that led here, now that its evaluation is known.
    #[inline(always)]
    pub fn hindsight(&self, node: &Node) -> i32 {
        let parent = &self.frames[node.call.ply - 1];
        if parent.eval == NO_EVAL || node.is_pv {
            return 0;
        }
        let our_gain = node.eval + parent.eval;
        let was_underrated = parent.reduction >= HINDSIGHT_DEEPER_REDUCTION && our_gain < 0;
        let was_overrated = parent.reduction >= 1
            && node.call.depth >= HINDSIGHT_SHALLOWER_MIN_DEPTH
            && our_gain > tuned::hindsight_gain();
        i32::from(was_underrated) - i32::from(was_overrated)
    }

    /// The plies to take off a late move that has just been played, or none if it is too early to reduce.
    #[inline(always)]
    pub fn late_move_reduction(&self, node: &Node, candidate: &Candidate) -> Option<i32> {
        let Call { ply, depth, expects_cutoff, .. } = node.call;
        if depth < REDUCTION_MIN_DEPTH || candidate.rank < 1 + usize::from(ply == 0) {
            return None;
        }
        let child = &self.frames[ply + 1];
        let has_failed = |entry: Entry| entry.bound != Bound::None && entry.value <= node.call.alpha;
        let per_history =
            if candidate.is_quiet { tuned::quiet_history_relief() } else { tuned::noisy_history_relief() };
        let when = |holds: bool, parts: i32| i32::from(holds) * parts;
        let costs = when(expects_cutoff, tuned::cutoff_expected_cost())
            + when(!node.improving, tuned::not_improving_cost())
            + when(node.hash_move_is_noisy && candidate.is_quiet, tuned::noisy_hash_move_cost())
            + when(child.cutoffs > EASY_REFUTATIONS, tuned::easy_refutations_cost())
            + when(node.was_pv && node.entry.is_some_and(has_failed), tuned::failed_entry_cost());
        let reliefs = when(!candidate.is_quiet, tuned::noisy_relief())
            + when(node.is_pv, tuned::pv_relief())
            + when(node.was_pv, tuned::was_pv_relief())
            + when(child.state.in_check(), tuned::check_relief())
            + when(candidate.legal == self.frames[ply].killer, tuned::killer_relief())
            + when(node.entry.is_some_and(|entry| entry.depth >= depth), tuned::deep_entry_relief())
            + tuned::correction_relief() * node.correction.abs()
            + candidate.history * per_history / WHOLE_PLY;
        Some(((base_reduction(depth, candidate.rank) + costs - reliefs) / WHOLE_PLY).max(-i32::from(ply > 0)))
    }

    /// Extends a hash move that all others fall well short of, and shortens one that has rivals. If a rival beats
    /// beta too, the node is cut off with the `Err` value (multi-cut).
    #[inline(always)]
    pub fn singular_extension(&mut self, node: &Node, legal: Move) -> Result<i32, Value> {
        let Call { ply, depth, beta, expects_cutoff, excluded, .. } = node.call;
        // Without a limit, extensions could feed on each other for ever.
        let is_due = legal == node.hash_move && excluded == Move::NONE && (ply as i32) < 2 * self.root_depth;
        let Some(entry) = node.entry.filter(|_| is_due) else { return Ok(0) };
        if depth < SINGULAR_MIN_DEPTH {
            // A move that cut off from so poor an evaluation is likely to be the only one that does.
            let is_poor = !node.in_check && node.eval + tuned::shallow_singular_margin() <= node.call.alpha;
            return Ok(i32::from(is_poor && expects_cutoff && entry.bound == Bound::Lower));
        }
        let is_lower_bound = matches!(entry.bound, Bound::Lower | Bound::Exact);
        if !is_lower_bound || entry.depth < depth - SINGULAR_ENTRY_SHORTFALL || is_proven(entry.value) {
            return Ok(0);
        }
        let singular_beta =
            entry.value - depth * tuned::singular_margin() * (1 + i32::from(node.was_pv && !node.is_pv)) / 16;
        let rest = Call {
            depth: (depth - 1) / 2,
            alpha: singular_beta - 1,
            beta: singular_beta,
            excluded: legal,
            ..node.call
        };
        let rival = self.search::<false>(rest);
        if rival < singular_beta {
            let shortfall = singular_beta - rival - i32::from(node.is_pv) * tuned::pv_extension_margin();
            let is_double = shortfall > tuned::double_extension_margin();
            let is_triple = !node.hash_move_is_noisy && shortfall > tuned::triple_extension_margin();
            Ok(1 + i32::from(is_double) + i32::from(is_triple))
        } else if rival >= beta && !node.is_pv && !is_proven(rival) {
            Err(rival)
        } else if entry.value >= beta || expects_cutoff {
            Ok(-NEGATIVE_EXTENSION)
        } else {
            Ok(0)
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logarithms_are_right() {
        for (number, &log) in super::LOG2.iter().enumerate().skip(1) {
            assert!((f64::from(log) - 256.0 * (number as f64).log2()).abs() <= 1.0, "{number}");
        }
    }
}
