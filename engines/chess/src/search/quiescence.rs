//! Playing out captures at the leaves, so that only calm positions are evaluated.

use gamehouse_core::compiled_for;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::table::{Bound, Entry};
use gamehouse_core::search::value::{self, Value, win_at};

use super::node::refined;
use super::picker::Picker;
use super::thread::{NO_EVAL, Thread};
use crate::tuned;
use crate::types::Move;

/// Captures after these are tried only if they take back.
const MAX_CAPTURES: usize = 2;

impl<C: Cpu> Thread<'_, C> {
    pub fn quiesce<const PV: bool>(&mut self, ply: usize, alpha: Value, beta: Value) -> Value {
        compiled_for!(self.cpu, self.quiesce_node::<PV>(ply, alpha, beta))
    }

    #[inline(always)]
    fn quiesce_node<const PV: bool>(&mut self, ply: usize, mut alpha: Value, beta: Value) -> Value {
        if let Some(value) = self.enter::<PV>(ply) {
            return value;
        }
        if alpha < 0 && self.can_repeat(ply) {
            alpha = 0;
            if alpha >= beta {
                return alpha;
            }
        }
        let (key, in_check) = (self.state(ply).key, self.state(ply).in_check());
        let entry = self.table.probe(key, ply);
        if !PV && let Some(entry) = entry.filter(|entry| entry.settles(beta)) {
            return entry.value;
        }
        let (context, was_pv) = (self.context(ply), entry.is_some_and(|entry| entry.was_pv));

        // In check there is no standing pat, and having no move is mate.
        let (mut raw_eval, mut best) = (NO_EVAL, -win_at(ply));
        if !in_check {
            raw_eval = match entry {
                Some(entry) if entry.eval != NO_EVAL => entry.eval,
                _ => self.raw_eval(ply),
            };
            best = refined(self.adjusted(ply, raw_eval, self.history.correction(self.state(ply), &context)), entry);
            if best >= beta {
                if entry.is_none() {
                    self.store_eval(key, ply, raw_eval, was_pv);
                }
                return if value::is_proven(beta) { best } else { (best + beta) / 2 };
            }
            alpha = alpha.max(best);
        }
        let hope = best + tuned::quiescence_futility();

        let state = self.state(ply);
        let stored = entry.map_or(Move::NONE, |entry| Move::from_code(entry.best));
        let is_wanted = stored != Move::NONE && (in_check || !state.board.is_quiet(stored));
        let hash_move = if is_wanted && state.is_legal(self.cpu, self.rules, stored) { stored } else { Move::NONE };
        let mut picker = if in_check {
            Picker::all(hash_move, Move::NONE)
        } else {
            Picker::winning(hash_move, -tuned::quiescence_loss())
        };
        let (mut best_move, mut searched) = (Move::NONE, 0);
        while let Some(legal) = picker.next(self.cpu, self.rules, self.state(ply), self.history, &context) {
            if best > -value::PROVEN {
                let takes_back = legal.to() == self.frames[ply - 1].played.to();
                if in_check && !picker.gave_good_capture() || searched >= MAX_CAPTURES && !takes_back {
                    break;
                }
                if !in_check && !takes_back && hope <= alpha && !self.state(ply).wins_at_least(self.cpu, legal, 1) {
                    best = best.max(hope);
                    continue;
                }
            }
            self.play(ply, legal, searched);
            let value = -self.quiesce::<PV>(ply + 1, -beta, -alpha);
            self.take_back();
            if self.meter.is_stopped() {
                return 0;
            }
            searched += 1;
            best = best.max(value);
            if value > alpha {
                (alpha, best_move) = (value, legal);
                if PV {
                    self.extend_line(ply, legal);
                }
                if value >= beta {
                    break;
                }
            }
        }
        if best > beta && !value::is_proven(best) && !value::is_proven(beta) {
            best = (best + beta) / 2;
        }
        let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
        self.table.store(
            key,
            ply,
            Entry { best: best_move.code(), value: best, eval: raw_eval, depth: 0, bound, was_pv },
        );
        best
    }
}
