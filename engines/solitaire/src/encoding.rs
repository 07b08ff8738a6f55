//! Peg solitaire in numbers. An action is a hole of the 7 by 7 square and a direction.

use gamehouse_core::learning::{Draft, Encodable, Encoding, Observer, Step};

use crate::bitboard::{Hole, Holes, SIDE};
use crate::{Jump, Position, Solitaire, moves};

const CELLS: usize = (SIDE * SIDE) as usize;
/// Toward a higher row, a higher column, a lower row and a lower column.
const DIRECTIONS: usize = 4;

fn cell(hole: Hole) -> usize {
    usize::from(hole.row() * SIDE + hole.column())
}

impl Encodable for Solitaire {
    fn encoding(&self, _position: &Position) -> Option<Encoding> {
        Some(Encoding { version: 1, actions: CELLS * DIRECTIONS, shape: vec![4, SIDE.into(), SIDE.into()], highest: 1 })
    }

    fn actions(&self, position: &Position, _draft: Draft, mut offer: impl FnMut(usize, Step<Jump>)) {
        moves::for_each(position.pegs, |jump| {
            let (is_along_row, is_back) = (jump.from.row() == jump.to.row(), cell(jump.to) < cell(jump.from));
            offer(
                cell(jump.from) * DIRECTIONS + 2 * usize::from(is_back) + usize::from(is_along_row),
                Step::Whole(jump),
            );
        });
    }

    fn observe(&self, position: &Position, observer: Observer, out: &mut [u8]) {
        let goal = position.goal().map_or(Holes::empty(), Hole::alone);
        for (plane, holes) in out.chunks_mut(CELLS).zip([position.pegs, Holes::BOARD - position.pegs, goal]) {
            for hole in holes.holes() {
                plane[cell(hole)] = 1;
            }
        }
        out[3 * CELLS..].fill(u8::from(position.turn() == observer.player));
    }
}
