//! Skipping a turn.

use std::array;

use gamehouse_core::Player;

use crate::ChineseCheckers;
use crate::holes::{Hole, Holes};
use crate::moves::Move;
use crate::position::Position;
use crate::star::{PLACES, RADIUS, neighbours, steps_between};

/// A skip is one ply, like a pass, so the move limit and the searchers can still count rounds in plies.
pub fn skip_turn(game: &ChineseCheckers, position: &Position) -> Position {
    // Only a game of three or more goes on without a player, and with swaps the others can clear their own targets.
    let mut next = if position.players() > 2 && !game.swap { vacate_targets(position) } else { *position };
    next.play(Move::PASS);
    next
}

/// Takes the mover's pawns out of the targets that others are nearing, and spreads them so that they make no wall.
fn vacate_targets(position: &Position) -> Position {
    let mover = position.mover();
    let targets = (0..position.players()).fold(Holes::EMPTY, |all, player| all | *position.target(player).holes());
    // The middle would jam if it took the pawns from the targets of players who have left too.
    let coming = (0..position.players()).filter(|&player| player != mover && is_past_the_middle(position, player));
    let needed = coming.fold(Holes::EMPTY, |all, player| all | *position.target(player).holes());
    let blockers = *position.pawns(mover) & needed;
    let (mut pawns, mut occupied) = (array::from_fn(|player| *position.pawns(player)), *position.occupied());
    for from in PLACES.into_iter().filter(|&place| blockers.contains(Hole::at(place))) {
        let crowd = |hole: Hole| neighbours(hole).iter().filter(|&&next| occupied.contains(next)).count();
        let free = PLACES.into_iter().filter(|&place| !(targets | occupied).contains(Hole::at(place)));
        let to = free.min_by_key(|&to| (crowd(Hole::at(to)), steps_between(from, to)));
        let to = to.expect("the middle of the star has more holes than there are pawns");
        let ends = Move { from: Hole::at(from), to: Hole::at(to) }.ends();
        pawns[mover] ^= ends;
        occupied ^= ends;
    }
    Position::new(position.seating(), pawns, mover, position.played())
}

/// Whether any pawn of a player has come more than half way.
fn is_past_the_middle(position: &Position, player: Player) -> bool {
    let (pawns, tip) = (position.pawns(player), position.target(player).tip());
    PLACES.into_iter().any(|place| pawns.contains(Hole::at(place)) && steps_between(place, tip) < RADIUS)
}
