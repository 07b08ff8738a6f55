//! Stands in for the prober on systems where it cannot be built.

use gamehouse_core::Refusal;

use super::{Judged, Wdl};
use crate::board::Board;
use crate::types::Move;

pub enum Prober {}

impl Prober {
    pub fn open(path: &str) -> Result<Self, Refusal> {
        Err(format!("{path}: Syzygy tables are not supported on this system").into())
    }

    pub fn max_pieces(&self) -> u32 {
        match *self {}
    }

    pub fn result(&self, _board: &Board) -> Option<Wdl> {
        match *self {}
    }

    pub fn judge_moves(&self, _board: &Board, _halfmoves: u32, _moves: &[Move]) -> Option<Vec<Judged>> {
        match *self {}
    }
}
