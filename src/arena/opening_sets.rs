//! Making a set of openings: random moves, kept where our own search finds the game still even.

use std::collections::HashSet;

use gamehouse_core::options::{HASH, OptionSpec, SEED};
use gamehouse_core::platform::files;
use gamehouse_core::platform::threads::share_out;
use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::train::{Assignment, Training};
use gamehouse_core::{Engine, Random, Refusal, mix};

use super::openings::random_opening;
use crate::games::find_game;

const COUNT: OptionSpec = OptionSpec::number("Count", 1000, 1, 10_000_000, "openings to find");
const PLIES: OptionSpec = OptionSpec::number("Plies", 8, 1, 1000, "random plies in each");
const MARGIN: OptionSpec =
    OptionSpec::number("Margin", 60, 0, 1_000_000, "the largest lead that is even, as `score cp` gives it");
const NODES: OptionSpec = OptionSpec::number("Nodes", 100_000, 1, i64::MAX, "nodes to judge each with");

/// Any game can be given an opening set.
pub const TRAINING: Training = Training {
    name: "openings",
    help: "a file of balanced openings for tournaments, judged by our own search",
    options: &[COUNT, PLIES, MARGIN, NODES],
    run,
};

/// Candidates are judged this many at a time, and the search ends when so many in a row give nothing new.
const BATCH: u64 = 256;
const BARREN_BATCHES: u32 = 20;
/// A much shorter search, with twice the margin, spares the long one most of the lopsided candidates.
const SCREENING_DIVISOR: u64 = 50;

fn run(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    let (game, options) = (find_game(assignment.game)?, assignment.options);
    let start_engine = |_| {
        let mut engine = game.engine();
        game.about.rules.iter().try_for_each(|rule| engine.set_option(rule, &options.text(rule)))?;
        engine.set_option(&SEED, "1")?;
        engine.set_option(&HASH, "2").map(|()| engine)
    };
    let mut engines = (0..assignment.threads).map(start_engine).collect::<Result<Vec<_>, _>>()?;
    let wanted = options.number(&COUNT) as usize;
    assignment.progress.begin("openings", wanted as u64);

    let (mut seen, mut lines, mut barren) = (HashSet::new(), Vec::new(), 0);
    for batch in (0..).filter(|&batch| assignment.shard.owns(batch)) {
        assignment.go_on()?;
        let mut random = Random::new(mix([assignment.seed, batch]));
        let board = engines[0].as_mut();
        // Two orders of the same moves make one opening.
        let mut candidate = |_| {
            random_opening(board, options.number(&PLIES) as usize, &mut random)
                .filter(|_| seen.insert(board.picture().to_string()))
        };
        let candidates: Vec<_> = (0..BATCH).filter_map(&mut candidate).collect();
        let verdicts = share_out(&mut engines, candidates.len(), |engine, index| {
            Some(candidates[index].set_up(engine.as_mut()).is_ok() && is_even(engine.as_mut(), assignment))
        });
        let judged = candidates.iter().zip(verdicts.unwrap_or_default());
        let even: Vec<_> =
            judged.filter_map(|(opening, is_even)| is_even.then_some(opening)).take(wanted - lines.len()).collect();
        assignment.progress.advance(even.len() as u64);
        barren = if even.is_empty() { barren + 1 } else { 0 };
        lines.extend(even.iter().map(|opening| format!("startpos moves {}\n", opening.moves)));
        if lines.len() == wanted || barren == BARREN_BATCHES {
            break;
        }
    }
    if lines.is_empty() {
        return Err("no opening is even; try a wider Margin or other Plies".into());
    }
    let changed_rules = game.about.rules.iter().filter(|rule| options.get(rule) != rule.default());
    let settings: String = changed_rules
        .chain(TRAINING.options)
        .map(|option| format!(" -o {}={}", option.name, options.text(option)))
        .collect();
    let recipe = format!("# engine train openings --game {} --seed {}{settings}\n", game.about.name, assignment.seed);
    files::replace(assignment.out, (recipe + &lines.concat()).as_bytes())?;
    Ok(format!("made {} with {} openings", assignment.out.display(), lines.len()))
}

fn is_even(engine: &mut dyn Engine, assignment: &Assignment<'_>) -> bool {
    let (nodes, margin) = (assignment.options.number(&NODES), assignment.options.number(&MARGIN));
    engine.new_game();
    [(nodes.div_ceil(SCREENING_DIVISOR), 2 * margin), (nodes, margin)].into_iter().all(|(nodes, margin)| {
        let report = engine
            .search(&Limits::nodes(nodes), &[], &Signals::default(), &|_| ())
            .ok()
            .and_then(|answer| answer.report);
        report.is_some_and(|report| u64::from(report.lines[0].score.rank().unsigned_abs()) <= margin)
    })
}
