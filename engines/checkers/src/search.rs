//! What the shared alpha-beta needs to know.

use gamehouse_core::search::Handicap;
use gamehouse_core::search::alphabeta::{Hooks, NOISY, Pruning};
use gamehouse_core::search::value::Value;

use crate::moves::{Move, Moves};
use crate::position::Position;
use crate::squares::Squares;
use crate::{Checkers, eval};

const CAPTURED_PIECE_PRIORITY: i32 = 2;
const CROWNING_PRIORITY: i32 = 600;

impl Hooks for Checkers {
    const LEVELS: [Handicap; 9] = [
        Handicap::new(1, 2_000, 12, 150.0),
        Handicap::new(1, 2_000, 10, 70.0),
        Handicap::new(2, 4_000, 8, 40.0),
        Handicap::new(3, 8_000, 6, 25.0),
        Handicap::new(4, 15_000, 5, 15.0),
        Handicap::new(6, 30_000, 4, 10.0),
        Handicap::new(8, 60_000, 3, 6.0),
        Handicap::new(11, 150_000, 2, 4.0),
        Handicap::new(15, 500_000, 2, 2.0),
    ];
    const MOVES_AHEAD: u32 = 22;
    const PRUNING: Pruning = Pruning { reduction_step: Some(1), static_margin: Some(40), probable_margin: Some(6) };

    #[inline(always)]
    fn evaluate(&self, position: &Position) -> Value {
        eval::evaluate(position)
    }

    #[inline(always)]
    fn code(legal: Move) -> u16 {
        u16::from_le_bytes([legal.from().bit(), legal.to().bit()]) + 1
    }

    #[inline(always)]
    fn priority(&self, position: &Position, legal: Move) -> i32 {
        let captured = legal.captured();
        if captured.any() {
            let kings = (captured & position.kings).count() as i32;
            return NOISY + CAPTURED_PIECE_PRIORITY * captured.count() as i32 + kings;
        }
        let reaches_far_row = legal.to().intersects(Squares::BLACK_BACK_ROW | Squares::WHITE_BACK_ROW);
        CROWNING_PRIORITY * i32::from(reaches_far_row && !position.kings.intersects(legal.from()))
    }

    /// A compulsory jump must be played out. A threat of one is answered too, but only once, so that lines end.
    #[inline(always)]
    fn may_stand_pat(&self, position: &Position, overtime: u32) -> bool {
        let must_jump = self.forced_capture && position.jumps().any();
        let must_answer = overtime == 0 && position.passed().jumps().any();
        !must_jump && !must_answer
    }

    #[inline(always)]
    fn noisy_moves(&self, position: &Position, moves: &mut Moves) {
        position.complete(position.jumps(), moves);
    }
}
