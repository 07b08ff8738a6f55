//! What the shared alpha-beta needs to know. It plays for the largest margin, so a finished game is worth just that.

use gamehouse_core::Refusal;
use gamehouse_core::options::Options;
use gamehouse_core::search::Handicap;
use gamehouse_core::search::value::Value;
use gamehouse_nn::Chosen;
use gamehouse_search::alphabeta::{Hooks, NOISY, Pruning, Reductions};

use crate::eval::{MancalaNet, STONE};
use crate::position::{MAX_STONES, Pit, Position};
use crate::{Mancala, moves};

/// Above any capture.
const EXTRA_TURN_PRIORITY: i32 = NOISY + MAX_STONES as i32;
const PRIORITY_PER_PIT: i32 = 40;

impl Hooks for Mancala {
    type Knowledge = Chosen<MancalaNet>;
    type Scratch = ();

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
    const PRUNING: Pruning = Pruning {
        reductions: Some(Reductions::MILD),
        reverse_futility_margin: Some(250),
        probcut_margin: Some(22),
        ..Pruning::NONE
    };

    fn configure(net: &mut Chosen<MancalaNet>, options: &Options) -> Result<bool, Refusal> {
        Ok(net.configure(options)?)
    }

    #[inline(always)]
    fn evaluate(&self, net: &Chosen<MancalaNet>, (): &mut (), position: &Position) -> Value {
        net.get().evaluate(self, position)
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
