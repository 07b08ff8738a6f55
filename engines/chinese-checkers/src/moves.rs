//! Finding and counting moves.

use arrayvec::ArrayVec;
use gamehouse_core::ones;

use crate::ChineseCheckers;
use crate::holes::{DIRECTIONS, Hole, Holes, LATTICES};
use crate::position::Position;
use crate::star::{BOARD, PAWNS, neighbours};

/// The holes of the largest lattice.
const MAX_LATTICE: usize = 37;

/// Room for every pawn to step each way and to hop anywhere in its lattice.
pub type Moves = ArrayVec<Move, { PAWNS as usize * (DIRECTIONS.len() + MAX_LATTICE) }>;

/// A move is its ends: the route of a chain of hops does not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: Hole,
    pub to: Hole,
}

impl Move {
    pub const PASS: Self = Self { from: Hole::NONE, to: Hole::NONE };

    /// A number that no other move has.
    #[inline(always)]
    pub fn code(self) -> u16 {
        u16::from_le_bytes([self.from.slot() as u8, self.to.slot() as u8])
    }

    #[inline(always)]
    pub fn ends(self) -> Holes {
        Holes::only(self.from) | Holes::only(self.to)
    }
}

/// Where the pawns of the player to move can go.
pub struct Reach {
    pub pawns: Holes,
    vacant: Holes,
    /// The holes where a move may end: the vacant ones, and those open to a swap.
    open: Holes,
    /// The holes that a pawn may not leave.
    confining: Holes,
    /// For each direction, the places from which a hop passes over a pawn to an open hole.
    springboards: [Holes; DIRECTIONS.len()],
}

impl Reach {
    #[inline(always)]
    pub fn new(game: &ChineseCheckers, position: &Position) -> Self {
        let (pawns, occupied) = (*position.pawns(position.mover()), *position.occupied());
        let target = position.target(position.mover()).holes();
        let target_if = |rule: bool| *if rule { target } else { &Holes::EMPTY };
        let vacant = BOARD - occupied;
        let open = vacant | (target_if(game.swap) - pawns);
        let mut springboards = [Holes::EMPTY; _];
        for (way, &direction) in DIRECTIONS.iter().enumerate() {
            springboards[way] = occupied.behind(direction) & open.shifted(-direction.hop());
        }
        Self { pawns, vacant, open, confining: target_if(game.stay_in_target), springboards }
    }

    /// Whether a pawn may end its move in a hole, if it can get there.
    #[inline(always)]
    pub fn allows(&self, step: Move) -> bool {
        self.open.contains(step.to) & (!self.confining.contains(step.from) | self.confining.contains(step.to))
    }

    /// Visits the pawns that can hop, one from each lattice at a time, with the holes where their chains may end.
    #[inline(always)]
    pub fn for_each_hopper(&self, mut visit: impl FnMut(Holes, Holes)) {
        let mut hoppers = self.pawns & self.springboards.iter().fold(Holes::EMPTY, |any, &one_way| any | one_way);
        while hoppers.any() {
            let origins = hoppers.firsts();
            hoppers ^= origins;
            visit(origins, self.hop_ends(origins));
        }
    }

    /// Where the chains of some pawns may end, of which each lattice has one at most.
    #[inline(always)]
    pub fn hop_ends(&self, origins: Holes) -> Holes {
        let (mut ends, mut frontier) = (Holes::EMPTY, origins);
        while frontier.any() {
            let mut landings = Holes::EMPTY;
            for (way, direction) in DIRECTIONS.iter().enumerate() {
                landings = landings | (frontier & self.springboards[way]).shifted(direction.hop());
            }
            // A swap ends the move, so a chain goes on only from a vacant hole.
            frontier = (landings - ends) & self.vacant;
            ends = ends | landings;
        }
        ends - ((origins & self.confining).whole_lattices() - self.confining)
    }

    /// Visits every step and chain of hops.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Move)) {
        self.for_each_hopper(
            #[inline(always)]
            |origins, ends| {
                for lattice in 0..LATTICES {
                    for to in ends.0[lattice].holes(lattice) {
                        visit(Move { from: origins.first_in(lattice), to });
                    }
                }
            },
        );
        for lattice in 0..LATTICES {
            for from in self.pawns.0[lattice].holes(lattice) {
                let (around, mut ways) = (neighbours(from), 0);
                for (way, &to) in around.iter().enumerate() {
                    ways |= u64::from(self.allows(Move { from, to })) << way;
                }
                for way in ones(ways) {
                    visit(Move { from, to: around[way as usize] });
                }
            }
        }
    }

    /// The number of steps and chains of hops.
    #[inline(always)]
    pub fn count(&self) -> u32 {
        let mut count = 0;
        for &direction in &DIRECTIONS {
            let held_back = self.confining - self.confining.behind(direction);
            count += ((self.pawns & self.open.behind(direction)) - held_back).count();
        }
        self.for_each_hopper(
            #[inline(always)]
            |_, ends| count += ends.count(),
        );
        count
    }
}
