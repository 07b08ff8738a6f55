//! What another engine's lines mean.

use gamehouse_core::Scores;
use gamehouse_core::search::{Line, Score};

use super::identity::{Identity, ListedOption, is_complaint};
use crate::protocol::hub::words::argument;

/// A line that somebody may be waiting for.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// `uciok`, `ugiok` or `wait`, with what came before it.
    Handshake(Identity),
    Ready,
    Best(Choice),
    /// A line that says that something has gone wrong.
    Complaint(String),
}

impl Reply {
    pub fn handshake(self) -> Option<Identity> {
        if let Self::Handshake(identity) = self { Some(identity) } else { None }
    }

    pub fn ready(self) -> Option<()> {
        (self == Self::Ready).then_some(())
    }

    pub fn best(self) -> Option<Choice> {
        if let Self::Best(choice) = self { Some(choice) } else { None }
    }
}

/// A `bestmove`, with the last things said before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub token: String,
    pub depth: Option<u32>,
    /// The best lines in order, each cut to its first few moves.
    pub lines: Vec<Line>,
    /// The milliseconds that it gave when the best line last got another first move.
    pub steady_from_ms: Option<u64>,
}

/// Folds lines into replies, in bounded memory however many come.
#[derive(Default)]
pub struct Listener {
    speaks_hub: bool,
    identity: Identity,
    choice: Choice,
}

impl Listener {
    const MAX_OPTIONS: usize = 4096;
    const MAX_OPTION_BYTES: usize = 4096;
    const MAX_COMPLAINT_CHARS: usize = 300;
    const MAX_LINES: usize = 16;
    const MAX_LINE_MOVES: usize = 8;
    const MAX_WORD_CHARS: usize = 100;

    pub fn new(speaks_hub: bool) -> Self {
        Self { speaks_hub, ..Self::default() }
    }

    /// Takes a line, and passes over one that means nothing in the engine's protocol.
    pub fn hear(&mut self, line: &str) -> Option<Reply> {
        if self.speaks_hub { self.hear_hub(line) } else { self.hear_uci(line) }
    }

    fn hear_hub(&mut self, line: &str) -> Option<Reply> {
        let short = |name| Self::short(argument(line, name).into_iter());
        match line.split_ascii_whitespace().next()? {
            "info" => {
                // A line may have any of the fields, and those that it leaves out stand.
                let figure = |name| argument(line, name)?.parse::<f64>().ok().filter(|figure| figure.is_finite());
                self.choice.depth = figure("depth").map(|depth| depth as u32).or(self.choice.depth);
                if let Some(men) = figure("score") {
                    let score = Score::Centi((100.0 * men.clamp(-100.0, 100.0)).round() as i32);
                    self.choice.lines = vec![Line::new(score, Vec::new())];
                }
            }
            "done" => return Some(Reply::Best(Choice { token: short("move"), ..std::mem::take(&mut self.choice) })),
            "id" => self.identity.name = Some(short("name")),
            "param" => self.list(line, ListedOption::from_hub),
            "ready" | "pong" => return Some(Reply::Ready),
            "wait" => return Some(Reply::Handshake(std::mem::take(&mut self.identity))),
            _ => return Self::complaint(line),
        }
        None
    }

    fn hear_uci(&mut self, line: &str) -> Option<Reply> {
        let mut words = line.split_ascii_whitespace();
        match words.next()? {
            "info" if words.clone().next() == Some("string") => return Self::complaint(line),
            "info" => self.hear_info(words),
            "bestmove" => {
                let token = Self::short(words.take(1));
                return Some(Reply::Best(Choice { token, ..std::mem::take(&mut self.choice) }));
            }
            "readyok" => return Some(Reply::Ready),
            "uciok" | "ugiok" => return Some(Reply::Handshake(std::mem::take(&mut self.identity))),
            "id" if words.next() == Some("name") => self.identity.name = Some(Self::short(words)),
            "id" => {}
            "option" => self.list(line, |_| ListedOption::from_uci(&words.collect::<Vec<_>>())),
            _ => return Self::complaint(line),
        }
        None
    }

