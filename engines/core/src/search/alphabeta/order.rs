//! Trying the likeliest moves first.

use std::ops::Range;

use super::{Hooks, NOISY};
use crate::Player;
use crate::search::value::MAX_PLY;

const HISTORY_BITS: u32 = 12;
const HISTORY_LIMIT: i32 = 16_000;
/// Brings a history within the scale of [`Hooks::priority`], with room left for the killer's bonus.
const HISTORY_PER_PRIORITY: i32 = 32;
const KILLER_PRIORITY: i32 = 500;
const BONUS_PER_DEPTH_SQUARED: i32 = 24;
const MAX_BONUS: i32 = 2000;
/// More waiting moves than any line of play leaves, so that the stack does not grow during a search.
const STACK_ROOM: usize = 1 << 14;

/// A move that waits for its turn.
#[derive(Clone, Copy)]
pub struct Candidate<M> {
    pub legal: M,
    pub is_noisy: bool,
    order: i32,
}

/// The moves of every node on the current line, and what earlier cutoffs have taught about quiet moves.
pub struct Order<M> {
    stack: Vec<Candidate<M>>,
    /// For each player, how well each move has done anywhere in the tree.
    history: [[i16; 1 << HISTORY_BITS]; 2],
    /// For each ply, the code of the last quiet move that caused a cutoff.
    killers: [u16; MAX_PLY],
}

impl<M> Default for Order<M> {
    fn default() -> Self {
        Self { stack: Vec::with_capacity(STACK_ROOM), history: [[0; _]; _], killers: [0; _] }
    }
}

impl<M: Copy> Order<M> {
    /// Stacks a node's moves and returns their places. `stored` is the table's best move: it can only promote one
    /// of `moves`, so an entry of another position does no harm.
    #[inline(always)]
    pub fn push<G: Hooks<Move = M>>(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[M],
        stored: u16,
        ply: usize,
    ) -> Range<usize> {
        let (history, killer) = (&self.history[game.mover(position)], self.killers[ply]);
        let start = self.stack.len();
        self.stack.extend(moves.iter().map(|&legal| {
            let (code, priority) = (G::code(legal), game.priority(position, legal));
            let is_noisy = priority >= NOISY;
            let experience =
                i32::from(history[slot(code)]) / HISTORY_PER_PRIORITY + KILLER_PRIORITY * i32::from(code == killer);
            let order = if code == stored { i32::MAX } else { priority + experience * i32::from(!is_noisy) };
            Candidate { legal, is_noisy, order }
        }));
        start..self.stack.len()
    }

    /// Brings the best of the moves at `places` to the first place. Most nodes need only one, so nothing is sorted.
    #[inline(always)]
    pub fn pick(&mut self, places: Range<usize>) -> Candidate<M> {
        let waiting = &mut self.stack[places];
        let (mut best, mut best_order) = (0, i32::MIN);
        for (index, candidate) in waiting.iter().enumerate() {
            if candidate.order > best_order {
                (best, best_order) = (index, candidate.order);
            }
        }
        waiting.swap(0, best);
        waiting[0]
    }

    /// Drops the moves that [`Order::push`] put at `places`.
    #[inline(always)]
    pub fn pop(&mut self, places: Range<usize>) {
        self.stack.truncate(places.start);
    }

    /// Learns that the last of the moves at `tried` caused a cutoff, and that the others did not.
    #[inline(always)]
    pub fn reward<G: Hooks<Move = M>>(&mut self, tried: Range<usize>, mover: Player, depth: i32, ply: usize) {
        let Some((cutter, failures)) = self.stack[tried].split_last().filter(|(cutter, _)| !cutter.is_noisy) else {
            return;
        };
        let mut nudge = |legal, bonus: i32| {
            // Each change shrinks what was there, which keeps the entry within the limit and favours recent news.
            let entry = &mut self.history[mover][slot(G::code(legal))];
            *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
        };
        let bonus = (BONUS_PER_DEPTH_SQUARED * depth * depth).min(MAX_BONUS);
        nudge(cutter.legal, bonus);
        failures.iter().filter(|failure| !failure.is_noisy).for_each(|failure| nudge(failure.legal, -bonus));
        self.killers[ply] = G::code(cutter.legal);
    }
}

/// A move's place in the history.
#[inline(always)]
fn slot(code: u16) -> usize {
    const GOLDEN_RATIO: u16 = 0x9e37;
    (code.wrapping_mul(GOLDEN_RATIO) >> (u16::BITS - HISTORY_BITS)).into()
}
