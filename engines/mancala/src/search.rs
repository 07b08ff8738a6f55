//! What the shared alpha-beta needs to know. It plays for the largest margin, so a finished game is worth just that.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gamehouse_core::Refusal;
use gamehouse_core::options::{HASH, OptionSpec, Options};
use gamehouse_core::search::alphabeta::{Hooks, NOISY, Pruning};
use gamehouse_core::search::value::Value;
use gamehouse_core::search::{Handicap, Job, Line, Report, Score, Signals};
use gamehouse_core::solve::Request;
use gamehouse_nn::{Chosen, EVAL_FILE};

use crate::eval::{MancalaNet, STONE};
use crate::position::{MAX_STONES, Pit, Position};
use crate::solve::{Effort, Solver};
use crate::{Mancala, moves};

pub const SETTINGS: &[OptionSpec] = &[EVAL_FILE];

/// The solver is tried for this share of a move's time, with this many stones in play at a millisecond, and this
/// many more each time that doubles.
const SOLVER_SHARE: f64 = 0.6;
const STONES_SOLVED_AT_ONCE: f64 = 19.0;
const STONES_PER_DOUBLING: f64 = 2.0;
/// The stones of the solver's endings, by the least time for a move that can pay for building them.
const ENDING_STONES: [(Duration, u8); 4] = [
    (Duration::ZERO, 5),
    (Duration::from_millis(60), 8),
    (Duration::from_millis(300), 10),
    (Duration::from_millis(1500), 12),
];

/// Above any capture.
const EXTRA_TURN_PRIORITY: i32 = NOISY + MAX_STONES as i32;
const PRIORITY_PER_PIT: i32 = 40;

#[derive(Default)]
pub struct Knowledge {
    net: Chosen<MancalaNet>,
    /// For the solver's bounds, beside the search's own table.
    megabytes: usize,
    solver: Option<Solver>,
}

impl Knowledge {
    pub fn with_net(net: Chosen<MancalaNet>) -> Self {
        Self { net, ..Self::default() }
    }

    /// The perfect move, if there is time to prove it.
    fn solved(&mut self, job: &Job<'_, Mancala>) -> Option<Report<Pit>> {
        let Job { game, position, control, threads, .. } = *job;
        let is_plain = job.lines == 1 && job.moves.len() == position.own.filled_count() as usize;
        let allowance = control.allowance().filter(|_| is_plain)?;
        let reach = STONES_SOLVED_AT_ONCE + STONES_PER_DOUBLING * (allowance.as_secs_f64() * 1000.0).log2();
        if f64::from(position.in_play()) > reach {
            return None;
        }
        let (_, stones) = *ENDING_STONES.iter().rfind(|(least, _)| allowance >= *least)?;
        let suits = |solver: &Solver| solver.game.has_rules_of(game) && solver.ending_stones() >= stones;
        if !self.solver.as_ref().is_some_and(suits) {
            self.solver = None;
            self.solver = Solver::new(game, stones, self.megabytes, &Request::plain(&Signals::default())).ok();
        }
        let nodes = AtomicU64::new(1);
        let must_stop = |more| {
            nodes.fetch_add(more, Relaxed);
            control.is_over() || control.elapsed() > allowance.mul_f64(SOLVER_SHARE)
        };
        let (margin, best) =
            self.solver.as_ref()?.best(position, &Effort { threads, must_stop: Box::new(must_stop) })?;
        let report =
            control.report(position.in_play() as u32, vec![Line::new(Score::Centi(STONE * margin), vec![best])]);
        Some(Report { nodes: nodes.load(Relaxed), ..report })
    }
}

impl Hooks for Mancala {
    type Knowledge = Knowledge;

    const LEVELS: [Handicap; 9] = [
        Handicap::new(1, 2_000, 6, 500.0),
        Handicap::new(1, 2_000, 6, 250.0),
        Handicap::new(2, 4_000, 6, 160.0),
        Handicap::new(3, 8_000, 5, 100.0),
        Handicap::new(4, 15_000, 4, 70.0),
        Handicap::new(6, 30_000, 3, 50.0),
        Handicap::new(8, 60_000, 3, 30.0),
        Handicap::new(11, 150_000, 2, 20.0),
        Handicap::new(15, 500_000, 2, 8.0),
    ];
    const MOVES_AHEAD: u32 = 12;
    const PRUNING: Pruning = Pruning { reduction_step: Some(1), static_margin: Some(250), probable_margin: Some(25) };

    fn configure(knowledge: &mut Knowledge, options: &Options) -> Result<bool, Refusal> {
        let is_new = knowledge.net.configure(options)?;
        knowledge.megabytes = options.number(&HASH) as usize;
        knowledge.solver = None;
        Ok(is_new)
    }

    fn short_cut(knowledge: &mut Knowledge, job: &Job<'_, Self>) -> Option<Report<Pit>> {
        knowledge.solved(job)
    }

    #[inline(always)]
    fn evaluate(&self, knowledge: &Knowledge, position: &Position) -> Value {
        knowledge.net.get().evaluate(self, position)
    }

    #[inline(always)]
    fn code(pit: Pit) -> u16 {
        pit.number() as u16
    }

    /// Extra turns come first, from the pit nearest the store since that spoils no other; then captures by size.
    #[inline(always)]
    fn priority(&self, position: &Position, pit: Pit) -> i32 {
        if moves::goes_again(position.own, pit) {
            return EXTRA_TURN_PRIORITY + pit.index() as i32;
        }
        match moves::sow(position, pit, self.least_prey).enemy_store - position.own_store {
            stored @ 2.. => NOISY + i32::from(stored),
            _ => PRIORITY_PER_PIT * pit.index() as i32,
        }
    }

    #[inline(always)]
    fn final_value(&self, position: &Position, _ply: usize) -> Option<Value> {
        position.is_over().then(|| STONE * position.lead())
    }

    #[inline(always)]
    fn value_range(&self, position: &Position, _ply: usize) -> (Value, Value) {
        let in_play = position.in_play();
        (STONE * (position.lead() - in_play), STONE * (position.lead() + in_play))
    }
}
