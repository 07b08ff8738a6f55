//! What a searcher is.

use super::Game;
use crate::Refusal;
use crate::options::Options;
use crate::search::{Control, Handicap, Line, Report};

/// A player of one game. It keeps what it learns from one search to the next.
pub trait Searcher<G: Game>: Default + Send + Sync {
    /// How many more decisions a clock should expect to pay for.
    const MOVES_AHEAD: u32 = 25;
    /// How `Level` 1 to 9 hold it back.
    const LEVELS: [Handicap; 9];

    /// Takes up the options, before the first search and whenever one changes. An error changes nothing.
    fn configure(&mut self, options: &Options) -> Result<(), Refusal>;

    /// Forgets all that earlier searches left behind.
    fn forget(&mut self) {}

    /// Searches until `job.control` says to stop. The report has at least one line, however soon that is, and
    /// each line's first move is a different one of `job.moves`. At a chance ply one line with no moves will do.
    fn search(&mut self, job: &Job<'_, G>) -> Report<G::Move>;

    /// What an unfinished position is worth with no search, as a line with no moves.
    fn evaluate(&mut self, game: &G, position: &G::Position) -> Line<G::Move>;

    /// The moves of its opening book, with their weights if the book has any. `earlier` led to the position.
    fn book_moves(&self, _game: &G, _earlier: &[G::Position], _position: &G::Position) -> Vec<(G::Move, Option<u16>)> {
        Vec::new()
    }

    /// How the options hold the searcher back in a position, given a `Level` from 1 to 10.
    fn handicap(&self, level: usize, _position: &G::Position) -> Option<Handicap> {
        Self::LEVELS.get(level - 1).copied()
    }

    /// For each line of a search that is held back, how much more its first move appeals than its score says.
    fn instincts(&self, _job: &Job<'_, G>, lines: &[Line<G::Move>]) -> Vec<f64> {
        vec![0.0; lines.len()]
    }
}

/// One search to make.
pub struct Job<'a, G: Game> {
    pub game: &'a G,
    /// The position to search.
    pub position: &'a G::Position,
    /// The positions before it, oldest first.
    pub earlier: &'a [G::Position],
    /// The moves to choose from; never empty.
    pub moves: &'a [G::Move],
    /// How many of them to rank; no more than there are.
    pub lines: usize,
    pub threads: usize,
    /// What holds the search back. Its limits are in `control` already.
    pub handicap: Option<Handicap>,
    /// For whatever the search samples.
    pub seed: u64,
    pub control: &'a Control<'a>,
    /// Takes the results on the way.
    pub listener: &'a (dyn Fn(&Report<G::Move>) + Sync),
}

impl<'a, G: Game> Job<'a, G> {
    /// A silent search for one line, on one thread and at full strength, of a position with no history.
    pub fn plain(game: &'a G, position: &'a G::Position, moves: &'a [G::Move], control: &'a Control<'a>) -> Self {
        Self {
            game,
            position,
            earlier: &[],
            moves,
            lines: 1,
            threads: 1,
            handicap: None,
            seed: 1,
            control,
            listener: &|_| (),
        }
    }
}
