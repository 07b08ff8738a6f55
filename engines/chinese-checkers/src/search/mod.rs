//! Choosing a move: by alpha-beta in a contest of two players, and otherwise by planning.

mod beam;
mod duel;
mod planner;
mod standoff;

use gamehouse_core::Refusal;
use gamehouse_core::options::Options;
use gamehouse_core::search::alphabeta::{AlphaBeta, Hooks};
use gamehouse_core::search::{Handicap, Job, Line, Report, Searcher};

use self::beam::Rivals;
use crate::ChineseCheckers;
use crate::eval::{DECISIVE_LEAD, Views};
use crate::gain::Costs;
use crate::holes::Holes;
use crate::moves::Move;
use crate::position::Position;
use crate::star::BOARD;

const ROUNDS_TO_BE_PARKED: usize = 4;
/// With a pawn further from the tip than this, the race is too long to plan alone.
const SPRINT_STEPS: u32 = 11;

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
        let (net, position) = (self.duel.knowledge().get(), job.position);
        // Only alpha-beta can prove a win, if that is what is asked for.
        let wants_proof = position.players() == 2 && job.control.mate().is_some();
        if is_sprint(job) && !wants_proof {
            return planner::search(job, net, Rivals::Still);
        }
        let job = &Job { moves: &standoff::choices(job, net), ..*job };
        // Once the race is decided, alpha-beta would go on hindering the loser instead of finishing.
        let is_open =
            || position.players() == 2 && net.duel_value(&mut Views::default(), job.game, position) < DECISIVE_LEAD;
        if wants_proof || is_open() { self.duel.search(job) } else { planner::search(job, net, Rivals::Greedy) }
    }

    fn evaluate(&mut self, game: &ChineseCheckers, position: &Position) -> Line<Move> {
        match position.players() {
            2 => self.duel.evaluate(game, position),
            _ => planner::evaluate(game, self.duel.knowledge().get(), position),
        }
    }
}

/// Whether the player has the rest of the way alone: every other pawn is out of reach behind, or is parked.
fn is_sprint(job: &Job<'_, ChineseCheckers>) -> bool {
    let (position, player) = (job.position, job.position.mover());
    let (costs, others) = (Costs::of(position, player), |at: &Position| *at.occupied() - *at.pawns(player));
    let hindmost = position.pawns(player).iter().map(|pawn| costs.steps_to_tip(pawn)).max().unwrap_or(0);
    let lately = job.earlier.rchunks_exact(ROUNDS_TO_BE_PARKED * position.players()).next();
    let parked = lately.map_or(Holes::EMPTY, |lately| lately.iter().fold(BOARD, |still, at| still & others(at)));
    hindmost <= SPRINT_STEPS && (others(position) - parked).iter().all(|pawn| costs.steps_to_tip(pawn) > hindmost)
}
