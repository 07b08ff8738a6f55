//! A beam search: jump by jump, it keeps only so many of the positions that look easiest to clear.

use arrayvec::ArrayVec;
use gamehouse_core::search::Meter;
use gamehouse_core::{mix, with_cpu};

use crate::bitboard::{Hole, Holes};
use crate::eval::{COST_LIMIT, Costs};
use crate::{Jump, moves};

const MAX_LENGTH: usize = 31;
/// A place in the beam must fit in a `u16`.
const MAX_WIDTH: u64 = 1 << 16;
/// The best positions come first and shut most later ones out, so this many for each place are seldom reached.
const CANDIDATES_PER_PLACE: usize = 3;
const SEEN_PER_PLACE: usize = 8;
const BYTES_PER_PLACE: usize = MAX_LENGTH * size_of::<Link>()
    + CANDIDATES_PER_PLACE * size_of::<Candidate>()
    + (SEEN_PER_PLACE + 1) * size_of::<Holes>();

/// A line of play.
pub type Jumps = ArrayVec<Jump, MAX_LENGTH>;

/// How a position was reached from a place in the level before.
#[derive(Clone, Copy)]
struct Link {
    parent: u16,
    jump: Jump,
}

#[derive(Clone, Copy)]
struct Candidate {
    pegs: Holes,
    link: Link,
    cost: u16,
}

/// The memory of a beam, claimed as it is first used.
#[derive(Default)]
pub struct Beam {
    max_width: usize,
    /// The current level, cheapest first.
    level: Vec<Holes>,
    /// Those of every level so far, one level after another.
    links: Vec<Link>,
    candidates: Vec<Candidate>,
    /// How many candidates have each cost.
    histogram: Vec<u32>,
    /// Positions met in this run, each XORed with the run's salt so that the table never needs clearing.
    seen: Vec<u64>,
    runs: u64,
}

impl Beam {
    pub fn within(bytes: u64) -> Self {
        let max_width = 1 << (bytes / BYTES_PER_PLACE as u64).clamp(1, MAX_WIDTH).ilog2();
        Self {
            max_width,
            level: Vec::with_capacity(max_width),
            links: Vec::with_capacity(max_width * MAX_LENGTH),
            candidates: Vec::with_capacity(max_width * CANDIDATES_PER_PLACE),
            histogram: vec![0; COST_LIMIT],
            seen: vec![0; max_width * SEEN_PER_PLACE],
            runs: 0,
        }
    }

    /// A power of two.
    pub fn max_width(&self) -> usize {
        self.max_width
    }

    /// The longest line found that begins with one of `firsts`, ending in the goal if it can, and whether the beam
    /// held every position. `width` is a power of two.
    pub fn run(
        &mut self,
        pegs: Holes,
        goal: Hole,
        costs: &Costs,
        firsts: &[Jump],
        width: usize,
        meter: &mut Meter<'_>,
    ) -> (Jumps, bool) {
        self.runs += 1;
        self.links.clear();
        self.level.clear();
        self.level.push(pegs);
        let mut level_starts = ArrayVec::<usize, MAX_LENGTH>::new();
        let mut is_complete = true;
        loop {
            let allowed = level_starts.is_empty().then_some(firsts);
            is_complete &= with_cpu!(|_cpu| self.gather(costs, allowed, width, meter));
            if self.candidates.is_empty() || meter.is_stopped() {
                break;
            }
            level_starts.push(self.links.len());
            self.select(width);
        }
        let mut place = self.level.iter().position(|&pegs| pegs == goal.alone()).unwrap_or(0);
        let step_back = |start: &usize| {
            let link = self.links[start + place];
            place = link.parent.into();
            link.jump
        };
        let mut jumps: Jumps = level_starts.iter().rev().map(step_back).collect();
        jumps.reverse();
        (jumps, is_complete)
    }

    /// Lists the positions one jump on that may deserve a place, and says whether all of them will have one.
    #[inline(always)]
    fn gather(&mut self, costs: &Costs, allowed: Option<&[Jump]>, width: usize, meter: &mut Meter<'_>) -> bool {
        let (salt, seen) = (mix([self.runs]), &mut self.seen[..width * SEEN_PER_PLACE]);
        self.candidates.clear();
        self.histogram.fill(0);
        // Once `width` candidates cost less than the ceiling, no other can get a place.
        let (mut ceiling, mut below_ceiling) = (COST_LIMIT, 0);
        for (parent, &pegs) in self.level.iter().enumerate() {
            let placement = costs.placement(pegs);
            moves::for_each(
                pegs,
                #[inline(always)]
                |jump| {
                    let cost = costs.after(pegs, placement, jump);
                    let has_room = self.candidates.len() < width * CANDIDATES_PER_PLACE;
                    if cost >= ceiling || !has_room || allowed.is_some_and(|allowed| !allowed.contains(&jump)) {
                        return;
                    }
                    let pegs = pegs ^ jump.holes();
                    let slot = &mut seen[mix([pegs.bits()]) as usize & (seen.len() - 1)];
                    if std::mem::replace(slot, pegs.bits() ^ salt) == pegs.bits() ^ salt {
                        return;
                    }
                    self.candidates.push(Candidate {
                        pegs,
                        link: Link { parent: parent as u16, jump },
                        cost: cost as u16,
                    });
                    self.histogram[cost] += 1;
                    below_ceiling += 1;
                    while below_ceiling - self.histogram[ceiling - 1] as usize >= width {
                        ceiling -= 1;
                        below_ceiling -= self.histogram[ceiling] as usize;
                    }
                },
            );
            if meter.add(moves::count(pegs).into()) {
                return false;
            }
        }
        self.candidates.len() < width
    }

    /// Makes the cheapest candidates the next level, by a counting sort.
    fn select(&mut self, width: usize) {
        let mut cheaper = 0;
        for count in &mut self.histogram {
            cheaper += std::mem::replace(count, cheaper);
        }
        let (start, size) = (self.links.len(), self.candidates.len().min(width));
        self.level.resize(size, Holes::empty());
        self.links.resize(start + size, self.candidates[0].link);
        for candidate in &self.candidates {
            let next_place = &mut self.histogram[usize::from(candidate.cost)];
            let place = *next_place as usize;
            *next_place += 1;
            if place < size {
                (self.level[place], self.links[start + place]) = (candidate.pegs, candidate.link);
            }
        }
    }
}
