//! Exact answers for the puzzle.
//!
//! A game played backward, with pegs and holes exchanged, is also a game. So the positions that can be solved are the
//! opposites of those that the goal's opposite leads to.

use arrayvec::ArrayVec;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::{Refusal, compiled_for, with_cpu};

use super::reach::Reach;
use super::symmetry::{broken_symmetries, images};
use super::{Limiter, Memo};
use crate::Jump;
use crate::bitboard::{Hole, Holes};
use crate::moves::{self, MAX_JUMPS};

/// A position's number of solutions in the high bits, and the fewest moves of any in the low byte.
#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
pub struct Tally(u128);

impl Tally {
    pub fn solutions(self) -> i128 {
        (self.0 >> u8::BITS) as i128
    }

    pub fn fewest_moves(self) -> u8 {
        self.0 as u8
    }
}

/// What can be solved for one goal, on the way from one start.
pub struct Census<'a> {
    start: Holes,
    goal: Hole,
    broken_symmetries: [u64; 8],
    opposites: Reach,
    solvable: Memo<Tally>,
    limiter: Limiter<'a>,
}

#[inline(always)]
fn jumps(pegs: Holes) -> ArrayVec<Jump, MAX_JUMPS> {
    let mut jumps = ArrayVec::new();
    moves::for_each(pegs, |jump| jumps.push(jump));
    jumps
}

impl<'a> Census<'a> {
    /// For a start of the goal's class.
    pub(super) fn new(start: Holes, goal: Hole, limiter: Limiter<'a>) -> Result<Self, Refusal> {
        let opposites = Reach::of(Holes::BOARD ^ goal.alone(), (Holes::BOARD ^ start).count(), limiter.request)?;
        Ok(Self {
            start,
            goal,
            broken_symmetries: broken_symmetries(&[goal.alone()]),
            opposites,
            solvable: Memo::default(),
            limiter,
        })
    }

    pub fn can_solve(&self, pegs: Holes) -> bool {
        with_cpu!(|cpu| self.opposites.contains(cpu, Holes::BOARD ^ pegs))
    }

    /// A solution, or as much of one as there is.
    pub fn any_line(&self, mut pegs: Holes) -> Vec<Jump> {
        let next = || {
            let jump = jumps(pegs).into_iter().find(|jump| self.can_solve(pegs ^ jump.holes()))?;
            pegs ^= jump.holes();
            Some(jump)
        };
        std::iter::from_fn(next).collect()
    }

    /// The positions that lie on some solution, not counting mirror images and turns of one another.
    pub fn positions(&self) -> Result<u64, Refusal> {
        let broken_symmetries = broken_symmetries(&[self.start, self.goal.alone()]);
        if self.start == Holes::BOARD ^ self.goal.alone() {
            return Ok(self.opposites.count_opposed(&self.opposites, broken_symmetries));
        }
        Ok(Reach::of(self.start, 1, self.limiter.request)?.count_opposed(&self.opposites, broken_symmetries))
    }

    #[inline(always)]
    fn key(&self, pegs: Holes) -> u64 {
        images(pegs)
            .iter()
            .zip(self.broken_symmetries)
            .fold(u64::MAX, |least, (image, broken_symmetries)| least.min(image | broken_symmetries))
    }

    /// For a start that can be solved.
    pub fn tally(&mut self) -> Result<Tally, Refusal> {
        with_cpu!(|cpu| self.tally_of(cpu, self.start))
    }

    fn tally_of(&mut self, cpu: impl Cpu, pegs: Holes) -> Result<Tally, Refusal> {
        compiled_for!(cpu, {
            if let Some(known) = self.known(pegs) {
                return Ok(known);
            }
            self.limiter.tick(&self.solvable)?;
            let (mut solutions, mut fewest) = if pegs == self.goal.alone() { (1, 0) } else { (0, u8::MAX) };
            let mut jumps = jumps(pegs);
            jumps.retain(|jump| self.opposites.contains(cpu, Holes::BOARD ^ pegs ^ jump.holes()));
            for jump in jumps {
                let tally = self.tally_of(cpu, pegs ^ jump.holes())?;
                solutions += tally.solutions() as u128;
                fewest = fewest.min(1 + self.best_run(pegs ^ jump.holes(), jump.to, tally).0);
            }
            let tally = Tally(solutions << u8::BITS | u128::from(fewest));
            self.solvable.insert(self.key(pegs), tally);
            Ok(tally)
        })
    }

    #[inline(always)]
    fn known(&self, pegs: Holes) -> Option<Tally> {
        self.solvable.get(&self.key(pegs)).copied()
    }

    /// The fewest moves after the one that the peg on `runner` is making, and the jump to go on with if it should.
    fn best_run(&self, pegs: Holes, runner: Hole, tally: Tally) -> (u8, Option<Jump>) {
        let onward = |jump: Jump| {
            Some((self.best_run(pegs ^ jump.holes(), jump.to, self.known(pegs ^ jump.holes())?).0, Some(jump)))
        };
        let runs = jumps(pegs).into_iter().filter(|jump| jump.from == runner).filter_map(onward);
        runs.fold((tally.fewest_moves(), None), |best, run| if run.0 < best.0 { run } else { best })
    }

    /// The solution of fewest moves, for a position that has been tallied.
    pub fn shortest_line(&self, mut pegs: Holes) -> Vec<Jump> {
        let mut line: Vec<Jump> = Vec::new();
        loop {
            let going_on =
                line.last().zip(self.known(pegs)).and_then(|(last, tally)| self.best_run(pegs, last.to, tally).1);
            let cost = |jump: Jump| {
                Some((self.best_run(pegs ^ jump.holes(), jump.to, self.known(pegs ^ jump.holes())?).0, jump))
            };
            let fresh =
                || jumps(pegs).into_iter().filter_map(cost).min_by_key(|&(moves, _)| moves).map(|(_, jump)| jump);
            let Some(jump) = going_on.or_else(fresh) else { return line };
            line.push(jump);
            pegs ^= jump.holes();
        }
    }
}
