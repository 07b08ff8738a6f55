//! How far each player has still to go, in about hundredths of a step.

use gamehouse_core::Player;
use gamehouse_core::search::value::Value;

use crate::holes::{Axial, DIRECTIONS, Hole, Holes, LATTICES};
use crate::moves::Move;
use crate::position::Position;
use crate::star::{CORNER_ROWS, CORNERS, Corner, HOLES, PAWNS, PLACES, place_of, steps_between};

/// Each step to the tip of the target.
const STEP: Value = 22;
/// The square of those steps, so that the pawn farthest back gains most by moving and none is left without ladders.
const STRAGGLING: Value = 5;
/// The square of the half steps from the line between the tips, near which pawns can help each other.
const STRAYING: Value = 3;
/// Not being in the target yet.
const OUTSIDE: Value = 60;
/// Each step of the hindmost pawn, again, since the race lasts until that one is in.
const HINDMOST_STEP: Value = 90;
/// A pawn with no friend to hop over, now or after one step.
const LONELY: Value = 60;
/// Each step that the last pawn out has to the one hole left for it. It must stay too small to keep the ninth out.
const LAST_PAWN_STEP: Value = 20;
/// A lead that no rival makes up.
const DECISIVE_LEAD: Value = 3000;
/// Having the move, which is worth about half of what a move gains.
pub const TEMPO: Value = 170;

const fn cost(place: Axial, target: Corner) -> Value {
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
    finished: Value,
}

static COSTS: [Costs; CORNERS] = {
    let mut table = [const { Costs { by_hole: [0; _], steps_to_tip: [0; _], finished: 0 } }; _];
    let mut pair = 0;
    while pair < CORNERS * HOLES {
        let (target, place) = (Corner((pair / HOLES) as u8), PLACES[pair % HOLES]);
        let (costs, steps) = (&mut table[pair / HOLES], steps_between(place, target.tip()));
        costs.steps_to_tip[Hole::at(place).slot()] = steps as u8;
        costs.by_hole[Hole::at(place).slot()] = cost(place, target) as i16;
        if steps < CORNER_ROWS {
            costs.finished += cost(place, target);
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
    pub fn gain(&self, legal: Move) -> Value {
        Value::from(self.by_hole[legal.from.slot()] - self.by_hole[legal.to.slot()])
    }
}

/// How far a player is from having won.
#[inline(always)]
pub fn distance(position: &Position, player: Player) -> Value {
    let (costs, pawns) = (Costs::of(position, player), *position.pawns(player));
    let (mut travel, mut hindmost) = (-costs.finished, 0);
    for lattice in 0..LATTICES {
        for pawn in pawns.0[lattice].holes(lattice) {
            travel += Value::from(costs.by_hole[pawn.slot()]);
            hindmost = hindmost.max(costs.steps_to_tip[pawn.slot()]);
        }
    }
    let lag = HINDMOST_STEP * (Value::from(hindmost) + 1 - CORNER_ROWS);
    travel + lag + LONELY * lonely(pawns).count() as Value + last_pawn_detour(position, player)
}

/// The pawns with no other within two holes in a straight line.
#[inline(always)]
fn lonely(pawns: Holes) -> Holes {
    let mut lonely = pawns;
    for &direction in &DIRECTIONS {
        lonely = lonely - pawns.behind(direction) - pawns.shifted(direction.hop());
    }
    lonely
}

/// The last pawn must make for the one hole that is left, even if that takes it no nearer to the tip.
#[inline(always)]
fn last_pawn_detour(position: &Position, player: Player) -> Value {
    let (pawns, target) = (*position.pawns(player), *position.target(player).holes());
    if (pawns & target).count() != PAWNS - 1 {
        return 0;
    }
    let ends = (pawns - target).iter().zip((target - pawns).iter());
    let steps: i32 = ends.map(|(pawn, hole)| steps_between(place_of(pawn), place_of(hole))).sum();
    LAST_PAWN_STEP * (steps - 1).min(CORNER_ROWS)
}

/// The distance at which a rival is too far behind the player to move to matter.
pub fn hopeless_distance(position: &Position) -> Value {
    distance(position, position.mover()) + DECISIVE_LEAD
}

/// How far a player is ahead of the others, on average.
pub fn lead(position: &Position, player: Player) -> Value {
    capped_lead(position, player, Value::MAX)
}

/// The lead if no rival had more than `farthest` to go.
#[inline(always)]
pub fn capped_lead(position: &Position, player: Player, farthest: Value) -> Value {
    let mut rivals = 0;
    for rival in (0..position.players()).filter(|&rival| rival != player) {
        rivals += distance(position, rival).min(farthest);
    }
    rivals / (position.players() as Value - 1) - distance(position, player)
}
