//! What is searched less deeply, or not at all.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::value::{Value, is_proven};

use super::{Hooks, Node, Tree};

const REVERSE_FUTILITY_MAX_DEPTH: i32 = 3;
const RAZORING_MAX_DEPTH: i32 = 2;
const LATE_MOVE_BASE: i32 = 2;
const REDUCTION_MIN_DEPTH: i32 = 3;
/// A move whose ordering score is below the first is reduced a ply more, and one above the second a ply less.
const POOR_ORDER_SCORE: i32 = -142;
const GOOD_ORDER_SCORE: i32 = 418;
const MAX_SHORTFALL_PLIES: i32 = 3;

impl<G: Hooks, C: Cpu> Tree<'_, G, C> {
    /// A value above beta that is likely enough to hold without a full search.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, position: &G::Position, node: Node, eval: Value) -> Option<Value> {
        if is_proven(node.beta) {
            return None;
        }
        self.reverse_futility(position, node, eval).or_else(|| self.probcut(position, node, eval))
    }

    /// Near the leaves, a player far ahead in a quiet position seldom falls back.
    #[inline(always)]
    fn reverse_futility(&self, position: &G::Position, node: Node, eval: Value) -> Option<Value> {
        let value = eval - G::PRUNING.reverse_futility_margin? * node.depth;
        let holds =
            node.depth <= REVERSE_FUTILITY_MAX_DEPTH && value >= node.beta && self.game.may_stand_pat(position, 0);
        holds.then_some(value)
    }

    /// A shallow search that clears beta by a margin foretells the deep one. Unlike a null move, it is safe in
    /// games where having to move is a burden.
    #[inline(always)]
    fn probcut(&mut self, position: &G::Position, node: Node, eval: Value) -> Option<Value> {
        let margin = G::PRUNING.probcut_margin? * (G::TUNING.probcut_base_plies + node.depth);
        if node.depth < G::TUNING.probcut_min_depth || eval < node.beta || is_proven(node.beta + margin) {
            return None;
        }
        let shallow =
            Node { depth: node.depth * G::TUNING.probcut_depth_percent / 100, ..node.null_window(node.alpha + margin) };
        let value = self.search::<false>(position, shallow);
        (value >= shallow.beta).then_some(if is_proven(value) { value } else { value - margin })
    }
}

/// Whether a node off the principal variation is so far behind that it should lose a ply.
#[inline(always)]
pub(super) fn is_razored<G: Hooks>(node: Node, eval: Value) -> bool {
    G::PRUNING.razoring_margin.is_some_and(|margin| {
        node.depth <= RAZORING_MAX_DEPTH && eval + margin * node.depth < node.alpha && !is_proven(node.alpha)
    })
}

/// Whether a node should lose a ply since no earlier search found a move there. Such a node seldom matters.
#[inline(always)]
pub(super) fn needs_iir<G: Hooks>(node: Node, stored_best: u16) -> bool {
    stored_best == 0 && G::TUNING.iir_min_depth.is_some_and(|least| node.depth >= least)
}

/// Whether a node off the principal variation, being behind, has tried enough moves.
#[inline(always)]
pub(super) fn prunes_late_moves<G: Hooks>(node: Node, eval: Value, rank: usize) -> bool {
    G::PRUNING.skips_late_moves
        && node.depth <= G::TUNING.late_move_max_depth
        && eval < node.alpha
        && rank as i32 >= LATE_MOVE_BASE + G::TUNING.late_moves_per_ply * node.depth
}

/// The plies to take off a quiet move: more the later it comes and the deeper the search, and never the last ply.
#[inline(always)]
pub(super) fn reduction<G: Hooks, const PV: bool>(depth: i32, rank: usize, order_score: i32, shortfall: Value) -> i32 {
    match G::PRUNING.reductions {
        Some(rule) if depth >= REDUCTION_MIN_DEPTH && rank >= rule.spared_moves => {
            let lateness = (rank + 2 - rule.spared_moves).ilog2();
            let mut plies = i32::from(!PV) + (depth.ilog2() * lateness / rule.log_product_per_ply) as i32;
            plies -= G::TUNING.reduction_relief;
            if rule.adjust_by_history && plies > 0 {
                plies = plies.min(depth - 2) + i32::from(order_score < POOR_ORDER_SCORE)
                    - i32::from(order_score > GOOD_ORDER_SCORE);
            }
            if let Some(per_ply) = G::TUNING.shortfall_per_ply {
                plies += (shortfall / per_ply).clamp(0, MAX_SHORTFALL_PLIES);
            }
            (plies + rule.step - 1).clamp(0, depth - 2) / rule.step * rule.step
        }
        _ => 0,
    }
}
