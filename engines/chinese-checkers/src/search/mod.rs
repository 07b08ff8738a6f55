//! Choosing a move: by alpha-beta in a contest of two players, and otherwise by planning.

mod beam;
mod duel;
mod planner;
mod standoff;

use gamehouse_core::Refusal;
use gamehouse_core::options::Options;
use gamehouse_core::search::alphabeta::{AlphaBeta, Hooks};
use gamehouse_core::search::{Handicap, Job, Line, Report, Searcher};

use crate::moves::Move;
use crate::position::Position;
use crate::{ChineseCheckers, eval};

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
        if is_duel(job) { self.duel.search(job) } else { planner::search(job) }
    }

    fn evaluate(&mut self, game: &ChineseCheckers, position: &Position) -> Line<Move> {
        if position.players() == 2 { self.duel.evaluate(game, position) } else { planner::evaluate(position) }
    }
}

/// Once the race is decided, alpha-beta would go on hindering the loser instead of finishing. But only it can prove
/// a win, if that is what is asked for.
fn is_duel(job: &Job<'_, ChineseCheckers>) -> bool {
    let position = job.position;
    let is_open = || eval::distance(position, position.mover() ^ 1) < eval::hopeless_distance(position);
    position.players() == 2 && (is_open() || job.control.mate().is_some())
}
