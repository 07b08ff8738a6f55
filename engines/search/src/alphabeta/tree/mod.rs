//! One thread's walk of the game tree.

mod pruning;
mod quiescence;

use arrayvec::ArrayVec;
use gamehouse_core::deepening::Worker;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::table::{Bound, Entry, Table};
use gamehouse_core::search::value::{INFINITE, MAX_PLY, PROVEN, Value, is_proven, to_score};
use gamehouse_core::search::{Line, Meter};
use gamehouse_core::{Job, compiled_for};

use self::pruning::{is_razored, needs_iir, prunes_late_moves, reduction};
use super::Hooks;
use super::order::Order;

const DRAW: Value = 0;
/// This stands for the evaluation of a position that is not quiet. It is so high that no move seems futile.
const NO_EVAL: Value = INFINITE;
/// The longest line that is reported.
const MAX_LINE: usize = 64;
/// Optional noisy moves are followed this far past the depth that was asked for.
const MAX_QUIESCENCE_PLIES: u32 = 6;

/// What a thread keeps from one search to the next.
pub struct Memory<G: Hooks> {
    order: Order<G::Move>,
    scratch: G::Scratch,
    /// For each ply, the best play found from there.
    lines: Vec<ArrayVec<G::Move, MAX_LINE>>,
}

impl<G: Hooks> Default for Memory<G> {
    fn default() -> Self {
        Self { order: Order::default(), scratch: G::Scratch::default(), lines: vec![ArrayVec::new(); MAX_PLY + 1] }
    }
}

/// Where a position stands in the tree, and which of its values matter.
#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    /// Below zero, it counts the plies of quiescence.
    depth: i32,
    alpha: Value,
    beta: Value,
}

impl Node {
    /// The same node, asked only whether it is worth more than `alpha`.
    #[inline(always)]
    fn null_window(self, alpha: Value) -> Self {
        Self { alpha, beta: alpha + 1, ..self }
    }

    #[inline(always)]
    fn shallower(self, plies: i32) -> Self {
        Self { depth: self.depth - plies, ..self }
    }

    /// The node after a move. A player who moves again keeps the window.
    #[inline(always)]
    fn child(self, same_mover: bool) -> Self {
        let (alpha, beta) = if same_mover { (self.alpha, self.beta) } else { (-self.beta, -self.alpha) };
        Self { ply: self.ply + 1, depth: self.depth - 1, alpha, beta }
    }
}

/// One thread's search. `PV` marks the nodes whose exact value and line are wanted.
pub struct Tree<'a, G: Hooks, C> {
    cpu: C,
    game: &'a G,
    knowledge: &'a G::Knowledge,
    root: &'a G::Position,
    table: &'a Table,
    memory: &'a mut Memory<G>,
    meter: Meter<'a>,
    /// The keys of the positions that led to the current one, from the game and then from the tree.
    keys: Vec<u64>,
    seldepth: usize,
}

impl<'a, G: Hooks, C: Cpu> Tree<'a, G, C> {
    pub fn new(
        cpu: C,
        job: &Job<'a, G>,
        knowledge: &'a G::Knowledge,
        table: &'a Table,
        memory: &'a mut Memory<G>,
    ) -> Self {
        let (game, root) = (job.game, job.position);
        let repeatable = &job.earlier[job.earlier.len().saturating_sub(game.reversible_plies(root))..];
        let mut keys: Vec<u64> = repeatable.iter().chain([root]).map(|position| game.key(position)).collect();
        keys.reserve(MAX_PLY);
        Self {
            cpu,
            game,
            knowledge,
            root,
            table,
            memory,
            meter: job.control.meter(G::METER_INTERVAL),
            keys,
            seldepth: 0,
        }
    }

    #[inline(always)]
    fn evaluate(&mut self, position: &G::Position) -> Value {
        self.game.evaluate(self.knowledge, &mut self.memory.scratch, position)
    }

