//! The searcher, which hands a position to the search for its number of players.

mod beam;
mod duel;
mod puzzle;

use gamehouse_core::options::{HASH, Options};
use gamehouse_core::search::{Handicap, Line, Report};
use gamehouse_core::{Job, Refusal, Searcher};
use gamehouse_search::alphabeta::{AlphaBeta, Hooks};

pub use self::beam::Beam;
use self::puzzle::Puzzle;
use crate::{Jump, Position, Solitaire};

/// Plays either game.
#[derive(Default)]
pub struct Solver {
    puzzle: Puzzle,
    duel: AlphaBeta<Solitaire>,
}

impl Searcher<Solitaire> for Solver {
    const MOVES_AHEAD: u32 = <Solitaire as Hooks>::MOVES_AHEAD;
    const LEVELS: [Handicap; 9] = <Solitaire as Hooks>::LEVELS;

    /// Any position may come next, so each search has half of `Hash`.
    fn configure(&mut self, options: &Options) -> Result<(), Refusal> {
        let megabytes = options.number(&HASH);
        let mut halved = options.clone();
        halved.set(&HASH, &megabytes.div_ceil(2).to_string())?;
        self.duel.configure(&halved)?;
        self.puzzle.resize(megabytes << 20 >> 1);
        Ok(())
    }

    fn forget(&mut self) {
        self.puzzle.forget();
        self.duel.forget();
    }

    fn search(&mut self, job: &Job<'_, Solitaire>) -> Report<Jump> {
        match job.position.goal() {
            Some(goal) => self.puzzle.search(job, goal),
            None => self.duel.search(job),
        }
    }

    fn evaluate(&mut self, game: &Solitaire, position: &Position) -> Line<Jump> {
        match position.goal() {
            Some(goal) => puzzle::line(position.pegs, goal, &[]),
            None => self.duel.evaluate(game, position),
        }
    }
}
