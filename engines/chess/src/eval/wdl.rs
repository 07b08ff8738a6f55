//! A score as chances to win, draw and lose.

use std::sync::LazyLock;

use gamehouse_core::formats::envelope::Format;

use super::{FULL_MATERIAL, material};
use crate::board::Board;

const FORMAT: Format = Format { magic: *b"GHCHSWDL", version: 1, what: "a model of wins, draws and losses" };

/// A win is a sigmoid of the score. Its midpoint and its spread, in centipawns, each run in a straight line from a
/// bare board to a full one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WdlModel(pub [f32; 4]);

/// How full the board is, from 0 to 1.
pub fn fullness(board: &Board) -> f32 {
    material(board) as f32 / FULL_MATERIAL as f32
}

impl WdlModel {
    pub fn embedded() -> Self {
        static MODEL: LazyLock<WdlModel> = LazyLock::new(|| {
            let numbers = FORMAT.open(include_bytes!("../../data/wdl.model")).expect("the embedded model is sound");
            WdlModel(std::array::from_fn(|index| f32::from_le_bytes(numbers.as_chunks().0[index])))
        });
        *MODEL
    }

    pub fn to_file(self) -> Vec<u8> {
        FORMAT.seal(&[self.0.map(f32::to_le_bytes).as_flattened()])
    }

    /// The chances of a win, a draw and a loss.
    pub fn chances(self, centipawns: f32, fullness: f32) -> [f32; 3] {
        let [bare_midpoint, full_midpoint, bare_spread, full_spread] = self.0;
        let blend = |bare: f32, full: f32| bare + (full - bare) * fullness;
        let win = |lead: f32| {
            gamehouse_nn::trainer::sigmoid(
                (lead - blend(bare_midpoint, full_midpoint)) / blend(bare_spread, full_spread),
            )
        };
        [win(centipawns), (1.0 - win(centipawns) - win(-centipawns)).max(0.0), win(-centipawns)]
    }
}