    /// The value of a position, fail-soft, with at least one ply to go.
    fn search<const PV: bool>(&mut self, position: &G::Position, mut node: Node) -> Value {
        compiled_for!(self.cpu, {
            let key = self.game.key(position);
            self.table.prefetch(key);
            if let Some(value) = self.enter::<PV>(position, node) {
                return value;
            }
            // The moves are found while the table's entry is on its way from memory.
            let mut moves = G::Moves::default();
            self.game.generate(position, &mut moves);
            if let [forced] = moves[..] {
                // It does not widen the tree, so it costs no depth and needs no entry.
                self.keys.push(key);
                let value = self.try_move::<PV>(position, forced, node.shallower(-1), 0, 0);
                self.keys.pop();
                self.extend_line::<PV>(node.ply, forced);
                return value;
            }
            let stored = self.table.probe(key, node.ply);
            if let Some(entry) = stored.filter(|entry| !PV && entry.depth >= node.depth && entry.settles(node.beta)) {
                return entry.value;
            }
            // A position in the midst of an exchange has no evaluation worth working out.
            let eval = match stored {
                Some(entry) => entry.eval,
                None if self.game.may_stand_pat(position, MAX_QUIESCENCE_PLIES) => self.evaluate(position),
                None => NO_EVAL,
            };
            if !PV && is_razored::<G>(node, eval) {
                node.depth -= 1;
                if node.depth == 0 {
                    return eval;
                }
            }
            if !PV
                && eval != NO_EVAL
                && let Some(value) = self.prune_node(position, node, eval)
            {
                return value;
            }

            let stored_best = stored.map_or(0, |entry| entry.best);
            if needs_iir::<G>(node, stored_best) {
                node.depth -= 1;
            }

            self.keys.push(key);
            let (value, best) = self.search_moves::<PV>(position, &moves, node, eval, stored_best);
            self.keys.pop();
            if !self.meter.is_stopped() {
                let bound = Bound::of(value, node.alpha, node.beta);
                self.table.store(key, node.ply, Entry { best, value, eval, depth: node.depth, bound, was_pv: PV });
            }
            value
        })
    }

    /// Counts a node, and gives its value if no move need be looked at.
    #[inline(always)]
    fn enter<const PV: bool>(&mut self, position: &G::Position, node: Node) -> Option<Value> {
        if PV {
            self.memory.lines[node.ply].clear();
            self.seldepth = self.seldepth.max(node.ply);
        }
        if self.meter.tick() {
            return Some(DRAW);
        }
        if let Some(value) = self.game.final_value(position, node.ply) {
            return Some(value);
        }
        if self.game.is_drawn(position) || self.is_repetition(position, node.ply) {
            return Some(DRAW);
        }
        if let Some(value) = self.game.known_value(self.knowledge, position, node.ply) {
            return Some(value);
        }
        let (least, most) = self.game.value_range(position, node.ply);
        if least >= node.beta {
            return Some(least);
        }
        if most <= node.alpha {
            return Some(most);
        }
        (node.ply >= MAX_PLY).then(|| self.evaluate(position))
    }

    /// Whoever can repeat a position of the tree once can do so again. One from the game must really stand thrice.
    #[inline(always)]
    fn is_repetition(&self, position: &G::Position, ply: usize) -> bool {
        const SHORTEST_CYCLE: usize = 4;
        let reversible = self.game.reversible_plies(position);
        if reversible < SHORTEST_CYCLE {
            return false;
        }
        let key = self.game.key(position);
        let mut twins = (1..=reversible).zip(self.keys.iter().rev()).filter(|&(_, &earlier)| earlier == key);
        twins.next().is_some_and(|(plies_ago, _)| plies_ago < ply || twins.next().is_some())
    }

