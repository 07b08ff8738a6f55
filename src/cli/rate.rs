//! `engine rate`

use std::path::{Path, PathBuf};

use gamehouse::Quoted;
use gamehouse::records::{Gathered, Output, gather};
use gamehouse::stats::report::{Report, duel_json, duel_lines};
use gamehouse::stats::{Duel, Model, Sprt, html};
use gamehouse_core::platform::files;

use super::failure::{Outcome, bad_input};
use super::selection::Selection;
use crate::terminal::console::{remark, say};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("games").required(true))]
pub struct Arguments {
    /// Tournament records, their shards, or PGN files
    #[arg(group = "games")]
    files: Vec<PathBuf>,
    /// Counts of games: wins, draws and losses
    #[arg(long, group = "games", num_args = 3, action = clap::ArgAction::Set, value_names = ["W", "D", "L"])]
    wdl: Option<Vec<u64>>,
    /// Counts of pairs of games that scored 0, 0.5, 1, 1.5 and 2
    #[arg(long, group = "games", num_args = 5, action = clap::ArgAction::Set, value_names = ["A", "B", "C", "D", "E"])]
    penta: Option<Vec<u64>>,
    /// Test a lead of ELO1 against one of ELO0, with 5% errors
    #[arg(long, num_args = 2, action = clap::ArgAction::Set, value_names = ["ELO0", "ELO1"], allow_negative_numbers = true)]
    sprt: Option<Vec<f64>>,
    /// The kind of Elo that the test's bounds are in
    #[arg(long, value_enum, default_value = "normalized", requires = "sprt")]
    model: Model,
    /// Give this engine a rating of 0, in place of the mean
    #[arg(long, value_name = "NAME", conflicts_with_all = ["wdl", "penta"])]
    anchor: Option<String>,
    /// Write a web page with the tables, error bars and the score over time
    #[arg(long, value_name = "FILE", conflicts_with_all = ["wdl", "penta"])]
    html: Option<PathBuf>,
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let (alpha, beta, model) = (Sprt::DEFAULT_RATE, Sprt::DEFAULT_RATE, arguments.model);
    let sprt =
        arguments.sprt.as_ref().map(|bounds| Sprt { elo0: bounds[0], elo1: bounds[1], alpha, beta, model }.checked());
    let sprt = sprt.transpose().map_err(bad_input)?;
    let worst_first = arguments.wdl.as_ref().map(|counts| counts.iter().rev().copied().collect());
    if let Some(counts) = worst_first.or_else(|| arguments.penta.clone()) {
        let duel = Duel::from_counts(&counts);
        duel_lines(&duel, sprt).into_iter().for_each(say);
        if selection.json {
            say(duel_json(Some(&duel), sprt));
        }
        return Ok(());
    }

    if let Some(path) = &arguments.html {
        let inputs: Vec<&Path> = arguments.files.iter().map(PathBuf::as_path).collect();
        Output::Page.guard(path, &inputs).map_err(bad_input)?;
    }
    let Gathered { results, sprt: recorded_sprt, warnings } = gather(&arguments.files).map_err(bad_input)?;
    for warning in warnings {
        remark(format_args!("warning: {warning}"));
    }
    if sprt.is_some() && results.duel().is_none() {
        return Err(bad_input(format_args!("--sprt compares two engines, and the files have {}", results.names.len())));
    }
    let mut report = Report::new(&results, sprt.or(recorded_sprt));
    if let Some(name) = &arguments.anchor {
        let unknown = || bad_input(format_args!("--anchor: no engine is called {}", Quoted::from(name.as_str())));
        report.anchor(results.names.iter().position(|own| own == name).ok_or_else(unknown)?);
    }
    if let Some(path) = &arguments.html {
        files::replace(path, html::page(&report).as_bytes())?;
    }
    say(report.text());
    if selection.json {
        say(report.json());
    }
    Ok(())
}
