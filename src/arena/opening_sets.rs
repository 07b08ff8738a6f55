//! Making a set of openings: random moves, kept where our own search finds the game still even.
//!
//! The candidates follow from the seed, so a checkpoint holds only a byte for each: its verdict.

use std::collections::HashSet;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use gamehouse_core::checkpoint::Checkpoint;
use gamehouse_core::options::{HASH, OptionSpec, SEED};
use gamehouse_core::platform::files::{self, FileError};
use gamehouse_core::platform::threads::share_out;
use gamehouse_core::search::Limits;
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

const UNJUDGED: u8 = 0;
const EVEN: u8 = 1;
const UNEVEN: u8 = 2;

fn run(assignment: &Assignment<'_>) -> Result<String, Refusal> {
    assignment.check_out_file()?;
    let (game, options, shard) = (find_game(assignment.game)?, assignment.options, assignment.shard);
    let settings = assignment
        .settings(TRAINING.name)
        .with("--seed", assignment.seed)
        .with("--shard", format_args!("{}/{}", shard.index + 1, shard.count))
        .with_options(game.about.rules, options)
        .with_options(TRAINING.options, options);
    let start_engine = |_| {
        let mut engine = game.engine();
        game.about.rules.iter().try_for_each(|rule| engine.set_option(rule, &options.text(rule)))?;
        engine.set_option(&SEED, "1")?;
        engine.set_option(&HASH, "2").map(|()| engine)
    };
    let mut engines = (0..assignment.threads).map(start_engine).collect::<Result<Vec<_>, _>>()?;
    let mut checkpoint = Checkpoint::beside(assignment.out, settings);
    let mut verdicts: Vec<AtomicU8> = checkpoint.load()?.into_iter().flatten().map(AtomicU8::new).collect();
    save(&mut checkpoint, &verdicts)?;
    let wanted = options.number(&COUNT) as usize;
    assignment.progress.begin("openings", wanted as u64);

    let (mut seen, mut lines, mut barren) = (HashSet::new(), Vec::new(), 0);
    let mut earlier_candidates = 0;
    for batch in (0..).filter(|&batch| shard.owns(batch)) {
        let mut random = Random::new(mix([assignment.seed, batch]));
        let board = engines[0].as_mut();
        // Two orders of the same moves make one opening.
        let mut candidate = |_| {
            random_opening(board, options.number(&PLIES) as usize, &mut random)
                .filter(|_| seen.insert(board.picture().to_string()))
        };
        let candidates: Vec<_> =
            (0..BATCH).take_while(|_| !assignment.signals.is_stopped()).filter_map(&mut candidate).collect();
        let places = earlier_candidates..earlier_candidates + candidates.len();
        earlier_candidates = places.end;
        verdicts.resize_with(verdicts.len().max(places.end), || AtomicU8::new(UNJUDGED));
        let own_verdicts = &verdicts[places];
        share_out(&mut engines, candidates.len(), |engine, index| {
            if own_verdicts[index].load(Relaxed) == UNJUDGED {
                let is_even = candidates[index].set_up(engine.as_mut()).is_ok() && is_even(engine.as_mut(), assignment);
                // A search that was cut short gives no verdict.
                assignment.go_on().ok()?;
                own_verdicts[index].store(if is_even { EVEN } else { UNEVEN }, Relaxed);
            }
            Some(())
        });
        let outcome = assignment.go_on();
        if outcome.is_err() || checkpoint.is_due() {
            save(&mut checkpoint, &verdicts)?;
        }
        outcome?;

        let judged = candidates.iter().zip(own_verdicts).filter(|(_, verdict)| verdict.load(Relaxed) == EVEN);
        let even: Vec<_> = judged.map(|(opening, _)| opening).take(wanted - lines.len()).collect();
        assignment.progress.advance(even.len() as u64);
        barren = if even.is_empty() { barren + 1 } else { 0 };
        lines.extend(even.iter().map(|opening| format!("startpos moves {}\n", opening.moves)));
        if lines.len() == wanted || barren == BARREN_BATCHES {
            break;
        }
    }
    if lines.is_empty() {
        checkpoint.remove();
        return Err("no opening is even; try a wider Margin or other Plies".into());
    }
    let changed_rules = game.about.rules.iter().filter(|rule| options.get(rule) != rule.default());
    let settings: String = changed_rules
        .chain(TRAINING.options)
        .map(|option| format!(" -o {}={}", option.name, options.text(option)))
        .collect();
    let recipe = format!("# engine train openings --game {} --seed {}{settings}\n", game.about.name, assignment.seed);
    files::replace(assignment.out, (recipe + &lines.concat()).as_bytes())?;
    checkpoint.remove();
    Ok(format!("made {} with {} openings", assignment.out.display(), lines.len()))
}

fn save(checkpoint: &mut Checkpoint, verdicts: &[AtomicU8]) -> Result<(), FileError> {
    checkpoint.save(&[&verdicts.iter().map(|verdict| verdict.load(Relaxed)).collect::<Vec<u8>>()])
}

fn is_even(engine: &mut dyn Engine, assignment: &Assignment<'_>) -> bool {
    let (nodes, margin) = (assignment.options.number(&NODES), assignment.options.number(&MARGIN));
    engine.new_game();
    [(nodes.div_ceil(SCREENING_DIVISOR), 2 * margin), (nodes, margin)].into_iter().all(|(nodes, margin)| {
        let report = engine
            .search(&Limits::nodes(nodes), &[], assignment.signals, &|_| ())
            .ok()
            .and_then(|answer| answer.report);
        report.is_some_and(|report| u64::from(report.lines[0].score.rank().unsigned_abs()) <= margin)
    })
}