    fn list(&mut self, line: &str, read: impl FnOnce(&str) -> ListedOption) {
        if self.identity.options.len() < Self::MAX_OPTIONS && line.len() <= Self::MAX_OPTION_BYTES {
            self.identity.options.push(read(line));
        }
    }

    fn complaint(line: &str) -> Option<Reply> {
        is_complaint(line).then(|| Reply::Complaint(line.chars().take(Self::MAX_COMPLAINT_CHARS).collect()))
    }

    fn short<'a>(words: impl Iterator<Item = &'a str>) -> String {
        words.flat_map(|word| [" ", word]).flat_map(str::chars).skip(1).take(Self::MAX_WORD_CHARS).collect()
    }

    fn hear_info<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        /// The fields come in any order, so one of these ends the moves of a `pv`.
        const FIELDS: &str = "depth seldepth time nodes multipv score currmove currmovenumber hashfull nps tbhits sbhits \
            cpuload string refutation currline wdl";
        /// Keeps sums and negations of an engine's scores from overflowing.
        const LARGEST: i32 = 1_000_000;
        let (mut score, mut depth, mut rank, mut pv) = (None, None, Some(0), Vec::new());
        let (mut time, mut equity, mut expect, mut stderr) = (None, None, None, None);
        let fraction = |word: &str| word.parse::<f64>().ok().filter(|fraction| fraction.abs() <= f64::from(LARGEST));
        let mut words = words.peekable();
        while let Some(word) = words.next() {
            let mut figure = || words.next()?.parse::<i32>().ok().map(|figure| figure.clamp(-LARGEST, LARGEST));
            match word {
                "string" => break,
                "multipv" => rank = figure().and_then(|rank| usize::try_from(rank - 1).ok()),
                "depth" => depth = figure().and_then(|depth| depth.try_into().ok()),
                "cp" => score = figure().map(Score::Centi),
                "mate" => score = figure().map(Score::Mate),
                "time" => time = figure().and_then(|time| time.try_into().ok()),
                "equity" => equity = words.next().and_then(fraction),
                "stderr" => stderr = words.next().and_then(fraction),
                "expect" => {
                    let next = || words.next_if(|word| fraction(word).is_some()).and_then(fraction);
                    expect = Some(std::iter::from_fn(next).collect::<Scores>());
                }
                "pv" => {
                    while let Some(token) = words.next_if(|word| FIELDS.split(' ').all(|field| field != *word)) {
                        pv.extend((pv.len() < Self::MAX_LINE_MOVES).then(|| Self::short([token].into_iter())));
                    }
                }
                // A bound is better than no score, but not than an exact one.
                "lowerbound" | "upperbound" if !self.choice.lines.is_empty() => return,
                _ => {}
            }
        }
        let lines = &mut self.choice.lines;
        if let (Some(score), Some(rank)) = (score, rank.filter(|&rank| rank <= lines.len().min(Self::MAX_LINES))) {
            if rank == 0 && lines.first().is_none_or(|old| old.pv.first() != pv.first()) {
                self.choice.steady_from_ms = time;
            }
            lines.truncate(rank);
            lines.push(Line { equity, expect, stderr, ..Line::new(score, pv) });
            self.choice.depth = depth;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_uci_engine_is_heard_by_the_rules_of_uci() {
        let mut listener = Listener::new(false);
        let chatter = ["info pv e2e4 e7e5 score cp 10 depth 3", "done", "wait", "ready", "info string depth=9"];
        for line in chatter.into_iter().chain(["info depth 4 score cp 90 lowerbound pv d2d4"]) {
            assert_eq!(listener.hear(line), None, "{line}");
        }
        let lines = vec![Line::new(Score::Centi(10), vec!["e2e4".into(), "e7e5".into()])];
        assert_eq!(
            listener.hear("bestmove e2e4"),
            Some(Reply::Best(Choice { token: "e2e4".into(), depth: Some(3), lines, steady_from_ms: None }))
        );
    }
}
