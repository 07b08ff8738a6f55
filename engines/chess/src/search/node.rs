//! The search of one node, as a list of steps. The steps are in `pruning`, `depth` and `learning`.

use gamehouse_core::compiled_for;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::table::{Bound, Entry};
use gamehouse_core::search::value::{self, INFINITE, MAX_PLY, Value, win_at};

use super::history::Context;
use super::learning::Tried;
use super::picker::Picker;
use super::pruning::MovePruning;
use super::thread::{NO_EVAL, Thread};
use crate::position::FIFTY_MOVES;
use crate::types::Move;

/// The hash table does not know the fifty-move count, so near its end stored values are not trusted.
const LAST_TRUSTED_HALFMOVE: u32 = FIFTY_MOVES - 10;

/// A node this far above beta counts as improving, whatever came before.
const CLEAR_LEAD: Value = 50;

/// What a node is asked.
#[derive(Clone, Copy)]
pub struct Call {
    pub ply: usize,
    pub depth: i32,
    pub alpha: Value,
    pub beta: Value,
    /// Whether the node is expected to fail high.
    pub expects_cutoff: bool,
    /// A move to search without, to see whether it stands alone.
    pub excluded: Move,
}

impl Call {
    /// A child asked only whether it keeps this node at or below `alpha`.
    #[inline(always)]
    pub fn scout(&self, depth: i32, alpha: Value, expects_cutoff: bool) -> Self {
        Self { ply: self.ply + 1, depth, alpha: -alpha - 1, beta: -alpha, expects_cutoff, excluded: Move::NONE }
    }

    /// A child with the whole window.
    #[inline(always)]
    pub fn full(&self, depth: i32) -> Self {
        Self { alpha: -self.beta, ..self.scout(depth, self.alpha, false) }
    }
}

/// A node whose hash entry and evaluation are known.
pub struct Node {
    pub call: Call,
    pub is_pv: bool,
    /// Whether it is on the principal variation or once was.
    pub was_pv: bool,
    pub in_check: bool,
    pub context: Context,
    pub entry: Option<Entry>,
    /// Legal, or none.
    pub hash_move: Move,
    pub hash_move_is_noisy: bool,
    pub raw_eval: Value,
    pub correction: Value,
    /// The corrected static evaluation.
    pub eval: Value,
    /// The same, or a stored value that is known to be nearer the truth.
    pub estimate: Value,
    /// Whether the mover stands better than on its last turn.
    pub improving: bool,
}

/// A move about to be searched.
pub struct Candidate {
    pub legal: Move,
    /// How many moves came before it.
    pub rank: usize,
    pub is_quiet: bool,
    pub history: i32,
}

