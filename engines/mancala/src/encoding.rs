//! Mancala in numbers. An action is a pit, from 0.

use gamehouse_core::Game;
use gamehouse_core::learning::{Draft, Encodable, Encoding, Observer, Step};

use crate::Mancala;
use crate::position::{MAX_STONES, PITS, Pit, Position};

/// A player's pits and store.
const SIDE: usize = PITS + 1;

impl Encodable for Mancala {
    fn encoding(&self, _position: &Position) -> Option<Encoding> {
        Some(Encoding { version: 1, actions: PITS, shape: vec![2 * SIDE + 1], highest: MAX_STONES as u8 })
    }

    #[inline]
    fn actions(&self, position: &Position, _draft: Draft, mut offer: impl FnMut(usize, Step<Pit>)) {
        for pit in position.own.filled_pits() {
            offer(pit.index(), Step::Whole(pit));
        }
    }

    #[inline]
    fn observe(&self, position: &Position, observer: Observer, out: &mut [u8]) {
        for (start, player) in [(0, observer.player), (SIDE, 1 - observer.player)] {
            let (row, store) = position.side(player);
            out[start..start + PITS].copy_from_slice(&row.0.to_le_bytes()[..PITS]);
            out[start + PITS] = store;
        }
        out[2 * SIDE] = u8::from(self.mover(position) == observer.player);
    }
}
