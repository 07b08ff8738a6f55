//! The net's inputs for chases: one for each pawn and each rival pawn that is a few rolls behind it.

use gamehouse_core::ones;
use gamehouse_nn::Active;

use crate::Position;
use crate::eval::side;
use crate::moves::Rules;
use crate::position::Pawns;
use crate::track::{self, Squares, TRACK, YARD};

/// By the squares between hunter and prey. The nearer the hunter, the higher the rung.
const RUNG_BY_GAP: [u8; 24] = [13, 12, 11, 10, 9, 8, 7, 6, 5, 5, 4, 4, 3, 3, 2, 2, 2, 1, 1, 1, 0, 0, 0, 0];
pub const RUNGS: usize = 1 + RUNG_BY_GAP[0] as usize;
/// The prey's square is told by its stretch of the track. One more ladder is for hunters in the yard.
const STRETCH: usize = 8;
const FROM_THE_YARD: usize = 7;
const LADDERS_PER_PAIR: usize = FROM_THE_YARD + 1;
/// Each side can hunt each other: in a game of two, and in a larger one.
const PAIRS: usize = 2 + 4 * 3;
pub const LADDERS: usize = PAIRS * LADDERS_PER_PAIR;

/// Turns on inputs from `first` up. On the rare board with more chases than there is room for, the last are left out.
#[inline(always)]
pub fn describe(active: &mut Active, first: usize, rules: Rules, position: &Position) {
    let (players, occupied) = (position.players(), position.pawns.map(Pawns::occupied));
    for prey in 0..players {
        let sheltered = if rules.blockades { position.pawns[prey].stacked() } else { 0 };
        for hunter in (0..players).filter(|&hunter| hunter != prey) {
            let ladders = LADDERS_PER_PAIR * pair(side(position, prey), side(position, hunter));
            for square in ones(occupied[prey] & TRACK & !sheltered) {
                let seen = track::seen_by(hunter, prey, players, 1 << square);
                for from in ones(occupied[hunter] & within_reach(seen)) {
                    let ladder = if from == YARD.into() { FROM_THE_YARD } else { square as usize / STRETCH };
                    let rung = RUNG_BY_GAP[(seen.trailing_zeros() - from - 1) as usize];
                    let _ = active.try_push((first + RUNGS * (ladders + ladder)) as u16 + u16::from(rung));
                }
            }
        }
    }
}

#[inline(always)]
fn pair(prey: usize, hunter: usize) -> usize {
    if prey < 2 { prey } else { 2 + 3 * (prey - 2) + (hunter + 3 - prey) % 4 }
}

/// The squares from which a pawn is chasing `prey`, which is one square or none.
#[inline(always)]
fn within_reach(prey: Squares) -> Squares {
    prey - (prey >> RUNG_BY_GAP.len()).max(1).min(prey)
}
