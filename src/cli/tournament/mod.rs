//! `engine tournament`, and `engine tune`, which shares its flags.

mod book;
mod commentary;
mod config;
mod cores;
mod director;
mod fastchess_config;
mod flags;
mod keys;
mod launcher;
mod ledger;
mod outputs;
mod plan;
mod record_file;
mod reporter;
mod rules;
pub mod tune;
mod watchdog;
mod words;

use director::Director;
use fastchess_config::Tallies;
pub use flags::{Arguments, EXAMPLES};
use gamehouse::arena::{Schedule, check_compliance};
use gamehouse::records::Output;
use gamehouse::records::tournament::Header;
use gamehouse::stats::report::Report;
use gamehouse::text::harmless;
use gamehouse::train::Progress;
use gamehouse_core::train::Shard;
use launcher::Launcher;
use ledger::Ledger;
use plan::Plan;
use record_file::RecordFile;
use reporter::Style;
pub use words::plain_words;

use super::failure::{Outcome, bad_input, not_done};
use super::interrupt;
use super::selection::{Selection, command_settings};
use crate::terminal::console::say;

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let Arguments { shared, contest } = arguments;
    if contest.version {
        say(format_args!("engine {}", env!("CARGO_PKG_VERSION")));
        return Ok(());
    }
    if let Some(command) = &contest.compliance {
        return run_compliance(selection, command);
    }
    // An existing record may hold the seed. A new one is made only once the rest of the command is known to be sound.
    let existing = shared.out.as_deref().filter(|path| path.exists()).map(RecordFile::open).transpose()?;
    let recorded = existing.as_ref().and_then(|record| record.header.as_ref());
    let engines = plan::engines(selection.game()?, shared)?;
    let mut plan = Plan::new(selection, shared, contest, engines, recorded.map(|header| &header.settings))?;
    if plan.settings.seats > 1 && plan.settings.engines.len() < 2 {
        return Err(bad_input("a tournament needs two engines or more; give each its own --engine"));
    }
    let shard = (contest.shard.index + 1, contest.shard.count);
    let header = match &existing {
        Some(record) => record.take_over(&mut plan.settings, shard)?,
        None => Header::new(plan.settings.clone(), shard),
    };
    let record: Vec<_> = shared.out.iter().map(|path| (Output::Tournament, path.as_path())).collect();
    plan.guard_outputs(&[], &record, recorded.is_some())?;
    let config = config::ConfigFlag::parse(contest.config.as_deref().unwrap_or_default())?;
    config.guard(shared.out.as_deref().filter(|_| existing.is_some()))?;
    let schedule = Schedule::new(&plan.settings).map_err(bad_input)?;

    let launcher = Launcher::open(&plan, shared, contest)?;
    let outcome = launcher.try_engines(&[]).and_then(|()| {
        config.save(plain_words(std::env::args_os().collect())?)?;
        play(selection, arguments, &launcher, &schedule, &header, existing)
    });
    launcher.reporter.finish(outcome)
}

fn play(
    selection: &Selection,
    arguments: &Arguments,
    launcher: &Launcher<'_>,
    schedule: &Schedule<'_>,
    header: &Header,
    existing: Option<RecordFile>,
) -> Outcome {
    let (Arguments { shared, contest }, Launcher { plan, reporter, .. }, settings) =
        (arguments, launcher, &launcher.plan.settings);
    let resumes = existing.as_ref().is_some_and(|record| record.header.is_some());
    let record = if existing.is_some() { existing } else { shared.out.as_deref().map(RecordFile::open).transpose()? };
    plan.outputs.matches.iter().try_for_each(|matches| matches.create()).map_err(bad_input)?;
    let (pgn, positions) = (plan.open_pgn(header, resumes)?, plan.outputs.open_epd(resumes)?);
    let mut ledger = Ledger::new(header, pgn, positions, plan.outputs.matches.as_ref());
    if let Some(tallies) = &contest.played_before {
        let refusal = |cause: &dyn std::fmt::Display| bad_input(format_args!("-config: {cause}"));
        let tallies: Tallies = serde_json::from_str(tallies).map_err(|cause| refusal(&cause))?;
        tallies.add_to(&mut ledger.results, schedule.games()).map_err(|cause| refusal(&cause))?;
    }
    let first_game = ledger.results.games;
    let played = record.map(|record| ledger.take_up(record, schedule)).transpose()?.unwrap_or_default();

    // A shard takes a table's games of a round together, since they make one sample.
    let (Shard { index, count }, per_sitting) = (contest.shard, settings.games as u64);
    let sittings = if ledger.is_decided() { 0 } else { schedule.games() / per_sitting };
    let own_sittings = (index..sittings).step_by(usize::try_from(count).unwrap_or(usize::MAX));
    let games = own_sittings.flat_map(|sitting| sitting * per_sitting..(sitting + 1) * per_sitting);
    let fixtures =
        games.filter(|game| *game >= first_game && !played.contains(game)).map(|game| schedule.fixture(game));
    let left = (sittings.saturating_sub(index).div_ceil(count) * per_sitting).saturating_sub(ledger.results.games);

    reporter.bar.begin("games", left);
    let mut director = Director::new(plan, arguments, reporter, ledger, schedule.games(), fixtures);
    let outcome = launcher.play(left, &mut director);
    if reporter.style != Style::Own {
        director.print_summary(outcome.is_ok());
    } else {
        director.tell_checksum();
    }
    if reporter.style == Style::Own || selection.json {
        let mut report = Report::new(&director.ledger.results, settings.sprt);
        report.conditions.push(header.conditions());
        report.appendices.extend(director.watchdog.table(contest.show_latency));
        if reporter.style == Style::Own {
            say(format_args!("{}, seed {}: {}", settings.game, settings.seed, report.text()));
        }
        if selection.json {
            let mut json = report.json();
            json["seed"] = settings.seed.into();
            say(json);
        }
    }
    outcome
}

fn run_compliance(selection: &Selection, command: &[String]) -> Outcome {
    let words = command_settings(command);
    interrupt::watch()?;
    let has_passed = check_compliance(&words, selection.engine()?.as_mut(), |check, outcome| match outcome {
        Ok(()) => say(format_args!("Passed: {check}")),
        Err(cause) => say(format_args!("Failed: {check}: {}", harmless(&cause.to_string()))),
    });
    if !has_passed {
        return Err(not_done("the engine fails a check"));
    }
    say("Engine passed all compliance checks.");
    Ok(())
}
