//! Playing a position out many times, with the cube.
//!
//! Each turn's luck, which is what the roll made is worth above the mean of all rolls, is taken off the result. Luck
//! averages zero however poorly the net judges it, so the mean stays true and most of the variance goes.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::{Control, Limits, Signals};
use gamehouse_core::{Random, with_cpu};

use super::lookahead::Lookahead;
use super::worth::{Verdict, Worths};
use crate::cube::Valuer;
use crate::eval::{Cache, Evaluator, Nets};
use crate::moves::{self, Dice};
use crate::position::Phase;
use crate::{Move, Position};

/// How much to play out after each move.
#[derive(Clone, Copy, Default)]
pub struct Rollouts {
    pub games: u64,
    pub stops_when_clear: bool,
    /// After so many turns the net's judgement stands in for the rest of a game.
    pub horizon: Option<u32>,
}

impl Rollouts {
    /// For as long as there is time.
    pub const TRUNCATED: Self = Self { games: u32::MAX as u64, stops_when_clear: true, horizon: Some(8) };
}

/// The results so far.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub games: u32,
    pub mean: Verdict,
    squared_deviations: f64,
}

impl Tally {
    pub fn add(&mut self, result: Verdict) {
        self.games += 1;
        let deviation = result.plus(&self.mean, -1.0);
        self.mean = self.mean.plus(&deviation, 1.0 / self.games as f32);
        self.squared_deviations += f64::from(deviation.worth.to(0) * (result.worth.to(0) - self.mean.worth.to(0)));
    }

    /// The standard error of the mean, once there are two games.
    pub fn error(&self) -> Option<f32> {
        let games = f64::from(self.games);
        (self.games > 1).then(|| (self.squared_deviations.max(0.0) / (games - 1.0) / games).sqrt() as f32)
    }
}

/// [`Lookahead::play_out`] to the end of a game, outside any search.
pub fn play_out(
    nets: &Nets,
    valuer: &Valuer,
    start: Position,
    dice: &mut Random,
    signals: &Signals,
) -> Option<Verdict> {
    let (control, cache) = (Control::untimed(&Limits::default(), signals), &mut Cache::default());
    with_cpu!(|cpu| Lookahead::new(Evaluator::new(cpu, nets, cache), valuer, &control).play_out(start, None, dice))
}

impl<C: Cpu> Lookahead<'_, C> {
    /// One game's result less its luck, unless the search is stopped first. Plays are chosen at depth 1, and cube
    /// actions at depth 2. A game that ends in a drop counts with the chances that it then had.
    pub fn play_out(&mut self, mut position: Position, horizon: Option<u32>, dice: &mut Random) -> Option<Verdict> {
        let (valuer, game, mut luck) = (self.valuer, self.valuer.game, Verdict::default());
        if position.phase == Phase::Opening {
            position = game.play(&position, dice.pick(&Vec::from_iter(moves::opening_rolls())));
        }
        let mut turns = 0;
        while !self.meter.is_stopped() {
            if horizon == Some(turns) {
                return Some(self.judge(&position).plus(&luck, -1.0));
            }
            if let Some(worth) = valuer.result(&position) {
                let chances = self.evaluator.outlook(&position.board).chances.turned_for(position.turn());
                return Some(Verdict { worth, taken: None, chances }.plus(&luck, -1.0));
            }
            let (player, cubes, scout) =
                (position.turn(), valuer.cubes(&position), self.evaluator.scout(&position.board));
            let plays = Dice::ALL.map(|roll| self.after_roll(&scout, player, roll, &cubes, 0));
            let Worths { by_cube: means, chances } = Worths::mean(plays.iter().map(|(_, worths)| worths));
            let mut played_under = 0;
            if position.phase == Phase::Cube && valuer.settled(&position, &means).to(player) > means[0].to(player) {
                (position, played_under) = (game.play(&position, Move::Double), 1);
            }
            if position.phase == Phase::Doubled && !valuer.is_take(player, position.cube, means[played_under]) {
                position = game.play(&position, Move::Drop);
                continue;
            }
            let known = if let Phase::Play(known) = position.phase { Some(known) } else { None };
            let roll = known.unwrap_or_else(|| Dice::roll(dice));
            let (board, worths) = &plays[roll.index()];
            if known.is_none() {
                luck.worth = luck.worth.plus(worths.by_cube[played_under], 1.0).plus(means[played_under], -1.0);
                luck.chances = luck.chances.plus(worths.chances, 1.0).plus(chances, -1.0);
            }
            position = Position { board: *board, turn: position.turn ^ 1, cube: cubes[played_under], ..position };
            position.phase = game.first_phase(&position);
            turns += 1;
        }
        None
    }
}
