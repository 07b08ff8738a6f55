//! What another engine's lines mean.

use std::collections::BTreeMap;
use std::time::Duration;

use gamehouse_core::Scores;
use gamehouse_core::search::{Line, Score};
use regex_lite::Regex;

use super::complaints::is_complaint;
use super::identity::{Identity, ListedOption};
use crate::protocol::hub::words::argument;

/// A line that somebody may be waiting for.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// `uciok`, `ugiok` or `wait`, with what came before it.
    Handshake(Identity),
    Ready,
    Best(Box<Choice>),
    /// An `info string`, or a line that Hub does not know. Some engines send them with every move.
    Remark(String),
    /// A line on standard error that says that something has gone wrong.
    StderrError(String),
    /// Any other line that is no part of the protocol, such as perft's.
    Other(String),
}

impl Reply {
    pub fn handshake(self) -> Option<Identity> {
        if let Self::Handshake(identity) = self { Some(identity) } else { None }
    }

    pub fn ready(self) -> Option<()> {
        (self == Self::Ready).then_some(())
    }

    pub fn best(self) -> Option<Choice> {
        if let Self::Best(choice) = self { Some(*choice) } else { None }
    }
}

/// A `bestmove`, with the last things said before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub token: String,
    pub depth: Option<u32>,
    /// The best lines in order, each cut to its first few moves.
    pub lines: Vec<Line>,
    /// Whether the first line's score is only a bound.
    pub is_bound: bool,
    /// The milliseconds that it gave when the best line last got another first move.
    pub steady_from_ms: Option<u64>,
    /// The figures that came with the best line.
    pub figures: Figures,
    /// The last nodes and milliseconds that any line gave.
    pub nodes: Option<u64>,
    pub time_ms: Option<u64>,
    /// If they are wanted, the lines of every depth and rank.
    pub every_line: Vec<InfoLine>,
    /// By pattern, the last line that matched it.
    pub matches: BTreeMap<usize, String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub seldepth: Option<u64>,
    pub nodes: Option<u64>,
    pub nps: Option<u64>,
    pub hashfull: Option<u64>,
    pub tbhits: Option<u64>,
}

/// An `info` line with a score.
#[derive(Clone, Debug, PartialEq)]
pub struct InfoLine {
    pub line: Line,
    pub is_first: bool,
    pub is_bound: bool,
}

impl Choice {
    /// The seconds by which the search took longer than the engine says.
    pub fn latency(&self, spent: Duration) -> Option<f64> {
        Some(spent.as_secs_f64() - self.time_ms? as f64 / 1000.0)
    }
}

/// How much of a search's output is kept.
#[derive(Clone, Default)]
pub struct Retention {
    pub line_moves: usize,
    pub keeps_every_line: bool,
    pub patterns: Vec<Regex>,
}

impl Retention {
    pub const WHOLE_LINE: usize = 256;

    /// Keeps as much of each line as is shown to a person.
    pub fn usual() -> Self {
        Self { line_moves: 8, ..Self::default() }
    }
}

/// Folds lines into replies, in bounded memory however many come.
pub struct ReplyParser {
    speaks_hub: bool,
    retention: Retention,
    identity: Identity,
    choice: Choice,
}

impl ReplyParser {
    const MAX_OPTIONS: usize = 4096;
    const MAX_OPTION_BYTES: usize = 4096;
    const MAX_LINES: usize = 16;
    const MAX_KEPT_LINES: usize = 256;
    const MAX_WORD_BYTES: usize = 100;
    const MAX_QUOTED_BYTES: usize = 1000;

    pub fn new(speaks_hub: bool, retention: Retention) -> Self {
        Self { speaks_hub, retention, identity: Identity::default(), choice: Choice::default() }
    }

    /// Takes a line, and gives the reply that it completes.
    pub fn parse(&mut self, line: &str) -> Option<Reply> {
        for (index, _) in self.retention.patterns.iter().enumerate().filter(|(_, pattern)| pattern.is_match(line)) {
            self.choice.matches.insert(index, Self::quoted(line));
        }
        if self.speaks_hub { self.parse_hub(line) } else { self.parse_uci(line) }
    }

    /// Takes a line of standard error.
    pub fn parse_stderr(line: &str) -> Option<Reply> {
        is_complaint(line).then(|| Reply::StderrError(Self::quoted(line)))
    }

    /// Cuts a line short enough to quote in a message.
    pub fn quoted(line: &str) -> String {
        cut(line, Self::MAX_QUOTED_BYTES)
    }

