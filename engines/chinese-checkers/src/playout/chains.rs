//! A quick bound on the chains of two hops or more, in many games at once. It has no branch, so the loop over the
//! games compiles to vector code.

use crate::ChineseCheckers;
use crate::holes::{DIRECTIONS, Hole, Holes, LATTICES, Lattice};
use crate::position::Position;
use crate::star::{BOARD, Corner};

/// Chains are followed this far. One that goes on may end anywhere in its lattice.
const HOPS_FOLLOWED: usize = 6;

/// A set of holes for each game.
pub struct Column<const LANES: usize>([[Lattice; LANES]; LATTICES]);

impl<const LANES: usize> Column<LANES> {
    const EMPTY: Self = Self([[Lattice::empty(); LANES]; LATTICES]);

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Holes {
        Holes([self.0[0][lane], self.0[1][lane], self.0[2][lane], self.0[3][lane]])
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, holes: Holes) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane], self.0[3][lane]] = holes.0;
    }

    #[inline(always)]
    pub fn contains(&self, lane: usize, hole: Hole) -> bool {
        self.0[hole.lattice()][lane].intersects(hole.bit())
    }
}

pub struct Chains<const LANES: usize> {
    pawns: Column<LANES>,
    occupied: Column<LANES>,
    /// The holes where a move may end.
    pub open: Column<LANES>,
    /// Every chain, and every hop over a pawn that is open to a swap, goes from a starter to an end in its lattice.
    pub starters: Column<LANES>,
    pub ends: Column<LANES>,
    /// The number of such pairs.
    pub pairs: [u64; LANES],
}

impl<const LANES: usize> Chains<LANES> {
    pub const NONE: Self = Self {
        pawns: Column::EMPTY,
        occupied: Column::EMPTY,
        open: Column::EMPTY,
        starters: Column::EMPTY,
        ends: Column::EMPTY,
        pairs: [0; LANES],
    };

    #[inline(always)]
    pub fn show(&mut self, lane: usize, position: &Position) {
        self.pawns.set(lane, *position.pawns(position.mover()));
        self.occupied.set(lane, *position.occupied());
    }

    /// Works out the rest from the positions shown, whose movers all have one target.
    #[inline(always)]
    pub fn bound(&mut self, game: &ChineseCheckers, target: Corner) {
        let (swappable, near_target) = (if game.swap { *target.holes() } else { Holes::EMPTY }, *target.surroundings());
        for lane in 0..LANES {
            let (pawns, occupied) = (self.pawns.get(lane), self.occupied.get(lane));
            let (open, hurdles) = ((BOARD - occupied) | (swappable - pawns), Hurdles::new(occupied));
            let first = hurdles.cleared_from(pawns) & open;
            let second = hurdles.cleared_from(first) & open;
            // The third hop may go back, and the fourth then finds the pawns that the second came from.
            let third = hurdles.cleared_from(second) & open;
            let fourth = hurdles.cleared_from(third);
            let starters = pawns & (fourth | near_target);
            let (mut ends, mut last) = ((first & near_target) | second | third, fourth & open);
            for _ in 4..HOPS_FOLLOWED {
                (ends, last) = (ends | last, hurdles.cleared_from(last) & open);
            }
            let ends = ends | last | (open & (last - ends - first).whole_lattices());
            self.pairs[lane] = pairs_by_lattice(starters, ends).iter().sum();
            self.open.set(lane, open);
            self.starters.set(lane, starters);
            self.ends.set(lane, ends);
        }
    }
}

#[inline(always)]
pub fn pairs_by_lattice(starters: Holes, ends: Holes) -> [u64; LATTICES] {
    let mut pairs = [0; LATTICES];
    for (lattice, pairs) in pairs.iter_mut().enumerate() {
        *pairs = u64::from(starters.0[lattice].count()) * u64::from(ends.0[lattice].count());
    }
    pairs
}

/// For one direction of each axis, the places that have a pawn next to them that way.
struct Hurdles([Holes; 3]);

impl Hurdles {
    #[inline(always)]
    fn new(occupied: Holes) -> Self {
        Self([occupied.behind(DIRECTIONS[0]), occupied.behind(DIRECTIONS[1]), occupied.behind(DIRECTIONS[2])])
    }

    /// The places that are one hop from some holes, whatever is there.
    #[inline(always)]
    fn cleared_from(&self, from: Holes) -> Holes {
        self.along(0, from) | self.along(1, from) | self.along(2, from)
    }

    #[inline(always)]
    fn along(&self, axis: usize, from: Holes) -> Holes {
        let hop = DIRECTIONS[axis].hop();
        (from & self.0[axis]).shifted(hop) | (from.shifted(-hop) & self.0[axis])
    }
}
