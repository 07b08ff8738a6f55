//! Remaking the net, the tables and the book.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use gamehouse_core::checkpoint::Checkpoint;
use gamehouse_core::options::{HASH, MULTI_PV, OptionSpec};
use gamehouse_core::platform::files::cache_folder;
use gamehouse_core::search::{Limits, Line, OWN_BOOK};
use gamehouse_core::train::{Assignment, TABLES, Training};
use gamehouse_core::{Game, Random, Refusal, random_move};
use gamehouse_nn::trainer::{self, Course, DeepExample, DeepLearner, sigmoid};
use gamehouse_nn::{Active, Chosen, MAX_OUTPUTS};
use gamehouse_search::alphabeta::Practice;
use gamehouse_search::book::{self, Expansion};

use crate::Checkers;
use crate::book::{BALLOT_PLIES, openings};
use crate::eval::{self, CheckersNet, PLAIN_SHAPE, SHAPE, VALUE_PER_OUTPUT};
use crate::position::{BLACK, Position};
use crate::search::Knowledge;
use crate::squares::Squares;
use crate::tables::store::{self, Counts};
use crate::tables::{EMBEDDED_PIECES, MAX_PIECES, Tables};

const ROUNDS: OptionSpec = OptionSpec::number("Rounds", 900, 1, 1_000_000, trainer::ROUNDS_HELP);
const DEPTH: OptionSpec = OptionSpec::number("Depth", 3, 1, 20, "the depth of the searches that play and label");
const TABLE_PIECES: OptionSpec = OptionSpec::number(
    "TablePieces",
    EMBEDDED_PIECES as i64,
    EMBEDDED_PIECES as i64,
    MAX_PIECES as i64,
    "games end at tables of so many pieces, which are built in the cache folder if need be",
);
const PLAIN: OptionSpec =
    OptionSpec::flag("Plain", false, "one input for a piece on a square, as version 1 of the file has");
const PIECES: OptionSpec =
    OptionSpec::number("Pieces", 5, EMBEDDED_PIECES as i64 + 1, MAX_PIECES as i64, "the most pieces on the board");
const POSITIONS: OptionSpec = OptionSpec::number("Positions", 24, 1, 1_000_000, "positions to analyse");
const NODES: OptionSpec = OptionSpec::number("Nodes", 3_000_000, 100, i64::MAX, "nodes to search in each");

