//! Running a tournament's games, and telling of them.

use std::time::Instant;

use gamehouse::Refusal;
use gamehouse::arena::{Fixture, Level, Next, Organiser, Played};
use gamehouse::stats::summary::running_line;
use gamehouse::stats::table::aligned;
use gamehouse::train::Progress;

use super::commentary::Commentary;
use super::flags::Arguments;
use super::ledger::Ledger;
use super::plan::Plan;
use super::reporter::{Reporter, Style};
use super::watchdog::Watchdog;

/// The rounds between reports in another manager's output.
const USUAL_INTERVAL: u64 = 10;

pub struct Director<'a> {
    plan: &'a Plan,
    arguments: &'a Arguments,
    reporter: &'a Reporter,
    /// The number of games in the whole schedule.
    games: u64,
    fixtures: Box<dyn Iterator<Item = Fixture> + 'a>,
    pub ledger: Ledger<'a>,
    pub watchdog: Watchdog<'a>,
    commentary: Commentary<'a>,
    /// The games that had ended at the last report.
    reported: Option<u64>,
    began: Instant,
}

impl<'a> Director<'a> {
    pub fn new(
        plan: &'a Plan,
        arguments: &'a Arguments,
        reporter: &'a Reporter,
        ledger: Ledger<'a>,
        games: u64,
        fixtures: impl Iterator<Item = Fixture> + 'a,
    ) -> Self {
        let book = plan.book_path.as_ref().and_then(|path| Some(path.file_name()?.display().to_string()));
        let (watchdog, commentary) =
            (Watchdog::new(&plan.settings), Commentary::new(&plan.settings, reporter.style, book));
        let (fixtures, began) = (Box::new(fixtures), Instant::now());
        Self { plan, arguments, reporter, games, fixtures, ledger, watchdog, commentary, reported: None, began }
    }

    fn report(&mut self) {
        let results = &self.ledger.results;
        self.reported = Some(results.games);
        self.reporter.say(&match self.reporter.style {
            Style::Own => format!("After {} games: {}", results.games, running_line(results, self.plan.settings.sprt)),
            _ => self.commentary.interval(results),
        });
    }

    pub fn tell_checksum(&self) {
        let wanted = self.plan.outputs.pgn.as_ref().filter(|pgn| pgn.shows_checksum);
        if let Some((pgn, checksum)) = wanted.zip(self.ledger.pgn_checksum()) {
            self.reporter.say(&format!("File {} has CRC32: {checksum:#x}", pgn.target.path.display()));
        }
    }

    /// The end of another manager's output. OpenBench stops reading at an empty line, so there is none.
    pub fn print_summary(&mut self, is_whole: bool) {
        self.commentary.catch_up(&self.ledger.results);
        if self.reported != Some(self.ledger.results.games) {
            self.report();
        }
        self.commentary.verdict(&self.ledger.results).iter().for_each(|line| self.reporter.say(line));
        if let Some(table) = self.watchdog.table(true).filter(|_| self.arguments.contest.show_latency) {
            self.reporter.say(aligned(&table).trim_end());
        }
        if is_whole {
            let seconds = self.began.elapsed().as_secs();
            let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
            self.reporter.say(&format!(
                "Finished match\nTotal Time: {hours:02}:{minutes:02}:{seconds:02} (hours:minutes:seconds)"
            ));
        }
    }
}

impl Organiser for Director<'_> {
    fn next_fixture(&mut self) -> Option<Fixture> {
        self.fixtures.next()
    }

    fn begin(&mut self, fixture: &Fixture) {
        self.reporter.say(&self.commentary.started(fixture.game, self.games, &fixture.seats));
    }

    fn finish(&mut self, played: Played) -> Result<Next, Refusal> {
        let (game, reporter, Arguments { shared, contest }) = (&played.record, self.reporter, self.arguments);
        let ends_round = self.ledger.add(game)?;
        self.ledger.add_position(&played.position)?;
        let results = &self.ledger.results;
        reporter.bar.advance(1);
        reporter.bar.describe(|| running_line(results, self.plan.settings.sprt));
        if reporter.style == Style::Own {
            reporter.log_line(Level::Info, &format!("Game {} ended with the scores {:?}", game.game, game.scores));
        } else {
            self.tell_checksum();
            self.commentary.catch_up(results);
            reporter.say(&self.commentary.finished(game, &played.reason));
        }
        let is_due = |count: u64, interval: u64| interval > 0 && count.is_multiple_of(interval);
        let is_last = results.games == self.games || ends_round && self.ledger.is_decided();
        if reporter.style == Style::Cutechess && (is_last || is_due(results.games, contest.scoreinterval.unwrap_or(1)))
        {
            reporter.say(&self.commentary.score(&game.seats));
        }
        let interval = shared.ratinginterval.unwrap_or(if reporter.style == Style::Own { 0 } else { USUAL_INTERVAL });
        let is_decided = is_last && self.ledger.is_decided();
        if ends_round && is_due(results.whole_rounds.len() as u64, interval) {
            self.report();
        }
        self.watchdog.review(&played, reporter)?;
        Ok(if is_decided { Next::Stop } else { Next::GoOn })
    }
}
