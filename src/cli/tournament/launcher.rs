//! Playing what was planned, for a tournament or a tuning.

use std::sync::Arc;
use std::time::Duration;

use gamehouse::Refusal;
use gamehouse::arena::{Conduct, Organiser, Patience, Runner};
use gamehouse::records::tournament::Contestant;
use gamehouse::train::Progress;

use super::cores;
use super::flags::{Contest, Shared};
use super::plan::Plan;
use super::reporter::{Reporter, Style};
use crate::cli::failure::{Outcome, not_done};
use crate::cli::interrupt;
use crate::terminal::progress::Bar;

const DEFAULT_READY_MS: u32 = 60_000;

pub struct Launcher<'a> {
    pub plan: &'a Plan,
    arguments: &'a Shared,
    conduct: Conduct,
    pub reporter: Reporter,
}

impl<'a> Launcher<'a> {
    pub fn open(plan: &'a Plan, arguments: &'a Shared, contest: &Contest) -> Outcome<Self> {
        let log = plan.outputs.open_log()?.map(Arc::new);
        let reporter = Reporter { style: Style::of(contest)?, is_strict: arguments.strict, log, bar: Bar::new() };
        let Shared { startup_ms, ping_ms, ucinewgame_ms, quit_ms, .. } = *arguments;
        let [ready, new_game] =
            [ping_ms.or(ucinewgame_ms), ucinewgame_ms.or(ping_ms)].map(|ms| ms.unwrap_or(DEFAULT_READY_MS));
        let [startup, ready, new_game, quit, wait] =
            [startup_ms, ready, new_game, quit_ms, arguments.wait].map(|ms| Duration::from_millis(ms.into()));
        let conduct = Conduct {
            patience: Patience { startup, ready, new_game, quit },
            wait,
            processors: plan.processors.clone(),
            log: reporter.log.clone(),
            details: plan.outputs.pgn.as_ref().map(|pgn| pgn.details.clone()).unwrap_or_default(),
            checks_lines: arguments.check_mate_pvs || arguments.strict || contest.test_env,
            checks_mates: arguments.check_mate_pvs,
            narrates: reporter.style != Style::Own,
            table_folders: arguments.tb.clone().unwrap_or_default(),
        };
        Ok(Self { plan, arguments, conduct, reporter })
    }

    /// Starts each engine once, and gives the notes and warnings. `later` has options that the engines will be sent.
    pub fn try_engines(&self, later: &[(String, String)]) -> Outcome {
        let Self { plan, arguments, reporter, .. } = self;
        plan.notes.iter().for_each(|note| reporter.bar.warn(&format!("note: {note}")));
        let mut warnings = Vec::from_iter(cores::crowding(&plan.settings, arguments));
        for (own, engine) in arguments.engines().zip(&plan.settings.engines) {
            warnings.extend(Contestant::clashes(&arguments.each, own).into_iter().map(|(shared, own)| {
                format!("{} plays with its own {own}; fastchess would give it {shared} from -each", engine.name)
            }));
        }
        let board = plan.board()?;
        self.with_runner(|runner| {
            warnings.extend(runner.try_engines(board, later)?);
            warnings.iter().try_for_each(|warning| reporter.warn(warning))
        })
    }

    /// Plays the organiser's games, of which there are so many.
    pub fn play(&self, games: u64, organiser: &mut impl Organiser) -> Outcome {
        let boards =
            (0..games.min(self.arguments.boards() as u64)).map(|_| self.plan.board()).collect::<Outcome<_>>()?;
        let outcome = self.with_runner(|runner| runner.play(boards, organiser));
        self.reporter.bar.clear();
        outcome
    }

    fn with_runner(&self, work: impl FnOnce(&Runner<'_>) -> Result<(), Refusal>) -> Outcome {
        let Self { plan: Plan { settings, book, .. }, arguments, conduct, .. } = self;
        let (interrupt, pauses) = (interrupt::watch()?, interrupt::pauses());
        let outcome = work(&Runner { settings, book, conduct, pauses, interrupt });
        match (interrupt.is_stopped(), &arguments.out) {
            (false, _) => outcome.map_err(not_done),
            (true, Some(_)) => Err(not_done("interrupted; the same command goes on from here")),
            (true, None) => Err(not_done("interrupted")),
        }
    }
}