impl<C: Cpu> Thread<'_, C> {
    pub fn search<const PV: bool>(&mut self, call: Call) -> Value {
        if call.depth <= 0 {
            return self.quiesce::<PV>(call.ply, call.alpha, call.beta);
        }
        compiled_for!(self.cpu, self.search_node::<PV>(call))
    }

    pub fn search_root_move(&mut self, legal: Move, rank: usize, depth: i32, alpha: Value, beta: Value) -> Value {
        let call = Call { ply: 0, depth, alpha, beta, expects_cutoff: false, excluded: Move::NONE };
        let node = self.examine(call, true, None);
        if rank == 0 {
            self.frames[2].cutoffs = 0;
        }
        let candidate = self.candidate(&node, legal, rank);
        self.search_move::<true>(&node, &candidate, 0)
    }

    /// The value of a node that needs no search: a draw, the end of the stack, or one reached after the stop.
    #[inline(always)]
    pub fn enter<const PV: bool>(&mut self, ply: usize) -> Option<Value> {
        if PV {
            self.lines[ply].clear();
            self.seldepth = self.seldepth.max(ply);
        }
        if self.meter.is_stopped() || self.is_draw(ply) {
            return Some(0);
        }
        (ply >= MAX_PLY).then(|| self.raw_eval(ply))
    }

    #[inline(always)]
    fn search_node<const PV: bool>(&mut self, mut call: Call) -> Value {
        let ply = call.ply;
        if let Some(value) = self.enter::<PV>(ply) {
            return value;
        }
        // No line from here can beat a mate that is already known to be shorter.
        (call.alpha, call.beta) = (call.alpha.max(-win_at(ply)), call.beta.min(win_at(ply + 1)));
        if call.alpha < 0 && self.can_repeat(ply) {
            call.alpha = 0;
        }
        if call.alpha >= call.beta {
            return call.alpha;
        }
        call.depth = call.depth.min(MAX_PLY as i32);

        let entry = self.table.probe(self.state(ply).key, ply);
        if !PV && let Some(value) = entry.and_then(|entry| self.hash_cutoff(&call, &entry)) {
            return value;
        }
        if let Some(value) = self.tablebase_value(&call, PV) {
            return value;
        }
        let mut node = self.examine(call, PV, entry);
        self.frames[ply + 1].killer = Move::NONE;
        self.frames[ply + 2].cutoffs = 0;
        if !node.in_check && call.excluded == Move::NONE {
            self.learn_from_eval_change(&node);
            node.call.depth += self.hindsight(&node);
            if !PV
                && self.may_prune(ply)
                && let Some(value) = self.prune_node(&node)
            {
                return value;
            }
        }
        node.improving |= !node.in_check && node.eval >= call.beta + CLEAR_LEAD;
        node.call.depth -= node.internal_iterative_reduction();
        self.search_moves::<PV>(&mut node)
    }

    #[inline(always)]
    fn hash_cutoff(&mut self, call: &Call, entry: &Entry) -> Option<Value> {
        let fails_high = entry.value >= call.beta;
        let is_usable = call.excluded == Move::NONE
            && entry.depth >= call.depth + i32::from(fails_high)
            && entry.settles(call.beta)
            && self.state(call.ply).halfmoves < LAST_TRUSTED_HALFMOVE;
        if is_usable && fails_high {
            self.learn_from_hash_cutoff(call, Move::from_code(entry.best));
        }
        is_usable.then_some(entry.value)
    }

    /// Gathers what the steps need to know, evaluating the position unless the table has.
    #[inline(always)]
    fn examine(&mut self, call: Call, is_pv: bool, entry: Option<Entry>) -> Node {
        let (ply, state) = (call.ply, self.state(call.ply));
        let stored = entry.map_or(Move::NONE, |entry| Move::from_code(entry.best));
        let has_hash_move = stored != Move::NONE && state.is_legal(self.cpu, self.rules, stored);
        let mut node = Node {
            call,
            is_pv,
            was_pv: is_pv || entry.is_some_and(|entry| entry.was_pv),
            in_check: state.in_check(),
            context: self.context(ply),
            entry,
            hash_move: if has_hash_move { stored } else { Move::NONE },
            hash_move_is_noisy: has_hash_move && !state.board.is_quiet(stored),
            raw_eval: NO_EVAL,
            correction: 0,
            eval: NO_EVAL,
            estimate: NO_EVAL,
            improving: false,
        };
        if !node.in_check {
            node.correction = self.history.correction(state, &node.context);
            node.raw_eval = self.remembered_eval(ply, entry, node.was_pv);
            node.eval = self.adjusted(ply, node.raw_eval, node.correction);
            node.estimate = refined(node.eval, entry);
            let back = |plies: usize| Some(self.frames[ply.checked_sub(plies)?].eval).filter(|&eval| eval != NO_EVAL);
            node.improving = back(2).or_else(|| back(4)).is_some_and(|earlier| node.eval > earlier);
        }
        self.frames[ply].eval = node.eval;
        node
    }

    /// The raw evaluation from the entry, or else worked out and stored.
    #[inline(always)]
    fn remembered_eval(&mut self, ply: usize, entry: Option<Entry>, was_pv: bool) -> Value {
        if let Some(entry) = entry.filter(|entry| entry.eval != NO_EVAL) {
            return entry.eval;
        }
        let eval = self.raw_eval(ply);
        if entry.is_none() {
            self.store_eval(self.state(ply).key, ply, eval, was_pv);
        }
        eval
    }

    /// Stores an entry that has a raw evaluation and nothing else.
    #[inline(always)]
    pub fn store_eval(&self, key: u64, ply: usize, eval: Value, was_pv: bool) {
        self.table.store(key, ply, Entry { best: 0, value: 0, eval, depth: 0, bound: Bound::None, was_pv });
    }

    #[inline(always)]
    fn candidate(&self, node: &Node, legal: Move, rank: usize) -> Candidate {
        let state = self.state(node.call.ply);
        let is_quiet = state.board.is_quiet(legal);
        let history =
            if is_quiet { self.history.quiet(state, &node.context, legal) } else { self.history.noisy(state, legal) };
        Candidate { legal, rank, is_quiet, history }
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &mut Node) -> Value {
        let Call { ply, alpha: first_alpha, beta, excluded, .. } = node.call;
        let mut picker = Picker::all(node.hash_move, self.frames[ply].killer);
        let mut tried = Tried::default();
        let (mut best, mut best_move, mut seen) = (-INFINITE, Move::NONE, 0);

        while let Some(legal) = picker.next(self.cpu, self.rules, self.state(ply), self.history, &node.context) {
            if legal == excluded {
                continue;
            }
            let candidate = self.candidate(node, legal, seen);
            seen += 1;
            // Nothing is pruned until some move is known not to lose by force.
            if best > -value::PROVEN && self.may_prune(ply) {
                let pruning = self.prune_move(node, &candidate, picker.gave_good_capture());
                if matches!(pruning, MovePruning::LastQuiet | MovePruning::SkipAllQuiets) {
                    picker.skip_quiets();
                }
                if matches!(pruning, MovePruning::Skip | MovePruning::SkipAllQuiets) {
                    continue;
                }
            }
            let extension = match self.singular_extension(node, legal) {
                Ok(extension) => extension,
                Err(cutoff) => return cutoff,
            };
            let value = self.search_move::<PV>(node, &candidate, extension);
            if self.meter.is_stopped() {
                return 0;
            }
            best = best.max(value);
            if value > node.call.alpha {
                best_move = legal;
                if PV {
                    self.extend_line(ply, legal);
                }
                if value >= beta {
                    self.frames[ply].cutoffs += 1;
                    break;
                }
                node.call.alpha = value;
                node.call.depth -= node.reduction_after_improvement(value);
            } else {
                tried.add(&candidate);
            }
        }

        if seen == 0 {
            let without_moves = if node.in_check { -win_at(ply) } else { 0 };
            return if excluded == Move::NONE { without_moves } else { first_alpha };
        }
        // A shallow search that fails high overstates by how much.
        if best > beta && !value::is_proven(best) && !value::is_proven(beta) {
            best = (best * node.call.depth + beta) / (node.call.depth + 1);
        }
        let bound = Bound::of(best, first_alpha, beta);
        self.learn_from_result(node, best, best_move, bound, &tried);
        if excluded == Move::NONE {
            let Node { raw_eval: eval, was_pv, .. } = *node;
            let entry = Entry { best: best_move.code(), value: best, eval, depth: node.call.depth, bound, was_pv };
            self.table.store(self.state(ply).key, ply, entry);
        }
        best
    }

    /// Principal variation search: a later move is first asked, cheaply, only whether it is better at all.
    #[inline(always)]
    fn search_move<const PV: bool>(&mut self, node: &Node, candidate: &Candidate, extension: i32) -> Value {
        let call = &node.call;
        self.play(call.ply, candidate.legal, candidate.rank);
        let mut depth = call.depth - 1 + extension;
        let mut value = call.alpha + 1;
        if let Some(reduction) = self.late_move_reduction(node, candidate) {
            let reduced = (depth - reduction).min(depth + 1).max(1);
            self.frames[call.ply].reduction = depth - reduced;
            value = -self.search::<false>(call.scout(reduced, call.alpha, true));
            self.frames[call.ply].reduction = 0;
            if value > call.alpha {
                depth += node.re_search_extension(value, depth);
                if depth > reduced {
                    value = -self.search::<false>(call.scout(depth, call.alpha, !call.expects_cutoff));
                    self.learn_from_re_search(node, candidate, value);
                }
            }
        } else if !PV || candidate.rank > 0 {
            value = -self.search::<false>(call.scout(depth, call.alpha, !call.expects_cutoff));
        }
        if PV && value > call.alpha {
            // The principal variation does not end at a move that a deeper search has already found.
            let is_known = candidate.legal == node.hash_move && node.entry.is_some_and(|entry| entry.depth > 1);
            let is_early = (call.ply as i32) < 2 * self.root_depth;
            value = -self.search::<true>(call.full(depth.max(i32::from(is_known && is_early))));
        }
        self.take_back();
        value
    }
}

/// A stored value in place of the evaluation, where its bound shows that it is nearer the truth.
#[inline(always)]
pub fn refined(eval: Value, entry: Option<Entry>) -> Value {
    entry.filter(|entry| entry.settles(eval) && !value::is_proven(entry.value)).map_or(eval, |entry| entry.value)
}
