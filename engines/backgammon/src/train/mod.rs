//! The nets teach themselves, from cubeless games for money.
//!
//! A position's label is the mean over all rolls of the best play's chances, which has no dice noise. To that is
//! added what the later positions of its game showed the net to be wrong by, which carries knowledge back faster.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use gamehouse_core::options::OptionSpec;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::train::{Assignment, Training};
use gamehouse_core::{Random, Refusal, with_cpu};
use gamehouse_nn::trainer::{self, Course, DeepExample, DeepLearner, Encoded, Example, ShallowLearner, sigmoid};
use gamehouse_nn::{Active, MAX_OUTPUTS};

use crate::board::{BAR, Board, Side, each, mirrored};
use crate::eval::{Cache, Chances, Evaluator, Nets, inputs, scout};
use crate::moves::Dice;
use crate::plays;

const ROUNDS: OptionSpec = OptionSpec::number("Rounds", 1200, 1, 1_000_000, trainer::ROUNDS_HELP);

pub const TRAININGS: &[Training] =
    &[Training { name: "net", help: "the nets for EvalFile, from their own games", options: &[ROUNDS], run }];

/// At first the nets know so little that dice noise hardly matters. So for this share of the rounds only the roll
/// that was made is looked at, in so many times the games.
const QUICK_SHARE: f32 = 0.05;
const QUICK_GAMES: usize = 8;
/// How much of the next position's error a label takes on.
const TRACE: f32 = 0.7;
const QUICK_TRACE: f32 = 0.85;
/// The nets must also rank the plays that they never choose, so some turns take a runner-up, or any play at all.
const RUNNER_UP_CHANCE: f64 = 0.10;
const ANY_PLAY_CHANCE: f64 = 0.02;
/// Self-play is short of back games and long primes, so some games begin with checkers sent back or scattered.
const SETBACK_CHANCE: f64 = 0.12;
const SCATTER_CHANCE: f64 = 0.03;
/// Races are easy, so a game may end at any turn of one.
const RACE_END_CHANCE: f64 = 0.04;
const MAX_TURNS: usize = 300;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lesson {
    board: Board,
    chances: [f32; 5],
}

impl DeepExample for Lesson {
    fn encode(&self) -> (Active, [f32; MAX_OUTPUTS]) {
        let mut targets = [0.0; MAX_OUTPUTS];
        targets[..self.chances.len()].copy_from_slice(&self.chances);
        (with_cpu!(|_cpu| inputs::active(&self.board)), targets)
    }
}

impl Example for Lesson {
    fn encode(&self) -> Encoded {
        let (head, target) = (self.board.has_contact().into(), sigmoid(Chances::from_array(self.chances).equity()));
        let mut encoded = Encoded { head, target, ..Encoded::default() };
        scout::for_each_input(&self.board, |input| {
            encoded.active[0][encoded.count] = input as u16;
            encoded.count += 1;
        });
        encoded
    }
}

fn run(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let rounds = assignment.options.number(&ROUNDS) as usize;
    let course = Course { rounds, games_per_round: 128, batches_per_round: 40, window: 600_000 };
    let mut random = Random::new(assignment.seed);
    let mut judge = DeepLearner::new(&inputs::SHAPE, assignment.threads, &mut random);
    let mut scout = ShallowLearner::new(&scout::SHAPE, assignment.threads, &mut random);
    trainer::self_play(assignment, course, &mut [&mut judge, &mut scout], |nets: &Arc<Nets>, done, random| {
        let is_quick = done < QUICK_SHARE;
        let game = |_| with_cpu!(|cpu| play(&mut Evaluator::new(cpu, nets, &mut Cache::default()), is_quick, random));
        Ok((0..if is_quick { QUICK_GAMES } else { 1 }).flat_map(game).collect())
    })
}

/// One turn of a game.
struct Turn {
    board: Board,
    guess: Chances,
    mean: Chances,
    /// Whether the best play was made, so that the next turn's error bears on this one.
    is_faithful: bool,
}

fn play<C: Cpu>(evaluator: &mut Evaluator<'_, C>, is_quick: bool, random: &mut Random) -> Vec<Lesson> {
    let (mut board, mut turns) = (start(random), Vec::new());
    while !board.is_finished() && !board.is_bear_off() && turns.len() < MAX_TURNS {
        let (scout, rolled) = (evaluator.scout(&board), Dice::roll(random));
        let (mut mean, mut best_next) = ([0.0; 5], board);
        for dice in Dice::ALL.into_iter().filter(|&dice| !is_quick || dice == rolled) {
            let weight = if is_quick { 1.0 } else { dice.chance() };
            let judged = scout.shortlist(dice).into_iter().map(|next| (next, evaluator.outlook(&next).chances));
            let (next, chances) = judged.min_by(|a, b| a.1.equity().total_cmp(&b.1.equity())).expect("there is a play");
            mean.iter_mut().zip(chances.flipped().to_array()).for_each(|(sum, chance)| *sum += weight * chance);
            if dice == rolled {
                best_next = next;
            }
        }
        let next = match random.fraction() {
            _ if is_quick => best_next,
            draw if draw < ANY_PLAY_CHANCE => any_play(&board, rolled, random),
            draw if draw < ANY_PLAY_CHANCE + RUNNER_UP_CHANCE => random.pick(&scout.shortlist(rolled)),
            _ => best_next,
        };
        let guess = evaluator.outlook(&board).chances;
        turns.push(Turn { board, guess, mean: Chances::from_array(mean), is_faithful: next == best_next });
        if !board.has_contact() && random.fraction() < RACE_END_CHANCE {
            break;
        }
        board = next;
    }
    label(&turns, if is_quick { QUICK_TRACE } else { TRACE })
}

fn label(turns: &[Turn], trace: f32) -> Vec<Lesson> {
    // The following turn's error, as the player of this one sees it.
    let mut error = [0.0; 5];
    let lesson = |turn: &Turn| {
        let (trace, mean) = (if turn.is_faithful { trace } else { 0.0 }, turn.mean.to_array());
        let label = Chances::from_array(std::array::from_fn(|index| mean[index] + trace * error[index]));
        let (truth, guess) = (label.flipped().to_array(), turn.guess.flipped().to_array());
        error = std::array::from_fn(|index| truth[index] - guess[index]);
        Lesson { board: turn.board, chances: label.made_possible(&turn.board).to_array() }
    };
    turns.iter().rev().map(lesson).collect()
}

fn any_play(board: &Board, dice: Dice, random: &mut Random) -> Board {
    let mut all = Vec::new();
    plays::for_each(board, dice, |play| all.push(play));
    random.pick(&all).made_on(board).flipped()
}

fn start(random: &mut Random) -> Board {
    let (mut board, draw) = (Board::START, random.fraction());
    let mut shift = |board: Board, most: usize, lowest: u8| {
        let own = (0..=random.below(most)).fold(board.own, |own: Side, _| {
            let from = random.pick(&each(own.occupied()).collect::<Vec<_>>());
            let free = (lowest..=BAR).filter(|&to| to != from && mirrored(board.other.occupied()) >> to & 1 == 0);
            own.moved(from, random.pick(&free.collect::<Vec<_>>()))
        });
        Board { own, ..board }.flipped()
    };
    if draw < SETBACK_CHANCE {
        board = shift(board, 5, 20);
    } else if draw < SETBACK_CHANCE + SCATTER_CHANCE {
        board = (0..2).fold(board, |board, _| shift(board, 20, 0));
    }
    board
}
