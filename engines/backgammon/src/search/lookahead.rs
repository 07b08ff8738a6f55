//! Expectiminimax below the root: every roll, each played in the way that looks best at once.
//!
//! Checkers are played much alike wherever the cube is. So one walk of the tree carries every cube that doubles on
//! the way could have made, rather than branching at each cube decision.

use arrayvec::ArrayVec;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::{Control, Meter};
use gamehouse_core::{Player, compiled_for};

use super::worth::{Cubes, Verdict, Worth, Worths};
use crate::Position;
use crate::board::Board;
use crate::cube::Valuer;
use crate::eval::scout::Scout;
use crate::eval::{Evaluator, MoneyEquities, Outlook};
use crate::moves::Dice;
use crate::position::{Cube, Phase};

const EVALUATIONS_PER_STOP_CHECK: u64 = 64;

/// One thread's walk. Its `rolls` are how many more rolls it looks at.
pub struct Lookahead<'a, C> {
    pub evaluator: Evaluator<'a, C>,
    pub valuer: &'a Valuer,
    pub meter: Meter<'a>,
}

impl<'a, C: Cpu> Lookahead<'a, C> {
    pub fn new(evaluator: Evaluator<'a, C>, valuer: &'a Valuer, control: &'a Control<'a>) -> Self {
        Self { evaluator, valuer, meter: control.meter(EVALUATIONS_PER_STOP_CHECK) }
    }

    /// What any position is worth, looking at no roll that is not yet made.
    pub fn judge(&mut self, position: &Position) -> Verdict {
        let (board, player) = (&position.board, position.turn());
        if let Some(worth) = self.valuer.result(position) {
            let chances = self.outlook(board).chances.turned_for(player);
            return Verdict { worth, taken: None, chances };
        }
        match position.phase {
            Phase::Opening => {
                let starting = |turn| self.judge(&Position { turn, phase: Phase::Roll, ..*position });
                [0, 1].map(starting).iter().fold(Verdict::default(), |mean, verdict| mean.plus(verdict, 0.5))
            }
            Phase::Play(dice) => {
                let scout = self.evaluator.scout(board);
                self.valuer.verdict(position, &self.after_roll(&scout, player, dice, &[position.cube], 0).1)
            }
            _ => {
                let outlook = self.outlook(board);
                let worths = self.before_roll(board, &outlook, player, &self.valuer.cubes(position), 0);
                self.valuer.verdict(position, &worths)
            }
        }
    }

    /// The play that is best under the first of `cubes`, and its worth under each.
    pub fn after_roll(
        &mut self,
        scout: &Scout<'_, C>,
        player: Player,
        dice: Dice,
        cubes: &[Cube],
        rolls: u32,
    ) -> (Board, Worths) {
        let judged: ArrayVec<_, 4> =
            scout.shortlist(dice).into_iter().map(|next| (next, self.outlook(&next))).collect();
        let mut best = &judged[0];
        if judged.len() > 1 {
            compiled_for!(self.evaluator.cpu, {
                let mut least = f32::INFINITY;
                for choice in &judged {
                    let to_opponent = match choice.1.money {
                        // In the last rolls, what the opponent's double would make of a play can change the choice.
                        MoneyEquities::Exact(_) => {
                            self.before_cube(&choice.0, &choice.1, 1 - player, &cubes[..1], 0).by_cube[0].to(1 - player)
                        }
                        _ => self.valuer.cubeful(1 - player, cubes[0], &choice.1),
                    };
                    if to_opponent < least {
                        (best, least) = (choice, to_opponent);
                    }
                }
            });
        }
        (best.0, self.before_cube(&best.0, &best.1, 1 - player, cubes, rolls))
    }

    fn outlook(&mut self, board: &Board) -> Outlook {
        self.meter.tick();
        self.evaluator.outlook(board)
    }

    /// The worth under each of `cubes`, at the start of a turn.
    fn before_cube(&mut self, board: &Board, outlook: &Outlook, player: Player, cubes: &[Cube], rolls: u32) -> Worths {
        let valuer = self.valuer;
        let doubled = |cube: Cube| valuer.doubled(cube, player).filter(|_| !board.is_finished());
        let mut all: Cubes = cubes.iter().copied().collect();
        for cube in cubes.iter().filter_map(|&cube| doubled(cube)) {
            if !all.contains(&cube) {
                all.push(cube);
            }
        }
        let worths = self.before_roll(board, outlook, player, &all, rolls);
        let decide = |(&cube, &held): (&Cube, &Worth)| {
            let taken = doubled(cube).and_then(|doubled| all.iter().position(|&cube| cube == doubled));
            taken.map_or(held, |index| valuer.decided(player, cube, held, worths.by_cube[index]))
        };
        Worths { by_cube: cubes.iter().zip(&worths.by_cube).map(decide).collect(), chances: worths.chances }
    }

    /// The worth under each of `cubes`, when the player is about to roll.
    fn before_roll(&mut self, board: &Board, outlook: &Outlook, player: Player, cubes: &[Cube], rolls: u32) -> Worths {
        if rolls == 0 || board.is_finished() || self.meter.is_stopped() {
            let mut worths = Worths { by_cube: ArrayVec::new(), chances: outlook.chances.turned_for(player) };
            compiled_for!(self.evaluator.cpu, {
                for &cube in cubes {
                    worths.by_cube.push(self.valuer.judged(player, cube, outlook));
                }
            });
            return worths;
        }
        let scout = self.evaluator.scout(board);
        Worths::mean(Dice::ALL.iter().map(|&dice| self.after_roll(&scout, player, dice, cubes, rolls - 1).1))
    }
}
