//! The net teaches itself. A position's label is the mean over all faces of the favourite move's chances, plus part of
//! what the later positions of its game showed the net to be wrong by.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use gamehouse_core::options::OptionSpec;
use gamehouse_core::train::{Assignment, Training};
use gamehouse_core::{Game, Random, Refusal, Scores};
use gamehouse_nn::trainer::{self, Course, DeepExample, DeepLearner};
use gamehouse_nn::{Active, MAX_OUTPUTS};

use crate::eval::{self, LudoNet, PLAIN_SHAPE, SHAPE};
use crate::moves::Rules;
use crate::position::Pawns;
use crate::track::{FINISH, MARKED, YARD};
use crate::{Ludo, Move, Position};

const ROUNDS: OptionSpec = OptionSpec::number("Rounds", 800, 1, 1_000_000, trainer::ROUNDS_HELP);
const PLAIN: OptionSpec = OptionSpec::flag("Plain", false, "no inputs for chases, as in version 1 of the file");

pub const TRAININGS: &[Training] = &[Training {
    name: "net",
    help: "a net for EvalFile, from its own games",
    options: &[ROUNDS, PLAIN, trainer::SOAP],
    run,
}];

/// How much of the next position's error a label takes on, in the first round and in the last. A long trace carries
/// knowledge back quickly, and a short one has less noise.
const TRACES: [f64; 2] = [0.99, 0.9];
/// The net must also judge the moves that it never chooses.
const ANY_MOVE_CHANCE: f64 = 0.03;
const HOUSE_RULE_CHANCE: f64 = 0.2;
/// Neighbouring positions teach much the same, so only this share is kept.
const KEPT_SHARE: f64 = 0.5;
/// Some games begin with the pawns anywhere, so that lopsided positions and endings are seen.
const SCATTER_CHANCE: f64 = 0.4;
const MAX_TURNS: usize = 1500;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lesson {
    pawns: [[u8; 4]; 4],
    /// The players, the turn and the sixes.
    state: [u8; 3],
    /// A bit each for safe squares, blockades and three sixes, and [`SEES_CHASES`].
    rules: u8,
    chances: [f32; 4],
}

const SEES_CHASES: u8 = 8;

fn rules_of(bits: u8) -> Rules {
    Rules { safe: if bits & 1 == 0 { 0 } else { MARKED }, blockades: bits & 2 != 0, three_sixes: bits & 4 != 0 }
}

impl DeepExample for Lesson {
    fn encode(&self) -> (Active, [f32; MAX_OUTPUTS]) {
        let [players, turn, sixes] = self.state;
        let position = Position { pawns: self.pawns.map(Pawns::new), players, turn, die: None, sixes };
        let mut targets = [trainer::UNKNOWN; MAX_OUTPUTS];
        for player in 0..position.players() {
            targets[eval::side(&position, player)] = self.chances[player];
        }
        (eval::active(rules_of(self.rules), &position, self.rules & SEES_CHASES == 0), targets)
    }
}

fn run(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let rounds = assignment.options.number(&ROUNDS) as usize;
    let (shape, course) = match trainer::is_plain(assignment, &PLAIN, |net: LudoNet| net.is_plain)? {
        true => (PLAIN_SHAPE, Course { rounds, games_per_round: 128, batches_per_round: 24, window: 300_000 }),
        false => (SHAPE, Course { rounds, games_per_round: 256, batches_per_round: 32, window: 1_500_000 }),
    };
    let mut learner =
        DeepLearner::for_assignment(&shape, assignment, &mut Random::new(assignment.seed)).growing_from(&PLAIN_SHAPE);
    trainer::self_play_with(assignment, course, &[PLAIN], &mut [&mut learner], |net: &Arc<LudoNet>, done, random| {
        Ok(play(net, TRACES[0] + f64::from(done) * (TRACES[1] - TRACES[0]), random))
    })
}

struct Turn {
    position: Position,
    guess: Scores,
    mean: Scores,
    /// Whether the favourite was played, so that the next turn's error bears on this one.
    is_greedy: bool,
}

fn play(net: &LudoNet, trace: f64, random: &mut Random) -> Vec<Lesson> {
    let rule_bits = (0..3).fold(0, |bits, rule| bits | u8::from(random.fraction() < HOUSE_RULE_CHANCE) << rule);
    let game = Ludo { players: random.pick(&[2, 2, 2, 2, 2, 3, 4, 4]), rules: rules_of(rule_bits) };
    let (mut position, mut turns) = (start(&game, random), Vec::new());
    let mut guess = net.chances(game.rules, &position);
    while position.winner().is_none() && turns.len() < MAX_TURNS {
        let ((outlooks, mean), face) = (net.look_ahead(game.rules, &position), random.below(6));
        let mut next = outlooks[face];
        if random.fraction() < ANY_MOVE_CHANCE {
            let rolled = game.after(&position, Move::Roll(face as u8 + 1));
            next.0 = game.after(&rolled, random.pick(&game.moves(&rolled)));
            next.1 = net.chances(game.rules, &next.0);
        }
        turns.push(Turn { position, guess, mean, is_greedy: next.0 == outlooks[face].0 });
        (position, guess) = next;
    }

    let mut errors = [0.0; 4];
    let lesson = |Turn { position, guess, mean, is_greedy }: Turn| {
        let mut chances = [0.0; 4];
        for player in 0..position.players() {
            let label = mean[player] + if is_greedy { trace * errors[player] } else { 0.0 };
            (errors[player], chances[player]) = (label - guess[player], label.clamp(0.0, 1.0) as f32);
        }
        let (pawns, state) = (position.pawns.map(Pawns::squares), [position.players, position.turn, position.sixes]);
        Lesson { pawns, state, rules: if net.is_plain { rule_bits } else { rule_bits | SEES_CHASES }, chances }
    };
    turns.into_iter().rev().map(lesson).filter(|_| random.fraction() < KEPT_SHARE).collect()
}

fn start(game: &Ludo, random: &mut Random) -> Position {
    let mut position = game.start();
    if random.fraction() < SCATTER_CHANCE {
        for player in 0..position.players() {
            let (finished, rivals) = (random.below(4), position.rivals(player, Pawns::occupied));
            position.pawns[player] = Pawns::new(std::array::from_fn(|pawn| match random.below(FINISH.into()) as u8 {
                _ if pawn < finished => FINISH,
                square if rivals >> square & 1 == 1 => YARD,
                square => square,
            }));
        }
    }
    position
}
