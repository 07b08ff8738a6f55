//! The nets teach themselves.

mod match_equity;
mod practice;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use gamehouse_core::options::OptionSpec;
use gamehouse_core::train::{Assignment, Training};
use gamehouse_core::{Random, Refusal, with_cpu};
use gamehouse_nn::trainer::{self, Course, DeepExample, DeepLearner, Encoded, Example, ShallowLearner, sigmoid};
use gamehouse_nn::{Active, DeepShape, MAX_OUTPUTS};

use crate::board::Board;
use crate::eval::{Cache, Chances, Evaluator, NEUTRAL_CUBE, Nets, inputs, scout};

const ROUNDS: OptionSpec = OptionSpec::number("Rounds", 1200, 1, 1_000_000, trainer::ROUNDS_HELP);
const PLAIN: OptionSpec =
    OptionSpec::flag("Plain", false, "512 sums and no outputs for the cube, as version 1 of the file has");

pub const TRAININGS: &[Training] = &[
    Training {
        name: "net",
        help: "the nets for EvalFile, from their own games",
        options: &[ROUNDS, PLAIN, trainer::SOAP],
        run,
    },
    Training {
        name: "match-equity",
        help: "a table for MatchEquityFile, by rollouts",
        options: &[match_equity::LENGTH, match_equity::ERROR],
        run: match_equity::run,
    },
];

/// At first the nets know so little that dice noise hardly matters. So for this share of the rounds only the roll
/// that was made is looked at, in so many times the games.
const QUICK_SHARE: f32 = 0.05;
const QUICK_GAMES: usize = 8;

/// What a plain net learns from.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PlainLesson {
    board: Board,
    chances: [f32; 5],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lesson {
    plain: PlainLesson,
    /// What a centred, an owned and a given cube add to the equity.
    cube_worths: [f32; 3],
}

impl Lesson {
    fn new(board: Board, chances: Chances, cube_worths: [f32; 3]) -> Self {
        Self { plain: PlainLesson { board, chances: chances.to_array() }, cube_worths }
    }
}

impl DeepExample for PlainLesson {
    fn encode(&self) -> (Active, [f32; MAX_OUTPUTS]) {
        let mut targets = [0.0; MAX_OUTPUTS];
        targets[..self.chances.len()].copy_from_slice(&self.chances);
        (with_cpu!(|_cpu| inputs::active(&self.board)), targets)
    }
}

impl DeepExample for Lesson {
    fn encode(&self) -> (Active, [f32; MAX_OUTPUTS]) {
        let (active, mut targets) = DeepExample::encode(&self.plain);
        let for_cube = self.cube_worths.map(|worth| (NEUTRAL_CUBE + worth).clamp(0.0, 1.0));
        targets[self.plain.chances.len()..].copy_from_slice(&for_cube);
        (active, targets)
    }
}

impl Example for PlainLesson {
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

impl Example for Lesson {
    fn encode(&self) -> Encoded {
        Example::encode(&self.plain)
    }
}

fn run(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let rounds = assignment.options.number(&ROUNDS) as usize;
    if !trainer::is_plain(assignment, &PLAIN, |nets: Nets| nets.is_plain())? {
        let course = Course { rounds, games_per_round: 384, batches_per_round: 32, window: 4_000_000 };
        return teach(assignment, course, &inputs::SHAPE, |lesson| lesson);
    }
    let course = Course { rounds, games_per_round: 128, batches_per_round: 40, window: 600_000 };
    teach(assignment, course, &inputs::PLAIN_SHAPE, |lesson| lesson.plain)
}

fn teach<E: DeepExample + Example + Pod + Send>(
    assignment: &Assignment<'_>,
    course: Course,
    shape: &DeepShape,
    example: fn(Lesson) -> E,
) -> Result<String, Refusal> {
    let mut random = Random::new(assignment.seed);
    let mut judge = DeepLearner::for_assignment(shape, assignment, &mut random);
    let mut scout = ShallowLearner::new(&scout::SHAPE, assignment.threads, &mut random);
    trainer::self_play_with(
        assignment,
        course,
        &[PLAIN],
        &mut [&mut judge, &mut scout],
        |nets: &Arc<Nets>, done, random| {
            let (is_quick, cache) = (done < QUICK_SHARE, &mut Cache::default());
            let game = |_| with_cpu!(|cpu| practice::play(&mut Evaluator::new(cpu, nets, cache), is_quick, random));
            Ok((0..if is_quick { QUICK_GAMES } else { 1 }).flat_map(game).map(example).collect())
        },
    )
}
