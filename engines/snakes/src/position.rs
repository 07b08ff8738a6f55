//! The pieces and the turn.

use gamehouse_core::Player;

use crate::layout::FINISH;

/// Where the pieces are, and who rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// A byte for each seat, so that all can be compared at once. An empty seat has 0.
    squares: u32,
    players: u8,
    turn: u8,
}

impl Position {
    pub(crate) fn new(squares: &[u8], turn: Player) -> Self {
        let packed = squares.iter().rfold(0, |packed, &square| packed << 8 | u32::from(square));
        Self { squares: packed, players: squares.len() as u8, turn: turn as u8 }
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
    pub(crate) fn square(&self, player: Player) -> u8 {
        (self.squares >> (8 * player)) as u8
    }

    /// The first player whose piece is on `square`, which is not 0.
    #[inline(always)]
    pub(crate) fn occupant(&self, square: u8) -> Option<Player> {
        const EACH_BYTE: u32 = 0x0101_0101;
        // Squares are below 128, so only a byte that is equal borrows from its top bit.
        let equal = (self.squares ^ (u32::from(square) * EACH_BYTE)).wrapping_sub(EACH_BYTE) & (EACH_BYTE << 7);
        (equal != 0).then(|| equal.trailing_zeros() as Player / 8)
    }

    #[inline(always)]
    pub(crate) fn winner(&self) -> Option<Player> {
        self.occupant(FINISH)
    }

    #[inline(always)]
    pub(crate) fn place(&mut self, player: Player, square: u8) {
        self.squares = self.squares & !(0xff << (8 * player)) | u32::from(square) << (8 * player);
    }

    #[inline(always)]
    pub(crate) fn pass_turn_if(&mut self, passes: bool) {
        let next = self.turn + u8::from(passes);
        self.turn = if next == self.players { 0 } else { next };
    }

    /// The player whose piece is sent back by the roll that leads to `next`.
    pub(crate) fn bumped(&self, next: &Self) -> Option<Player> {
        (0..self.players()).find(|&other| other != self.turn() && next.square(other) != self.square(other))
    }

    pub(crate) fn bits(&self) -> u64 {
        u64::from(self.squares) << 16 | u64::from(self.players) << 8 | u64::from(self.turn)
    }
}
