//! The rules: which moves there are, and what they do.

use std::num::NonZeroU8;

use gamehouse_core::ones;

use crate::Position;
use crate::position::Pawns;
use crate::track::{self, Squares};

/// A ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The die shows this face.
    Roll(u8),
    /// A pawn leaves this square, in the mover's own numbers.
    Pawn(u8),
    /// No pawn can move.
    Pass,
}

/// The house rules in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Where nothing is captured.
    pub safe: Squares,
    pub blockades: bool,
    pub three_sixes: bool,
}

impl Rules {
    pub const STANDARD: Self = Self { safe: 0, blockades: false, three_sixes: false };

    /// These rules, or with `HOUSE` false the standard ones as a constant, so that every house rule compiles away.
    #[inline(always)]
    pub fn specialised<const HOUSE: bool>(self) -> Self {
        if HOUSE { self } else { Self::STANDARD }
    }

    #[inline(always)]
    pub fn forfeits(self, die: u8, sixes: u8) -> bool {
        self.three_sixes && die == 6 && sixes == 2
    }

    /// Whether the same player rolls next, and the count of sixes then.
    #[inline(always)]
    pub fn sequel(self, die: u8, sixes: u8) -> (bool, u8) {
        let again = die == 6 && !self.forfeits(die, sixes);
        (again, if again && self.three_sixes { sixes + 1 } else { 0 })
    }

    /// Which of the `occupied` squares a pawn may leave. `stacks` gives the rivals' squares with several pawns.
    #[inline(always)]
    pub fn movable(self, occupied: Squares, die: u8, sixes: u8, stacks: impl FnOnce() -> Squares) -> Squares {
        let barred = if self.blockades { track::barred_by(stacks(), die) } else { 0 };
        if self.forfeits(die, sixes) { 0 } else { occupied & track::in_range(die) & !barred }
    }

    #[inline(always)]
    pub fn movable_in(self, position: &Position, die: u8) -> Squares {
        let mover = position.turn();
        self.movable(position.pawns[mover].occupied(), die, position.sixes, || position.rivals(mover, Pawns::stacked))
    }

    #[inline(always)]
    pub fn for_each_move(self, position: &Position, mut visit: impl FnMut(Move)) {
        match position.die.map(|die| self.movable_in(position, die.get())) {
            None if position.winner().is_some() => {}
            None => (1..7).for_each(|face| visit(Move::Roll(face))),
            Some(0) => visit(Move::Pass),
            Some(movable) => ones(movable).for_each(|square| visit(Move::Pawn(square as u8))),
        }
    }

    #[inline(always)]
    pub fn count_moves(self, position: &Position) -> u64 {
        match position.die {
            None if position.winner().is_some() => 0,
            None => 6,
            Some(die) => self.movable_in(position, die.get()).count_ones().max(1).into(),
        }
    }

    #[inline(always)]
    pub fn after(self, position: &Position, legal: Move) -> Position {
        let mut next = *position;
        let die = position.die.map_or(0, NonZeroU8::get);
        match legal {
            Move::Roll(face) => return Position { die: NonZeroU8::new(face), ..next },
            Move::Pawn(from) => self.advance(&mut next, from, track::destination(from, die)),
            Move::Pass => {}
        }
        let (again, sixes) = self.sequel(die, position.sixes);
        let turn = position.turn + u8::from(!again);
        Position { turn: if turn == position.players { 0 } else { turn }, die: None, sixes, ..next }
    }

    #[inline(always)]
    fn advance(self, position: &mut Position, from: u8, to: u8) {
        let (mover, players) = (position.turn(), position.players());
        position.pawns[mover] = position.pawns[mover].moved(from, to);
        for rival in (0..players).filter(|&rival| rival != mover) {
            let struck = track::seen_by(rival, mover, players, 1 << to & !self.safe);
            if position.pawns[rival].occupied() & struck != 0 {
                position.pawns[rival] = position.pawns[rival].captured(struck);
            }
        }
    }
}
