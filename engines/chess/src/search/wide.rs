//! The wide search, for analysis. It spares what combinations are made of: checks, sacrifices, and quiet moves near
//! a cornered king. That finds them many times sooner, and costs more depth than it is worth in a game.

use gamehouse_core::cpu::Cpu;

use super::depth::WHOLE_PLY;
use super::state::State;
use super::thread::Thread;
use crate::attacks;
use crate::types::Role;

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
        if child.in_check() { reduction.min(WHOLE_PLY) } else { reduction }
    }
}
