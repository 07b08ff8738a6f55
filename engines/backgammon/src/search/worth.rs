//! What a position is worth to each player, and how cube decisions choose between worths.

use std::borrow::Borrow;

use arrayvec::ArrayVec;
use gamehouse_core::Player;

use super::MAX_DEPTH;
use crate::cube::{Stakes, Valuer};
use crate::eval::{Chances, Outlook};
use crate::moves::Dice;
use crate::position::{Cube, Phase};
use crate::{Move, Position};

/// Each turn can add one level, and a level has two owners.
const MAX_CUBES: usize = 2 * MAX_DEPTH as usize + 2;

pub type Cubes = ArrayVec<Cube, MAX_CUBES>;

/// What a walk of the tree finds.
#[derive(Clone, Debug, Default)]
pub struct Worths {
    /// One for each of some [`Cubes`].
    pub by_cube: ArrayVec<Worth, MAX_CUBES>,
    /// Player 1's, if the game is played out whatever the cube does.
    pub chances: Chances,
}

impl Worths {
    /// The mean of those after each of [`Dice::ALL`].
    pub fn mean(by_roll: impl IntoIterator<Item = impl Borrow<Self>>) -> Self {
        let mut mean = Self::default();
        for (dice, worths) in Dice::ALL.iter().zip(by_roll) {
            let Self { by_cube, chances } = worths.borrow();
            mean.by_cube.extend(by_cube[mean.by_cube.len()..].iter().map(|_| Worth::default()));
            mean.by_cube.iter_mut().zip(by_cube).for_each(|(mean, &worth)| *mean = mean.plus(worth, dice.chance()));
            mean.chances = mean.chances.plus(*chances, dice.chance());
        }
        mean
    }
}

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
}

/// What one position was found to be worth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Verdict {
    pub worth: Worth,
    /// Where a double awaits its answer, the worth if it is taken.
    pub taken: Option<Worth>,
    /// Player 1's.
    pub chances: Chances,
}

impl Verdict {
    pub fn plus(self, other: &Self, times: f32) -> Self {
        Self {
            worth: self.worth.plus(other.worth, times),
            taken: None,
            chances: self.chances.plus(other.chances, times),
        }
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

    /// The best answer to the last of some doubles in a row, which is worth `taken` if taken, and its worth.
    pub fn best_answer(&self, doubler: Player, cube: Cube, offers: u8, taken: Worth) -> (Move, Worth) {
        let (offerer, stake) = (doubler ^ usize::from(offers.is_multiple_of(2)), cube.value() << (offers - 1));
        if taken.to(offerer) >= self.prize(offerer, stake) {
            (Move::Drop, self.won(offerer, stake))
        } else if taken.to(offerer) < 0.0 && self.game.may_raise(&self.terms, cube, offers) {
            // For money, a cube twice as high with the same owner is worth twice as much.
            (Move::Double, self.best_answer(doubler, cube, offers + 1, taken.plus(taken, 1.0)).1)
        } else {
            (Move::Take, taken)
        }
    }

    /// The worth of a double, once the opponent has answered it.
    #[inline(always)]
    pub fn answered(&self, doubler: Player, cube: Cube, taken: Worth) -> Worth {
        if self.game.most_offers > 1 {
            self.best_answer(doubler, cube, 1, taken).1
        } else if self.is_take(doubler, cube, taken) {
            taken
        } else {
            self.won(doubler, cube.value())
        }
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
            _ if position.offers() > 0 => Cubes::from_iter([position.taken_cube()]),
            _ => Cubes::from_iter([held]),
        }
    }

    /// The verdict on a position, from what its roll is worth.
    pub fn verdict(&self, position: &Position, worths: &Worths) -> Verdict {
        let taken = (position.offers() > 0).then(|| worths.by_cube[0]);
        Verdict { worth: self.settled(position, &worths.by_cube), taken, chances: worths.chances }
    }

    /// A position's worth, from that of its roll under each of its [`Valuer::cubes`].
    pub fn settled(&self, position: &Position, worths: &[Worth]) -> Worth {
        match position.phase {
            Phase::Cube => self.decided(position.turn(), position.cube, worths[0], worths[1]),
            _ if position.offers() > 0 => {
                self.best_answer(position.turn(), position.cube, position.offers(), worths[0]).1
            }
            _ => worths[0],
        }
    }
}
