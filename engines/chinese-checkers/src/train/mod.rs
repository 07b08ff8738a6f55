//! The net teaches itself. Each player takes the move that looks best by it, and a position's label is what the
//! following ones show to be left. Play goes on after a win, so that the losers' moves are counted too.

mod lookahead;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use gamehouse_core::options::OptionSpec;
use gamehouse_core::train::{Assignment, Training};
use gamehouse_core::{MAX_PLAYERS, Random, Refusal};
use gamehouse_nn::trainer::{self, Course, DeepExample, DeepLearner};
use gamehouse_nn::{Active, MAX_OUTPUTS};

use self::lookahead::{Lookahead, moves};
use crate::ChineseCheckers;
use crate::eval::{self, MOST_TO_GO, MOVE, SHAPE, StarNet, ToGo, Views};
use crate::gain::Costs;
use crate::holes::{Holes, LATTICES, Lattice};
use crate::moves::Moves;
use crate::position::Position;
use crate::star::Seating;

const ROUNDS: OptionSpec = OptionSpec::number("Rounds", 2000, 1, 1_000_000, trainer::ROUNDS_HELP);

pub const TRAININGS: &[Training] =
    &[Training { name: "net", help: "a net for EvalFile, from its own games", options: &[ROUNDS, trainer::SOAP], run }];

/// A net that knows nothing never finishes, so the ground that a move gains has a say, which fades out over this
/// share of the rounds.
const GUIDED_SHARE: f32 = 0.1;
const FIRST_GUIDANCE: f32 = 0.6;
/// How much of the next position's error a label takes on.
const TRACE: f32 = 0.9;
/// Two players look three plies ahead, so that the net meets the blocks and ladders that a search plays for.
const DUEL_WIDTHS: [usize; 2] = [4, 3];
/// They are careless so many times less often.
const DUEL_CARE: f64 = 2.0;
/// Each player of a game plays at random this often. A search asks about bad moves too, and rivals may be weak.
const CARELESSNESS: [f64; 8] = [0.03, 0.03, 0.06, 0.06, 0.12, 0.12, 0.25, 0.5];
const RETREAT_CHANCE: f64 = 0.2;
const NO_SWAP_CHANCE: f64 = 0.1;
const MAX_ROUNDS: u32 = 70;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lesson {
    pawns: [[u64; LATTICES]; MAX_PLAYERS],
    to_go: [f32; MAX_PLAYERS],
    players: u16,
    mover: u16,
    swap: u32,
}

impl DeepExample for Lesson {
    fn encode(&self) -> (Active, [f32; MAX_OUTPUTS]) {
        let seating = Seating::of(self.players.into()).expect("the lesson is from a game");
        let pawns = self.pawns.map(|words| Holes(words.map(Lattice::from_bits_retain)));
        let (position, mut targets) = (Position::new(seating, pawns, self.mover.into(), 0), [trainer::UNKNOWN; _]);
        for player in (0..position.players()).filter(|&player| !position.has_finished(player)) {
            targets[eval::side(&position, player)] = (self.to_go[player] / MOST_TO_GO).clamp(0.0, 1.0);
        }
        (eval::active(&position, self.swap != 0), targets)
    }
}

fn run(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let rounds = assignment.options.number(&ROUNDS) as usize;
    let course = Course { rounds, games_per_round: 256, batches_per_round: 24, window: 2_000_000 };
    let mut learner = DeepLearner::for_assignment(&SHAPE, assignment, &mut Random::new(assignment.seed));
    trainer::self_play(assignment, course, &mut [&mut learner], |net: &Arc<StarNet>, done, random| {
        let seating = Seating::of(random.pick(&[2, 2, 2, 2, 2, 2, 3, 4, 6, 6])).expect("so many can play");
        let swap = random.fraction() >= NO_SWAP_CHANCE;
        let game = ChineseCheckers { seating, stay_in_target: true, swap, move_limit: MAX_ROUNDS };
        let guidance = FIRST_GUIDANCE * (1.0 - done / GUIDED_SHARE).max(0.0).powi(2);
        Ok(label(&game, net, &play(&game, net, guidance, random)))
    })
}

struct Turn {
    position: Position,
    /// What is left after the favourite move.
    searched: ToGo,
    /// Whether that was played, so that the next turn's error bears on this one.
    is_greedy: bool,
}

fn play(game: &ChineseCheckers, net: &StarNet, guidance: f32, random: &mut Random) -> Vec<Turn> {
    let (mut position, mut turns) = (Position::start(game.seating), Vec::new());
    let (players, mut lookahead) = (position.players(), Lookahead::new(game, net, guidance));
    let (widths, care) = if players == 2 { (&DUEL_WIDTHS[..], DUEL_CARE) } else { (&[][..], 1.0) };
    let carelessness = [(); MAX_PLAYERS].map(|()| random.pick(&CARELESSNESS) / care);
    while position.played() < MAX_ROUNDS * players as u32 && (0..players).any(|player| !position.has_finished(player)) {
        let (favourite, searched) = lookahead.favourite(&position, widths);
        let (costs, legal) = (Costs::of(&position, position.mover()), || moves(game, &position));
        let chosen = match random.fraction() / carelessness[position.mover()] {
            ..RETREAT_CHANCE => random.pick(&legal()),
            ..1.0 => random.pick(&Moves::from_iter(costs.onward(&legal()))),
            _ => favourite,
        };
        turns.push(Turn { position, searched, is_greedy: chosen == favourite });
        position.play(chosen);
    }
    turns
}

fn label(game: &ChineseCheckers, net: &StarNet, turns: &[Turn]) -> Vec<Lesson> {
    let (mut errors, mut views) = ([0.0; MAX_PLAYERS], Views::default());
    let lesson = |&Turn { position, searched, is_greedy }: &Turn| {
        let (guess, mut to_go) = (net.to_go(&mut views, game, &position), [0.0; MAX_PLAYERS]);
        // A round of any size passes on as much as two plies do.
        let trace = if is_greedy { 1.0 - (1.0 - TRACE) * 2.0 / position.players() as f32 } else { 0.0 };
        for player in 0..position.players() {
            let spent = if player == position.mover() && !position.has_finished(player) { MOVE } else { 0 };
            to_go[player] = (spent + searched[player]) as f32 + trace * errors[player];
            errors[player] = to_go[player] - guess[player] as f32;
        }
        Lesson {
            pawns: std::array::from_fn(|player| position.pawns(player).0.map(|lattice| lattice.bits())),
            to_go,
            players: position.players() as u16,
            mover: position.mover() as u16,
            swap: game.swap.into(),
        }
    };
    turns.iter().rev().map(lesson).collect()
}
