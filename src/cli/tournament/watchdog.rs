//! Watching how the engines behave, to warn of a test that does not measure what it seems to.

use gamehouse::Refusal;
use gamehouse::arena::{Effort, Played};
use gamehouse::records::tournament::{FaultKind, Settings};
use gamehouse::stats::Sample;
use gamehouse::stats::table::{Table, figure};

use super::reporter::{Reporter, Style};

/// Fewer moves than this could all have been forced, or from a book.
const FEWEST_MOVES_JUDGED: f64 = 20.0;
const FEWEST_GAMES_JUDGED: u64 = 2;

pub struct Watchdog<'a> {
    settings: &'a Settings,
    engines: Vec<Watched>,
}

/// One engine's games of this run.
#[derive(Clone, Default)]
struct Watched {
    effort: Effort,
    games: u64,
    forfeits: u64,
    hangs: u64,
    is_reported: bool,
}

impl<'a> Watchdog<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, engines: vec![Watched::default(); settings.engines.len()] }
    }

    pub fn review(&mut self, played: &Played, reporter: &Reporter) -> Result<(), Refusal> {
        let game = &played.record;
        played.warnings.iter().try_for_each(|warning| reporter.warn(warning))?;
        for (&engine, effort) in game.seats.iter().zip(&played.efforts) {
            self.engines[engine].effort.merge(effort);
            self.engines[engine].games += 1;
        }
        for forfeit in &game.forfeits {
            let (engine, fault) = (game.seats[forfeit.seat - 1], &forfeit.fault);
            self.engines[engine].forfeits += 1;
            self.engines[engine].hangs += u64::from(fault.kind == FaultKind::Hang);
            let name = &self.settings.engines[engine].name;
            let warning = format!("{name} forfeits game {} by {}: {}", game.game, fault.kind.words(), fault.why);
            match (reporter.style, fault.kind) {
                (Style::Own, _) => reporter.warn(&warning)?,
                (_, FaultKind::Illegal) => reporter.warn(&format!("Illegal move played by {name}: {}", fault.why))?,
                // Fishtest counts the lines that speak of a crash or of time, and the game's own line is one.
                _ => reporter.warn_in_log(&warning)?,
            }
        }
        for &engine in &game.seats {
            if let Some(warning) = self.suspicion(engine).filter(|_| !self.engines[engine].is_reported) {
                self.engines[engine].is_reported = true;
                reporter.warn(&warning)?;
            }
        }
        Ok(())
    }

    fn suspicion(&self, engine: usize) -> Option<String> {
        let (Watched { effort, games, forfeits, hangs, .. }, own) =
            (&self.engines[engine], &self.settings.engines[engine]);
        let (name, limits) = (&own.name, own.limits());
        if *games >= FEWEST_GAMES_JUDGED && hangs == games && !own.is_timed() {
            let seconds = own.timeout_ms as f64 / 1000.0;
            return Some(format!(
                "{name} has hung in every game, and may not know {limits}; each hang costs timeout={seconds} seconds"
            ));
        }
        if *games >= FEWEST_GAMES_JUDGED && forfeits == games {
            return Some(format!("{name} has forfeited every game, so its score says nothing of its strength"));
        }
        // This program's solvers and levels stop short of a limit by design.
        let misfit =
            effort.misfit(own).filter(|_| own.cmd.is_some() && effort.seconds.count() >= FEWEST_MOVES_JUDGED)?;
        Some(format!("{name} seems to ignore {limits}: {misfit}"))
    }

    /// Each engine's mean search, if any has searched.
    pub fn table(&self, shows_latency: bool) -> Option<Table> {
        let mut table = vec![["", "a move of", "moves", "depth", "nodes", "ms", "latency"].map(str::to_owned).to_vec()];
        for (Watched { effort, .. }, engine) in self.engines.iter().zip(&self.settings.engines) {
            let milliseconds = |seconds: Sample| figure(seconds.mean().map(|seconds| 1000.0 * seconds), 1);
            table.push(vec![
                String::new(),
                engine.name.clone(),
                effort.seconds.count().to_string(),
                figure(effort.depth.mean(), 1),
                figure(effort.nodes.mean(), 0),
                milliseconds(effort.seconds),
                milliseconds(effort.latency),
            ]);
        }
        if !shows_latency {
            table.iter_mut().for_each(|row| drop(row.pop()));
        }
        self.engines.iter().any(|engine| engine.effort.seconds.count() > 0.0).then_some(table)
    }
}
