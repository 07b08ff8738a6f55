//! The pawns, the turn and the die.

use std::num::NonZeroU8;

use gamehouse_core::{Player, mix};

use crate::track::{self, FINISH, Squares, YARD};

/// One player's four squares, in rising order, since pawns are interchangeable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pawns([u8; 4]);

impl Pawns {
    #[inline(always)]
    pub fn new(mut squares: [u8; 4]) -> Self {
        for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (squares[low], squares[high]) = (squares[low].min(squares[high]), squares[low].max(squares[high]));
        }
        Self(squares)
    }

    #[inline(always)]
    pub fn squares(self) -> [u8; 4] {
        self.0
    }

    pub fn count_on(self, square: u8) -> usize {
        self.0.iter().filter(|&&pawn| pawn == square).count()
    }

    #[inline(always)]
    pub fn occupied(self) -> Squares {
        self.0.iter().fold(0, |squares, pawn| squares | 1 << pawn)
    }

    /// The squares with two pawns or more.
    #[inline(always)]
    pub fn stacked(self) -> Squares {
        self.0.windows(2).fold(0, |squares, pair| squares | Squares::from(pair[0] == pair[1]) << pair[0])
    }

    #[inline(always)]
    pub fn have_finished(self) -> bool {
        self.0[0] == FINISH
    }

    /// With one of the pawns on `from` moved to `to`.
    #[inline(always)]
    pub fn moved(self, from: u8, to: u8) -> Self {
        let index: usize = self.0.iter().map(|&pawn| usize::from(pawn < from)).sum();
        Self::new(std::array::from_fn(|pawn| if pawn == index { to } else { self.0[pawn] }))
    }

    /// With every pawn on `squares` back in the yard.
    #[inline(always)]
    pub fn captured(self, squares: Squares) -> Self {
        Self::new(self.0.map(|pawn| if squares >> pawn & 1 == 1 { YARD } else { pawn }))
    }
}

/// A moment of play. The pawns of an empty seat stay in their yard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) pawns: [Pawns; 4],
    pub(crate) players: u8,
    pub(crate) turn: u8,
    /// None before the roll.
    pub(crate) die: Option<NonZeroU8>,
    /// Sixes already played in this run of turns, counted only under `ThreeSixes`.
    pub(crate) sixes: u8,
}

impl Position {
    pub(crate) fn start(players: u8) -> Self {
        Self { pawns: Default::default(), players, turn: 0, die: None, sixes: 0 }
    }

    #[inline(always)]
    pub(crate) fn players(&self) -> usize {
        self.players.into()
    }

    #[inline(always)]
    pub(crate) fn turn(&self) -> Player {
        self.turn.into()
    }

    #[inline(always)]
    pub(crate) fn winner(&self) -> Option<Player> {
        self.pawns.iter().position(|pawns| pawns.have_finished())
    }

    /// Some squares of each of the viewer's rivals, as far as they are on the viewer's track.
    #[inline(always)]
    pub(crate) fn rivals(&self, viewer: Player, squares_of: impl Fn(Pawns) -> Squares) -> Squares {
        let seen = |owner| track::seen_by(viewer, owner, self.players(), squares_of(self.pawns[owner]));
        (0..self.players()).filter(|&owner| owner != viewer).fold(0, |squares, owner| squares | seen(owner))
    }

    pub(crate) fn key(&self) -> u64 {
        let [first, second, third, fourth] = self.pawns.map(|pawns| u64::from(u32::from_le_bytes(pawns.0)));
        let state = u32::from_le_bytes([self.players, self.turn, self.die.map_or(0, NonZeroU8::get), self.sixes]);
        mix([first << 32 | second, third << 32 | fourth, state.into()])
    }
}