    /// The best value of a position's moves, and the code of the move if it beat alpha.
    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        position: &G::Position,
        moves: &[G::Move],
        mut node: Node,
        eval: Value,
        stored: u16,
    ) -> (Value, u16) {
        let start = self.memory.order.top();
        let stacked = self.memory.order.push_stored(self.game, position, moves, stored);
        let (mut best_value, mut best_code) = (-INFINITE, 0);
        for rank in 0..moves.len() {
            // A loss is only believed once every move has been tried.
            let may_skip = best_value > -PROVEN && !is_proven(node.alpha);
            if !PV && may_skip && prunes_late_moves::<G>(node, eval, rank) {
                break;
            }
            if rank == usize::from(stacked.is_some()) {
                self.memory.order.push(self.game, position, moves, stacked, node.ply);
            }
            let candidate = self.memory.order.pick(start + rank);
            if may_skip && self.game.is_futile(position, candidate.legal, node.depth, node.alpha - eval) {
                best_value = best_value.max(node.alpha);
                continue;
            }
            let reduction = if candidate.is_noisy {
                0
            } else {
                reduction::<G, PV>(node.depth, rank, candidate.order_score, node.alpha - eval)
            };
            let value = self.try_move::<PV>(position, candidate.legal, node, rank, reduction);
            if self.meter.is_stopped() {
                break;
            }
            best_value = best_value.max(value);
            if value > node.alpha {
                (node.alpha, best_code) = (value, G::code(candidate.legal));
                self.extend_line::<PV>(node.ply, candidate.legal);
            }
            if value >= node.beta {
                let mover = self.game.mover(position);
                self.memory.order.reward::<G>(start..start + rank + 1, mover, node.depth, node.ply);
                break;
            }
        }
        self.memory.order.pop(start);
        (best_value, best_code)
    }

    /// The first move is searched in full. A later one is, only after cheaper tests suggest that it is better.
    #[inline(always)]
    fn try_move<const PV: bool>(
        &mut self,
        position: &G::Position,
        legal: G::Move,
        node: Node,
        rank: usize,
        reduction: i32,
    ) -> Value {
        let next = self.game.after(position, legal);
        self.memory.order.note_played(node.ply, G::code(legal));
        let same_mover = self.game.mover(&next) == self.game.mover(position);
        let test = node.null_window(node.alpha);
        if reduction > 0 {
            let value = self.descend::<false>(&next, same_mover, test.shallower(reduction));
            if value <= node.alpha {
                return value;
            }
        }
        if PV && rank > 0 {
            let value = self.descend::<false>(&next, same_mover, test);
            if value <= node.alpha {
                return value;
            }
        }
        self.descend::<PV>(&next, same_mover, node)
    }

    /// The value of `next` to the player who moved there from `parent`.
    #[inline(always)]
    fn descend<const PV: bool>(&mut self, next: &G::Position, same_mover: bool, parent: Node) -> Value {
        let node = parent.child(same_mover);
        let value = if node.depth > 0 { self.search::<PV>(next, node) } else { self.quiesce::<PV>(next, node) };
        if same_mover { value } else { -value }
    }

    /// Makes a move, with the play just found after it, the best line from `ply`.
    #[inline(always)]
    fn extend_line<const PV: bool>(&mut self, ply: usize, first: G::Move) {
        if PV && let [line, rest, ..] = &mut self.memory.lines[ply..] {
            line.clear();
            line.push(first);
            line.extend(rest.iter().copied().take(MAX_LINE - 1));
        }
    }
}

impl<G: Hooks, C: Cpu> Worker<G> for Tree<'_, G, C> {
    fn search_move(&mut self, root_move: G::Move, rank: usize, depth: i32, alpha: Value, beta: Value) -> Value {
        let reduction = reduction::<G, true>(depth, rank, 0, 0);
        self.try_move::<true>(self.root, root_move, Node { ply: 0, depth, alpha, beta }, rank, reduction)
    }

    fn continuation(&self) -> &[G::Move] {
        &self.memory.lines[1]
    }

    fn meter(&self) -> &Meter<'_> {
        &self.meter
    }

    fn evaluate_root(&mut self) -> Value {
        self.evaluate(self.root)
    }

    fn seldepth(&self) -> u32 {
        self.seldepth as u32
    }

    fn max_depth(&self) -> u32 {
        self.game.max_depth(self.root)
    }

    fn line(&self, value: Value, pv: Vec<G::Move>) -> Line<G::Move> {
        Line { is_proven: is_proven(value), ..Line::new(to_score(value), pv) }
    }
}
