//! Choosing a move: by alpha-beta in a contest of two players, and otherwise by planning.

mod beam;
mod duel;
mod habit;
mod judge;
mod planner;
mod race;
mod standoff;

use gamehouse_core::options::Options;
use gamehouse_core::search::{Handicap, Line, Purpose, Report};
use gamehouse_core::{Job, Refusal, Searcher};
use gamehouse_search::alphabeta::{AlphaBeta, Hooks};

use self::habit::Habits;
use self::judge::Judge;
use self::race::Rivals;
use crate::ChineseCheckers;
use crate::eval::{DECISIVE_LEAD, MOVE, Views};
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
        let (judge, habits) = (Judge::for_job(job, net), &Habits::seen(job.game, job.earlier, position));
        // Alpha-beta would go on hindering a loser instead of finishing, and fears replies that a predictable rival
        // never makes. But only it can prove a win, if that is what is asked for.
        let is_predictable = job.control.purpose() == Purpose::Play && habits.is_predictable(position.last_mover());
        let safe_lead = if is_predictable { -MOVE } else { DECISIVE_LEAD };
        let is_open = position.players() == 2 && net.duel_value(&mut Views::default(), job.game, position) < safe_lead;
        let wants_proof = position.players() == 2 && job.control.mate().is_some();
        // In an open race a pawn that stands still is waiting for its moment.
        let parked = if is_open { Holes::EMPTY } else { parked(job) };
        if is_sprint(position, parked) && !wants_proof {
            return planner::search(job, judge, Rivals::Still);
        }
        let job = &Job { moves: &standoff::choices(job, judge), ..*job };
        if is_open || wants_proof { self.duel.search(job) } else { planner::search(job, judge, Rivals::Greedy(habits)) }
    }

    fn evaluate(&mut self, game: &ChineseCheckers, position: &Position) -> Line<Move> {
        match position.players() {
            2 => self.duel.evaluate(game, position),
            _ => planner::evaluate(game, self.duel.knowledge().get(), position),
        }
    }
}

/// The holes that have been taken for some rounds on end.
fn parked(job: &Job<'_, ChineseCheckers>) -> Holes {
    let lately = job.earlier.rchunks_exact(ROUNDS_TO_BE_PARKED * job.position.players()).next();
    lately.map_or(Holes::EMPTY, |lately| lately.iter().fold(BOARD, |still, earlier| still & *earlier.occupied()))
}

/// Whether the player has the rest of the way alone: every other pawn is behind, or is parked.
fn is_sprint(position: &Position, parked: Holes) -> bool {
    let (costs, pawns) = (Costs::of(position, position.mover()), *position.pawns(position.mover()));
    let hindmost = pawns.iter().map(|pawn| costs.steps_to_tip(pawn)).max().unwrap_or(0);
    hindmost <= SPRINT_STEPS
        && (*position.occupied() - pawns - parked).iter().all(|pawn| costs.steps_to_tip(pawn) > hindmost)
}
