//! What a position is worth to each player, and how cube decisions choose between worths.

use std::borrow::Borrow;

use arrayvec::ArrayVec;
use gamehouse_core::Player;

use super::MAX_DEPTH;
use crate::Position;
use crate::cube::{Stakes, Valuer};
use crate::eval::Outlook;
use crate::moves::Dice;
use crate::position::{Cube, Phase};

/// Each turn can add one level, and a level has two owners.
const MAX_CUBES: usize = 2 * MAX_DEPTH as usize + 2;

pub type Cubes = ArrayVec<Cube, MAX_CUBES>;
/// One for each of some [`Cubes`].
pub type Worths = ArrayVec<Worth, MAX_CUBES>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    /// To player 1, in the units of [`Valuer`].
    equity: f32,
    /// The points that each player can expect, counting no doubles beyond the search's horizon.
    pub points: [f32; 2],
}

impl Worth {
    /// `points` has the player's own first.
    #[inline(always)]
    fn of(player: Player, equity: f32, [own, other]: [f32; 2]) -> Self {
        if player == 0 { Self { equity, points: [own, other] } } else { Self { equity: -equity, points: [other, own] } }
    }

    #[inline(always)]
    pub fn to(self, player: Player) -> f32 {
        if player == 0 { self.equity } else { -self.equity }
    }

    #[inline(always)]
    pub fn plus(self, other: Self, times: f32) -> Self {
        let points = [0, 1].map(|player| self.points[player] + times * other.points[player]);
        Self { equity: self.equity + times * other.equity, points }
    }

    /// Under each cube, the mean of the worths after each of [`Dice::ALL`].
    pub fn means(by_roll: impl IntoIterator<Item = impl Borrow<Worths>>) -> Worths {
        let mut means = Worths::new();
        for (dice, worths) in Dice::ALL.iter().zip(by_roll) {
            means.extend(worths.borrow()[means.len()..].iter().map(|_| Self::default()));
            means.iter_mut().zip(worths.borrow()).for_each(|(mean, &worth)| *mean = mean.plus(worth, dice.chance()));
        }
        means
    }
}

impl Valuer {
    #[inline(always)]
    pub fn judged(&self, roller: Player, cube: Cube, outlook: &Outlook) -> Worth {
        Worth::of(roller, self.cubeful(roller, cube, outlook), self.expected_points(cube, &outlook.chances))
    }

    #[inline(always)]
    fn won(&self, winner: Player, points: u32) -> Worth {
        Worth::of(winner, self.prize(winner, points), [points as f32, 0.0])
    }

    /// The worth of a game that has ended.
    pub fn result(&self, position: &Position) -> Option<Worth> {
        self.game.result(position).map(|(winner, points)| self.won(winner, points))
    }

    /// The cube after a double and a take, if the player may double.
    #[inline(always)]
    pub fn doubled(&self, cube: Cube, player: Player) -> Option<Cube> {
        self.may_double(cube, player).then(|| cube.doubled_by(player))
    }

    /// Whether to take a double that is worth `taken` if taken.
    #[inline(always)]
    pub fn is_take(&self, doubler: Player, cube: Cube, taken: Worth) -> bool {
        taken.to(doubler) < self.prize(doubler, cube.value())
    }

    /// The worth of a double, once the opponent has chosen between `taken` and dropping.
    #[inline(always)]
    pub fn answered(&self, doubler: Player, cube: Cube, taken: Worth) -> Worth {
        if self.is_take(doubler, cube, taken) { taken } else { self.won(doubler, cube.value()) }
    }

    /// The better for a player of holding the cube and turning it.
    #[inline(always)]
    pub fn decided(&self, player: Player, cube: Cube, held: Worth, taken: Worth) -> Worth {
        let turned = self.answered(player, cube, taken);
        if turned.to(player) > held.to(player) { turned } else { held }
    }

    /// The cubes that the coming roll may be played under.
    pub fn cubes(&self, position: &Position) -> Cubes {
        let (held, taken) = (position.cube, position.cube.doubled_by(position.turn()));
        match position.phase {
            Phase::Cube => Cubes::from_iter([held, taken]),
            Phase::Doubled => Cubes::from_iter([taken]),
            _ => Cubes::from_iter([held]),
        }
    }

    /// A position's worth, from that of its roll under each of its [`Valuer::cubes`].
    pub fn settled(&self, position: &Position, worths: &[Worth]) -> Worth {
        match position.phase {
            Phase::Cube => self.decided(position.turn(), position.cube, worths[0], worths[1]),
            Phase::Doubled => self.answered(position.turn(), position.cube, worths[0]),
            _ => worths[0],
        }
    }
}
