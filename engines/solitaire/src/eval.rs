//! How hard some pegs look to clear. Pegs that keep together near the middle and the goal are the easiest.

use crate::Jump;
use crate::bitboard::{Hole, Holes};

/// A peg pays for the square of its distance from the centre, since the arms are the hardest to empty.
const PER_SQUARED_DISTANCE: u32 = 2;
const PER_STEP_FROM_GOAL: u32 = 1;
/// Each run of pegs along a row or a column costs this much.
const PER_RUN: u32 = 3;

/// Every cost is below this: the squared distances of all 33 holes sum to 184, none is over 8 steps from another,
/// and the rows and columns have room for 40 runs.
pub const COST_LIMIT: usize = (184 * PER_SQUARED_DISTANCE + 33 * 8 * PER_STEP_FROM_GOAL + 40 * PER_RUN) as usize;

/// The costs of pegs, for one goal.
pub struct Costs {
    by_hole: [u32; 64],
}

impl Costs {
    pub fn new(goal: Hole) -> Self {
        let mut by_hole = [0; 64];
        for hole in Holes::BOARD.holes() {
            let squared_distance: u32 = hole.offset(Hole::CENTRE).map(|offset| u32::from(offset).pow(2)).iter().sum();
            let steps: u32 = hole.offset(goal).map(u32::from).iter().sum();
            by_hole[hole.index()] = PER_SQUARED_DISTANCE * squared_distance + PER_STEP_FROM_GOAL * steps;
        }
        Self { by_hole }
    }

    /// The part of the cost that each peg pays for where it is.
    #[inline(always)]
    pub fn placement(&self, pegs: Holes) -> u32 {
        pegs.holes().map(|hole| self.by_hole[hole.index()]).sum()
    }

    /// The whole cost after a jump, given the placement before it.
    #[inline(always)]
    pub fn after(&self, pegs: Holes, placement: u32, jump: Jump) -> usize {
        let [from, over, to] = [jump.from, jump.over(), jump.to].map(|hole| self.by_hole[hole.index()]);
        let next = pegs ^ jump.holes();
        let runs = 2 * next.count() - next.neighbours();
        (placement + to - from - over + PER_RUN * runs) as usize
    }
}
