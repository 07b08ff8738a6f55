//! Jumps, found for all pegs at once in each direction.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::{compiled_for, with_cpu};

use crate::bitboard::{EAST, Hole, Holes, NORTH};

/// The board has this many lines of three holes, and each allows a jump in one direction at a time.
pub const MAX_JUMPS: usize = 38;

/// A peg's jump over its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    pub(crate) from: Hole,
    pub(crate) to: Hole,
}

impl Jump {
    #[inline(always)]
    pub(crate) fn over(self) -> Hole {
        self.from.halfway_to(self.to)
    }

    /// The three holes that change.
    #[inline(always)]
    pub(crate) fn holes(self) -> Holes {
        self.from.alone() | self.over().alone() | self.to.alone()
    }
}

/// The pegs that can be jumped over along an axis: those with a peg on just one side, and a hole on both.
#[inline(always)]
fn exposed(pegs: Holes, axis: i32) -> Holes {
    let inner = Holes::BOARD.shifted(axis) & Holes::BOARD.shifted(-axis);
    pegs & inner & (pegs.shifted(axis) ^ pegs.shifted(-axis))
}

#[inline(always)]
pub fn for_each(pegs: Holes, mut visit: impl FnMut(Jump)) {
    for axis in [EAST, NORTH] {
        for over in exposed(pegs, axis).holes() {
            let step = if over.shifted(-axis).is_in(pegs) { axis } else { -axis };
            visit(Jump { from: over.shifted(-step), to: over.shifted(step) });
        }
    }
}

#[inline(always)]
pub fn count(pegs: Holes) -> u32 {
    exposed(pegs, EAST).count() + exposed(pegs, NORTH).count()
}

/// Perft with no lists. Either way along a line, a jump changes the same three holes.
pub fn count_leaves(pegs: Holes, depth: u32) -> u64 {
    #[inline(always)]
    fn sum_after_jumps(pegs: Holes, under: impl Fn(Holes) -> u64) -> u64 {
        let mut total = 0;
        for axis in [EAST, NORTH] {
            for over in exposed(pegs, axis).cells() {
                total += under(pegs ^ (over.shifted(-axis) | over | over.shifted(axis)));
            }
        }
        total
    }
    fn walk<C: Cpu>(cpu: C, pegs: Holes, depth: u32) -> u64 {
        compiled_for!(
            cpu,
            match depth {
                1 => count(pegs).into(),
                2 => sum_after_jumps(pegs, |next| count(next).into()),
                _ => sum_after_jumps(pegs, |next| walk(cpu, next, depth - 1)),
            }
        )
    }
    with_cpu!(|cpu| walk(cpu, pegs, depth))
}
