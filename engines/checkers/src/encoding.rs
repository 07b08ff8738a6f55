//! Checkers in numbers. An action is a step or one jump, and White sees the board turned round.

use gamehouse_core::learning::{Draft, Encodable, Encoding, Observer, Step};
use gamehouse_core::{Game, Player};

use crate::moves::{Move, Moves};
use crate::position::{BLACK, Position};
use crate::squares::{LAST_SQUARE, Squares};
use crate::{Checkers, QUIET_PLIES_TO_DRAW};

const DIRECTIONS: usize = 4;

/// The planes that follow the observer's men and kings, and the other player's.
const JUMPER: usize = 4;
const IS_TO_MOVE: usize = 5;
const QUIET_PLIES: usize = 6;
const REPETITIONS: usize = 7;
const PLANES: usize = 8;

/// A run of jumps that has begun. Its draft holds the jumps made in the low byte, and the move's index above that.
struct Begun {
    /// Of any move that begins so, in the list of moves.
    index: usize,
    jumps: usize,
}

impl Begun {
    fn of(draft: Draft) -> Self {
        Self { index: draft as usize >> 8, jumps: draft as usize & 0xff }
    }

    fn draft(self) -> Draft {
        (self.index << 8 | self.jumps) as Draft
    }
}

fn seen_by(player: Player, squares: Squares) -> Squares {
    if player == BLACK { squares } else { squares.turned() }
}

/// The action of a step or one jump.
#[inline]
fn action(mover: Player, from: Squares, to: Squares) -> usize {
    let (from, to) = (seen_by(mover, from), seen_by(mover, to));
    let direction = match i32::from(to.bit()) - i32::from(from.bit()) {
        4 | 8 => 0,
        5 | 10 => 1,
        -5 | -10 => 2,
        _ => 3,
    };
    usize::from(from.number() - 1) * DIRECTIONS + direction
}

/// A square's place on 8 by 8, with square 1 in row 0 and column 1.
fn cell(square: Squares) -> usize {
    usize::from(8 * square.row() + square.column())
}

impl Encodable for Checkers {
    fn encoding(&self, _position: &Position) -> Option<Encoding> {
        let actions = usize::from(LAST_SQUARE) * DIRECTIONS;
        Some(Encoding { version: 1, actions, shape: vec![PLANES, 8, 8], highest: QUIET_PLIES_TO_DRAW })
    }

    #[inline]
    fn actions(&self, position: &Position, draft: Draft, mut offer: impl FnMut(usize, Step<Move>)) {
        let mut moves = Moves::new();
        self.generate(position, &mut moves);
        let Begun { index: chosen, jumps } = Begun::of(draft);
        let (mover, mut offered) = (position.mover(), 0u128);
        for (index, &legal) in moves.iter().enumerate() {
            if jumps == 0 && !legal.captured().several() {
                offer(action(mover, legal.from(), legal.to()), Step::Whole(legal));
                continue;
            }
            let path = legal.path();
            if jumps > 0 && !path.starts_with(&moves[chosen].path()[..=jumps]) {
                continue;
            }
            let action = action(mover, path[jumps], path[jumps + 1]);
            if offered >> action & 1 == 0 {
                offered |= 1 << action;
                let is_last = jumps + 2 == path.len();
                offer(
                    action,
                    if is_last { Step::Whole(legal) } else { Step::Part(Begun { index, jumps: jumps + 1 }.draft()) },
                );
            }
        }
    }

    fn observe(&self, position: &Position, observer: Observer, out: &mut [u8]) {
        let (mut shown, mut jumper) = (*position, Squares::empty());
        let Begun { index, jumps } = Begun::of(observer.draft);
        if jumps > 0 {
            for hop in self.moves(position)[index].path()[..=jumps].windows(2) {
                let taken = Squares::jumped(hop[0], hop[1]);
                (shown, jumper) = (shown.after(hop[0] | hop[1], taken).passed(), hop[1]);
            }
        }
        let planes = out.as_chunks_mut::<64>().0;
        let (own, other) = (shown.pieces(observer.player), shown.pieces(1 - observer.player));
        let sets: [_; JUMPER + 1] =
            [own - shown.kings, own & shown.kings, other - shown.kings, other & shown.kings, jumper];
        for (plane, squares) in planes.iter_mut().zip(sets) {
            for square in seen_by(observer.player, squares).cells() {
                plane[cell(square)] = 1;
            }
        }
        planes[IS_TO_MOVE].fill(u8::from(position.mover() == observer.player));
        planes[QUIET_PLIES].fill(shown.quiet_plies.min(QUIET_PLIES_TO_DRAW));
        planes[REPETITIONS].fill(observer.repetitions);
    }
}
