//! Sampling the rest of a game.

use gamehouse_core::{Random, Scores};
use gamehouse_search::montecarlo::Simulation;

use crate::{DiceRace, Position, Roll};

impl Simulation for DiceRace {
    type Knowledge = ();

    const MOVES_AHEAD: u32 = 50;

    /// The last spaces take longest to fill, and seldom matter.
    fn estimate(&self, (): &(), position: &Position, random: &mut Random) -> Scores {
        roll_until(position, random, |position| position.majority().is_some())
    }
}

/// Rolls until `is_done`, which must not hold before somebody has a majority.
#[inline(always)]
pub fn roll_until(start: &Position, random: &mut Random, is_done: impl Fn(&Position) -> bool) -> Scores {
    let mut position = *start;
    while !is_done(&position) {
        position = position.after(Roll::thrown(random));
    }
    Scores::win(position.majority().expect("the game is decided"), 2)
}
