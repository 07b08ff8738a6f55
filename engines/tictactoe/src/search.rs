//! What the shared alpha-beta needs to know. It serves the levels, which do not look to the end.

use gamehouse_core::Job;
use gamehouse_core::search::value::Value;
use gamehouse_core::search::{Handicap, Report};
use gamehouse_search::alphabeta::Hooks;

use crate::TicTacToe;
use crate::position::{LINES, Position, Squares};

const PRIORITY_PER_LINE: i32 = 300;

impl Hooks for TicTacToe {
    type Knowledge = ();
    type Scratch = ();

    const LEVELS: [Handicap; 9] = [
        Handicap::new(1, 10_000, 9, 8.0),
        Handicap::new(1, 10_000, 9, 2.0),
        Handicap::new(1, 10_000, 9, 0.5),
        Handicap::new(2, 10_000, 9, 8.0),
        Handicap::new(2, 10_000, 9, 1.0),
        Handicap::new(3, 10_000, 9, 1.0),
        Handicap::new(4, 10_000, 9, 2.0),
        Handicap::new(4, 10_000, 9, 0.5),
        Handicap::new(6, 100_000, 9, 0.5),
    ];
    const MOVES_AHEAD: u32 = 5;

    fn short_cut((): &mut (), job: &Job<'_, Self>) -> Option<Report<Squares>> {
        crate::solve::answer(job)
    }

    /// The lines that the mover can still complete, less those that the other player can.
    #[inline(always)]
    fn evaluate(&self, (): &(), (): &mut (), position: &Position) -> Value {
        lines_through(position.own) - lines_through(position.enemy)
    }

    #[inline(always)]
    fn code(square: Squares) -> u16 {
        square.bits()
    }

    #[inline(always)]
    fn priority(&self, _position: &Position, square: Squares) -> i32 {
        PRIORITY_PER_LINE * lines_through(square)
    }

    fn max_depth(&self, position: &Position) -> u32 {
        position.vacant().count()
    }
}

#[inline(always)]
fn lines_through(squares: Squares) -> i32 {
    LINES.iter().filter(|line| line.intersects(squares)).count() as i32
}
