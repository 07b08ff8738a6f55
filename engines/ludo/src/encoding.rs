//! Ludo in numbers. An action is the square that a pawn leaves, in its owner's numbers.

use gamehouse_core::learning::{Draft, Encodable, Encoding, Observer, Step};

use crate::track::FINISH;
use crate::{Ludo, Move, Position};

/// No pawn leaves the finish, so its number is free.
const PASS: usize = FINISH as usize;
const SQUARES: usize = FINISH as usize + 1;
const FACES: usize = 6;

impl Encodable for Ludo {
    fn encoding(&self, position: &Position) -> Option<Encoding> {
        let size = position.players() * (SQUARES + 2) + FACES + 1;
        Some(Encoding { version: 1, actions: PASS + 1, shape: vec![size], highest: 4 })
    }

    fn actions(&self, position: &Position, _draft: Draft, mut offer: impl FnMut(usize, Step<Move>)) {
        self.rules.for_each_move(position, |legal| {
            offer(if let Move::Pawn(square) = legal { square.into() } else { PASS }, Step::Whole(legal));
        });
    }

    fn observe(&self, position: &Position, observer: Observer, out: &mut [u8]) {
        let players = position.players();
        let (tracks, rest) = out.split_at_mut(players * SQUARES);
        for (later, track) in tracks.chunks_mut(SQUARES).enumerate() {
            for square in position.pawns[(observer.player + later) % players].squares() {
                track[usize::from(square)] += 1;
            }
        }
        rest[(position.turn() + players - observer.player) % players] = 1;
        // Three players sit unevenly, so the seat tells how far apart their starts are.
        rest[players + observer.player] = 1;
        if let Some(die) = position.die {
            rest[2 * players + usize::from(die.get() - 1)] = 1;
        }
        rest[2 * players + FACES] = position.sixes;
    }
}
