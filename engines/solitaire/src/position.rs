//! The pegs, and what is being played for.

use gamehouse_core::Player;

use crate::Jump;
use crate::bitboard::{Hole, Holes};

/// What wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// One player must leave a single peg, in this hole.
    LastPegIn(Hole),
    /// Two players jump in turn until one cannot.
    LastJump { turn: u8 },
}

/// A moment of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) pegs: Holes,
    pub(crate) aim: Aim,
}

impl Position {
    #[inline(always)]
    pub(crate) fn goal(&self) -> Option<Hole> {
        if let Aim::LastPegIn(goal) = self.aim { Some(goal) } else { None }
    }

    #[inline(always)]
    pub(crate) fn turn(&self) -> Player {
        if let Aim::LastJump { turn } = self.aim { turn.into() } else { 0 }
    }

    #[inline(always)]
    pub(crate) fn after(&self, jump: Jump) -> Self {
        let aim = if let Aim::LastJump { turn } = self.aim { Aim::LastJump { turn: turn ^ 1 } } else { self.aim };
        Self { pegs: self.pegs ^ jump.holes(), aim }
    }
}
