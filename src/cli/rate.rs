//! `engine rate`

use std::path::{Path, PathBuf};

use gamehouse::Quoted;
use gamehouse::records::{Gathered, Gathering, Output};
use gamehouse::stats::report::Report;
use gamehouse::stats::summary::{duel_json, duel_lines};
use gamehouse::stats::{Duel, Model, Results, Scale, Sprt, csv, html};
use gamehouse_core::platform::files;

use super::failure::{Outcome, bad_input};
use super::selection::Selection;
use crate::terminal::console::{remark, say};

pub const EXAMPLES: &str = "\
Examples:
  engine rate shard-*.jsonl --sprt 0 5
  engine rate games.pgn --anchor 'Old 1.0=2500' --advantage auto --superiority --csv ratings.csv
  engine rate backgammon.jsonl --luck
  engine rate --penta 5 200 500 230 7";

const RATINGS_CSV: Output = Output::Lines { kind: "a CSV table", ending: "csv", beginning: Some("rank,engine,") };
const MATRIX_CSV: Output = Output::Lines { kind: "a CSV table", ending: "csv", beginning: Some("#,% stronger") };
/// Far past any rating, and far from overflow.
const MAX_ELO: f64 = 100_000.0;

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
    #[command(flatten)]
    of_files: OfFiles,
}

#[derive(clap::Args)]
#[group(conflicts_with_all = ["wdl", "penta"], multiple = true)]
struct OfFiles {
    /// Fix this engine's rating, at --average if none is given; errors are then relative to it. May be repeated
    #[arg(long, value_name = "NAME[=ELO]")]
    anchor: Vec<String>,
    /// The rating of the anchor, or else the mean rating
    #[arg(long, value_name = "ELO", default_value_t = 0.0, allow_negative_numbers = true, value_parser = parse_elo)]
    average: f64,
    /// Give errors relative to the mean, though there is an anchor
    #[arg(long)]
    pool_relative: bool,
    /// What the first seat is worth; auto has it fitted
    #[arg(long, value_name = "ELO|auto", default_value = "0", allow_negative_numbers = true)]
    advantage: String,
    /// Show the likelihood that each engine is stronger than each other
    #[arg(long)]
    superiority: bool,
    /// In a game with dice, take the luck off the results
    #[arg(long)]
    luck: bool,
    /// Judge that luck afresh, by a search of this depth
    #[arg(long, value_name = "N", requires = "luck", value_parser = clap::value_parser!(u32).range(1..=3))]
    luck_depth: Option<u32>,
    /// Count an engine's games under another name. May be repeated
    #[arg(long, num_args = 2, value_names = ["NAME", "AS"])]
    alias: Vec<String>,
    /// Leave out this engine's games. May be repeated
    #[arg(long, value_name = "NAME")]
    exclude: Vec<String>,
    /// Leave out the engines that have fewer games
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_games: usize,
    /// Write a web page with the tables, error bars and the score over time
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the standings for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the matrix of superiority for a spreadsheet
    #[arg(long, value_name = "FILE")]
    superiority_csv: Option<PathBuf>,
}

fn parse_elo(text: &str) -> Result<f64, String> {
    let elo = text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= MAX_ELO);
    elo.ok_or_else(|| format!("{} is no number of Elo within {MAX_ELO} of 0", Quoted::from(text)))
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let (alpha, beta, model) = (Sprt::DEFAULT_RATE, Sprt::DEFAULT_RATE, arguments.model);
    let sprt =
        arguments.sprt.as_ref().map(|bounds| Sprt { elo0: bounds[0], elo1: bounds[1], alpha, beta, model }.checked());
    let sprt = sprt.transpose().map_err(bad_input)?;
    if model == Model::Bayesian && arguments.penta.is_some() {
        return Err(bad_input("--model bayesian takes games, not pairs"));
    }
    let worst_first = arguments.wdl.as_ref().map(|counts| counts.iter().rev().copied().collect());
    if let Some(counts) = worst_first.or_else(|| arguments.penta.clone()) {
        let duel = Duel::from_counts(&counts);
        duel_lines(&duel, sprt).into_iter().for_each(say);
        if selection.json {
            say(duel_json(Some(&duel), sprt));
        }
        return Ok(());
    }

    rate_files(selection, &arguments.files, sprt, &arguments.of_files)
}

