//! `engine perft`

mod against;
mod suite;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Instant;

use gamehouse::stats::table::aligned;
use gamehouse::{Engine, Signals, Workload, census, find_game};
use gamehouse_core::perft::{Counts, MAX_DEPTH, Request};
use serde_json::{Value, json};

use super::failure::{Outcome, bad_input, not_done};
use super::selection::{Selection, Start, engine_with, thread_count};
use crate::terminal::console::say;

pub const EXAMPLES: &str = "\
Examples:
  engine perft 6 --divide
  engine perft 4 --stats
  engine perft 5 --against ./mine
  engine perft 8 --game checkers --against './mine --ugi'";

/// `--stats` is about a thousand times slower than a plain count.
const STATS_SHALLOWER: u32 = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// The length of the sequences in plies; with --suite, the deepest count to check
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    #[command(flatten)]
    start: Start,
    /// Show the count under each first move
    #[arg(long)]
    divide: bool,
    /// Threads to count on [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
    /// Size of a hash table of counts; 0 is none
    #[arg(long, value_name = "MB", default_value_t = 0)]
    hash: usize,
    /// Check the counts in a file of lines `POSITION ;D1 n ;D2 n ...`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves", "divide"])]
    suite: Option<PathBuf>,
    /// Count the captures, checks and the like at each depth [default depth: 3 less than usual]
    #[arg(long, conflicts_with_all = ["suite", "divide"])]
    stats: bool,
    /// Find the first position and move where this engine's `go perft` differs from ours. A tournament's settings
    /// for an engine may follow the command, such as timeout=SECONDS
    #[arg(long, value_name = "CMD", num_args = 1.., conflicts_with_all = ["suite", "divide", "stats"])]
    against: Vec<String>,
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let request = Request { depth: 0, threads: selection.threads(arguments.threads)?, hash_megabytes: arguments.hash };
    if let Some(path) = &arguments.suite {
        return check_suite(selection, path, Request { depth: arguments.depth.unwrap_or(MAX_DEPTH), ..request });
    }
    let mut engine = selection.engine()?;
    arguments.start.apply(engine.as_mut())?;
    let depth = arguments.depth.unwrap_or(engine.about().perft_depth);
    if arguments.stats {
        let depth = arguments.depth.unwrap_or(depth.saturating_sub(STATS_SHALLOWER).max(1));
        return show_census(selection, engine.as_ref(), Request { depth, ..request });
    }
    if !arguments.against.is_empty() {
        return against::hunt(selection, &arguments.against, engine.as_mut(), Request { depth, ..request });
    }
    let (counts, work) = count(engine.as_ref(), Request { depth, ..request })?;
    if arguments.divide {
        counts.by_move.iter().for_each(|(token, count)| say(format_args!("{token}: {count}")));
    }
    say(format_args!("{} perft {depth}: {}", engine.about().name, summary(work)));
    if selection.json {
        let mut result = json!({ "depth": depth, "nodes": work.count, "seconds": work.time.as_secs_f64() });
        if arguments.divide {
            result["moves"] = counts.by_move.into_iter().collect();
        }
        say(result);
    }
    Ok(())
}

fn show_census(selection: &Selection, engine: &dyn Engine, request: Request) -> Outcome {
    let started = Instant::now();
    let censuses = census(engine, request.depth, request.threads).map_err(not_done)?;
    let kinds: BTreeSet<&str> = censuses.iter().flat_map(|census| census.kinds.keys().copied()).collect();
    // The table's second column is for names, and this one has none.
    let mut table = vec![["depth", "", "nodes"].iter().chain(&kinds).map(|&heading| heading.to_owned()).collect()];
    let mut rows = Vec::new();
    for (depth, census) in (1u32..).zip(&censuses) {
        let counts = kinds.iter().map(|kind| census.kinds.get(kind).copied().unwrap_or(0));
        let figures = [census.nodes].into_iter().chain(counts.clone()).map(|count| count.to_string());
        table.push([depth.to_string(), String::new()].into_iter().chain(figures).collect());
        rows.push(json!({"depth": depth, "nodes": census.nodes, "kinds": kinds.iter().copied().zip(counts).collect::<Value>()}));
    }
    say(aligned(&table).trim_end());
    if selection.json {
        let (nodes, seconds) = (censuses.last().map_or(1, |census| census.nodes), started.elapsed().as_secs_f64());
        say(json!({"depth": request.depth, "nodes": nodes, "seconds": seconds, "stats": rows}));
    }
    Ok(())
}

fn count(engine: &dyn Engine, request: Request) -> Outcome<(Counts, Workload)> {
    let started = Instant::now();
    let counts = engine.perft(request, &Signals::default())?;
    let work = Workload { count: counts.total, time: started.elapsed() };
    Ok((counts, work))
}

fn summary(work: Workload) -> String {
    let millions = work.per_second() as f64 / 1e6;
    format!("{} nodes in {:.3} s, {millions:.1} million a second", work.count, work.time.as_secs_f64())
}

fn check_suite(selection: &Selection, path: &Path, deepest: Request) -> Outcome {
    let by_file_name = || find_game(path.file_stem()?.to_str()?.strip_suffix("-perft")?).ok();
    let game = match selection.named_game()?.or_else(by_file_name) {
        Some(game) => game,
        None => selection.game()?,
    };
    let cases = suite::read(path)?;
    let engine_for = |case: &suite::Case| {
        let settings = case.settings.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let set_up = engine_with(game, selection.settings().chain(settings)).and_then(|mut engine| {
            engine.set_position(Some(&case.position), &[]).map_err(bad_input)?;
            Ok(engine)
        });
        set_up.map_err(|cause| bad_input(format_args!("{}:{}: {cause}", path.display(), case.line)))
    };
    // A bad line is named before any time goes into counting.
    cases.iter().try_for_each(|case| engine_for(case).map(drop))?;

    let (mut total, mut passed, mut failed) = (Workload::default(), 0, 0);
    for case in &cases {
        let engine = engine_for(case)?;
        for &(depth, wanted) in case.counts.iter().filter(|(depth, _)| *depth <= deepest.depth) {
            let (_, work) = count(engine.as_ref(), Request { depth, ..deepest })?;
            total = Workload { count: total.count.saturating_add(work.count), time: total.time + work.time };
            if work.count == wanted {
                passed += 1;
            } else {
                failed += 1;
                say(format_args!("{}:{}: depth {depth} has {}, not {wanted}", path.display(), case.line, work.count));
            }
        }
    }
    if passed + failed == 0 {
        return Err(bad_input(format_args!("{}: no counts to check", path.display())));
    }
    say(format_args!("{passed} passed, {failed} failed; {}", summary(total)));
    if selection.json {
        say(json!({ "nodes": total.count, "seconds": total.time.as_secs_f64(), "passed": passed, "failed": failed }));
    }
    if failed == 0 { Ok(()) } else { Err(not_done(format_args!("{failed} counts differ from the file's"))) }
}