    /// What it has said of the search that is under way.
    pub fn choice_so_far(&self) -> &Choice {
        &self.choice
    }

    fn parse_hub(&mut self, line: &str) -> Option<Reply> {
        let word = |name| cut(argument(line, name).unwrap_or_default(), Self::MAX_WORD_BYTES);
        match line.split_ascii_whitespace().next()? {
            "info" => {
                // A line may have any of the fields, and those that it leaves out stand.
                let figure = |name| argument(line, name)?.parse::<f64>().ok().filter(|figure| figure.is_finite());
                let choice = &mut self.choice;
                choice.depth = figure("depth").map(|depth| depth as u32).or(choice.depth);
                choice.nodes = figure("nodes").map(|nodes| nodes as u64).or(choice.nodes);
                choice.time_ms = figure("time").map(|seconds| (1000.0 * seconds) as u64).or(choice.time_ms);
                choice.figures.nodes = choice.nodes;
                if let Some(men) = figure("score") {
                    let score = Score::Centi((100.0 * men.clamp(-100.0, 100.0)).round() as i32);
                    choice.lines = vec![Line::new(score, Vec::new())];
                }
                if let Some(pv) = argument(line, "pv") {
                    choice.token = cut(pv.split(' ').next().unwrap_or_default(), Self::MAX_WORD_BYTES);
                }
            }
            "done" => return Some(self.best(word("move"))),
            "id" => self.identity.name = Some(word("name")),
            "param" => self.list(line, ListedOption::from_hub),
            "ready" | "pong" => return Some(self.ready()),
            "wait" => return Some(Reply::Handshake(std::mem::take(&mut self.identity))),
            _ => return Some(Reply::Remark(line.to_owned())),
        }
        None
    }

    fn parse_uci(&mut self, line: &str) -> Option<Reply> {
        let mut words = line.split_ascii_whitespace();
        match words.next()? {
            "info" if words.clone().next() == Some("string") => return Some(Reply::Remark(line.to_owned())),
            "info" => self.parse_info(words),
            "bestmove" => return Some(self.best(cut(words.next().unwrap_or_default(), Self::MAX_WORD_BYTES))),
            "readyok" => return Some(self.ready()),
            "uciok" | "ugiok" => return Some(Reply::Handshake(std::mem::take(&mut self.identity))),
            "id" if words.next() == Some("name") => {
                self.identity.name = Some(cut(&words.collect::<Vec<_>>().join(" "), Self::MAX_WORD_BYTES));
            }
            "id" => {}
            "option" => self.list(line, |_| ListedOption::from_uci(&words.collect::<Vec<_>>())),
            _ => return Some(Reply::Other(line.to_owned())),
        }
        None
    }

    fn best(&mut self, token: String) -> Reply {
        Reply::Best(Box::new(Choice { token, ..std::mem::take(&mut self.choice) }))
    }

    /// Nothing said before a search begins is about it.
    fn ready(&mut self) -> Reply {
        self.choice = Choice::default();
        Reply::Ready
    }

    fn list(&mut self, line: &str, read: impl FnOnce(&str) -> ListedOption) {
        if self.identity.options.len() < Self::MAX_OPTIONS && line.len() <= Self::MAX_OPTION_BYTES {
            self.identity.options.push(read(line));
        }
    }

