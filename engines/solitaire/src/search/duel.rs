//! What alpha-beta needs to know about the game for two.

use gamehouse_core::search::Handicap;
use gamehouse_core::search::value::Value;
use gamehouse_search::alphabeta::Hooks;

use crate::{Jump, Position, Solitaire, moves};

impl Hooks for Solitaire {
    type Knowledge = ();
    type Scratch = ();

    /// The depths also suit the puzzle, where they set the width of the beam.
    const LEVELS: [Handicap; 9] = [
        Handicap::new(1, 1000, 8, 150.0),
        Handicap::new(2, 2000, 6, 80.0),
        Handicap::new(3, 4000, 4, 50.0),
        Handicap::new(4, 10_000, 3, 30.0),
        Handicap::new(5, 25_000, 3, 20.0),
        Handicap::new(6, 60_000, 2, 10.0),
        Handicap::new(8, 150_000, 2, 5.0),
        Handicap::new(10, 400_000, 2, 2.0),
        Handicap::new(12, 1_000_000, 1, 0.0),
    ];
    const MOVES_AHEAD: u32 = 12;

    /// Both players have the same jumps, so nothing short of the end tells who is ahead.
    #[inline(always)]
    fn evaluate(&self, (): &(), (): &mut (), _position: &Position) -> Value {
        0
    }

    #[inline(always)]
    fn code(jump: Jump) -> u16 {
        (jump.from.index() << 6 | jump.to.index()) as u16
    }

    /// The fewer replies a jump leaves, the sooner it is proved or refuted.
    #[inline(always)]
    fn priority(&self, position: &Position, jump: Jump) -> i32 {
        const PER_REPLY: i32 = -1000;
        PER_REPLY * moves::count(position.pegs ^ jump.holes()) as i32
    }

    fn max_depth(&self, position: &Position) -> u32 {
        position.pegs.count() - 1
    }
}
