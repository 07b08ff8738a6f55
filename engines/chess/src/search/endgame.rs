//! Consulting the tablebases inside the search.

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::table::{Bound, Entry};
use gamehouse_core::search::value::{TABLE_WIN, Value};

use super::node::Call;
use super::thread::{NO_EVAL, Thread};
use crate::tablebase::Wdl;
use crate::types::Move;

/// A result is stored as if searched this much deeper, since no search would improve on it.
const EXTRA_DEPTH: i32 = 6;

impl<C: Cpu> Thread<'_, C> {
    /// The tables' value, just after the capture or pawn move that their fifty-move count starts from.
    #[inline(always)]
    pub fn tablebase_value(&self, call: &Call, is_pv: bool) -> Option<Value> {
        let (tables, state) = (self.shared.tables?, self.state(call.ply));
        if state.halfmoves != 0 || call.excluded != Move::NONE || !tables.covers(self.rules, &state.board, call.depth) {
            return None;
        }
        // A win is only a bound, since a mate is worth more.
        let (value, bound) = match tables.probe(&state.board)? {
            Wdl::Win => (TABLE_WIN - call.ply as Value, Bound::Lower),
            Wdl::Loss => (call.ply as Value - TABLE_WIN, Bound::Upper),
            Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => (0, Bound::Exact),
        };
        let entry = Entry { best: 0, value, eval: NO_EVAL, depth: call.depth + EXTRA_DEPTH, bound, was_pv: is_pv };
        let seeks_mate = call.alpha >= TABLE_WIN - call.ply as Value || call.beta <= call.ply as Value - TABLE_WIN;
        (entry.settles(call.beta) || !seeks_mate).then(|| {
            self.table.store(state.key, call.ply, entry);
            value
        })
    }
}
