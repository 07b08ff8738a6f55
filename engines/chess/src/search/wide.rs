//! The wide search, for analysis. It spares what combinations are made of: checks, sacrifices, and quiet moves near
//! a cornered king. That finds them many times sooner, and costs more depth than it is worth in a game.

use std::collections::HashMap;

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::value::{INFINITE, Value, is_proven};

use super::depth::WHOLE_PLY;
use super::state::State;
use super::thread::Thread;
use crate::types::{Bitboard, Move, Role};
use crate::{attacks, moves};

/// A check may lose this much in the exchange for each ply left.
pub const CHECK_LOSS_PER_PLY: i32 = -300;
pub const NOISY_LOSS_PER_PLY: i32 = -170;
pub const FUTILITY_MARGIN_PER_PLY: i32 = 130;

/// A node whose king is under this much pressure is never pruned whole.
const DANGEROUS_PRESSURE: u32 = 3;
/// A move that puts the other king under this much is reduced a ply less.
const ATTACKING_PRESSURE: u32 = 2;
/// Of the root's depth beyond the first few plies, the tenths that are not pruned, and that are reduced by half.
const SHALLOW_DEPTH: i32 = 6;
const UNPRUNED_TENTHS: i32 = 3;
const HALF_REDUCED_TENTHS: i32 = 5;
/// From this depth on, every root move also gets a search of its own, of so many tenths of the depth.
const PRESEARCH_MIN_DEPTH: i32 = 10;
const PRESEARCH_TENTHS: i32 = 4;

/// What a thread of the wide search has done at the root.
#[derive(Default)]
pub struct Widening {
    hunted_depth: i32,
    /// The largest budget with which a whole hunt found no mate.
    pub largest_budget_without_mate: u32,
    /// By a move's code, the depth of its own search.
    presearched_depths: HashMap<u16, i32>,
}

impl State {
    /// The attacked squares beside the mover's king, and one more if it cannot move. With no enemy queen, only a
    /// king that cannot move is under any.
    #[inline(always)]
    fn pressure(&self) -> u32 {
        let (board, us) = (&self.board, self.turn());
        let ring = attacks::king(board.king(us));
        let is_cornered = (ring - self.safety.danger - board.side(us)).is_empty();
        let is_hunted = is_cornered || (board.all(Role::Queen) & board.side(!us)).any();
        if is_hunted { (ring & self.safety.danger).count() + u32::from(is_cornered) } else { 0 }
    }
}

impl<C: Cpu> Thread<'_, C> {
    /// Fills the tables ahead of a root move's search, and gives the rank to search it at: no root move is late.
    pub fn prepare_widely(&mut self, root_move: Move, rank: usize, depth: i32, alpha: Value) -> usize {
        if depth > self.widening.hunted_depth && !is_proven(alpha) {
            (self.root_depth, self.widening.hunted_depth) = (depth, depth);
            self.hunt_for_mate();
        }
        if rank > 0 && depth >= PRESEARCH_MIN_DEPTH {
            self.presearch_with_full_window(root_move, depth * PRESEARCH_TENTHS / 10);
        }
        rank.min(1)
    }

    /// A sacrifice looks so bad beside the best move that its follow-ups are pruned. With an open window they are
    /// found, and the tables remember them.
    fn presearch_with_full_window(&mut self, root_move: Move, depth: i32) {
        let reached = self.widening.presearched_depths.entry(root_move.code()).or_default();
        for depth in std::mem::replace(reached, depth.max(*reached)) + 1..=depth {
            self.root_depth = depth;
            self.search_root_move(root_move, 0, depth, -INFINITE, INFINITE);
        }
    }

    /// Whether the move just played at `ply` is a check with one answer at most, and so costs no depth.
    #[inline(always)]
    pub fn extends_check(&self, ply: usize) -> bool {
        let child = self.state(ply + 1);
        self.is_wide
            && (ply as i32) < self.root_depth
            && child.in_check()
            && moves::count(self.cpu, self.rules, &child.board, child.turn()) <= 1
    }

    #[inline(always)]
    fn is_near_root(&self, ply: usize, tenths: i32) -> bool {
        (ply as i32) < (self.root_depth - SHALLOW_DEPTH) * tenths / 10
    }

    #[inline(always)]
    pub fn spares_ply(&self, ply: usize) -> bool {
        self.is_wide && self.is_near_root(ply, UNPRUNED_TENTHS)
    }

    #[inline(always)]
    pub fn spares_node(&self, ply: usize) -> bool {
        self.is_wide && self.state(ply).pressure() >= DANGEROUS_PRESSURE
    }

    /// What is left of the reduction, in parts of a ply, of the move just played at `ply`.
    #[inline(always)]
    pub fn softened(&self, ply: usize, reduction: i32) -> i32 {
        if !self.is_wide {
            return reduction;
        }
        let child = self.state(ply + 1);
        let reduction = reduction - WHOLE_PLY * i32::from(child.pressure() >= ATTACKING_PRESSURE);
        let reduction = if self.is_near_root(ply, HALF_REDUCED_TENTHS) { reduction / 2 } else { reduction };
        let far_ranks = Bitboard::rank(child.turn(), 1) | Bitboard::rank(child.turn(), 2);
        let nears_promotion = (child.board.pawns & far_ranks).has(self.frames[ply].played.to());
        if child.in_check() || nears_promotion { reduction.min(WHOLE_PLY) } else { reduction }
    }
}
