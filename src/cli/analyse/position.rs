//! The analysis of one position.

use std::time::Duration;

use gamehouse::analysis::{BookMove, Cube, Evaluation, Outlook, annotate_end, book_moves};
use gamehouse::protocol::json;
use gamehouse::records::{Leg, Record, Transcript};
use gamehouse::{Engine, Limits, Line, Report, Signals, Turn, analysis, changed_rules, find_game};
use gamehouse_core::options::MULTI_PV;
use gamehouse_core::search::ROLLOUTS;

use super::Arguments;
use super::judges::outside;
use super::out::Out;
use crate::cli::failure::{Outcome, bad_input, not_done};
use crate::cli::interrupt;
use crate::cli::selection::Selection;
use crate::terminal::console::say;
use crate::terminal::paint::{Palette, show};
use crate::terminal::progress::Bar;
use crate::terminal::{chart, review};

const USUAL_TIME: Duration = Duration::from_secs(1);
const USUAL_LINES: u16 = 3;
const MAX_LINE_PLIES: usize = 12;

/// The engine stands at the position.
pub fn run(selection: &Selection, arguments: &Arguments, mut engine: Box<dyn Engine>) -> Outcome {
    let engine = engine.as_mut();
    let game = find_game(engine.about().name)?;
    let out = arguments.out.as_deref().map(|path| Out::open(path, game, &[])).transpose()?;
    let (limits, palette) = (configure(engine, arguments)?, Palette::of(engine));
    show(format_args!("{}\nPosition: {}\n", palette.paint(&engine.picture(), None), engine.position()));

    let (mut lines, mut book) = (Vec::new(), Vec::new());
    match engine.scores() {
        Some(scores) => say(format_args!("The game is over: {scores}")),
        None => {
            book = book_moves(engine).map_err(not_done)?;
            let report = search(engine, arguments, &limits)?;
            tell(engine, &report, &book)?;
            lines = report.lines;
        }
    }
    let mut result = json::analysis(engine, &lines, &book);
    if let Some(survey) = engine.survey() {
        say(format_args!("\n{}:\n{}", survey.counted, chart::distribution(&survey.lengths)));
        survey.visits.iter().for_each(|visits| show(format_args!("\n{}", palette.paint(visits, None))));
        result["mean_length"] = chart::mean(&survey.lengths).into();
        result["lengths"] = survey.lengths.into();
    }
    if let Some(mut out) = out {
        out.write(&Record { game, transcript: transcript(engine, arguments, lines.first())? })?;
        out.close(true, true)?;
    }
    if selection.json {
        say(result);
    }
    Ok(())
}

/// Sets the options that the flags stand for, and returns the search's limits.
fn configure(engine: &mut dyn Engine, arguments: &Arguments) -> Outcome<Limits> {
    let mut usual = Limits::movetime(USUAL_TIME);
    if let Some(games) = arguments.rollouts {
        let lacking = || bad_input(format_args!("{} has no rollouts", engine.about().name));
        let option = engine.about().option(ROLLOUTS.name).ok_or_else(lacking)?;
        engine.set_option(option, &games.to_string()).map_err(bad_input)?;
        usual = if games > 0 { Limits::default() } else { usual };
    }
    if !arguments.tried.is_empty() {
        engine.set_option(&MULTI_PV, &arguments.tried.len().to_string()).map_err(bad_input)?;
    } else if arguments.lines.is_some() || engine.options().number(&MULTI_PV) == 1 {
        engine.set_option(&MULTI_PV, &arguments.lines.unwrap_or(USUAL_LINES).to_string()).map_err(bad_input)?;
    }
    Ok(arguments.effort.limits_or(usual).analysing())
}

fn search(engine: &mut dyn Engine, arguments: &Arguments, limits: &Limits) -> Outcome<Report> {
    let interrupt = interrupt::watch()?;
    if let Some(mut outside) = outside(arguments, engine, limits)? {
        return analysis::consult(&mut outside, engine).map_err(not_done);
    }
    engine.prepare().map_err(not_done)?;
    let tried: Vec<String> =
        arguments.tried.iter().map(|text| engine.read_written(text)).collect::<Result<_, _>>().map_err(bad_input)?;
    let tried = Vec::from_iter(tried.iter().map(String::as_str));
    let (signals, bar) = (Signals::default(), Bar::spinner());
    let listener = |report: &Report| bar.describe(|| effort(report));
    // An interrupted search still shows what it found.
    let answer = interrupt::relay(interrupt, &signals, || engine.search(limits, &tried, &signals, &listener));
    answer.map_err(not_done)?.report.ok_or_else(|| not_done("the game is over"))
}

/// The games that were played out for a line.
fn games(line: &Line) -> Option<u32> {
    line.odds.map(|odds| odds.games).filter(|&games| games > 0)
}

fn effort(report: &Report) -> String {
    match games(&report.lines[0]) {
        Some(games) => format!("Rolled out {games} times each"),
        None if report.nodes > 0 => format!("Depth {}, {} nodes", report.depth, report.nodes),
        None => format!("Depth {}", report.depth),
    }
}

fn tell(engine: &mut dyn Engine, report: &Report, book: &[BookMove]) -> Outcome {
    let (mover, best) = (engine.turn().player() + 1, &report.lines[0]);
    if let (Turn::Chance(_), Some(expect)) = (engine.turn(), best.expect) {
        say(format_args!("Player {mover} is to roll: {}. Expected scores: {expect}", analysis::score(engine, best)));
        Outlook::of(best).iter().for_each(|outlook| say(review::outlook(outlook)));
        return Ok(());
    }
    if !book.is_empty() {
        say(review::book(book));
    }
    say(format_args!("Player {mover} is to move. {}:", effort(report)));
    let scores: Vec<String> = report.lines.iter().map(|line| analysis::score(engine, line)).collect();
    let width = scores.iter().map(String::len).max().unwrap_or(0);
    for ((rank, line), score) in (1..).zip(&report.lines).zip(scores) {
        let note = if is_in(book, line) { "  (book)" } else { "" };
        say(format_args!("{rank:>3}. {score:>width$}  {}{note}", written(engine, line)?));
        Outlook::of(line).iter().for_each(|outlook| say(format_args!("     {}", review::outlook(outlook))));
    }
    Cube::of(best).iter().for_each(|cube| say(format_args!("\n{}", review::cube(cube))));
    Ok(())
}

fn written(engine: &mut dyn Engine, line: &Line) -> Outcome<String> {
    analysis::written_line(engine, &line.pv[..line.pv.len().min(MAX_LINE_PLIES)]).map_err(not_done)
}

fn is_in(book: &[BookMove], line: &Line) -> bool {
    book.iter().any(|known| line.pv.first() == Some(&known.token))
}

/// The way to the engine's position, with the best line from there as a comment.
fn transcript(engine: &mut dyn Engine, arguments: &Arguments, best: Option<&Line>) -> Outcome<Transcript> {
    let about = engine.about();
    let mut leg = Leg { plies: arguments.start.plies(engine)?, scores: engine.scores(), ..Leg::default() };
    if let Some(best) = best {
        annotate_end(&about, &mut leg, &Evaluation::of(engine, best), &written(engine, best)?);
    }
    while engine.undo() {}
    let start = engine.position();
    engine.set_position(None, &[]).map_err(not_done)?;
    leg.start = (start != engine.position()).then_some(start);
    Ok(Transcript { options: changed_rules(engine), legs: vec![leg], ..Transcript::default() })
}
