//! What the shared alpha-beta needs to know for two players.

use gamehouse_core::search::Handicap;
use gamehouse_core::search::alphabeta::{Hooks, Pruning};
use gamehouse_core::search::value::Value;

use crate::ChineseCheckers;
use crate::eval::{self, Costs, TEMPO};
use crate::moves::Move;
use crate::position::Position;

const PRIORITY_PER_GAIN: i32 = 4;
/// A move that loses more than this is a retreat, which is only tried at the root.
const RETREAT: Value = 60;
/// By the plies left, from one: how much more than its own gain a move can raise the evaluation. The last move
/// hands over the tempo and no more; one before that may also spoil the reply.
const OPTIMISM: [Value; 2] = [-2 * TEMPO, -80];

impl Hooks for ChineseCheckers {
    type Knowledge = ();

    const LEVELS: [Handicap; 9] = [
        Handicap::new(1, 2_000, 24, 130.0),
        Handicap::new(1, 2_000, 16, 90.0),
        Handicap::new(1, 2_000, 12, 60.0),
        Handicap::new(1, 2_000, 8, 30.0),
        Handicap::new(2, 10_000, 6, 20.0),
        Handicap::new(3, 30_000, 6, 30.0),
        Handicap::new(3, 60_000, 4, 12.0),
        Handicap::new(5, 150_000, 3, 12.0),
        Handicap::new(6, 500_000, 2, 5.0),
    ];
    const MOVES_AHEAD: u32 = 20;
    /// Each move gains ground, so lines are shortened by whole rounds to stay comparable.
    const PRUNING: Pruning = Pruning { reduction_step: Some(2), ..Pruning::NONE };
    const METER_INTERVAL: u64 = 256;

    #[inline(always)]
    fn evaluate(&self, (): &(), position: &Position) -> Value {
        eval::distance(position, position.mover() ^ 1) - eval::distance(position, position.mover()) + TEMPO
    }

    #[inline(always)]
    fn code(legal: Move) -> u16 {
        u16::from_le_bytes([legal.from.slot() as u8, legal.to.slot() as u8])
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
        gain < -RETREAT || OPTIMISM.get(depth as usize - 1).is_some_and(|optimism| gain + optimism <= shortfall)
    }
}
