//! Typed values as the protocol spells them.

use std::fmt::{Display, Write};

use gamehouse::{Board, GAMES, Line, Report, Score, Scores, Turn};
use gamehouse_core::options::{Kind, OptionSpec};
use gamehouse_core::perft::Counts;
use gamehouse_core::{About, Workload};

use super::request::{Dialect, Query};
use crate::setup::GAME_OPTION;
use crate::text::harmless;

pub const HELP: &str = "\
uci | ugi                          the handshake, which lists the options
hub                                the Hub protocol from here on, for checkers
isready                            answers readyok, during a search too
setoption name NAME value VALUE    sets an option; Game chooses the game
ucinewgame | uginewgame            forgets earlier searches
position startpos [moves ...]      the start position, and moves from it
position fen POSITION [moves ...]  any position, and moves from it
go [depth N] [nodes N] [movetime MS] [mate N] [infinite] [ponder] [searchmoves ...]
   [wtime MS] [btime MS] [winc MS] [binc MS] [p1time MS] [p1inc MS] ... [movestogo N]
                                   searches, or rolls the dice, and answers bestmove
go perft N                         counts the move sequences of N plies
stop | ponderhit                   ends the search | starts its clock
query p1turn | gameover | result | turn | moves | position | scores | chances
d                                  draws the board
eval                               the static evaluation
bench [DEPTH]                      a fixed search workload
genfens N seed S book None|FILE    N random openings, for OpenBench
quit";

pub fn error(cause: impl Display) -> String {
    format!("info string error: {}", harmless(&cause.to_string()))
}

pub(super) fn handshake(about: &About, dialect: Dialect) -> String {
    let mut text = format!("id name Gamehouse {}\nid author the Gamehouse developers\n", env!("CARGO_PKG_VERSION"));
    let _ = write!(text, "option name {GAME_OPTION} type combo default {}", about.name);
    text.extend(GAMES.iter().map(|game| format!(" var {}", game.about.name)));
    text.extend((dialect == Dialect::Uci).then(|| format!("\n{}", super::variant::declaration())));
    text.extend(about.options().map(|spec| format!("\n{}", option(spec))));
    text + if dialect == Dialect::Uci { "\nuciok" } else { "\nugiok" }
}

fn option(spec: &OptionSpec) -> String {
    let kind = match spec.kind {
        Kind::Flag { default } => format!("check default {default}"),
        // Many GUIs read a bound into 32 bits.
        Kind::Number { default, min, max } => {
            format!("spin default {default} min {min} max {}", max.min(i32::MAX.into()))
        }
        Kind::Text { default: "" } => "string default <empty>".to_owned(),
        Kind::Text { default } => format!("string default {default}"),
    };
    format!("option name {} type {kind}", spec.name)
}

/// An `info` line for each line of the report.
pub fn report(report: &Report) -> String {
    let optional =
        |name: &str, figure: Option<u64>| figure.map_or_else(String::new, |figure| format!(" {name} {figure}"));
    let seldepth = optional("seldepth", report.seldepth.map(u64::from));
    let spent = format!(
        "nodes {} nps {}{}{} time {}",
        report.nodes,
        Workload { count: report.nodes, time: report.time }.per_second(),
        optional("hashfull", report.hashfull.map(u64::from)),
        optional("tbhits", report.tbhits),
        report.time.as_millis(),
    );
    let info = |(rank, line): (usize, &Line)| {
        let pv = if line.pv.is_empty() { String::new() } else { format!(" pv {}", line.pv.join(" ")) };
        format!("info depth {}{seldepth} multipv {rank} {} {spent}{}{pv}", report.depth, score(line), expectation(line))
    };
    (1..).zip(&report.lines).map(info).collect::<Vec<_>>().join("\n")
}

pub fn score(line: &Line) -> String {
    let wdl = line.wdl.map_or_else(String::new, |[win, draw, loss]| format!(" wdl {win} {draw} {loss}"));
    match line.score {
        Score::Centi(centi) => format!("score cp {centi}{wdl}"),
        Score::Mate(moves) => format!("score mate {moves}{wdl}"),
    }
}

/// The equity, the expected scores and their error, each after a space, where the line has them.
pub fn expectation(line: &Line) -> String {
    let expect = line.expect.map_or_else(String::new, |scores| format!(" expect {scores}"));
    let equity = line.equity.map_or_else(String::new, |equity| format!(" equity {equity:.4}"));
    equity + &expect + &line.stderr.map_or_else(String::new, |error| format!(" stderr {error:.6}"))
}

pub fn perft(counts: &Counts) -> String {
    let by_move: String = counts.by_move.iter().map(|(token, count)| format!("{token}: {count}\n")).collect();
    format!("{by_move}\nNodes searched: {}", counts.total)
}

/// The line that OpenBench reads.
pub fn bench(work: Workload) -> String {
    format!("{} nodes {} nps", work.count, work.per_second())
}

pub(super) fn response(board: &dyn Board, query: Query) -> String {
    let or_none = |text: String| if text.is_empty() { "none".to_owned() } else { text };
    let answer = match query {
        Query::FirstPlayersTurn => (board.turn().player() == 0).to_string(),
        Query::GameOver => board.scores().is_some().to_string(),
        Query::Result => or_none(board.scores().map(result).unwrap_or_default()),
        Query::Turn => match board.turn() {
            Turn::Choice(player) => (player + 1).to_string(),
            Turn::Chance(_) => "chance".to_owned(),
            Turn::Over(_) => "none".to_owned(),
        },
        Query::Moves => board.moves().join(" "),
        Query::Position => board.position(),
        Query::Scores => or_none(board.scores().map(|scores| scores.to_string()).unwrap_or_default()),
        Query::Chances => {
            let chances: Vec<_> = board.chances().iter().map(|(roll, chance)| format!("{roll} {chance:.6}")).collect();
            or_none(chances.join(" "))
        }
    };
    format!("response {answer}").trim_end().to_owned()
}

fn result(scores: Scores) -> String {
    match scores.winner() {
        Some(winner) => format!("p{}win", winner + 1),
        // UGI's only word for a lone player's loss.
        None if scores.len() == 1 => "p2win".to_owned(),
        None => "draw".to_owned(),
    }
}
