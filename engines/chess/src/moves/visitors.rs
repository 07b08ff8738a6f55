//! Counting and listing moves.

use arrayvec::ArrayVec;

use super::Visitor;
use crate::types::{Bitboard, Move, Role, Square};

/// Room for the moves of any board that an editor can set up, under the queen bounty too.
pub const MAX_MOVES: usize = 512;

pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// Counts moves without making any.
pub struct Counter(pub u32);

impl Visitor for Counter {
    #[inline(always)]
    fn piece(&mut self, _moves_as: Role, _from: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawns(&mut self, _step: i32, targets: Bitboard) {
        self.0 += targets.count();
    }

    /// Only two captures can share a target.
    #[inline(always)]
    fn all_pawns(&mut self, _forward: i32, [single, double, east, west]: [Bitboard; 4]) {
        self.0 += (single | double | east).count() + west.count();
    }

    #[inline(always)]
    fn promotions(&mut self, _step: i32, targets: Bitboard) {
        self.0 += Role::PROMOTIONS.len() as u32 * targets.count();
    }

    #[inline(always)]
    fn special(&mut self, _legal: Move) {
        self.0 += 1;
    }
}

/// Calls a function with each move.
pub struct EachMove<F>(pub F);

impl<F: FnMut(Move)> Visitor for EachMove<F> {
    #[inline(always)]
    fn piece(&mut self, _moves_as: Role, from: Square, targets: Bitboard) {
        for to in targets.squares() {
            self.0(Move::plain(from, to));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        for to in targets.squares() {
            self.0(Move::plain(to.offset(-step), to));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, step: i32, targets: Bitboard) {
        for to in targets.squares() {
            for role in Role::PROMOTIONS {
                self.0(Move::promoting(to.offset(-step), to, role));
            }
        }
    }

    #[inline(always)]
    fn special(&mut self, legal: Move) {
        self.0(legal);
    }
}

/// Passes on only the moves that leave one square.
pub struct Leaving<V>(pub Square, pub V);

impl<V: Visitor> Visitor for Leaving<V> {
    #[inline(always)]
    fn piece(&mut self, moves_as: Role, from: Square, targets: Bitboard) {
        if from == self.0 {
            self.1.piece(moves_as, from, targets);
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i32, targets: Bitboard) {
        self.1.pawns(step, targets & self.0.set().shifted(step));
    }

    #[inline(always)]
    fn promotions(&mut self, step: i32, targets: Bitboard) {
        self.1.promotions(step, targets & self.0.set().shifted(step));
    }

    #[inline(always)]
    fn special(&mut self, legal: Move) {
        if legal.from() == self.0 {
            self.1.special(legal);
        }
    }

    #[inline(always)]
    fn sources(&self) -> Bitboard {
        self.0.set()
    }
}
