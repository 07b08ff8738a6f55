//! Tic-tac-toe in numbers. An action is a square: a1, b1, c1, a2 and so on.

use gamehouse_core::learning::{Draft, Encodable, Encoding, Observer, Step};

use crate::TicTacToe;
use crate::position::{Position, SIDE, SQUARES, Squares};

impl Encodable for TicTacToe {
    fn encoding(&self, _position: &Position) -> Option<Encoding> {
        Some(Encoding { version: 1, actions: SQUARES, shape: vec![3, SIDE, SIDE], highest: 1 })
    }

    fn actions(&self, position: &Position, _draft: Draft, mut offer: impl FnMut(usize, Step<Squares>)) {
        for square in position.playable().cells() {
            offer(square.index(), Step::Whole(square));
        }
    }

    fn observe(&self, position: &Position, observer: Observer, out: &mut [u8]) {
        let planes = match position.mover() == observer.player {
            true => [position.own, position.enemy, Squares::GRID],
            false => [position.enemy, position.own, Squares::empty()],
        };
        for (plane, squares) in out.chunks_mut(SQUARES).zip(planes) {
            for square in squares.cells() {
                plane[square.index()] = 1;
            }
        }
    }
}
