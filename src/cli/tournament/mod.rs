//! `engine tournament`

mod flags;
mod keys;
mod ledger;
mod plan;
pub mod tune;

use std::collections::HashSet;

use flags::Shared;
pub use flags::{Arguments, EXAMPLES, with_two_dashes};
use gamehouse::Refusal;
use gamehouse::arena::{Fixture, Next, Organiser, Runner, Schedule};
use gamehouse::records::Output;
use gamehouse::records::tournament::{GameRecord, Header, Settings};
use gamehouse::stats::report::{Report, running_line};
use gamehouse::text::harmless;
use gamehouse::train::Progress;
use gamehouse_core::options::THREADS;
use gamehouse_core::train::Shard;
use ledger::{Ledger, RecordFile};
use plan::Plan;

use super::failure::{Outcome, bad_input, not_done};
use super::progress::Bar;
use super::selection::{Selection, all_cores};
use crate::terminal::console::{remark, say};

pub fn run(selection: &Selection, Arguments { shared: arguments, contest }: &Arguments) -> Outcome {
    // An existing record may hold the seed. A new one is made only once the rest of the command is known to be sound.
    let open_record = || arguments.out.as_deref().map(RecordFile::open).transpose();
    let existing = if arguments.out.as_ref().is_some_and(|path| path.exists()) { open_record()? } else { None };
    let recorded = existing.as_ref().and_then(|record| record.header.clone());
    let engines = plan::engines(selection.game()?, arguments)?;
    if engines.is_empty() {
        return Err(bad_input("a tournament needs engines; give each its own --engine"));
    }
    let plan = Plan::new(selection, arguments, contest, engines, recorded.as_ref().map(|header| header.settings.seed))?;
    let wanted = Header::new(plan.settings.clone(), (contest.shard.index + 1, contest.shard.count));
    existing.iter().zip(&arguments.out).try_for_each(|(record, path)| record.check(&wanted, path))?;
    let (resumes, header) = (recorded.is_some(), &recorded.unwrap_or(wanted));
    plan.guard_outputs(arguments, Output::Tournament, resumes)?;

    let (settings, schedule) = (&plan.settings, &Schedule::new(&plan.settings).map_err(bad_input)?);
    if settings.seats > 1 && settings.engines.len() < 2 {
        return Err(bad_input("a tournament needs two engines or more; give each its own --engine"));
    }
    let runner = plan.runner(arguments)?;
    try_engines(&plan, &runner, arguments, &[])?;

    let record = if existing.is_some() { existing } else { open_record()? };
    plan.matches.iter().try_for_each(|matches| matches.create()).map_err(bad_input)?;
    let mut ledger = Ledger::new(header, plan.open_pgn(header, resumes)?, plan.matches.as_ref());
    let played = record.map(|record| ledger.take_up(record, schedule)).transpose()?.unwrap_or_default();
    let outcome = play(&plan, &runner, schedule, arguments, contest.shard, &played, &mut ledger);

    let report = Report::new(&ledger.results, settings.sprt);
    say(format_args!("{}, seed {}: {}", settings.game, settings.seed, report.text()));
    if selection.json {
        let mut json = report.json();
        json["seed"] = settings.seed.into();
        say(json);
    }
    unless_interrupted(&runner, arguments)?;
    outcome
}

fn try_engines(plan: &Plan, runner: &Runner<'_>, arguments: &Shared, later: &[(String, String)]) -> Outcome {
    let warnings = runner.try_engines(plan.board()?, later);
    let warnings = warnings
        .map_err(|cause| if runner.interrupt.is_stopped() { not_done("interrupted") } else { not_done(cause) })?;
    for warning in warnings.into_iter().chain(crowding(&plan.settings, arguments)) {
        remark(format_args!("warning: {warning}"));
    }
    Ok(())
}

fn unless_interrupted(runner: &Runner<'_>, arguments: &Shared) -> Outcome {
    match (runner.interrupt.is_stopped(), &arguments.out) {
        (false, _) => Ok(()),
        (true, Some(_)) => Err(not_done("interrupted; the same command goes on from here")),
        (true, None) => Err(not_done("interrupted")),
    }
}

fn play(
    plan: &Plan,
    runner: &Runner<'_>,
    schedule: &Schedule<'_>,
    arguments: &Shared,
    shard: Shard,
    played: &HashSet<u64>,
    ledger: &mut Ledger<'_>,
) -> Outcome {
    let settings = &plan.settings;
    // A shard takes a table's games of a round together, since they make one sample.
    let (Shard { index, count }, per_sitting) = (shard, settings.games as u64);
    let sittings = schedule.games() / per_sitting;
    let own_sittings = (index..sittings).step_by(usize::try_from(count).unwrap_or(usize::MAX));
    let games = own_sittings.flat_map(|sitting| sitting * per_sitting..(sitting + 1) * per_sitting);
    let left = (sittings.saturating_sub(index).div_ceil(count) * per_sitting).saturating_sub(played.len() as u64);
    if ledger.is_decided() {
        return Ok(());
    }

    let bar = Bar::new();
    bar.begin("games", left);
    let boards = (0..left.min(arguments.concurrency.into())).map(|_| plan.board()).collect::<Outcome<_>>()?;
    let fixtures = games.filter(|game| !played.contains(game)).map(|game| schedule.fixture(game));
    runner.play(boards, &mut Director { settings, arguments, fixtures, ledger, bar }).map_err(not_done)
}

struct Director<'a, 'b, F> {
    settings: &'a Settings,
    arguments: &'a Shared,
    fixtures: F,
    ledger: &'a mut Ledger<'b>,
    bar: Bar,
}

impl<F: Iterator<Item = Fixture>> Organiser for Director<'_, '_, F> {
    fn next_fixture(&mut self) -> Option<Fixture> {
        self.fixtures.next()
    }

    fn finish(&mut self, game: GameRecord) -> Result<Next, Refusal> {
        let Self { settings, arguments, ledger, bar, .. } = self;
        let ends_round = ledger.add(&game)?;
        forfeit_lines(settings, &game).for_each(|line| bar.warn(&line));
        bar.advance(1);
        let line = || running_line(&ledger.results, settings.sprt);
        bar.describe(line);
        if arguments.ratinginterval > 0 && ledger.results.games.is_multiple_of(arguments.ratinginterval) {
            bar.note(&format!("After {} games: {}", ledger.results.games, line()));
        }
        Ok(if ends_round && ledger.is_decided() { Next::Stop } else { Next::GoOn })
    }
}

fn forfeit_lines(settings: &Settings, game: &GameRecord) -> impl Iterator<Item = String> {
    game.forfeits.iter().map(|forfeit| {
        let (name, fault) = (&settings.engines[game.seats[forfeit.seat - 1]].name, &forfeit.fault);
        harmless(&format!("warning: {name} forfeits game {} by {}: {}", game.game, fault.kind.words(), fault.why))
    })
}

/// A warning if timed engines would have to share cores.
fn crowding(settings: &Settings, arguments: &Shared) -> Option<String> {
    let shared = settings.options.get(THREADS.name).map(String::as_str);
    let threads = settings
        .engines
        .iter()
        .filter_map(|engine| engine.option(THREADS.name).or(shared)?.parse().ok())
        .max()
        .unwrap_or(1usize);
    let (wanted, cores) = (threads.saturating_mul(arguments.concurrency.into()), all_cores());
    let warning = format!("concurrency times threads is {wanted}, on {cores} cores, so clocks will not be fair");
    (wanted > cores && !arguments.force_concurrency).then_some(warning)
}
