//! How much ground a move gains, by a rule of thumb. It orders and prunes moves, and steadies the net.

use gamehouse_core::Player;

use crate::holes::{Axial, Hole, Holes, LATTICES};
use crate::moves::Move;
use crate::position::Position;
use crate::star::{CORNER_ROWS, CORNERS, Corner, HOLES, PLACES, steps_between};

/// A move that loses more than this is a retreat.
const RETREAT: i32 = 60;

/// Each step to the tip of the target.
const STEP: i32 = 22;
/// The square of those steps, so that the pawn farthest back gains most by moving and none is left without ladders.
const STRAGGLING: i32 = 5;
/// The square of the half steps from the line between the tips, near which pawns can help each other.
const STRAYING: i32 = 3;
/// Not being in the target yet.
const OUTSIDE: i32 = 60;
/// Each step of the hindmost pawn, again, since the race lasts until that one is in.
const HINDMOST_STEP: i32 = 90;
const USUAL_GAIN: i32 = 340;

const fn cost(place: Axial, target: Corner) -> i32 {
    let tip = target.tip();
    let steps = steps_between(place, tip);
    let half_steps_aside = (place.across * tip.down - place.down * tip.across) / CORNER_ROWS;
    let outside = if steps < CORNER_ROWS { 0 } else { OUTSIDE };
    STEP * steps + STRAGGLING * steps * steps + STRAYING * half_steps_aside * half_steps_aside + outside
}

/// What a pawn in each hole costs on its way to one target.
pub struct Costs {
    by_hole: [i16; Hole::SLOTS],
    steps_to_tip: [u8; Hole::SLOTS],
    /// What the ten pawns cost once they are all there.
    finished: i32,
}

static COSTS: [Costs; CORNERS] = {
    let mut table = [const { Costs { by_hole: [0; _], steps_to_tip: [0; _], finished: 0 } }; _];
    let mut pair = 0;
    while pair < CORNERS * HOLES {
        let (target, place) = (Corner((pair / HOLES) as u8), PLACES[pair % HOLES]);
        table[pair / HOLES].steps_to_tip[Hole::at(place).slot()] = steps_between(place, target.tip()) as u8;
        table[pair / HOLES].by_hole[Hole::at(place).slot()] = cost(place, target) as i16;
        if steps_between(place, target.tip()) < CORNER_ROWS {
            table[pair / HOLES].finished += cost(place, target);
        }
        pair += 1;
    }
    table
};

impl Costs {
    #[inline(always)]
    pub fn of(position: &Position, player: Player) -> &'static Self {
        &COSTS[usize::from(position.target(player).0)]
    }

    /// How much nearer a move brings its pawn.
    #[inline(always)]
    pub fn gain(&self, legal: Move) -> i32 {
        i32::from(self.by_hole[legal.from.slot()] - self.by_hole[legal.to.slot()])
    }

    /// The moves that are no retreat, or else those that lose least.
    #[inline(always)]
    pub fn onward<'a>(&'a self, moves: &'a [Move]) -> impl Iterator<Item = Move> + 'a {
        let least = moves.iter().map(|&legal| self.gain(legal)).max().unwrap_or(0).min(-RETREAT);
        moves.iter().copied().filter(move |&legal| self.gain(legal) >= least)
    }

    /// The moves that a player's pawns need, in hundredths, if each gains as much as is usual.
    #[inline(always)]
    pub fn to_go(&self, pawns: &Holes) -> i32 {
        let (mut travel, mut hindmost) = (-self.finished, 0);
        for lattice in 0..LATTICES {
            for pawn in pawns.0[lattice].holes(lattice) {
                travel += i32::from(self.by_hole[pawn.slot()]);
                hindmost = hindmost.max(self.steps_to_tip[pawn.slot()]);
            }
        }
        (travel + HINDMOST_STEP * (i32::from(hindmost) + 1 - CORNER_ROWS)) * 100 / USUAL_GAIN
    }

    #[inline(always)]
    pub fn steps_to_tip(&self, hole: Hole) -> u32 {
        self.steps_to_tip[hole.slot()].into()
    }
}