fn rate_files(selection: &Selection, paths: &[PathBuf], sprt: Option<Sprt>, wanted: &OfFiles) -> Outcome {
    let mut taken: Vec<&Path> = paths.iter().map(PathBuf::as_path).collect();
    for (output, path) in
        [(Output::Page, &wanted.html), (RATINGS_CSV, &wanted.csv), (MATRIX_CSV, &wanted.superiority_csv)]
    {
        let Some(path) = path else { continue };
        output.guard(path, &taken).map_err(bad_input)?;
        if taken.contains(&path.as_path()) {
            return Err(bad_input(format_args!("{} is named twice", path.display())));
        }
        taken.push(path);
    }
    let gathering = Gathering {
        aliases: wanted.alias.chunks(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect(),
        excluded: wanted.exclude.clone(),
        min_games: wanted.min_games,
        is_unpaired: sprt.is_some_and(|sprt| sprt.model == Model::Bayesian),
        takes_off_luck: wanted.luck,
        luck_depth: wanted.luck_depth,
    };
    let Gathered { results, sprt: recorded_sprt, conditions, warnings } = gathering.read(paths).map_err(bad_input)?;
    for warning in warnings {
        remark(format_args!("warning: {warning}"));
    }
    if sprt.is_some() && results.duel().is_none() {
        return Err(bad_input(format_args!("--sprt compares two engines, and the files have {}", results.names.len())));
    }
    if gathering.is_unpaired && (results.format.seats != 2 || results.format.takes_off_luck) {
        return Err(bad_input("--model bayesian takes the wins, draws and losses of two seats"));
    }
    let scale = scale(wanted, &results)?;
    let mut report = Report::on_scale(&results, sprt.or(recorded_sprt), &scale);
    if scale.advantage.is_none() && !report.ratings.is_settled {
        return Err(bad_input("--advantage auto: in these games the first seat's worth cannot be told from strength"));
    }
    (report.conditions, report.shows_superiority) = (conditions, wanted.superiority);
    let write = |path: &Option<PathBuf>, text: &dyn Fn() -> String| {
        path.iter().try_for_each(|path| files::replace(path, text().as_bytes()))
    };
    write(&wanted.html, &|| html::page(&report))?;
    write(&wanted.csv, &|| csv(&report.spreadsheet()))?;
    write(&wanted.superiority_csv, &|| csv(&report.superiority()))?;
    say(report.text());
    if selection.json {
        let mut json = report.json();
        json["conditions"] = report.conditions.into();
        say(json);
    }
    Ok(())
}

fn scale(wanted: &OfFiles, results: &Results) -> Outcome<Scale> {
    let engine = |name: &str| results.names.iter().position(|own| own == name);
    let mut anchors: Vec<(usize, f64)> = Vec::new();
    for text in &wanted.anchor {
        // A name may itself have an equals sign.
        let (name, elo) = match text.rsplit_once('=').filter(|_| engine(text).is_none()) {
            Some((name, elo)) => (name, parse_elo(elo).map_err(|cause| bad_input(format_args!("--anchor: {cause}")))?),
            None => (text.as_str(), wanted.average),
        };
        let unknown = || bad_input(format_args!("--anchor: no engine is called {}", Quoted::from(name)));
        let anchor = engine(name).ok_or_else(unknown)?;
        anchors.retain(|(earlier, _)| *earlier != anchor);
        anchors.push((anchor, elo));
    }
    let advantage = Some(wanted.advantage.as_str()).filter(|&text| text != "auto").map(parse_elo).transpose();
    let advantage = advantage.map_err(|cause| bad_input(format_args!("--advantage: {cause}")))?;
    Ok(Scale { anchors, average: wanted.average, is_pool_relative: wanted.pool_relative, advantage })
}
