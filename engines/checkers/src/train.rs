//! Remaking the net, the tables and the book.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use gamehouse_core::checkpoint::Checkpoint;
use gamehouse_core::options::{HASH, MULTI_PV, OptionSpec};
use gamehouse_core::search::{Limits, OWN_BOOK};
use gamehouse_core::train::{Assignment, TABLES, Training};
use gamehouse_core::{Entry, Game, Random, Refusal, random_move};
use gamehouse_nn::trainer::{self, Course, DeepExample, DeepLearner, sigmoid};
use gamehouse_nn::{Active, Chosen, MAX_OUTPUTS};
use gamehouse_search::alphabeta::Practice;
use gamehouse_search::book;

use crate::Checkers;
use crate::eval::{self, CheckersNet, SHAPE, VALUE_PER_OUTPUT};
use crate::position::{BLACK, Position};
use crate::search::Knowledge;
use crate::squares::Squares;
use crate::tables::store::{self, Counts};
use crate::tables::{EMBEDDED_PIECES, MAX_PIECES, Tables};

const ROUNDS: OptionSpec = OptionSpec::number("Rounds", 900, 1, 1_000_000, trainer::ROUNDS_HELP);
const PIECES: OptionSpec =
    OptionSpec::number("Pieces", 5, EMBEDDED_PIECES as i64 + 1, MAX_PIECES as i64, "the most pieces on the board");
const POSITIONS: OptionSpec = OptionSpec::number("Positions", 24, 1, 1_000_000, "positions to analyse");
const NODES: OptionSpec = OptionSpec::number("Nodes", 3_000_000, 100, i64::MAX, "nodes to search in each");

pub const TRAININGS: &[Training] = &[
    Training { name: "net", help: "a net for EvalFile, from its own games", options: &[ROUNDS], run: net },
    Training {
        name: TABLES,
        help: "endgame tables, which the engine finds in the cache folder",
        options: &[PIECES],
        run: tables,
    },
    Training {
        name: "small-tables",
        help: "the file of tables up to 4 pieces that is embedded",
        options: &[],
        run: small_tables,
    },
    Training { name: "book", help: "an opening book, from its own analysis", options: &[POSITIONS, NODES], run: book },
];

const PRACTICE: Practice = Practice { depth: 3, random_chance: 0.05, trace: 0.8, discount: 0.998 };
/// A game begins with up to this many random plies.
const RANDOM_PLIES: usize = 10;
/// The share of games in which jumps are optional.
const OPTIONAL_JUMPS_CHANCE: f64 = 0.1;
/// The book keeps up to so many moves, if they are within so much of the best.
const BOOK_MOVES: usize = 2;
const BOOK_MARGIN: i32 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lesson {
    /// Black's pieces, White's and the kings, with Black to move.
    pieces: [u64; 3],
    score: f32,
    forced_capture: u32,
}

impl DeepExample for Lesson {
    fn encode(&self) -> (Active, [f32; MAX_OUTPUTS]) {
        let [own, enemy, kings] = self.pieces.map(Squares::from_bits_retain);
        (eval::active(&Position::new([own, enemy], kings, BLACK), self.forced_capture != 0), [self.score; MAX_OUTPUTS])
    }
}

fn net(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let rounds = assignment.options.number(&ROUNDS) as usize;
    let course = Course { rounds, games_per_round: 256, batches_per_round: 36, window: 1_500_000 };
    let mut learner = DeepLearner::new(&SHAPE, assignment.threads, &mut Random::new(assignment.seed));
    let tables = Arc::new(Tables::embedded());
    trainer::self_play(assignment, course, &mut [&mut learner], |net: &Arc<CheckersNet>, _, random| {
        let game = Checkers { forced_capture: random.fraction() >= OPTIONAL_JUMPS_CHANCE, blocked_tie_break: false };
        let mut start = game.start();
        for _ in 0..=random.below(RANDOM_PLIES) {
            start = game.after(&start, random_move(&game, &start, &game.moves(&start), random));
        }
        let knowledge = Knowledge::for_practice(Chosen::in_training(net), &tables);
        let labelled = PRACTICE
            .play(&game, knowledge, start, random, |value| 2.0 * sigmoid(value as f32 / VALUE_PER_OUTPUT) - 1.0)?;
        let lesson = |(position, label): (Position, f32)| {
            let Position { own, enemy, kings, .. } = position.as_black();
            let pieces = [own, enemy, kings].map(|squares| squares.bits());
            Lesson { pieces, score: (label + 1.0) / 2.0, forced_capture: game.forced_capture.into() }
        };
        Ok(labelled
            .into_iter()
            .filter(|(position, _)| !(game.forced_capture && position.jumps().any()))
            .map(lesson)
            .collect())
    })
}

fn tables(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    assignment.make_out_folder()?;
    let pieces = assignment.options.number(&PIECES) as usize;
    store::fill(assignment.out, pieces, &assignment.request()).map(|counts| report(assignment, &counts))
}

fn small_tables(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    assignment.check_out_file()?;
    let checkpoint = Checkpoint::beside(assignment.out, assignment.settings("small-tables"));
    store::make_embedded(assignment.out, checkpoint, &assignment.request()).map(|counts| report(assignment, &counts))
}

fn report(assignment: &Assignment<'_>, counts: &Counts) -> String {
    for ((own, enemy), [losses, draws, wins]) in counts {
        assignment.progress.note(&format!("{own} against {enemy}: {wins} wins, {losses} losses, {draws} draws"));
    }
    format!("solved {} positions that {} lacked", counts.values().flatten().sum::<u64>(), assignment.out.display())
}

fn book(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let (game, mut engine) = (Checkers::STANDARD, Entry::of::<Checkers>().engine());
    let text = book::open(assignment, &game, &assignment.settings("book").with_options(&[NODES], assignment.options))?;
    engine.set_option(&OWN_BOOK, "false")?;
    engine.set_option(&HASH, "128")?;
    engine.set_option(&MULTI_PV, &BOOK_MOVES.to_string())?;
    let limits = Limits::nodes(assignment.options.number(&NODES));
    book::grow(assignment, &game, text, assignment.options.number(&POSITIONS) as usize, |position| {
        engine.set_position(Some(&game.spell_position(position)), &[])?;
        engine.new_game();
        let lines = engine.search(&limits, &[], assignment.signals, &|_| ())?.report.ok_or("the game is over")?.lines;
        let best = lines[0].score.rank();
        let close = lines.iter().filter(|line| line.score.rank() >= best - BOOK_MARGIN);
        Ok((best, close.map(|line| game.parse_move(position, &line.pv[0])).collect::<Result<_, _>>()?))
    })
}
