//! What guides the Monte-Carlo search: playouts by players who know a few rules of thumb.

use std::hint::select_unpredictable;

use gamehouse_core::search::montecarlo::Simulation;
use gamehouse_core::{Random, Scores};

use crate::playout::{self, Policy};
use crate::track::{self, Squares, TRACK, YARD};
use crate::{Ludo, Position};

impl Simulation for Ludo {
    const MOVES_AHEAD: u32 = 80;

    fn estimate(&self, position: &Position, random: &mut Random) -> Scores {
        playout::play::<Prudent>(self.rules, position, random)
    }
}

/// Random players would neither punish a careless move nor keep a good one's gains.
struct Prudent;

impl Policy for Prudent {
    #[inline(always)]
    fn shortlist(movable: Squares, die: u8, rivals: Squares, safe: Squares) -> Squares {
        let within_three = rivals << 1 | rivals << 2 | rivals << 3;
        let threatened = (within_three | within_three << 3) & TRACK & !safe;
        let captures = track::leading_to(rivals & !safe, die);
        let entries = 1 << YARD;
        let stays_clear = !track::leading_to(threatened, die);
        // Each wish in turn narrows the list, unless no move that is left grants it.
        let narrow = |list: Squares, wish: Squares| select_unpredictable(list & wish == 0, list, list & wish);
        [captures, entries, stays_clear, threatened, TRACK].into_iter().fold(movable, narrow)
    }
}
