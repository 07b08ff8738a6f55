//! Typed values as the protocol spells them.

use std::fmt::{Display, Write};

use gamehouse_core::options::{Kind, OptionSpec};
use gamehouse_core::perft::Counts;
use gamehouse_core::search::{Line, Report, Score};
use gamehouse_core::{About, Workload};

use super::request::Dialect;
use crate::games::{GAME_OPTION, GAMES};
use crate::text::harmless;

pub(super) const HELP: &str = "\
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
query view [PICK ...]              the board as JSON, after some picks of a move
query effects MOVE                 what a move would do, as JSON
query roll | next-game             a fair roll | the start of a match's next game
d                                  draws the board
eval                               the static evaluation
bench [DEPTH]                      a fixed search workload
genfens N seed S book None|FILE    N random openings, for OpenBench
quit";

pub(super) fn error(cause: impl Display) -> String {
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
pub(super) fn report(report: &Report) -> String {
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

/// `score cp N` or `score mate N`, and the chances if the line has them.
pub fn score(line: &Line) -> String {
    let wdl = line.wdl.map_or_else(String::new, |[win, draw, loss]| format!(" wdl {win} {draw} {loss}"));
    match line.score {
        Score::Centi(centi) => format!("score cp {centi}{wdl}"),
        Score::Mate(moves) => format!("score mate {moves}{wdl}"),
    }
}

/// The equity, the expected scores and their error, each after a space, where the line has them.
pub(super) fn expectation(line: &Line) -> String {
    let expect = line.expect.map_or_else(String::new, |scores| format!(" expect {scores}"));
    let equity = line.equity.map_or_else(String::new, |equity| format!(" equity {equity:.4}"));
    equity + &expect + &line.stderr.map_or_else(String::new, |error| format!(" stderr {error:.6}"))
}

/// A count for each move, and the total.
pub fn perft(counts: &Counts) -> String {
    let by_move: String = counts.by_move.iter().map(|(token, count)| format!("{token}: {count}\n")).collect();
    format!("{by_move}\nNodes searched: {}", counts.total)
}

/// The line that OpenBench reads.
pub fn bench(work: Workload) -> String {
    format!("{} nodes {} nps", work.count, work.per_second())
}
