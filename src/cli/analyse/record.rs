//! Going through a file of games or problems.

use std::path::Path;
use std::time::Duration;

use gamehouse::analysis::{Judge, Problem, annotate, annotate_end};
use gamehouse::arena::OutsideAnalyst;
use gamehouse::records::{Found, Leg, Reader, Record};
use gamehouse::text::harmless;
use gamehouse::train::Progress;
use gamehouse::{Engine, FileError, Limits, Refusal, Signals, records};
use serde_json::json;

use super::judges::{as_analyst, outside};
use super::out::{Out, once};
use super::problems::Suite;
use super::review::Review;
use super::{Arguments, analyst};
use crate::cli::failure::{Outcome, bad_input, not_done};
use crate::cli::interrupt;
use crate::cli::selection::Selection;
use crate::terminal::console::{complain, say};
use crate::terminal::progress::Bar;

const TIME_FOR_A_MOVE: Duration = Duration::from_millis(200);
const TIME_FOR_A_PROBLEM: Duration = Duration::from_secs(1);

/// The engines, with the game and the rules that they were made for.
struct Judges {
    made_for: (&'static str, Vec<(String, String)>),
    engine: Box<dyn Engine>,
    outside: Option<OutsideAnalyst>,
}

struct Run<'a> {
    selection: &'a Selection,
    arguments: &'a Arguments,
    path: &'a Path,
    interrupt: &'a Signals,
    judges: Option<Judges>,
    out: Option<Out>,
    review: Review,
    suite: Suite,
    games: u64,
    plies: u64,
    faulty: u64,
}

pub fn run(selection: &Selection, arguments: &Arguments, path: &Path) -> Outcome {
    let mut reader = Reader::open(path, selection.named_game()?).map_err(bad_input)?;
    let mut run = Run {
        selection,
        arguments,
        path,
        interrupt: interrupt::watch()?,
        judges: None,
        out: None,
        review: Review::new(selection.json),
        suite: Suite::new(selection.json),
        games: 0,
        plies: 0,
        faulty: 0,
    };
    let outcome = match arguments.only {
        Some(wanted) => run.take_only(&mut reader, wanted),
        None => run.take_all(&mut reader),
    };
    let is_cut_short = outcome.is_err() && run.interrupt.is_stopped();
    let keeps_work = run.out.is_some() && !arguments.check;
    if let Some(out) = run.out.take() {
        out.close(outcome.is_ok() || is_cut_short && keeps_work, outcome.is_ok())?;
    }
    if is_cut_short {
        let advice = if keeps_work { "; the finished games are kept, and the same command goes on" } else { "" };
        return Err(not_done(format_args!("interrupted{advice}")));
    }
    outcome?;
    run.report()
}

