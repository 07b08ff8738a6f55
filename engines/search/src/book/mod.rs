//! Opening books that a game makes by its own analysis.
//!
//! A book is text. It begins with the format's version and, from version 2, a line for each setting and an empty one.
//! Then a line is `POSITION | SCORE | MOVES`: the score in hundredths for the player to move, and the moves that keep
//! it. From version 3 a position that was searched, not solved, adds `| NODES | MOVE:SCORE …`: the nodes spent on it
//! and on the positions below it, and what its own search found.

mod drop_out;
mod making;

use std::borrow::Cow;
use std::path::Path;

pub use drop_out::{Expansion, expand};
use gamehouse_core::platform::files::{self, FileError};
use gamehouse_core::search::{Line, Purpose, Report, Score};
use gamehouse_core::{Game, Job, Random};
pub use making::{grow, open};

const NAME: &str = "gamehouse-book";
const VERSION: u32 = 3;
const SEPARATOR: &str = " | ";
const MAX_FILE_MEGABYTES: u64 = 64;

/// An entry is played if it stands on this many nodes for each second that a search could take in its place. That is
/// fewer than a search would see, since the book also saves the time.
const NODES_PER_SECOND: f64 = 1e6;

/// What a book says of one position.
struct Entry<M> {
    score: i32,
    moves: Vec<M>,
    /// None where the book does not say, or the position is solved.
    nodes: Option<u64>,
    searched: Vec<(M, i32)>,
}

impl<M> Entry<M> {
    /// From the text after the position.
    fn parse<G: Game<Move = M>>(game: &G, position: &G::Position, text: &str) -> Option<Self> {
        let legal = |token: &str| game.parse_move(position, token).ok();
        let scored =
            |word: &str| word.split_once(':').and_then(|(token, score)| Some((legal(token)?, parse_score(score)?)));
        let mut fields = text.split(SEPARATOR);
        let (score, moves) =
            (parse_score(fields.next()?)?, fields.next()?.split(' ').map(legal).collect::<Option<_>>()?);
        let Some(nodes) = fields.next() else { return Some(Self { score, moves, nodes: None, searched: Vec::new() }) };
        let searched = fields.next()?.split(' ').map(scored).collect::<Option<_>>()?;
        Some(Self { score, moves, nodes: Some(nodes.parse().ok()?), searched })
    }

    /// A whole line, with its position.
    fn parse_line<G: Game<Move = M>>(game: &G, line: &str) -> Option<(G::Position, Self)> {
        let (position, rest) = line.split_once(SEPARATOR)?;
        let position = game.parse_position(position).ok().filter(|position| game.outcome(position).is_none())?;
        Some((position, Self::parse(game, &position, rest)?))
    }
}

fn parse_score(text: &str) -> Option<i32> {
    const MAX_SCORE: u32 = 1_000_000;
    text.parse().ok().filter(|score: &i32| score.unsigned_abs() <= MAX_SCORE)
}

/// A book's text with plain line ends, and its version.
fn read_text(path: &Path) -> Result<(String, u32), FileError> {
    let bytes = files::read(path, MAX_FILE_MEGABYTES)?;
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace('\r', "");
    let version = text.lines().next().and_then(|line| line.strip_prefix(NAME)?.trim().parse().ok());
    match version {
        Some(version @ 1..=VERSION) => Ok((text, version)),
        Some(version) => {
            Err(FileError::new(path, format_args!("a book of version {version}, which this release cannot read")))
        }
        None => Err(FileError::new(path, "not a Gamehouse book")),
    }
}

/// A book ready to be looked in.
pub struct Book {
    text: Cow<'static, str>,
    /// Where each entry begins, in the order of their texts.
    starts: Vec<usize>,
}

impl Book {
    /// From a text that is known to be sound.
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        let (text, mut starts, mut start) = (text.into(), Vec::new(), 0);
        for line in text.split_inclusive('\n') {
            if line.contains('|') {
                starts.push(start);
            }
            start += line.len();
        }
        starts.sort_by_key(|&start| &text[start..]);
        Self { text, starts }
    }

    /// Reads a file, and refuses it unless every entry is one of `game`.
    pub fn read<G: Game>(game: &G, path: &Path) -> Result<Self, FileError> {
        let (text, _) = read_text(path)?;
        let mut entries = String::new();
        let is_header = |(_, line): &(usize, &str)| !line.contains('|');
        for (number, line) in (1..).zip(text.lines().map(str::trim)).skip_while(is_header) {
            if line.is_empty() {
                continue;
            }
            let Some(((position, _), (_, rest))) = Entry::parse_line(game, line).zip(line.split_once(SEPARATOR)) else {
                return Err(FileError::at_line(
                    path,
                    number,
                    format_args!("not an entry of a book for {}", G::ABOUT.name),
                ));
            };
            entries += &format!("{}{SEPARATOR}{rest}\n", game.spell_position(&position));
        }
        if entries.is_empty() { Err(FileError::new(path, "the book has no positions")) } else { Ok(Self::new(entries)) }
    }

    fn entry<G: Game>(&self, game: &G, position: &G::Position) -> Option<Entry<G::Move>> {
        let key = game.spell_position(position) + SEPARATOR;
        let start = *self.starts.get(self.starts.partition_point(|&start| self.text[start..] < *key))?;
        Entry::parse(game, position, self.text[start..].lines().next()?.strip_prefix(&key)?)
    }

    /// How far from even the book has a position once forced moves are played, in hundredths.
    pub fn lead<G: Game>(&self, game: &G, position: &G::Position) -> Option<i32> {
        self.entry(game, &drop_out::next_choice(game, *position)?).map(|entry| entry.score.abs())
    }

    /// The moves that keep a position's score, as [`Searcher::book_moves`](gamehouse_core::Searcher) gives them.
    pub fn moves<G: Game>(&self, game: &G, position: &G::Position) -> Vec<(G::Move, Option<u16>)> {
        self.entry(game, position).into_iter().flat_map(|entry| entry.moves).map(|legal| (legal, None)).collect()
    }

    /// One of the book's moves, by chance. A book is for play against time, so other searches do without it.
    pub fn answer<G: Game>(&self, job: &Job<'_, G>) -> Option<Report<G::Move>> {
        if job.control.purpose() != Purpose::Play || !job.control.is_timed() || job.lines > 1 {
            return None;
        }
        let Entry { score, mut moves, nodes, .. } = self.entry(job.game, job.position)?;
        let time = job.control.allowance().unwrap_or_default();
        if nodes.is_some_and(|nodes| (nodes as f64) < time.as_secs_f64() * NODES_PER_SECOND) {
            return None;
        }
        moves.retain(|known| job.moves.contains(known));
        let chosen = (!moves.is_empty()).then(|| Random::new(job.seed).pick(&moves))?;
        Some(job.control.report(1, vec![Line::new(Score::Centi(score), vec![chosen])]))
    }
}
