//! Sampling the rest of a game.

use gamehouse_core::{Game, Random, Scores};
use gamehouse_search::montecarlo::Simulation;

use crate::{Position, Roll, Snakes};

/// A legal board can make a game last for billions of rolls, and a search must be able to stop. In a game this long
/// a head start has ceased to matter, so it counts as an equal share.
const MAX_SAMPLED_ROLLS: u64 = 10_000;

impl Simulation for Snakes {
    type Knowledge = ();

    const MOVES_AHEAD: u32 = 50;

    fn estimate(&self, (): &(), position: &Position, random: &mut Random) -> Scores {
        self.race(position, random, MAX_SAMPLED_ROLLS)
    }
}

impl Snakes {
    /// Rolls until somebody wins, or shares the point after `max_rolls`.
    pub(crate) fn race(&self, start: &Position, random: &mut Random, max_rolls: u64) -> Scores {
        let mut position = *start;
        for _ in 0..max_rolls {
            if position.winner().is_some() {
                break;
            }
            position = self.play(&position, random.pick(&Roll::ALL));
        }
        self.outcome(&position).unwrap_or_else(|| Scores::draw(position.players()))
    }
}
