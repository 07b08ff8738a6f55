//! The analysis of one position.

use std::time::Duration;

use gamehouse::protocol::spell;
use gamehouse::{Engine, Limits, Line, Signals, Turn, analysis};
use gamehouse_core::options::MULTI_PV;
use gamehouse_core::search::ROLLOUTS;
use serde_json::{Value, json};

use super::{Arguments, analyst};
use crate::cli::failure::{Outcome, bad_input, not_done};
use crate::cli::interrupt;
use crate::cli::progress::Bar;
use crate::cli::selection::Selection;
use crate::terminal::chart;
use crate::terminal::console::say;
use crate::terminal::paint::{paint, show};

const USUAL_TIME: Duration = Duration::from_secs(1);
const USUAL_LINES: u16 = 3;
const MAX_LINE_PLIES: usize = 12;

pub fn run(selection: &Selection, arguments: &Arguments) -> Outcome {
    let mut engine = analyst(selection.game()?, selection, arguments)?;
    let engine = engine.as_mut();
    let mut usual = Limits::movetime(USUAL_TIME);
    if let Some(games) = arguments.rollouts {
        let lacking = || bad_input(format_args!("{} has no rollouts", engine.about().name));
        let option = engine.about().option(ROLLOUTS.name).ok_or_else(lacking)?;
        engine.set_option(option, &games.to_string()).map_err(bad_input)?;
        usual = if games > 0 { Limits::default() } else { usual };
    }
    if arguments.lines.is_some() || engine.options().number(&MULTI_PV) == 1 {
        engine.set_option(&MULTI_PV, &arguments.lines.unwrap_or(USUAL_LINES).to_string()).map_err(bad_input)?;
    }
    arguments.start.apply(engine)?;
    show(format_args!("{}\nPosition: {}\n", paint(&engine.picture(), None), engine.position()));

    let mut result =
        json!({ "position": engine.position(), "scores": engine.scores().map(|scores| scores.to_vec()), "lines": [] });
    match engine.scores() {
        Some(scores) => say(format_args!("The game is over: {scores}")),
        None => result["lines"] = search(engine, &arguments.effort.limits_or(usual).analysing())?,
    }
    if let Some(survey) = engine.survey() {
        say(format_args!("\n{}:\n{}", survey.counted, chart::distribution(&survey.lengths)));
        survey.visits.iter().for_each(|visits| show(format_args!("\n{}", paint(visits, None))));
        result["mean_length"] = chart::mean(&survey.lengths).into();
        result["lengths"] = survey.lengths.into();
    }
    if selection.json {
        say(result);
    }
    Ok(())
}

fn search(engine: &mut dyn Engine, limits: &Limits) -> Outcome<Value> {
    engine.prepare().map_err(not_done)?;
    let (interrupt, signals, bar) = (interrupt::watch()?, Signals::default(), Bar::spinner());
    let listener =
        |report: &gamehouse::Report| bar.describe(|| format!("depth {}, {} nodes", report.depth, report.nodes));
    // An interrupted search still shows what it found.
    let answer = interrupt::relay(interrupt, &signals, || engine.search(limits, &[], &signals, &listener));
    drop(bar);
    let report = answer.map_err(not_done)?.report.ok_or_else(|| not_done("the game is over"))?;
    let mover = engine.turn().player();
    if let (Turn::Chance(_), Some(expect)) = (engine.turn(), report.lines[0].expect) {
        say(format_args!(
            "Player {} is to roll: {}. Expected scores: {expect}",
            mover + 1,
            analysis::score(&report.lines[0], mover)
        ));
    } else {
        say(format_args!("Player {} is to move. Depth {}, {} nodes:", mover + 1, report.depth, report.nodes));
        let scores: Vec<String> = report.lines.iter().map(|line| analysis::score(line, mover)).collect();
        let width = scores.iter().map(String::len).max().unwrap_or(0);
        for ((rank, line), score) in (1..).zip(&report.lines).zip(scores) {
            let moves =
                analysis::written_line(engine, &line.pv[..line.pv.len().min(MAX_LINE_PLIES)]).map_err(not_done)?;
            say(format_args!("{rank:>3}. {score:>width$}  {moves}"));
        }
    }
    Ok(report.lines.iter().map(describe).collect())
}

fn describe(line: &Line) -> Value {
    let expect = line.expect.map(|scores| scores.to_vec());
    let score = spell::score(line).replacen("score ", "", 1);
    json!({ "move": line.pv.first(), "score": score, "equity": line.equity, "expect": expect, "stderr": line.stderr, "pv": line.pv })
}
