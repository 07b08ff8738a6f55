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
use crate::tuned;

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
        None => accumulators
            .output(board, CENTIPAWNS_PER_OUTPUT * UNITS_PER_CENTIPAWN * scale(accumulators.net, board) / 1024),
    };
    value.clamp(-MAX_EVAL, MAX_EVAL)
}

/// An edge is worth more while there are pieces to press it with, so the side that has one does not hurry to trade.
#[inline(always)]
fn scale(net: &ChessNet, board: &Board) -> i32 {
    // Plain nets learnt from searches, whose scores have this in them.
    if matches!(net, ChessNet::Plain(..)) {
        return 1024;
    }
    let (bare, full) = (tuned::bare_scale(), tuned::full_scale());
    bare + (full - bare) * material(board) / FULL_MATERIAL
}

/// What both sides have at the start, by [`material`].
pub const FULL_MATERIAL: i32 = 78;

/// Both sides' pieces in pawns, up to [`FULL_MATERIAL`].
#[inline(always)]
pub fn material(board: &Board) -> i32 {
    // A queen is among both kinds of slider, which gives her eight of her nine.
    let by_moves = 3 * (board.knights | board.diagonals).count() + 5 * board.straights.count();
    ((by_moves + (board.pawns | board.diagonals & board.straights).count()) as i32).min(FULL_MATERIAL)
}
