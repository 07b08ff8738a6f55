//! What is searched less deeply, or not at all.

use super::{Hooks, Node, Tree};
use crate::cpu::Cpu;
use crate::search::value::{Value, is_proven};

const STATIC_CUT_MAX_DEPTH: i32 = 3;
const PROBABLE_CUT_MIN_DEPTH: i32 = 4;
const PROBABLE_CUT_BASE_PLIES: i32 = 8;
const PROBABLE_CUT_DEPTH_PERCENT: i32 = 40;
const REDUCTION_MIN_DEPTH: i32 = 3;
const REDUCTION_MIN_RANK: usize = 2;
/// A move loses one more ply each time the logarithms of its depth and rank multiply to this much more.
const LOG_PRODUCT_PER_PLY: u32 = 4;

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

/// The plies to take off a quiet move: more the later it comes and the deeper the search, and never the last ply.
#[inline(always)]
pub(super) fn reduction<G: Hooks, const PV: bool>(depth: i32, rank: usize) -> i32 {
    match G::PRUNING.reduction_step {
        Some(step) if depth >= REDUCTION_MIN_DEPTH && rank >= REDUCTION_MIN_RANK => {
            let plies = i32::from(!PV) + (depth.ilog2() * rank.ilog2() / LOG_PRODUCT_PER_PLY) as i32;
            (plies + step - 1).min(depth - 2) / step * step
        }
        _ => 0,
    }
}