impl Run<'_> {
    fn take_all(&mut self, reader: &mut Reader<'_>) -> Outcome {
        let mut number = 0;
        while let Some(found) = reader.next_record().map_err(bad_input)? {
            number += 1;
            self.take(found, number, None)?;
        }
        Ok(())
    }

    /// Takes the Nth record, or the Nth game if the file is one match.
    fn take_only(&mut self, reader: &mut Reader<'_>, wanted: u64) -> Outcome {
        let mut next = || reader.next_record().map_err(bad_input);
        let lack = |games: u64| bad_input(FileError::new(self.path, format_args!("it has only {games} games")));
        let mut found = next()?.ok_or_else(|| lack(0))?;
        let (mut number, legs) = (1, found.1.as_ref().map_or(0, |record| record.transcript.legs.len() as u64));
        if legs > 1 {
            match next()? {
                None if wanted > legs => return Err(lack(legs)),
                None => return self.take(found, 1, Some(wanted)),
                Some(second) if wanted > 1 => (found, number) = (second, 2),
                Some(_) => {}
            }
        }
        while number < wanted {
            self.interrupt.go_on().map_err(not_done)?;
            found = next()?.ok_or_else(|| lack(number))?;
            number += 1;
        }
        self.take(found, number, None)
    }

    /// Checks, judges and writes one record.
    fn take(&mut self, (line, record): Found, number: u64, only_leg: Option<u64>) -> Outcome {
        self.interrupt.go_on().map_err(not_done)?;
        let mut record = match record {
            Ok(record) => record,
            Err(cause) => return self.fault(number, line, &cause),
        };
        self.prepare_out(&record)?;
        let mut judges = match self.judges.take() {
            Some(old) if (old.made_for.0, &old.made_for.1) == (record.game.about.name, &record.transcript.options) => {
                old
            }
            _ => Judges {
                made_for: (record.game.about.name, record.transcript.options.clone()),
                engine: analyst(record.game, self.selection, self.arguments)?,
                outside: None,
            },
        };
        if let Err(cause) = record.set_rules(judges.engine.as_mut()) {
            return self.fault(number, line, &cause);
        }
        let outcome = if Problem::is_in(&record) && !self.arguments.check {
            self.take_problem(&mut judges, &mut record, number, line)
        } else {
            self.take_games(&mut judges, &mut record, (number, line), only_leg)
        };
        self.judges = Some(judges);
        // A match that is cut short still has the games that were finished.
        if let Some(out) = self.out.as_mut().filter(|_| !record.transcript.legs.is_empty()) {
            out.write(&record)?;
        }
        outcome
    }

    fn prepare_out(&mut self, record: &Record) -> Outcome {
        match (&self.out, &self.arguments.out) {
            (Some(out), _) => out.format_for(record.game).map(drop),
            (None, Some(path)) => {
                let out = self.out.insert(Out::open(path, record.game, &[self.path])?);
                if self.arguments.check { Ok(()) } else { out.keep_journal() }
            }
            (None, None) => Ok(()),
        }
    }

    fn fault(&mut self, number: u64, line: usize, cause: &Refusal) -> Outcome {
        complain(harmless(&FileError::at_line(self.path, line, format_args!("game {number}: {cause}")).to_string()));
        self.faulty += 1;
        Ok(())
    }

    /// Leaves in the record the games that are sound and finished with.
    fn take_games(
        &mut self,
        judges: &mut Judges,
        record: &mut Record,
        (number, line): (u64, usize),
        only_leg: Option<u64>,
    ) -> Outcome {
        let legs = std::mem::take(&mut record.transcript.legs);
        let is_match = legs.len() > 1;
        for (leg_number, mut leg) in (1..).zip(legs).filter(|(own, _)| only_leg.is_none_or(|only| only == *own)) {
            if let Err((line, cause)) = records::replay(judges.engine.as_mut(), &mut leg, line) {
                self.fault(if is_match && number == 1 { leg_number } else { number }, line, &cause)?;
                continue;
            }
            leg.scores = leg.scores.filter(|scores| scores.len() == judges.engine.players()).or(judges.engine.scores());
            if !self.arguments.check {
                let title =
                    if is_match { format!("Match {number}, game {leg_number}") } else { format!("Game {number}") };
                self.judge(judges, record, &mut leg, &title)?;
            }
            (self.games, self.plies) = (self.games + 1, self.plies + leg.plies.len() as u64);
            record.transcript.legs.push(leg);
        }
        self.review.end_record(number);
        Ok(())
    }

    /// The limits of each search. The outside engine is started with the first that are asked for.
    fn limits(&self, judges: &mut Judges, usual: Duration) -> Outcome<Limits> {
        let limits = self.arguments.effort.limits_or(Limits::movetime(usual));
        if judges.outside.is_none() {
            judges.outside = outside(self.arguments, judges.engine.as_ref(), &limits)?;
        }
        Ok(limits)
    }

    /// All that decides an answer, besides the position and the moves.
    fn settings(&self, judges: &Judges, limits: &Limits) -> String {
        let release = env!("CARGO_PKG_VERSION");
        format!("{:?}", (release, &judges.made_for, &self.selection.options, &self.arguments.engine, limits))
    }

    fn judge(&mut self, judges: &mut Judges, record: &Record, leg: &mut Leg, title: &str) -> Outcome {
        let (limits, bar) = (self.limits(judges, TIME_FOR_A_MOVE)?, Bar::new());
        let (settings, players) = (self.settings(judges, &limits), judges.engine.players());
        bar.begin("plies", leg.plies.len() as u64);
        let tokens = || leg.plies.iter().map(|ply| ply.token.as_str()).collect::<Vec<_>>().join(" ");
        let mut judge = Judge { engine: judges.engine.as_mut(), limits: &limits, interrupt: self.interrupt };
        let work = || judge.game_by(as_analyst(&mut judges.outside), leg, || bar.advance(1));
        let verdicts = once(&mut self.out, || format!("{settings} {:?} {}", leg.start, tokens()), work);
        drop(bar);
        let verdicts = verdicts.map_err(not_done)?;
        annotate(&record.game.about, leg, &verdicts);
        self.review.add_game(title, record, leg, players, &verdicts);
        Ok(())
    }

    fn take_problem(&mut self, judges: &mut Judges, record: &mut Record, number: u64, line: usize) -> Outcome {
        let problem = Problem::set_up(record, judges.engine.as_mut());
        let mut legs = std::mem::take(&mut record.transcript.legs);
        let problem = match problem {
            Ok(problem) => problem,
            Err(cause) => return self.fault(number, line, &cause),
        };
        if judges.engine.moves().is_empty() {
            self.suite.add_finished(number, &problem);
        } else {
            let limits = self.limits(judges, TIME_FOR_A_PROBLEM)?;
            let settings = self.settings(judges, &limits);
            let mut judge = Judge { engine: judges.engine.as_mut(), limits: &limits, interrupt: self.interrupt };
            let work = || judge.problem(as_analyst(&mut judges.outside), &problem);
            let attempt = once(&mut self.out, || format!("{settings} {problem:?}"), work).map_err(not_done)?;
            annotate_end(&record.game.about, &mut legs[0], &attempt.evaluation, &attempt.line.text);
            self.suite.add(number, &problem, &attempt);
        }
        record.transcript.legs = legs;
        self.games += 1;
        Ok(())
    }

    fn report(self) -> Outcome {
        let Self { games, plies, faulty, .. } = self;
        if games + faulty == 0 {
            return Err(bad_input(FileError::new(self.path, "there is no game in it")));
        }
        let mut result = json!({ "games": games, "plies": plies, "faulty": faulty });
        let has_only_problems = games > 0 && self.suite.count() == games;
        self.review.finish(&mut result);
        self.suite.finish(&mut result);
        if has_only_problems {
            say(format_args!("{games} positions, and {faulty} that could not be read"));
        } else {
            say(format_args!("{games} games of {plies} plies, and {faulty} that could not be read"));
        }
        if self.selection.json {
            say(result);
        }
        if faulty == 0 { Ok(()) } else { Err(not_done(format_args!("{faulty} of the games could not be read"))) }
    }
}
