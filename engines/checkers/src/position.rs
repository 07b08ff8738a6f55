//! The pieces on the board.

use gamehouse_core::{Player, mix};

use crate::squares::{Movers, SPAN, Squares};

/// The player who starts on squares 1 to 12, moves first, and moves up the board.
pub const BLACK: Player = 0;
pub const WHITE: Player = 1;
/// The pieces that a side starts with.
pub const ARMY: u32 = 12;

/// The board as the player to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub own: Squares,
    pub enemy: Squares,
    /// The kings of both sides.
    pub kings: Squares,
    /// Every bit if Black is to move, and none if White is, so that moves are found with no test of colour.
    upward: Squares,
    /// The plies since a capture or a man's move.
    pub quiet_plies: u8,
}

impl Position {
    pub const START: Self = Self::new([Squares::run(1, 12), Squares::run(21, 32)], Squares::empty(), BLACK);

    /// A position from each player's pieces.
    pub const fn new(pieces: [Squares; 2], kings: Squares, mover: Player) -> Self {
        let upward = if mover == BLACK { Squares::all() } else { Squares::empty() };
        Self { own: pieces[mover], enemy: pieces[1 - mover], kings, upward, quiet_plies: 0 }
    }

    #[inline(always)]
    pub fn mover(&self) -> Player {
        if self.upward.any() { BLACK } else { WHITE }
    }

    #[inline(always)]
    pub fn pieces(&self, player: Player) -> Squares {
        if player == self.mover() { self.own } else { self.enemy }
    }

    /// Whose piece is on a square.
    pub fn owner(&self, square: Squares) -> Option<Player> {
        [BLACK, WHITE].into_iter().find(|&player| self.pieces(player).contains(square))
    }

    #[inline(always)]
    pub fn vacant(&self) -> Squares {
        Squares::BOARD ^ self.own ^ self.enemy
    }

    /// The ways that the mover's pieces would go from `squares`, with kings on those in `kings`.
    #[inline(always)]
    pub fn movers_on(&self, squares: Squares, kings: Squares) -> Movers {
        Movers { up: squares & (kings | self.upward), down: squares & (kings | !self.upward) }
    }

    /// Other pieces with the same player to move.
    #[inline(always)]
    pub fn with_pieces(&self, own: Squares, enemy: Squares, kings: Squares) -> Self {
        Self { own, enemy, kings, ..*self }
    }

    /// With the board turned round if need be, so that Black is to move.
    #[inline(always)]
    pub fn as_black(&self) -> Self {
        if self.upward.any() {
            return *self;
        }
        Self {
            own: self.own.turned(),
            enemy: self.enemy.turned(),
            kings: self.kings.turned(),
            upward: Squares::all(),
            ..*self
        }
    }

    /// The same board with the other player to move.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { own: self.enemy, enemy: self.own, upward: !self.upward, ..*self }
    }

    /// The position after a piece goes from one of `ends` to the other. A king that goes round a ring has no ends.
    #[inline(always)]
    pub fn after(&self, ends: Squares, captured: Squares) -> Self {
        let is_king = self.kings.intersects(ends);
        let own = self.own ^ ends;
        // A man cannot arrive on its own back row, so either row crowns.
        let crowned = own & ends & (Squares::BLACK_BACK_ROW | Squares::WHITE_BACK_ROW);
        let kings = (self.kings - captured) ^ if is_king { ends } else { crowned };
        let quiet_plies = if is_king && captured.is_empty() { self.quiet_plies.saturating_add(1) } else { 0 };
        Self { own: self.enemy ^ captured, enemy: own, kings, upward: !self.upward, quiet_plies }
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        // The kings fill the bits that the two armies leave spare.
        let (low_kings, high_kings) = (self.kings.bits() << SPAN, self.kings.bits() >> (u64::BITS - SPAN) << SPAN);
        mix([self.own.bits() | low_kings, (self.enemy.bits() | high_kings) ^ self.upward.bits()])
    }
}

/// The row where a player's men are crowned.
pub fn crowning_row(player: Player) -> Squares {
    if player == BLACK { Squares::WHITE_BACK_ROW } else { Squares::BLACK_BACK_ROW }
}
