//! What is searched less deeply, or not at all.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::value::{Value, is_proven};

use super::{Hooks, Node, Tree};

const STATIC_CUT_MAX_DEPTH: i32 = 3;
const PROBABLE_CUT_MIN_DEPTH: i32 = 4;
const PROBABLE_CUT_BASE_PLIES: i32 = 10;
const PROBABLE_CUT_DEPTH_PERCENT: i32 = 40;
const REDUCTION_MIN_DEPTH: i32 = 3;
const POOR_PROMISE: i32 = -150;
const GOOD_PROMISE: i32 = 250;
const HOPELESS_MAX_DEPTH: i32 = 2;
const LATE_MOVE_MAX_DEPTH: i32 = 3;
const LATE_MOVE_BASE: i32 = 2;

impl<G: Hooks, C: Cpu> Tree<'_, G, C> {
    /// A value above beta that is likely enough to hold without a full search.
    #[inline(always)]
    pub(super) fn cut_early(&mut self, position: &G::Position, node: Node, eval: Value) -> Option<Value> {
        if is_proven(node.beta) {
            return None;
        }
        self.static_cut(position, node, eval).or_else(|| self.probable_cut(position, node, eval))
    }

    /// Near the leaves, a player far ahead in a calm position seldom falls back.
    #[inline(always)]
    fn static_cut(&self, position: &G::Position, node: Node, eval: Value) -> Option<Value> {
        let value = eval - G::PRUNING.static_margin? * node.depth;
        let holds = node.depth <= STATIC_CUT_MAX_DEPTH && value >= node.beta && self.game.may_stand_pat(position, 0);
        holds.then_some(value)
    }

    /// A shallow search that clears beta by a margin foretells the deep one. Unlike a null move, it is safe in
    /// games where having to move is a burden.
    #[inline(always)]
    fn probable_cut(&mut self, position: &G::Position, node: Node, eval: Value) -> Option<Value> {
        let margin = G::PRUNING.probable_margin? * (PROBABLE_CUT_BASE_PLIES + node.depth);
        if node.depth < PROBABLE_CUT_MIN_DEPTH || eval < node.beta || is_proven(node.beta + margin) {
            return None;
        }
        let shallow =
            Node { depth: node.depth * PROBABLE_CUT_DEPTH_PERCENT / 100, ..node.testing(node.alpha + margin) };
        let value = self.search::<false>(position, shallow);
        (value >= shallow.beta).then_some(if is_proven(value) { value } else { value - margin })
    }
}

/// Whether a node off the principal variation is so far behind that it should lose a ply.
#[inline(always)]
pub(super) fn is_hopeless<G: Hooks>(node: Node, eval: Value) -> bool {
    G::PRUNING.hopeless_margin.is_some_and(|margin| {
        node.depth <= HOPELESS_MAX_DEPTH && eval + margin * node.depth < node.alpha && !is_proven(node.alpha)
    })
}

/// Whether such a node, being behind, has tried enough moves.
#[inline(always)]
pub(super) fn has_tried_enough<G: Hooks>(node: Node, eval: Value, rank: usize) -> bool {
    G::PRUNING.skips_late_moves
        && node.depth <= LATE_MOVE_MAX_DEPTH
        && eval < node.alpha
        && rank as i32 >= LATE_MOVE_BASE + node.depth
}

/// The plies to take off a quiet move: more the later it comes and the deeper the search, and never the last ply.
#[inline(always)]
pub(super) fn reduction<G: Hooks, const PV: bool>(depth: i32, rank: usize, promise: i32) -> i32 {
    match G::PRUNING.reductions {
        Some(rule) if depth >= REDUCTION_MIN_DEPTH && rank >= rule.spared_moves => {
            let lateness = (rank + 2 - rule.spared_moves).ilog2();
            let mut plies = i32::from(!PV) + (depth.ilog2() * lateness / rule.log_product_per_ply) as i32;
            if rule.adjust_by_history && plies > 0 {
                plies = plies.min(depth - 2) + i32::from(promise < POOR_PROMISE) - i32::from(promise > GOOD_PROMISE);
            }
            (plies + rule.step - 1).min(depth - 2) / rule.step * rule.step
        }
        _ => 0,
    }
}
