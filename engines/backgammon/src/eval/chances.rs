//! The cubeless chances of each result.

use gamehouse_core::Player;

use crate::board::{Board, CHECKERS, Side, highest, size_of_loss};

/// How a game would end with no cube, for the player about to roll. Each chance includes the larger results.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances {
    pub win: f32,
    pub win_gammon: f32,
    pub win_backgammon: f32,
    pub lose_gammon: f32,
    pub lose_backgammon: f32,
}

impl Chances {
    /// In the order of the net's outputs.
    #[inline(always)]
    pub fn to_array(self) -> [f32; 5] {
        [self.win, self.win_gammon, self.win_backgammon, self.lose_gammon, self.lose_backgammon]
    }

    #[inline(always)]
    pub fn from_array([win, win_gammon, win_backgammon, lose_gammon, lose_backgammon]: [f32; 5]) -> Self {
        Self { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
    }

    /// The other player's.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self::from_array([1.0 - self.win, self.lose_gammon, self.lose_backgammon, self.win_gammon, self.win_backgammon])
    }

    /// Turns a player's into player 1's, or back.
    #[inline(always)]
    pub fn turned_for(self, player: Player) -> Self {
        if player == 0 { self } else { self.flipped() }
    }

    #[inline(always)]
    pub fn plus(self, other: Self, times: f32) -> Self {
        let (own, other) = (self.to_array(), other.to_array());
        Self::from_array(std::array::from_fn(|index| own[index] + times * other[index]))
    }

    /// The mean points won, for money.
    #[inline(always)]
    pub fn equity(self) -> f32 {
        2.0 * self.win - 1.0 + self.win_gammon + self.win_backgammon - self.lose_gammon - self.lose_backgammon
    }

    /// With no chance of what can no longer happen, and none above that of a smaller result.
    #[inline(always)]
    pub fn made_possible(self, board: &Board) -> Self {
        let big_wins = |win: f32, gammon: f32, backgammon: f32, loser: Side| {
            let gammon = if loser.remaining() == CHECKERS { gammon.clamp(0.0, win) } else { 0.0 };
            let may_be_trapped = board.has_contact() || highest(loser.occupied()) > 18;
            (gammon, if may_be_trapped { backgammon.clamp(0.0, gammon) } else { 0.0 })
        };
        let win = self.win.clamp(0.0, 1.0);
        let (win_gammon, win_backgammon) = big_wins(win, self.win_gammon, self.win_backgammon, board.other);
        let (lose_gammon, lose_backgammon) = big_wins(1.0 - win, self.lose_gammon, self.lose_backgammon, board.own);
        Self { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
    }

    pub(super) fn of_finished(board: &Board) -> Self {
        let sizes = |winner: Side, loser| [1, 2, 3].map(|size| winner.occupied() == 0 && size_of_loss(loser) >= size);
        let [win, win_gammon, win_backgammon] = sizes(board.own, board.other).map(f32::from);
        let [_, lose_gammon, lose_backgammon] = sizes(board.other, board.own).map(f32::from);
        Self { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
    }
}
