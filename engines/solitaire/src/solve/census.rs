//! Trying everything in the puzzle, each position once.
//!
//! Most positions are dead ends, and those take a bit each. No jump changes a position's class, and within a class
//! any 29 holes tell the other four if those have independent colours. So 64 MB hold every position.

use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use gamehouse_core::{Refusal, SharedWords};

use super::symmetry::images;
use super::{Memo, Watch};
use crate::Jump;
use crate::bitboard::{Hole, Holes};
use crate::moves::{self, MAX_JUMPS};

const DEAD_END_MEGABYTES: usize = 1 << (29 - 3 - 20);

/// The solutions of a position, above the fewest moves that one takes.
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

pub struct Census<'a> {
    goal: Hole,
    /// For each symmetry, no bits if it leaves the goal in place, and otherwise all.
    barred: [u64; 8],
    dead_ends: SharedWords,
    solvable: Memo<Tally>,
    watch: Watch<'a>,
}

/// A count that no jump raises, so a position with less than its goal is lost.
#[inline(always)]
fn pagoda(pegs: Holes) -> i32 {
    const ONES: u64 = 0x0000_1c2a_3e2a_1c00;
    const CENTRE: u64 = 0x0800_0000;
    const CORNERS: u64 = 0x0014_0041_0041_0014;
    let on = |holes: u64| (pegs.bits() & holes).count_ones() as i32;
    on(ONES) + on(CENTRE) - on(CORNERS)
}

/// The pegs in 29 bits, leaving out c1, d1, c2 and d2.
#[inline(always)]
fn packed(bits: u64) -> usize {
    let middle = (bits >> 16 & 0x7f) | (bits >> 17 & 0x7f << 7) | (bits >> 18 & 0x7f << 14);
    ((bits >> 4 & 1) | (bits >> 11 & 2) | middle << 2 | (bits >> 42 & 7) << 23 | (bits >> 50 & 7) << 26) as usize
}

fn jumps(pegs: Holes) -> ArrayVec<Jump, MAX_JUMPS> {
    let mut jumps = ArrayVec::new();
    moves::for_each(pegs, |jump| jumps.push(jump));
    jumps
}

impl<'a> Census<'a> {
    pub(super) fn new(goal: Hole, watch: Watch<'a>) -> Result<Self, Refusal> {
        let barred = images(goal.alone()).map(|image| if image == goal.alone().bits() { 0 } else { u64::MAX });
        Ok(Self { goal, barred, dead_ends: SharedWords::new(DEAD_END_MEGABYTES)?, solvable: Memo::default(), watch })
    }

    /// False only if no jumps can solve it.
    pub fn may_solve(&self, pegs: Holes) -> bool {
        pegs.class() == self.goal.alone().class() && pagoda(pegs) >= pagoda(self.goal.alone())
    }

    #[inline(always)]
    fn key(&self, pegs: Holes) -> u64 {
        images(pegs).iter().zip(self.barred).fold(u64::MAX, |least, (image, barred)| least.min(image | barred))
    }

    #[inline(always)]
    fn is_dead_end(&self, key: u64) -> bool {
        self.dead_ends[packed(key) / 64].load(Relaxed) >> (packed(key) % 64) & 1 == 1
    }

    fn mark_dead_end(&self, key: u64) {
        let word = &self.dead_ends[packed(key) / 64];
        word.store(word.load(Relaxed) | 1 << (packed(key) % 64), Relaxed);
    }

    /// The jumps that the pagoda allows, with their keys. The bits are fetched together, since each is a cache miss.
    #[inline(always)]
    fn hopeful(&self, pegs: Holes) -> ArrayVec<(Jump, u64), MAX_JUMPS> {
        let (mut hopeful, least) = (ArrayVec::new(), pagoda(self.goal.alone()));
        moves::for_each(pegs, |jump| {
            if pagoda(pegs ^ jump.holes()) >= least {
                let key = self.key(pegs ^ jump.holes());
                self.dead_ends.prefetch(packed(key) / 64);
                hopeful.push((jump, key));
            }
        });
        hopeful
    }

    /// A solution from its last jump to its first, for a position of the goal's class.
    pub fn any_line_backward(&mut self, pegs: Holes) -> Result<Option<Vec<Jump>>, Refusal> {
        self.watch.tick(&self.solvable)?;
        for (jump, key) in self.hopeful(pegs) {
            if !self.is_dead_end(key) {
                if let Some(mut line) = self.any_line_backward(pegs ^ jump.holes())? {
                    line.push(jump);
                    return Ok(Some(line));
                }
                self.mark_dead_end(key);
            }
        }
        Ok((pegs == self.goal.alone()).then(Vec::new))
    }

    /// None if there is no solution.
    pub fn tally(&mut self, pegs: Holes) -> Result<Option<Tally>, Refusal> {
        if self.may_solve(pegs) { self.tally_new(pegs, self.key(pegs)) } else { Ok(None) }
    }

    fn tally_new(&mut self, pegs: Holes, key: u64) -> Result<Option<Tally>, Refusal> {
        self.watch.tick(&self.solvable)?;
        let (mut solutions, mut fewest) = if pegs == self.goal.alone() { (1, 0) } else { (0, u8::MAX) };
        for (jump, key) in self.hopeful(pegs) {
            let next = pegs ^ jump.holes();
            let tally = match self.is_dead_end(key) {
                true => None,
                false if let Some(&known) = self.solvable.get(&key) => Some(known),
                false => self.tally_new(next, key)?,
            };
            if let Some(tally) = tally {
                solutions += tally.solutions() as u128;
                fewest = fewest.min(1 + self.best_run(next, jump.to, tally).0);
            }
        }
        let tally = (solutions > 0).then_some(Tally(solutions << u8::BITS | u128::from(fewest)));
        match tally {
            Some(tally) => _ = self.solvable.insert(key, tally),
            None => self.mark_dead_end(key),
        }
        Ok(tally)
    }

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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_jump_raises_the_pagoda() {
        for (from, over) in Holes::BOARD.cells().flat_map(|from| Holes::BOARD.cells().map(move |over| (from, over))) {
            moves::for_each(from | over, |jump| assert!(pagoda(jump.to.alone()) <= pagoda(from | over), "{jump:?}"));
        }
    }

    #[test]
    fn the_class_tells_the_four_holes_that_are_left_out() {
        let (left_out, kept): (Vec<Holes>, Vec<Holes>) =
            Holes::BOARD.cells().partition(|hole| packed(hole.bits()) == 0);
        assert!(kept.iter().map(|hole| packed(hole.bits())).eq((0..29).map(|bit| 1 << bit)));
        let subset = |bits: usize| {
            (0..4).filter(|bit| bits >> bit & 1 == 1).fold(Holes::empty(), |set, bit| set | left_out[bit])
        };
        assert_eq!((0..16).map(|bits| subset(bits).class()).collect::<BTreeSet<_>>().len(), 16);
    }
}
