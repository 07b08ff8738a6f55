//! `engine solve`

use std::time::Instant;

use gamehouse_core::options::HASH;
use gamehouse_core::solve::Request;
use serde_json::json;

use super::failure::{Outcome, not_done};
use super::interrupt;
use super::selection::{Selection, Start, thread_count};
use crate::terminal::console::say;
use crate::terminal::progress::Bar;

pub const EXAMPLES: &str = "\
Examples:
  engine solve --game mancala -o Stones=3 --all-best
  engine solve --game checkers --position B:WK1:BK10,K15
  engine solve --game solitaire --count";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// Find every optimal move
    #[arg(long)]
    all_best: bool,
    /// In a puzzle, count the solutions
    #[arg(long)]
    count: bool,
    /// In a puzzle, count the positions that lie on a solution
    #[arg(long)]
    positions: bool,
    /// In a puzzle, find the solution of fewest moves
    #[arg(long)]
    shortest: bool,
    /// Try a position that may take hours or days
    #[arg(long)]
    persist: bool,
    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let mut engine = selection.engine_without(&HASH)?;
    arguments.start.apply(engine.as_mut())?;
    let (signals, bar, started) = (interrupt::watch()?, Bar::new(), Instant::now());
    let plain = Request::plain(signals);
    let solution = engine.solve(&Request {
        all_best: arguments.all_best,
        counts: arguments.count,
        counts_positions: arguments.positions,
        shortest: arguments.shortest,
        persists: arguments.persist,
        threads: selection.threads(arguments.threads)?,
        megabytes: selection.number(&HASH)?.map_or(plain.megabytes, |megabytes| megabytes as usize),
        progress: &bar,
        signals,
    });
    drop(bar);
    let solution =
        solution.map_err(|cause| if signals.is_stopped() { not_done("interrupted") } else { not_done(cause) })?;

    let values: Vec<String> = solution.values.iter().map(|value| format!("{value:.9}")).collect();
    let values: Vec<&str> = values.iter().map(|value| value.trim_end_matches('0').trim_end_matches('.')).collect();
    say(format_args!("values: {}", values.join(" ")));
    solution.figures.iter().for_each(|(name, figure)| say(format_args!("{name}: {figure}")));
    for (name, moves) in [("best", &solution.best), ("line", &solution.line)] {
        if !moves.is_empty() {
            say(format_args!("{name}: {}", moves.join(" ")));
        }
    }
    if selection.json {
        let (values, seconds) = (solution.values.to_vec(), started.elapsed().as_secs_f64());
        let mut result = json!({ "values": values, "best": solution.best, "line": solution.line, "seconds": seconds });
        for &(name, figure) in &solution.figures {
            // A count too large for 64 bits is given as text, so that it stays exact.
            result[name] = serde_json::Number::from_i128(figure).map_or_else(|| figure.to_string().into(), Into::into);
        }
        say(result);
    }
    Ok(())
}
