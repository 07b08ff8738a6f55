//! What a position is worth with no search.

mod accumulator;
pub mod features;
mod lone_king;
pub mod wdl;

pub use accumulator::Accumulators;
use features::{CENTIPAWNS_PER_OUTPUT, SHAPE, WIDTH};
use gamehouse_core::formats::envelope::{Format, FormatError};
use gamehouse_core::search::value::Value;
use gamehouse_nn::{Net, NetFile, Weights};

use crate::board::Board;

pub struct ChessNet(Net<WIDTH>);

/// The search works in finer units than it reports.
pub const UNITS_PER_CENTIPAWN: Value = 2;
/// No evaluation goes beyond this.
pub const MAX_EVAL: Value = 16_000;

/// From here up, the only question is how to mate.
pub const MATING: Value = 4800;

impl NetFile for ChessNet {
    const FORMAT: Format = Format { magic: *b"GHCHNNUE", version: 1, what: "a Gamehouse chess net" };

    fn read(weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        Net::read(&SHAPE, weights).map(Self)
    }

    fn embedded() -> &'static Self {
        gamehouse_nn::embedded!(ChessNet, env!("EMBEDDED_NET"))
    }
}

/// The worth to the side to move of the board that the accumulators have followed the moves to.
#[inline(always)]
pub fn evaluate(accumulators: &mut Accumulators<'_>, board: &Board) -> Value {
    let value = match lone_king::evaluate(board) {
        Some(value) => value,
        None => accumulators.output(board, CENTIPAWNS_PER_OUTPUT * UNITS_PER_CENTIPAWN),
    };
    value.clamp(-MAX_EVAL, MAX_EVAL)
}
