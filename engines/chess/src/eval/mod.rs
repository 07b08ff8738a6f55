//! What a position is worth with no search.

mod accumulator;
pub mod features;
mod lone_king;
pub mod net;
pub mod wdl;

pub use accumulator::Accumulators;
use features::CENTIPAWNS_PER_OUTPUT;
use gamehouse_core::search::value::Value;
pub use net::ChessNet;

use crate::board::Board;

/// The search works in finer units than it reports.
pub const UNITS_PER_CENTIPAWN: Value = 2;
/// No evaluation goes beyond this.
pub const MAX_EVAL: Value = 16_000;

/// From here up, the only question is how to mate.
pub const MATING: Value = 4800;

/// The worth to the side to move of the board that the accumulators have followed the moves to.
#[inline(always)]
pub fn evaluate(accumulators: &mut Accumulators<'_>, board: &Board) -> Value {
    let value = match lone_king::evaluate(board) {
        Some(value) => value,
        None => accumulators.output(board, CENTIPAWNS_PER_OUTPUT * UNITS_PER_CENTIPAWN),
    };
    value.clamp(-MAX_EVAL, MAX_EVAL)
}