    fn parse_info<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        /// Keeps sums and negations of an engine's scores from overflowing.
        const LARGEST: i32 = 1_000_000;
        let (mut score, mut depth, mut rank, mut pv, mut is_bound) = (None, None, Some(0), Vec::new(), false);
        let (mut told, mut time, mut equity, mut expect, mut stderr) = (Figures::default(), None, None, None, None);
        let fraction = |word: &str| word.parse::<f64>().ok().filter(|fraction| fraction.abs() <= f64::from(LARGEST));
        let figure = |word: &str| word.parse::<i32>().ok().map(|figure| figure.clamp(-LARGEST, LARGEST));
        let count = |word: &str| word.parse::<u64>().ok();
        let mut words = words.peekable();
        while let Some(word) = words.next() {
            match word {
                "string" => break,
                "multipv" => rank = words.next().and_then(figure).and_then(|rank| usize::try_from(rank - 1).ok()),
                "depth" => depth = words.next().and_then(figure).and_then(|depth| depth.try_into().ok()),
                "cp" => score = words.next().and_then(figure).map(Score::Centi),
                "mate" => score = words.next().and_then(figure).map(Score::Mate),
                "time" => time = words.next().and_then(count),
                "seldepth" => told.seldepth = words.next().and_then(count),
                "nodes" => told.nodes = words.next().and_then(count),
                "nps" => told.nps = words.next().and_then(count),
                "hashfull" => told.hashfull = words.next().and_then(count),
                "tbhits" => told.tbhits = words.next().and_then(count),
                "equity" => equity = words.next().and_then(fraction),
                "stderr" => stderr = words.next().and_then(fraction),
                "expect" => {
                    let next = || words.next_if(|word| fraction(word).is_some()).and_then(fraction);
                    expect = Some(std::iter::from_fn(next).collect::<Scores>());
                }
                "pv" => {
                    while let Some(token) = words.next_if(|word| !is_field(word)) {
                        pv.extend((pv.len() < self.retention.line_moves).then(|| cut(token, Self::MAX_WORD_BYTES)));
                    }
                }
                "lowerbound" | "upperbound" => is_bound = true,
                _ => {}
            }
        }
        let choice = &mut self.choice;
        (choice.nodes, choice.time_ms) = (told.nodes.or(choice.nodes), time.or(choice.time_ms));
        let (Some(score), Some(rank)) = (score, rank) else { return };
        let line = Line { equity, expect, stderr, ..Line::new(score, pv) };
        if self.retention.keeps_every_line {
            // Past the limit, only the newest is kept beside the first ones.
            choice.every_line.truncate(Self::MAX_KEPT_LINES);
            choice.every_line.push(InfoLine { line: line.clone(), is_first: rank == 0, is_bound });
        }
        // A bound is better than no score, but not than an exact one.
        let has_exact = !choice.lines.is_empty() && !choice.is_bound;
        if is_bound && has_exact || rank > choice.lines.len().min(Self::MAX_LINES) {
            return;
        }
        if rank == 0 {
            if choice.lines.first().is_none_or(|old| old.pv.first() != line.pv.first()) {
                choice.steady_from_ms = time;
            }
            (choice.depth, choice.figures, choice.is_bound) = (depth, told, is_bound);
        }
        choice.lines.truncate(rank);
        choice.lines.push(line);
    }
}

fn cut(text: &str, bytes: usize) -> String {
    text[..text.floor_char_boundary(bytes)].to_owned()
}

/// The fields of `info` come in any order, so one of these ends the moves of a `pv`.
#[rustfmt::skip]
fn is_field(word: &str) -> bool {
    matches!(
        word,
        "depth" | "seldepth" | "time" | "nodes" | "multipv" | "score" | "currmove" | "currmovenumber" | "hashfull"
            | "nps" | "tbhits" | "sbhits" | "cpuload" | "string" | "refutation" | "currline" | "wdl"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choice(speaks_hub: bool, lines: &[&str]) -> Choice {
        let mut parser = ReplyParser::new(speaks_hub, Retention::usual());
        lines.iter().find_map(|line| parser.parse(line)?.best()).unwrap()
    }

    #[test]
    fn a_uci_engine_is_heard_by_the_rules_of_uci() {
        let exact = "info pv e2e4 e7e5 score cp 10 depth 3 nodes 50";
        let bound = "info depth 4 score cp 90 lowerbound nodes 70 pv d2d4";
        let heard = choice(false, &[exact, "done", "wait", "ready", "info string depth=9", bound, "bestmove e2e4"]);
        assert_eq!(heard.lines, [Line::new(Score::Centi(10), vec!["e2e4".into(), "e7e5".into()])]);
        assert_eq!((heard.token.as_str(), heard.depth), ("e2e4", Some(3)));
        assert_eq!((heard.figures.nodes, heard.nodes), (Some(50), Some(70)));
    }

    #[test]
    fn a_complaint_is_heard_at_the_end_of_a_long_line() {
        let line = format!("info string {} not found", "x".repeat(2 * ReplyParser::MAX_QUOTED_BYTES));
        let heard = ReplyParser::new(false, Retention::usual()).parse(&line);
        assert!(matches!(heard, Some(Reply::Remark(whole)) if is_complaint(&whole)));
    }

    #[test]
    fn a_hub_line_may_have_any_of_the_fields() {
        let heard = choice(true, &["info score=0.25", "info depth=7", "info nodes=99", "done move=9-13"]);
        assert_eq!((heard.lines[0].score, heard.depth, heard.nodes), (Score::Centi(25), Some(7), Some(99)));
    }
}
