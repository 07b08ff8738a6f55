//! The analysis of a file of games.

use std::path::Path;
use std::time::Duration;

use gamehouse::analysis::{Judge, Summary};
use gamehouse::records::{Format, Reader, Record};
use gamehouse::text::harmless;
use gamehouse::train::Progress;
use gamehouse::{Engine, FileError, Limits, Refusal, Signals, records};
use gamehouse_core::platform::files::Draft;
use serde_json::{Value, json};

use super::{Arguments, analyst};
use crate::cli::failure::{Outcome, bad_input, not_done};
use crate::cli::interrupt;
use crate::cli::progress::Bar;
use crate::cli::selection::Selection;
use crate::terminal::console::{complain, say};
use crate::terminal::review;

const USUAL_TIME: Duration = Duration::from_millis(200);

/// An engine, with the game and the rules that it was made for.
type Analyst = (&'static str, Vec<(String, String)>, Box<dyn Engine>);

struct Review<'a> {
    selection: &'a Selection,
    arguments: &'a Arguments,
    interrupt: &'a Signals,
    analyst: Option<Analyst>,
    out: Option<Draft>,
    games: u64,
    plies: u64,
    /// Kept only for `--json`.
    results: Vec<Value>,
}

pub fn run(selection: &Selection, arguments: &Arguments, path: &Path) -> Outcome {
    let mut reader = Reader::open(path, selection.named_game()?).map_err(bad_input)?;
    if arguments.out.as_ref().is_some_and(|out| out.canonicalize().ok() == path.canonicalize().ok()) {
        return Err(bad_input("--out must be another file, since comments and variations are not written back"));
    }
    let out = arguments.out.as_deref().map(Draft::new).transpose().map_err(bad_input)?;
    let interrupt = interrupt::watch()?;
    let mut review =
        Review { selection, arguments, interrupt, analyst: None, out, games: 0, plies: 0, results: Vec::new() };
    let (mut number, mut faulty) = (0, 0);
    while arguments.only != Some(number)
        && let Some((line, record)) = reader.next_record().map_err(bad_input)?
    {
        number += 1;
        interrupt.go_on().map_err(|_| not_done("interrupted"))?;
        if arguments.only.is_some_and(|only| only != number) {
            continue;
        }
        let faults = match record {
            Ok(record) => review.take(record, number, line)?,
            Err(cause) => vec![(number, line, cause)],
        };
        for (number, line, cause) in faults {
            complain(harmless(&FileError::at_line(path, line, format_args!("game {number}: {cause}")).to_string()));
            faulty += 1;
        }
    }
    if review.games + faulty == 0 {
        let lack = arguments
            .only
            .map_or_else(|| "there is no game in it".to_owned(), |_| format!("it has only {number} games"));
        return Err(bad_input(FileError::new(path, lack)));
    }
    review.out.filter(|out| !out.is_empty()).map(Draft::finish).transpose()?;
    say(format_args!("{} games of {} plies, and {faulty} that could not be read", review.games, review.plies));
    if selection.json {
        say(json!({ "games": review.games, "plies": review.plies, "faulty": faulty, "results": review.results }));
    }
    if faulty == 0 { Ok(()) } else { Err(not_done(format_args!("{faulty} of the games could not be read"))) }
}

impl Review<'_> {
    /// Checks, judges and writes one record. Returns the number, line and cause of each game that is at fault.
    fn take(&mut self, mut record: Record, number: u64, line: usize) -> Outcome<Vec<(u64, usize, Refusal)>> {
        let (name, options) = (record.game.about.name, &record.transcript.options);
        let mut engine = match self.analyst.take() {
            Some((old_name, old_options, engine)) if (old_name, &old_options) == (name, options) => engine,
            _ => analyst(record.game, self.selection, self.arguments)?,
        };
        if let Err(cause) = record.set_rules(engine.as_mut()) {
            return Ok(vec![(number, line, cause)]);
        }
        let (mut faults, legs) = (Vec::new(), std::mem::take(&mut record.transcript.legs));
        let is_match = legs.len() > 1;
        for (leg_number, mut leg) in (1..).zip(legs) {
            if let Err((line, cause)) = records::replay(engine.as_mut(), &mut leg, line) {
                faults.push((if is_match && number == 1 { leg_number } else { number }, line, cause));
                continue;
            }
            (self.games, self.plies) = (self.games + 1, self.plies + leg.plies.len() as u64);
            leg.scores = leg.scores.filter(|scores| scores.len() == engine.players()).or(engine.scores());
            record.transcript.legs.push(leg);
            if !self.arguments.check {
                let title =
                    if is_match { format!("Match {number}, game {leg_number}") } else { format!("Game {number}") };
                self.judge(engine.as_mut(), &mut record, &title)?;
            }
        }
        if let Some((out, path)) =
            self.out.as_mut().zip(self.arguments.out.as_deref()).filter(|_| !record.transcript.legs.is_empty())
        {
            let format = Format::of(path, record.game).map_err(bad_input)?;
            if matches!(format, Format::Match(_)) && !out.is_empty() {
                return Err(bad_input(FileError::new(path, "such a file holds one match; choose it with --only")));
            }
            out.write(format.spell(&record).map_err(not_done)?.as_bytes())?;
        }
        self.analyst = Some((name, record.transcript.options, engine));
        Ok(faults)
    }

    /// Judges the last game of the record, and writes the verdicts into it.
    fn judge(&mut self, engine: &mut dyn Engine, record: &mut Record, title: &str) -> Outcome {
        let (names, Some(leg)) = (&record.transcript.names, record.transcript.legs.last_mut()) else { return Ok(()) };
        let (limits, bar) = (self.arguments.effort.limits_or(Limits::movetime(USUAL_TIME)), Bar::new());
        bar.begin("plies", leg.plies.len() as u64);
        let verdicts = Judge { engine, limits: &limits, interrupt: self.interrupt }
            .game(leg, || bar.advance(1))
            .map_err(not_done)?;
        drop(bar);
        for (ply, verdict) in leg.plies.iter_mut().zip(&verdicts) {
            if let Some(choice) = &verdict.choice {
                ply.add_mark(choice.mark);
                ply.comment = choice.comment(verdict.player);
            }
        }
        let summary = |player: usize| {
            let name = names.get(player).map_or_else(|| format!("Player {}", player + 1), |name| harmless(name));
            Summary::new(&name, player, &verdicts, record.game.about.counts_points)
        };
        let summaries: Vec<Summary> = (0..engine.players()).map(summary).collect();
        let players = summaries.iter().map(|summary| summary.name.as_str()).collect::<Vec<_>>().join(" - ");
        let result =
            leg.scores.map_or_else(|| "unfinished".to_owned(), |scores| scores.to_string().replace(' ', " - "));
        say(format_args!("{title}: {players}, {result}\n{}\n", review::game(&verdicts, &summaries)));
        if self.selection.json {
            let marked = leg.plies.iter().zip(&verdicts).enumerate().filter(|(_, (ply, _))| !ply.mark().is_empty());
            let marks: Vec<Value> = marked
                .filter_map(|(index, (ply, verdict))| {
                    let (choice, (_, better)) = verdict.choice.as_ref().and_then(|choice| Some((choice, choice.better.as_ref()?)))?;
                    Some(json!({ "ply": index + 1, "move": ply.token, "mark": ply.mark(), "loss": choice.loss, "better": better.pv[0] }))
                })
                .collect();
            self.results.push(
                json!({ "scores": leg.scores.map(|scores| scores.to_vec()), "players": summaries, "marks": marks }),
            );
        }
        Ok(())
    }
}
