//! What a position is worth with no search.

mod accumulator;
pub mod features;
mod lone_king;
pub mod wdl;

use std::path::Path;
use std::sync::LazyLock;

use gamehouse_core::files::{self, FileError};
use gamehouse_core::search::value::Value;
use gamehouse_nn::Net;

pub use accumulator::Accumulators;
use features::{CENTIPAWNS_PER_OUTPUT, SHAPE, WIDTH};

use crate::board::Board;

pub type ChessNet = Net<WIDTH>;

/// The search works in finer units than it reports.
pub const UNITS_PER_CENTIPAWN: Value = 2;
/// No evaluation goes beyond this.
pub const MAX_EVAL: Value = 16_000;

/// From here up, the only question is how to mate.
pub const MATING: Value = 4800;

const MAX_NET_MEGABYTES: u64 = 64;

pub fn embedded_net() -> &'static ChessNet {
    static NET: LazyLock<ChessNet> =
        LazyLock::new(|| Net::read(&SHAPE, include_bytes!(env!("EMBEDDED_NET"))).expect("the embedded net is sound"));
    &NET
}

pub fn read_net(path: &Path) -> Result<ChessNet, FileError> {
    Net::read(&SHAPE, &files::read(path, MAX_NET_MEGABYTES)?).map_err(|cause| FileError::new(path, cause))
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
