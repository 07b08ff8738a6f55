//! What a game tells the search about itself.

use gamehouse_core::deepening::MAX_DEPTH;
use gamehouse_core::options::Options;
use gamehouse_core::search::value::{Value, win_at};
use gamehouse_core::search::{Handicap, Report};
use gamehouse_core::{Game, Job, Refusal};

use crate::book::Book;

/// A [`Hooks::priority`] from here up marks a move that is tried before all quiet ones and is never reduced.
pub const NOISY: i32 = 1 << 20;

/// The short cuts that a game can afford. Margins are in the units of its evaluation, for each ply of depth.
#[derive(Clone, Copy, Debug)]
pub struct Pruning {
    pub reductions: Option<Reductions>,
    /// Reverse futility pruning: near the leaves, a quiet position this far above beta is not searched.
    pub reverse_futility_margin: Option<Value>,
    /// ProbCut: a shallow search that ends this far above beta stands in for the deep one.
    pub probcut_margin: Option<Value>,
    /// Razoring: near the leaves, a quiet position this far below alpha loses a ply.
    pub razoring_margin: Option<Value>,
    /// Late move pruning: near the leaves, a quiet position below alpha has only its first moves tried.
    pub skips_late_moves: bool,
}

/// How much less deeply late quiet moves are searched.
#[derive(Clone, Copy, Debug)]
pub struct Reductions {
    /// A reduction is a multiple of this many plies.
    pub step: i32,
    /// The moves at the head of the order that are spared, 1 or 2.
    pub spared_moves: usize,
    /// A move loses one more ply each time the logarithms of its depth and rank multiply to this much more.
    pub log_product_per_ply: u32,
    /// Whether a move's priority and history may add a ply or take one off.
    pub adjust_by_history: bool,
}

impl Reductions {
    pub const MILD: Self = Self { step: 1, spared_moves: 2, log_product_per_ply: 4, adjust_by_history: false };
}

impl Pruning {
    /// Every move is searched to the full depth.
    pub const NONE: Self = Self {
        reductions: None,
        reverse_futility_margin: None,
        probcut_margin: None,
        razoring_margin: None,
        skips_late_moves: false,
    };
}

/// The settings of ProbCut, of late move pruning and of the reductions.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub probcut_min_depth: i32,
    /// ProbCut's margin is that of so many plies more than the depth.
    pub probcut_base_plies: i32,
    /// ProbCut searches this share of the depth.
    pub probcut_depth_percent: i32,
    pub late_move_max_depth: i32,
    /// Late move pruning lets two moves be tried, and so many more for each ply of depth.
    pub late_moves_per_ply: i32,
    /// Late moves lose a ply more for each so much that the evaluation is below alpha.
    pub shortfall_per_ply: Option<Value>,
    /// Internal iterative reduction: from this depth, a node with no hash move loses a ply.
    pub iir_min_depth: Option<i32>,
    /// Every reduction is so many plies less.
    pub reduction_relief: i32,
}

impl Tuning {
    pub const PLAIN: Self = Self {
        probcut_min_depth: 4,
        probcut_base_plies: 10,
        probcut_depth_percent: 40,
        late_move_max_depth: 1,
        late_moves_per_ply: 1,
        shortfall_per_ply: None,
        iir_min_depth: None,
        reduction_relief: 0,
    };
}

/// A game's knowledge. Every value is for the player to move, and a player may move several times running.
///
/// Mark the methods `#[inline(always)]`, so that they are compiled for the processor along with the search.
pub trait Hooks: Game {
    /// What the searcher holds for the game: its nets, tables and book.
    type Knowledge: Default + Send + Sync;
    /// What a thread keeps from one evaluation to the next, to make it quicker.
    type Scratch: Default + Send + Sync;

    /// How `Level` 1 to 9 hold the search back.
    const LEVELS: [Handicap; 9];
    /// How many more decisions a clock should expect to pay for.
    const MOVES_AHEAD: u32;
    /// The short cuts to take.
    const PRUNING: Pruning = Pruning::NONE;
    const TUNING: Tuning = Tuning::PLAIN;
    /// Nodes between looks at the clock. They should take well under a millisecond.
    const METER_INTERVAL: u64 = 1024;

    /// Takes up the options, and says whether that changed the worth of positions. An error changes nothing.
    fn configure(_knowledge: &mut Self::Knowledge, _options: &Options) -> Result<bool, Refusal> {
        Ok(false)
    }

    /// The opening book in use.
    fn book<'a>(&self, _knowledge: &'a Self::Knowledge) -> Option<&'a Book> {
        None
    }

    /// An answer from a table or a solver, in place of the search.
    fn short_cut(_knowledge: &mut Self::Knowledge, _job: &Job<'_, Self>) -> Option<Report<Self::Move>> {
        None
    }

    /// What an unfinished position is worth. It must stay short of a proven value.
    fn evaluate(&self, knowledge: &Self::Knowledge, scratch: &mut Self::Scratch, position: &Self::Position) -> Value;

    /// The true value of an unfinished position, if a table has it.
    #[inline(always)]
    fn known_value(&self, _knowledge: &Self::Knowledge, _position: &Self::Position, _ply: usize) -> Option<Value> {
        None
    }

    /// A number other than 0 that stands for a move in the tables. Two moves should seldom share one.
    fn code(legal: Self::Move) -> u16;

    /// How early to try a move, higher first. History and killers add up to 2000 to a quiet move, or take
    /// 1500 away.
    fn priority(&self, position: &Self::Position, legal: Self::Move) -> i32;

    /// The value of a finished game, `ply` plies from the root. There is one exactly when there are no moves.
    #[inline(always)]
    fn final_value(&self, position: &Self::Position, ply: usize) -> Option<Value> {
        self.outcome(position).map(|scores| match scores.winner() {
            Some(winner) if winner == self.mover(position) => win_at(ply),
            Some(_) => -win_at(ply),
            None => 0,
        })
    }

    /// The least and the most that an unfinished position can turn out to be worth.
    #[inline(always)]
    fn value_range(&self, _position: &Self::Position, ply: usize) -> (Value, Value) {
        (-win_at(ply + 1), win_at(ply + 1))
    }

    /// Whether the player may settle for the evaluation, so many plies into the quiescence search. If not, every
    /// move is searched.
    #[inline(always)]
    fn may_stand_pat(&self, _position: &Self::Position, _quiescence_plies: u32) -> bool {
        true
    }

    /// Fills an empty list with the moves that a player who may stand pat should still try.
    #[inline(always)]
    fn noisy_moves(&self, _position: &Self::Position, _moves: &mut Self::Moves) {}

    /// Whether a move can be passed over when the evaluation is `shortfall` below what the player already has.
    #[inline(always)]
    fn is_futile(&self, _position: &Self::Position, _legal: Self::Move, _depth: i32, _shortfall: Value) -> bool {
        false
    }

    /// A depth at which a search sees the whole game.
    fn max_depth(&self, _position: &Self::Position) -> u32 {
        MAX_DEPTH
    }
}
