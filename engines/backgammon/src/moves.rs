//! The plies of a game, and which follows which.

use arrayvec::ArrayVec;
use gamehouse_core::{Game, Random};

use crate::plays::{self, MAX_PLAYS, Play};
use crate::position::{Cube, Phase};
use crate::{Backgammon, Position};

/// Two dice in no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    high: u8,
    low: u8,
}

impl Dice {
    pub(crate) const ALL: [Self; 21] = {
        let (mut all, mut index) = ([Self::new(1, 1); 21], 1);
        while index < all.len() {
            let Self { high, low } = all[index - 1];
            all[index] = if low == high { Self::new(high + 1, 1) } else { Self::new(high, low + 1) };
            index += 1;
        }
        all
    };

    pub(crate) const fn new(first: u8, second: u8) -> Self {
        if first > second { Self { high: first, low: second } } else { Self { high: second, low: first } }
    }

    #[inline(always)]
    pub(crate) fn high(self) -> u8 {
        self.high
    }

    #[inline(always)]
    pub(crate) fn low(self) -> u8 {
        self.low
    }

    pub(crate) fn roll(random: &mut Random) -> Self {
        let faces = random.below(36) as u8;
        Self::new(faces / 6 + 1, faces % 6 + 1)
    }

    /// Its place in [`Dice::ALL`].
    pub(crate) fn index(self) -> usize {
        usize::from(self.high * (self.high - 1) / 2 + self.low - 1)
    }

    #[inline(always)]
    pub(crate) fn chance(self) -> f32 {
        self.ways() as f32 * (1.0 / 36.0)
    }

    /// Out of 36.
    #[inline(always)]
    pub(crate) fn ways(self) -> u32 {
        if self.high == self.low { 1 } else { 2 }
    }
}

/// A ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Player 1's die and player 2's, which differ.
    Opening(u8, u8),
    Roll(Dice),
    /// In answer to a double this is a beaver, and in answer to a beaver a raccoon.
    Double,
    NoDouble,
    Take,
    Drop,
    Play(Play),
}

const OPENING_ROLLS: u64 = 30;

pub fn opening_rolls() -> impl Iterator<Item = Move> {
    let against = |first| (1..7).filter(move |&second| second != first).map(move |second| Move::Opening(first, second));
    (1..7).flat_map(against)
}

#[inline(always)]
pub fn generate(game: &Backgammon, position: &Position, moves: &mut ArrayVec<Move, MAX_PLAYS>) {
    match position.phase {
        _ if position.board.is_finished() => {}
        Phase::Opening => moves.extend(opening_rolls()),
        Phase::Cube => moves.extend([Move::NoDouble, Move::Double]),
        Phase::Roll => moves.extend(Dice::ALL.map(Move::Roll)),
        Phase::Play(dice) => plays::for_each(&position.board, dice, |play| moves.push(Move::Play(play))),
        Phase::Doubled | Phase::Beavered | Phase::Raccooned => moves.extend(game.answers(position).iter().copied()),
        Phase::Dropped => {}
    }
}

#[inline(always)]
pub fn count(game: &Backgammon, position: &Position) -> u64 {
    match position.phase {
        _ if position.board.is_finished() => 0,
        Phase::Opening => OPENING_ROLLS,
        Phase::Cube => 2,
        Phase::Doubled | Phase::Beavered | Phase::Raccooned => game.answers(position).len() as u64,
        Phase::Roll => Dice::ALL.len() as u64,
        Phase::Play(dice) => plays::count(&position.board, dice).into(),
        Phase::Dropped => 0,
    }
}

impl Backgammon {
    /// The answers to the double on offer.
    #[inline(always)]
    pub(crate) fn answers(&self, position: &Position) -> &'static [Move] {
        if self.may_raise(&position.terms, position.cube, position.offers()) {
            &[Move::Take, Move::Drop, Move::Double]
        } else {
            &[Move::Take, Move::Drop]
        }
    }

    /// A dropped beaver or raccoon is kept as a dropped redouble, which pays the same and has an XGID.
    #[cold]
    fn after_dropped_raise(&self, position: &Position) -> Position {
        let winner = 1 - self.mover(position);
        let cube = Cube { level: position.stake().ilog2() as u8, owner: Some(winner as u8) };
        Position { phase: Phase::Dropped, cube, ..position.with_turn(winner) }
    }

    #[inline(always)]
    pub(crate) fn play(&self, position: &Position, legal: Move) -> Position {
        let mut next = *position;
        next.phase = match legal {
            // The board looks the same from both sides, so it need not be turned.
            Move::Opening(first, second) => {
                next.turn = u8::from(second > first);
                Phase::Play(Dice::new(first, second))
            }
            Move::Roll(dice) => Phase::Play(dice),
            Move::Double => match position.phase {
                Phase::Doubled => Phase::Beavered,
                Phase::Beavered => Phase::Raccooned,
                _ => Phase::Doubled,
            },
            Move::NoDouble => Phase::Roll,
            Move::Take => {
                next.cube = position.taken_cube();
                Phase::Roll
            }
            Move::Drop if position.offers() > 1 => return self.after_dropped_raise(position),
            Move::Drop => Phase::Dropped,
            Move::Play(play) => {
                (next.board, next.turn) = (play.made_on(&position.board).flipped(), position.turn ^ 1);
                self.first_phase(&next)
            }
        };
        next
    }
}
