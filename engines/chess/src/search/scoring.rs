//! The search's values as users see them.

use gamehouse_core::search::value::{self, TABLE_WIN, Value};
use gamehouse_core::search::{Line, Score};

use crate::board::Board;
use crate::eval::UNITS_PER_CENTIPAWN;
use crate::types::Move;

/// How a tablebase win is reported, less its distance, as GUIs expect.
const TABLE_WIN_CENTIPAWNS: Value = 20_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Scoring {}

impl Scoring {
    pub fn line(self, _root: &Board, value: Value, pv: Vec<Move>) -> Line<Move> {
        let score = match value::to_score(value) {
            Score::Centi(_) if value::is_proven(value) => {
                Score::Centi(value - value.signum() * (TABLE_WIN - TABLE_WIN_CENTIPAWNS))
            }
            Score::Centi(_) => Score::Centi(value / UNITS_PER_CENTIPAWN),
            mate => mate,
        };
        Line::new(score, pv)
    }
}
