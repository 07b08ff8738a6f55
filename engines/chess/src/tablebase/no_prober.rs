//! Stands in for the prober on systems where it cannot be built.

use gamehouse_core::Refusal;

use super::{Judged, Wdl};
use crate::board::Board;
use crate::types::Move;

pub enum Prober {}

impl Prober {
    pub fn open(folders: Vec<String>) -> Result<Self, Refusal> {
        Err(format!("{}: Syzygy tables are not supported on this system", folders.join(":")).into())
    }

    pub fn result(&self, _board: &Board) -> Option<Wdl> {
        match *self {}
    }

    pub fn judge_moves(&self, _board: &Board, _halfmoves: u32, _moves: &[Move]) -> Option<Vec<Judged>> {
        match *self {}
    }
}