pub const TRAININGS: &[Training] = &[
    Training {
        name: "net",
        help: "a net for EvalFile, from its own games",
        options: &[ROUNDS, DEPTH, TABLE_PIECES, PLAIN, trainer::SOAP],
        run: net,
    },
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

/// A game begins with up to this many random plies.
const RANDOM_PLIES: usize = 10;
/// The share of games in which jumps are optional.
const OPTIONAL_JUMPS_CHANCE: f64 = 0.1;
/// The net must also play endings with no larger tables, so only some games end at those.
const LARGE_TABLES_CHANCE: f64 = 0.5;
/// The moves that are scored in each position of the book.
const BOOK_MOVES: usize = 3;
const NODES_PER_MEGABYTE: u64 = 100_000;
const MAX_BOOK_HASH: u64 = 128;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lesson {
    /// Black's pieces, White's and the kings, with Black to move.
    pieces: [u64; 3],
    score: f32,
    forced_capture: u16,
    /// 0 if the lesson is for a plain net.
    has_phases: u16,
}

impl DeepExample for Lesson {
    fn encode(&self) -> (Active, [f32; MAX_OUTPUTS]) {
        let [own, enemy, kings] = self.pieces.map(Squares::from_bits_retain);
        let position = Position::new([own, enemy], kings, BLACK);
        (eval::active(&position, self.forced_capture != 0, self.has_phases == 0), [self.score; MAX_OUTPUTS])
    }
}

fn net(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let rounds = assignment.options.number(&ROUNDS) as usize;
    let is_plain = trainer::is_plain(assignment, &PLAIN, |net: CheckersNet| net.is_plain)?;
    let (shape, course) = match is_plain {
        true => (PLAIN_SHAPE, Course { rounds, games_per_round: 256, batches_per_round: 36, window: 1_500_000 }),
        false => (SHAPE, Course { rounds, games_per_round: 512, batches_per_round: 64, window: 6_000_000 }),
    };
    let mut learner =
        DeepLearner::for_assignment(&shape, assignment, &mut Random::new(assignment.seed)).growing_from(&PLAIN_SHAPE);
    let depth = assignment.options.number(&DEPTH) as u32;
    let practice = Practice { depth, random_chance: 0.05, trace: 0.8, discount: 0.998 };
    assignment.check_out_file()?;
    let pieces = assignment.options.number(&TABLE_PIECES) as usize;
    let large = Arc::new(store::fill(&cache_folder(Checkers::ABOUT.name), pieces, &assignment.request())?.0);
    let small = if pieces > EMBEDDED_PIECES { Arc::new(Tables::embedded()) } else { Arc::clone(&large) };
    trainer::self_play_with(
        assignment,
        course,
        &[DEPTH, TABLE_PIECES, PLAIN],
        &mut [&mut learner],
        |net: &Arc<CheckersNet>, _, random| {
            let game =
                Checkers { forced_capture: random.fraction() >= OPTIONAL_JUMPS_CHANCE, blocked_tie_break: false };
            let mut start = game.start();
            for _ in 0..=random.below(RANDOM_PLIES) {
                start = game.after(&start, random_move(&game, &start, &game.moves(&start), random));
            }
            let tables =
                if pieces > EMBEDDED_PIECES && random.fraction() < LARGE_TABLES_CHANCE { &large } else { &small };
            let knowledge = Knowledge::for_practice(Chosen::in_training(net), tables);
            let labelled = practice
                .play(&game, knowledge, start, random, |value| 2.0 * sigmoid(value as f32 / VALUE_PER_OUTPUT) - 1.0)?;
            let lesson = |(position, label): (Position, f32)| {
                let Position { own, enemy, kings, .. } = position.as_black();
                let pieces = [own, enemy, kings].map(|squares| squares.bits());
                Lesson {
                    pieces,
                    score: (label + 1.0) / 2.0,
                    forced_capture: game.forced_capture.into(),
                    has_phases: (!is_plain).into(),
                }
            };
            Ok(labelled
                .into_iter()
                .filter(|(position, _)| !(game.forced_capture && position.jumps().any()))
                .map(lesson)
                .collect())
        },
    )
}

fn tables(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    assignment.make_out_folder()?;
    let pieces = assignment.options.number(&PIECES) as usize;
    store::fill(assignment.out, pieces, &assignment.request()).map(|(_, counts)| report(assignment, &counts))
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
    let (game, nodes) = (&Checkers::STANDARD, assignment.options.number(&NODES));
    let text = book::open(assignment, game, &assignment.settings("book").with_options(&[NODES], assignment.options))?;
    let mut engines = Vec::from_iter((0..assignment.threads).map(|_| crate::ENTRY.engine()));
    for engine in &mut engines {
        engine.set_option(&OWN_BOOK, "false")?;
        engine.set_option(&HASH, &(nodes / NODES_PER_MEGABYTE).clamp(1, MAX_BOOK_HASH).to_string())?;
        engine.set_option(&MULTI_PV, &BOOK_MOVES.to_string())?;
    }
    let roots = &Vec::from_iter((0..=BALLOT_PLIES).flat_map(openings).map(|(_, position)| position));
    let positions = assignment.options.number(&POSITIONS) as usize;
    let plan = Expansion { game, roots, positions, nodes, move_cost: 3, decided: 70, margin: 1 };
    book::expand(assignment, &plan, &text, &mut engines, |engine, position| {
        engine.set_position(Some(&game.spell_position(position)), &[])?;
        engine.new_game();
        let answer = engine.search(&Limits::nodes(nodes), &[], assignment.signals, &|_| ())?;
        let scored = |line: &Line| Ok((game.parse_move(position, &line.pv[0])?, line.score.rank()));
        answer.report.ok_or("the game is over")?.lines.iter().map(scored).collect()
    })
}
