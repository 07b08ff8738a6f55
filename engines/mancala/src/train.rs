//! Remaking the net and the book.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use gamehouse_core::options::OptionSpec;
use gamehouse_core::solve::Request;
use gamehouse_core::train::{Assignment, Training};
use gamehouse_core::{Game, Random, Refusal};
use gamehouse_nn::trainer::{self, Course, DeepExample, DeepLearner, sigmoid};
use gamehouse_nn::{Active, Chosen, MAX_OUTPUTS};
use gamehouse_search::alphabeta::Practice;
use gamehouse_search::book;

use crate::Mancala;
use crate::eval::{self, MancalaNet, SHAPE, STONE, STONES_PER_OUTPUT};
use crate::position::{Position, Row};
use crate::solve::{Effort, Solver};

const ROUNDS: OptionSpec = OptionSpec::number("Rounds", 250, 1, 1_000_000, trainer::ROUNDS_HELP);
const POSITIONS: OptionSpec = OptionSpec::number("Positions", 600, 1, 1_000_000, "positions to solve");

pub const TRAININGS: &[Training] = &[
    Training {
        name: "net",
        help: "a net for EvalFile, from its own games",
        options: &[ROUNDS, trainer::SOAP],
        run: net,
    },
    Training { name: "book", help: "an opening book for 4 stones, from the solver", options: &[POSITIONS], run: book },
];

/// One solver serves the whole book, so large tables pay.
const BOOK_ENDING_STONES: u8 = 20;
const BOOK_MEGABYTES: usize = 2048;

const PRACTICE: Practice = Practice { depth: 2, random_chance: 0.2, trace: 0.6, discount: 1.0 };
/// For a net that goes on from a trained one.
const LATER_PRACTICE: Practice = Practice { depth: 4, ..PRACTICE };
/// The share of games under each house rule.
const HOUSE_RULE_CHANCE: f64 = 0.25;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lesson {
    rows: [u64; 2],
    /// The stones still to be won, less those to be lost.
    margin: f32,
    sweep: u16,
    least_prey: u16,
}

impl DeepExample for Lesson {
    fn encode(&self) -> (Active, [f32; MAX_OUTPUTS]) {
        let game = Mancala { stones: 0, sweep: self.sweep != 0, least_prey: self.least_prey.into() };
        let position = Position::new(self.rows.map(|row| (Row(row), 0)), 0);
        (eval::active(&game, &position), [sigmoid(self.margin / STONES_PER_OUTPUT); MAX_OUTPUTS])
    }
}

fn net(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let rounds = assignment.options.number(&ROUNDS) as usize;
    let course = Course { rounds, games_per_round: 512, batches_per_round: 48, window: 4_000_000 };
    let mut learner = DeepLearner::for_assignment(&SHAPE, assignment, &mut Random::new(assignment.seed));
    let practice = if assignment.inputs.is_empty() { PRACTICE } else { LATER_PRACTICE };
    trainer::self_play(assignment, course, &mut [&mut learner], |net: &Arc<MancalaNet>, _, random| {
        let [sweep, needs_prey] = [(); 2].map(|()| random.fraction() >= HOUSE_RULE_CHANCE);
        let game = Mancala { stones: random.pick(&[3, 4, 4, 4, 5, 5, 6, 6]), sweep, least_prey: needs_prey.into() };
        let knowledge = Chosen::in_training(net);
        let labelled = practice.play(&game, knowledge, game.start(), random, |value| value as f32 / STONE as f32)?;
        let lesson = |(position, margin): (Position, f32)| Lesson {
            rows: [position.own.0, position.enemy.0],
            margin: margin - position.lead() as f32,
            sweep: sweep.into(),
            least_prey: needs_prey.into(),
        };
        Ok(labelled.into_iter().map(lesson).collect())
    })
}

fn book(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let (game, request) = (Mancala::STANDARD, assignment.request());
    let text = book::open(assignment, &game, &assignment.settings("book"))?;
    let solver = Solver::prepared(&game, BOOK_ENDING_STONES, BOOK_MEGABYTES, &request)?;
    let effort = Effort::of(&Request { progress: &(), ..request });
    book::grow(assignment, &game, text, assignment.options.number(&POSITIONS) as usize, |position| {
        let (margin, best) = solver.best(position, &effort).ok_or("stopped")?;
        Ok((STONE * margin, vec![best]))
    })
}
