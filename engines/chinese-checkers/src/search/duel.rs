//! What the shared alpha-beta needs to know for two players.

use gamehouse_core::Refusal;
use gamehouse_core::options::Options;
use gamehouse_core::search::Handicap;
use gamehouse_core::search::value::Value;
use gamehouse_nn::Chosen;
use gamehouse_search::alphabeta::{Hooks, Pruning, Reductions, Tuning};

use crate::ChineseCheckers;
use crate::eval::{StarNet, Views};
use crate::gain::Costs;
use crate::moves::Move;
use crate::position::Position;

const PRIORITY_PER_GAIN: i32 = 4;
/// By the plies left, from one: how much more than its own gain a move can raise the evaluation. The last move
/// hands over the tempo; one before that may also spoil the reply.
const OPTIMISM: [Value; 2] = [-25, 0];
/// That gain counts for this many hundredths of itself.
const GAIN_PERCENT: i32 = 15;
/// Below the root, a move that loses more ground than this is not tried.
const MOST_LOST: i32 = 15;

impl Hooks for ChineseCheckers {
    type Knowledge = Chosen<StarNet>;
    type Scratch = Views;

    const LEVELS: [Handicap; 9] = [
        Handicap::new(1, 2_000, 32, 60.0),
        Handicap::new(1, 2_000, 24, 42.0),
        Handicap::new(1, 2_000, 16, 30.0),
        Handicap::new(1, 2_000, 12, 21.0),
        Handicap::new(1, 2_000, 8, 14.0),
        Handicap::new(2, 10_000, 6, 10.0),
        Handicap::new(3, 30_000, 4, 7.0),
        Handicap::new(4, 80_000, 3, 4.0),
        Handicap::new(6, 300_000, 2, 2.0),
    ];
    const MOVES_AHEAD: u32 = 20;
    const PRUNING: Pruning = Pruning {
        // Each move gains ground, so lines are shortened by whole rounds to stay comparable.
        reductions: Some(Reductions { step: 2, ..Reductions::MILD }),
        reverse_futility_margin: Some(25),
        skips_late_moves: true,
        ..Pruning::NONE
    };
    const TUNING: Tuning = Tuning { late_move_max_depth: 7, late_moves_per_ply: 2, ..Tuning::PLAIN };
    const METER_INTERVAL: u64 = 256;

    fn configure(net: &mut Chosen<StarNet>, options: &Options) -> Result<bool, Refusal> {
        Ok(net.configure(options)?)
    }

    #[inline(always)]
    fn evaluate(&self, net: &Chosen<StarNet>, views: &mut Views, position: &Position) -> Value {
        net.get().duel_value(views, self, position)
    }

    #[inline(always)]
    fn code(legal: Move) -> u16 {
        legal.code()
    }

    #[inline(always)]
    fn priority(&self, position: &Position, legal: Move) -> i32 {
        PRIORITY_PER_GAIN * Costs::of(position, position.mover()).gain(legal)
    }

    #[inline(always)]
    fn is_futile(&self, position: &Position, legal: Move, depth: i32, shortfall: Value) -> bool {
        let target = position.target(position.mover()).holes();
        // Entering the target may win, and a swap moves a second pawn: the gain tells of neither.
        if target.contains(legal.to) && (!target.contains(legal.from) || position.occupied().contains(legal.to)) {
            return false;
        }
        let gain = Costs::of(position, position.mover()).gain(legal);
        gain < -MOST_LOST
            || OPTIMISM
                .get(depth as usize - 1)
                .is_some_and(|optimism| gain * GAIN_PERCENT / 100 + optimism <= shortfall)
    }
}
