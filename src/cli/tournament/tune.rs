//! `engine tune`

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Parser;
use gamehouse::Refusal;
use gamehouse::arena::{Fixture, Next, Organiser, PgnFile, Played, Schedule, Tuner};
use gamehouse::records::tournament::{self, Contestant};
use gamehouse::records::tuning::{Header, Recorded, read_parameters};
use gamehouse::records::{Appender, Output};
use gamehouse::stats::table::aligned;
use gamehouse::stats::{Parameter, Spsa, html};
use gamehouse::train::Progress;
use gamehouse_core::options::SEED;
use gamehouse_core::platform::files::{self, FileError};
use serde_json::{Map, Value, json};

use super::flags::{Contest, Shared};
use super::launcher::Launcher;
use super::plan::Plan;
use super::record_file::{check_same, open_to_add};
use super::reporter::Reporter;
use super::watchdog::Watchdog;
use crate::cli::failure::{Outcome, bad_input, not_done};
use crate::cli::selection::Selection;
use crate::terminal::console::say;

pub const EXAMPLES: &str = "\
Flags take one dash or two, and an engine has the settings that `engine tournament --help` lists.

A line of the parameter file is NAME, int|float, START, MIN, MAX, C_END, R_END:
  FutilityMargin, int, 90, 20, 200, 9, 0.002

Example:
  engine tune --params search.txt --engine cmd=./mine --each tc=5+0.05 --rounds 20000 \\
    --concurrency 8 --out search.jsonl --html search.html";

/// Enough rounds to keep as many boards busy. OpenBench plays as many from one set of values.
const USUAL_LAG: u64 = 8;
const BETWEEN_PAGES: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[command(args_override_self = true, mut_arg("rounds", |rounds| rounds.required(true)))]
pub struct Arguments {
    /// The options to tune, one a line
    #[arg(long, value_name = "FILE")]
    params: PathBuf,
    /// Keep a web page with each parameter's path
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// How fast the steps shrink
    #[arg(long, value_name = "X", default_value_t = 0.602)]
    alpha: f64,
    /// How fast the perturbations shrink
    #[arg(long, value_name = "X", default_value_t = 0.101)]
    gamma: f64,
    /// Damps the first steps, as a share of the rounds
    #[arg(long, value_name = "X", default_value_t = 0.1)]
    a_ratio: f64,
    /// Rounds that may be played at once [default: the record's, or 8, or the concurrency if that is more]
    #[arg(long, value_name = "N")]
    lag: Option<u64>,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let shared = &arguments.shared;
    let parameters = read_parameters(&arguments.params).map_err(bad_input)?;
    let existing = shared.out.as_deref().filter(|path| path.is_file());
    existing.iter().try_for_each(|path| Output::Tuning.guard(path, &[&arguments.params])).map_err(bad_input)?;
    let locked = existing.map(open_to_add).transpose()?;
    let earlier = existing.map(Recorded::read).transpose().map_err(bad_input)?.flatten();
    let begun = earlier.as_ref().map(|earlier| &earlier.header);

    let players = players(selection, shared, &parameters)?;
    let contest = Contest::parse_from([""]);
    let plan = Plan::new(selection, shared, &contest, players, begun.map(|begun| &begun.settings))?;
    if plan.settings.games == 1 {
        return Err(bad_input("-games 1 would leave the first move to one player; a tuning needs whole rounds"));
    }
    let lag = arguments.lag.or(begun.map(|begun| begun.spsa.lag)).unwrap_or(USUAL_LAG.max(shared.boards() as u64));
    let spsa = Spsa { parameters, alpha: arguments.alpha, gamma: arguments.gamma, a_ratio: arguments.a_ratio, lag };
    spsa.check().map_err(bad_input)?;
    let fresh = Recorded::new(plan.settings.clone(), spsa);
    if let Some((path, begun)) = existing.zip(begun) {
        check_same(path, &described(begun), &described(&fresh.header))?;
    }
    let files = [(Output::Tuning, &shared.out), (Output::Page, &arguments.html)];
    let files: Vec<(Output, &Path)> =
        files.iter().filter_map(|(output, path)| Some((*output, path.as_deref()?))).collect();
    let resumes = earlier.is_some();
    plan.guard_outputs(&[&arguments.params], &files, resumes)?;

    let launcher = Launcher::open(&plan, shared, &contest)?;
    let tried = launcher.try_engines(&extremes(&fresh.header.spsa.parameters));
    let recorded = earlier.unwrap_or(fresh);
    launcher.reporter.finish(tried.and_then(|()| tune(arguments, &launcher, recorded, locked, resumes, selection.json)))
}

