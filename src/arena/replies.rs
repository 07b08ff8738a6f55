//! What another engine's lines mean.

use gamehouse::{Line, Score};

use crate::hub::argument;

/// A line that somebody may be waiting for.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// `uciok`, `ugiok` or `wait`, with what came before it.
    Handshake(Identity),
    Ready,
    Best(Choice),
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    pub name: Option<String>,
    pub options: Vec<String>,
}

/// A `bestmove`, with the last things said before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub token: String,
    pub depth: Option<u32>,
    /// The best lines in order, each cut to its first few moves.
    pub lines: Vec<Line>,
}

/// Folds lines into replies, in bounded memory however many come.
#[derive(Default)]
pub struct Listener {
    identity: Identity,
    choice: Choice,
}

impl Listener {
    const MAX_OPTIONS: usize = 1024;
    const MAX_LINES: usize = 16;
    const MAX_LINE_MOVES: usize = 8;
    const MAX_WORD_CHARS: usize = 100;

    /// Takes a line, and passes over one that means nothing.
    pub fn hear(&mut self, line: &str) -> Option<Reply> {
        let mut words = line.split_ascii_whitespace();
        match words.next()? {
            "info"
                if line.contains("depth=")
                    && let Some(depth) = argument(line, "depth").and_then(|depth| depth.parse().ok()) =>
            {
                let men = argument(line, "score").and_then(|men| men.parse::<f64>().ok());
                let score = men.map(|men| Score::Centi((100.0 * men.clamp(-100.0, 100.0)).round() as i32));
                self.choice.lines = Vec::from_iter(score.map(|score| Line::new(score, Vec::new())));
                self.choice.depth = Some(depth);
            }
            "done" => {
                let token = Self::short(argument(line, "move").into_iter());
                return Some(Reply::Best(Choice { token, ..std::mem::take(&mut self.choice) }));
            }
            "param" if self.identity.options.len() < Self::MAX_OPTIONS => {
                self.identity.options.push(Self::short(argument(line, "name").into_iter()));
            }
            "info" => self.hear_info(words),
            "bestmove" => {
                let token = Self::short(words.take(1));
                return Some(Reply::Best(Choice { token, ..std::mem::take(&mut self.choice) }));
            }
            "readyok" | "ready" | "pong" => return Some(Reply::Ready),
            "uciok" | "ugiok" | "wait" => return Some(Reply::Handshake(std::mem::take(&mut self.identity))),
            "id" if words.next() == Some("name") => self.identity.name = Some(Self::short(words)),
            "option" if self.identity.options.len() < Self::MAX_OPTIONS => {
                self.identity.options.push(Self::short(words.skip(1).take_while(|word| *word != "type")));
            }
            _ => {}
        }
        None
    }

    fn short<'a>(words: impl Iterator<Item = &'a str>) -> String {
        words.flat_map(|word| [" ", word]).flat_map(str::chars).skip(1).take(Self::MAX_WORD_CHARS).collect()
    }

    fn hear_info<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) {
        /// Keeps sums and negations of an engine's scores from overflowing.
        const LARGEST: i32 = 1_000_000;
        let (mut score, mut depth, mut rank, mut pv) = (None, None, Some(0), Vec::new());
        while let Some(word) = words.next() {
            let mut figure = || words.next()?.parse::<i32>().ok().map(|figure| figure.clamp(-LARGEST, LARGEST));
            match word {
                "string" => break,
                "multipv" => rank = figure().and_then(|rank| usize::try_from(rank - 1).ok()),
                "depth" => depth = figure().and_then(|depth| depth.try_into().ok()),
                "cp" => score = figure().map(Score::Centi),
                "mate" => score = figure().map(Score::Mate),
                "pv" => {
                    pv = words.take(Self::MAX_LINE_MOVES).map(|token| Self::short([token].into_iter())).collect();
                    break;
                }
                _ => {}
            }
        }
        let lines = &mut self.choice.lines;
        if let (Some(score), Some(rank)) = (score, rank.filter(|&rank| rank <= lines.len().min(Self::MAX_LINES))) {
            lines.truncate(rank);
            lines.push(Line::new(score, pv));
            self.choice.depth = depth;
        }
    }
}
