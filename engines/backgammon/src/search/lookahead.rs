//! Expectiminimax below the root: every roll, each played in the way that looks best at once.
//!
//! Checkers are played much alike wherever the cube is. So one walk of the tree carries every cube that doubles on
//! the way could have made, rather than branching at each cube decision.

use arrayvec::ArrayVec;
use gamehouse_core::cpu::Cpu;
use gamehouse_core::search::{Control, Meter};
use gamehouse_core::{Player, compiled_for};

use super::MAX_DEPTH;
use crate::board::Board;
use crate::cube::{Stakes, Valuer};
use crate::eval::{self, Chances};
use crate::moves::{self, Dice};
use crate::position::{Cube, Phase};
use crate::{Backgammon, Position, plays};

const EVALUATIONS_BETWEEN_LOOKS: u64 = 256;
/// Each turn can add one level, and a level has two owners.
const MAX_CUBES: usize = 2 * MAX_DEPTH as usize + 2;

type Worths = ArrayVec<Worth, MAX_CUBES>;

/// What a position is worth.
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
    fn add(&mut self, other: Self, chance: f32) {
        self.equity += chance * other.equity;
        self.points = [0, 1].map(|player| self.points[player] + chance * other.points[player]);
    }
}

/// One thread's walk. Its `rolls` are how many more rolls it looks at.
pub struct Lookahead<'a, C> {
    cpu: C,
    game: &'a Backgammon,
    valuer: &'a Valuer,
    meter: Meter<'a>,
}

impl<'a, C: Cpu> Lookahead<'a, C> {
    pub fn new(cpu: C, game: &'a Backgammon, valuer: &'a Valuer, control: &'a Control<'a>) -> Self {
        Self { cpu, game, valuer, meter: control.meter(EVALUATIONS_BETWEEN_LOOKS) }
    }

    /// Whether a limit was met. After that only a static worth means anything.
    pub fn is_stopped(&self) -> bool {
        self.meter.is_stopped()
    }

    pub fn worth(&mut self, position: &Position, rolls: u32) -> Worth {
        let (board, player, cube) = (&position.board, position.turn(), position.cube);
        if let Some((winner, points)) = self.game.result(position) {
            self.meter.tick();
            return self.won(winner, points);
        }
        match position.phase {
            Phase::Opening => {
                let (mut mean, chance) = (Worth::default(), 1.0 / moves::opening_rolls().count() as f32);
                for roll in moves::opening_rolls() {
                    mean.add(self.worth(&self.game.play(position, roll), rolls.saturating_sub(1)), chance);
                }
                mean
            }
            Phase::Cube => self.before_cube(board, player, &[cube], rolls)[0],
            Phase::Roll => self.before_roll(board, player, &[cube], rolls)[0],
            Phase::Play(dice) => self.after_roll(board, player, dice, &[cube], rolls)[0],
            Phase::Doubled | Phase::Dropped => {
                let taken = self.before_roll(board, player, &[cube.doubled_by(player)], rolls)[0];
                self.answered(player, cube, taken)
            }
        }
    }

    #[inline(always)]
    fn won(&self, winner: Player, points: u32) -> Worth {
        Worth::of(winner, self.valuer.prize(winner, points), [points as f32, 0.0])
    }

    /// The worth of a double, once the opponent has chosen between `taken` and dropping.
    #[inline(always)]
    fn answered(&self, doubler: Player, cube: Cube, taken: Worth) -> Worth {
        let dropped = self.won(doubler, cube.value());
        if taken.to(doubler) < dropped.to(doubler) { taken } else { dropped }
    }

    /// The worth under each of `cubes`, at the start of a turn.
    fn before_cube(&mut self, board: &Board, player: Player, cubes: &[Cube], rolls: u32) -> Worths {
        let valuer = self.valuer;
        let doubled =
            |cube: Cube| (valuer.may_double(cube, player) && !board.is_finished()).then(|| cube.doubled_by(player));
        let mut all: ArrayVec<Cube, MAX_CUBES> = cubes.iter().copied().collect();
        for cube in cubes.iter().filter_map(|&cube| doubled(cube)) {
            if !all.contains(&cube) {
                all.push(cube);
            }
        }
        let worths = self.before_roll(board, player, &all, rolls);
        let decide = |(&cube, &held): (&Cube, &Worth)| {
            let taken = doubled(cube).and_then(|doubled| all.iter().position(|&cube| cube == doubled));
            let turned = taken.map(|index| self.answered(player, cube, worths[index]));
            turned.filter(|turned| turned.to(player) > held.to(player)).unwrap_or(held)
        };
        cubes.iter().zip(&worths).map(decide).collect()
    }

    /// The worth under each of `cubes`, when the player is about to roll.
    fn before_roll(&mut self, board: &Board, player: Player, cubes: &[Cube], rolls: u32) -> Worths {
        if rolls == 0 || board.is_finished() {
            self.meter.tick();
            return compiled_for!(self.cpu, {
                let chances = eval::evaluate(board);
                cubes.iter().map(|&cube| self.judged(player, cube, &chances)).collect()
            });
        }
        let mut means: Worths = cubes.iter().map(|_| Worth::default()).collect();
        for dice in Dice::ALL {
            if self.is_stopped() {
                break;
            }
            let worths = self.after_roll(board, player, dice, cubes, rolls - 1);
            means.iter_mut().zip(worths).for_each(|(mean, worth)| mean.add(worth, dice.ways() as f32 / 36.0));
        }
        means
    }

    /// The worth under each of `cubes`, after the play that is best under the first.
    fn after_roll(&mut self, board: &Board, player: Player, dice: Dice, cubes: &[Cube], rolls: u32) -> Worths {
        let (mut best, mut least) = (*board, f32::INFINITY);
        let mut list = ArrayVec::<_, { plays::MAX_PLAYS }>::new();
        compiled_for!(self.cpu, {
            plays::for_each(board, dice, |play| list.push(play));
            for play in &list {
                let next = play.made_on(board).flipped();
                let to_opponent = self.valuer.cubeful(1 - player, cubes[0], &eval::evaluate(&next));
                if to_opponent < least {
                    (best, least) = (next, to_opponent);
                }
                if self.meter.tick() {
                    break;
                }
            }
        });
        self.before_cube(&best, 1 - player, cubes, rolls)
    }

    #[inline(always)]
    fn judged(&self, roller: Player, cube: Cube, chances: &Chances) -> Worth {
        Worth::of(roller, self.valuer.cubeful(roller, cube, chances), self.valuer.expected_points(cube, chances))
    }
}
