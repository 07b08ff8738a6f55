//! Choosing a move: by alpha-beta between two players, and by planning among more.

mod beam;
mod duel;
mod planner;
mod standoff;

use gamehouse_core::Refusal;
use gamehouse_core::options::Options;
use gamehouse_core::search::alphabeta::{AlphaBeta, Hooks};
use gamehouse_core::search::{Handicap, Job, Line, Report, Searcher};

use crate::ChineseCheckers;
use crate::moves::Move;
use crate::position::Position;

/// The searcher for any number of players.
#[derive(Default)]
pub struct Racer {
    duel: AlphaBeta<ChineseCheckers>,
}

impl Searcher<ChineseCheckers> for Racer {
    const MOVES_AHEAD: u32 = <ChineseCheckers as Hooks>::MOVES_AHEAD;
    const LEVELS: [Handicap; 9] = <ChineseCheckers as Hooks>::LEVELS;

    fn configure(&mut self, options: &Options) -> Result<(), Refusal> {
        self.duel.configure(options)
    }

    fn forget(&mut self) {
        self.duel.forget();
    }

    fn search(&mut self, job: &Job<'_, ChineseCheckers>) -> Report<Move> {
        let job = &Job { moves: &standoff::choices(job), ..*job };
        if job.position.players() == 2 { self.duel.search(job) } else { planner::search(job) }
    }

    fn evaluate(&mut self, game: &ChineseCheckers, position: &Position) -> Line<Move> {
        if position.players() == 2 { self.duel.evaluate(game, position) } else { planner::evaluate(position) }
    }
}