/// `locked` is the record's file, if it was there.
fn tune(
    arguments: &Arguments,
    launcher: &Launcher<'_>,
    recorded: Recorded,
    locked: Option<Appender>,
    resumes: bool,
    wants_json: bool,
) -> Outcome {
    let (shared, plan) = (&arguments.shared, launcher.plan);
    let schedule = Schedule::new(&plan.settings).map_err(bad_input)?;
    let mut record = if locked.is_some() { locked } else { shared.out.as_deref().map(open_to_add).transpose()? };
    match &mut record {
        Some(file) if resumes => file.keep_lines(recorded.is_torn)?,
        Some(file) => {
            file.keep(0)?;
            file.append(&(serde_json::to_string(&recorded.header)? + "\n"))?;
        }
        None => {}
    }
    let games_header = tournament::Header::new(plan.settings.clone(), (1, 1));
    let left = recorded.tuning.rounds - recorded.tuning.done;
    let mut director = Director {
        arguments,
        tuner: Tuner::new(&plan.settings, &schedule, &recorded.tuning),
        recorded,
        record,
        pgn: plan.open_pgn(&games_header, resumes)?,
        reporter: &launcher.reporter,
        watchdog: Watchdog::new(&plan.settings),
        page_written: Instant::now(),
    };
    launcher.reporter.bar.begin("rounds", left);
    let outcome = launcher.play(left.saturating_mul(plan.settings.games as u64), &mut director);
    let page = director.write_page();
    report(&director.recorded, wants_json);
    outcome.and(page.map_err(not_done))
}

/// The engine, twice.
fn players(selection: &Selection, shared: &Shared, parameters: &[Parameter]) -> Outcome<Vec<Contestant>> {
    let own = shared.engines().next().unwrap_or_default();
    if shared.engines().count() > 1 {
        return Err(bad_input("a tuning has one --engine, which plays against itself"));
    }
    let engine = Contestant::parse(&selection.game()?.about, &shared.each, own).map_err(bad_input)?;
    if parameters.iter().any(|parameter| SEED.is_named(&parameter.name)) {
        return Err(bad_input("Seed cannot be tuned, since the referee sets it for each game"));
    }
    Ok(["+", "-"].map(|sign| engine.renamed(format!("{}{sign}", engine.name))).into())
}

/// Each parameter at both ends of its range.
fn extremes(parameters: &[Parameter]) -> Vec<(String, String)> {
    parameters.iter().flat_map(|own| [own.min, own.max].map(|value| (own.name.clone(), own.spell(value)))).collect()
}

fn described(header: &Header) -> Value {
    let mut fields = json!(header.settings);
    fields["spsa"] = json!(header.spsa);
    fields
}

fn report(recorded: &Recorded, wants_json: bool) {
    let Recorded { header, tuning, forfeits, .. } = recorded;
    say(format_args!("{}\n\n{}\n{}", recorded.conditions(), aligned(&tuning.table()), tuning.as_options()));
    if wants_json {
        let number = |(name, text): (&str, String)| (name.to_owned(), text.parse().unwrap_or(Value::Null));
        let values: Map<String, Value> = tuning.settings().map(number).collect();
        let games = tuning.done * header.settings.games as u64;
        let seed = header.settings.seed;
        say(json!({"values": values, "rounds": tuning.done, "games": games, "forfeits": forfeits, "seed": seed}));
    }
}

struct Director<'a> {
    arguments: &'a Arguments,
    tuner: Tuner<'a>,
    recorded: Recorded,
    record: Option<Appender>,
    pgn: Option<PgnFile<'a>>,
    reporter: &'a Reporter,
    watchdog: Watchdog<'a>,
    page_written: Instant,
}

impl Director<'_> {
    fn write_page(&mut self) -> Result<(), FileError> {
        self.page_written = Instant::now();
        let Some(path) = &self.arguments.html else { return Ok(()) };
        files::replace(path, html::tuning_page(&self.recorded.tuning, &self.recorded.conditions()).as_bytes())
    }

    fn show_progress(&self) {
        /// This many values fit beside the bar.
        const SHOWN: usize = 3;
        let (tuning, interval) = (&self.recorded.tuning, self.arguments.shared.ratinginterval.unwrap_or(0));
        let values = |count: usize| {
            tuning.settings().take(count).map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
        };
        self.reporter.bar.advance(1);
        self.reporter.bar.describe(|| values(SHOWN));
        if interval > 0 && tuning.done.is_multiple_of(interval) {
            self.reporter.say(&format!("After {} rounds: {}", tuning.done, values(usize::MAX)));
        }
    }
}

impl Organiser for Director<'_> {
    fn next_fixture(&mut self) -> Option<Fixture> {
        self.tuner.next_fixture(&self.recorded.tuning)
    }

    fn finish(&mut self, played: Played) -> Result<Next, Refusal> {
        self.watchdog.review(&played, self.reporter)?;
        self.tuner.add(played.record);
        while let Some((round, games)) = self.tuner.take_round(&self.recorded.tuning) {
            // The record keeps no moves, so the games are written first.
            if let Some(pgn) = &mut self.pgn {
                games.iter().try_for_each(|game| pgn.add(game))?;
            }
            if let Some(record) = &mut self.record {
                record.append(&(serde_json::to_string(&round)? + "\n"))?;
            }
            self.recorded.add(round);
            self.show_progress();
        }
        if self.page_written.elapsed() > BETWEEN_PAGES {
            self.write_page()?;
        }
        Ok(Next::GoOn)
    }
}
