//! The search's values as users see them.

use gamehouse_core::search::value::{self, MAX_PLY, TABLE_WIN, Value};
use gamehouse_core::search::{Line, Score};

use crate::board::Board;
use crate::eval::UNITS_PER_CENTIPAWN;
use crate::eval::wdl::{WdlModel, fullness};
use crate::tablebase::Wdl;
use crate::types::Move;

/// How a tablebase win is reported, less its distance, as GUIs expect.
const TABLE_WIN_CENTIPAWNS: Value = 20_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Scoring {
    pub shows_wdl: bool,
}

impl Scoring {
    /// `known` is what the tablebases say of the line, which outranks any value but a mate.
    pub fn line(self, root: &Board, value: Value, known: Option<Wdl>, pv: Vec<Move>) -> Line<Move> {
        let value = match known.filter(|_| value::plies_to_end(value).is_none()) {
            None => value,
            Some(Wdl::Win) => TABLE_WIN - MAX_PLY as Value,
            Some(Wdl::Loss) => MAX_PLY as Value - TABLE_WIN,
            Some(_) => 0,
        };
        let score = match value::to_score(value) {
            Score::Centi(_) if value::is_proven(value) => {
                Score::Centi(value - value.signum() * (TABLE_WIN - TABLE_WIN_CENTIPAWNS))
            }
            Score::Centi(_) => Score::Centi(value / UNITS_PER_CENTIPAWN),
            mate => mate,
        };
        let is_known_draw = value == 0 && (known.is_some() || root.lacks_mating_material());
        let wdl = self.shows_wdl.then(|| {
            let chances = if is_known_draw {
                [0.0; 3]
            } else {
                WdlModel::embedded().chances(score.rank() as f32, fullness(root))
            };
            let [win, _, loss] = chances.map(|chance| (1000.0 * chance).round() as u32);
            [win, 1000u32.saturating_sub(win + loss), loss.min(1000 - win)]
        });
        Line { wdl, ..Line::new(score, pv) }
    }
}
