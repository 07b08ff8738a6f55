//! Trying the likeliest moves first.

use std::ops::Range;

use gamehouse_core::Player;
use gamehouse_core::search::value::MAX_PLY;

use super::{Hooks, NOISY};

const HISTORY_BITS: u32 = 12;
const CONTINUATION_BITS: u32 = 16;
/// A pair of moves comes up less often than one, so it learns faster.
const CONTINUATION_BONUS_FACTOR: i32 = 2;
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
    /// Its priority, plus its history and the killer's bonus.
    pub order_score: i32,
}

/// The moves of every node on the current line, and what earlier cutoffs have taught about quiet moves.
pub struct Order<M> {
    stack: Vec<Candidate<M>>,
    /// For each player, how well each move has done anywhere in the tree.
    history: [[i16; 1 << HISTORY_BITS]; 2],
    /// The continuation history: how well each move has done one ply after another, and two plies after.
    continuations: Box<[[i16; 1 << CONTINUATION_BITS]; 2]>,
    /// The codes of the moves of the current line, after two that stand for the time before the root.
    played: [u16; MAX_PLY + 3],
    /// For each ply, the code of the last quiet move that caused a cutoff.
    killers: [u16; MAX_PLY],
}

impl<M> Default for Order<M> {
    fn default() -> Self {
        Self {
            stack: Vec::with_capacity(STACK_ROOM),
            history: [[0; _]; _],
            continuations: bytemuck::zeroed_box(),
            played: [0; _],
            killers: [0; _],
        }
    }
}

impl<M: Copy> Order<M> {
    #[inline(always)]
    pub fn note_played(&mut self, ply: usize, code: u16) {
        self.played[ply + 2] = code;
    }

    /// The last move before `ply`, and the one before that.
    #[inline(always)]
    fn before(&self, ply: usize) -> [u16; 2] {
        [self.played[ply + 1], self.played[ply]]
    }

    /// The place of the next move to be stacked.
    #[inline(always)]
    pub fn top(&self) -> usize {
        self.stack.len()
    }

    /// Stacks the table's best move alone, and returns its index in `moves`. It usually causes a cutoff, and the others
    /// then need no scores. It is looked for among the legal moves, so an entry of another position does no harm.
    #[inline(always)]
    pub fn push_stored<G: Hooks<Move = M>>(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[M],
        stored: u16,
    ) -> Option<usize> {
        if stored == 0 {
            return None;
        }
        let index = moves.iter().position(|&legal| G::code(legal) == stored)?;
        let is_noisy = game.priority(position, moves[index]) >= NOISY;
        self.stack.push(Candidate { legal: moves[index], is_noisy, order_score: i32::MAX });
        Some(index)
    }

    /// Scores and stacks a node's moves, but for one that is there already.
    #[inline(always)]
    pub fn push<G: Hooks<Move = M>>(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[M],
        stacked: Option<usize>,
        ply: usize,
    ) {
        let (history, killer) = (&self.history[game.mover(position)], self.killers[ply]);
        let (start, before, continuations) = (self.stack.len(), self.before(ply), &self.continuations);
        for &legal in moves {
            let (code, priority) = (G::code(legal), game.priority(position, legal));
            let is_noisy = priority >= NOISY;
            let continuation = |back: usize| i32::from(continuations[back][continuation_slot(before[back], code)]);
            let histories = i32::from(history[slot(code)]) + continuation(0) + continuation(1);
            let bonus = histories / HISTORY_PER_PRIORITY + KILLER_PRIORITY * i32::from(code == killer);
            self.stack.push(Candidate { legal, is_noisy, order_score: priority + bonus * i32::from(!is_noisy) });
        }
        if let Some(index) = stacked {
            self.stack.swap_remove(start + index);
        }
    }

    /// Brings the best of the moves from `place` up to that place. Most nodes need only one, so nothing is sorted.
    #[inline(always)]
    pub fn pick(&mut self, place: usize) -> Candidate<M> {
        let waiting = &mut self.stack[place..];
        let (mut best, mut best_score) = (0, i32::MIN);
        for (index, candidate) in waiting.iter().enumerate() {
            if candidate.order_score > best_score {
                (best, best_score) = (index, candidate.order_score);
            }
        }
        waiting.swap(0, best);
        waiting[0]
    }

    /// Drops the moves from `start` up.
    #[inline(always)]
    pub fn pop(&mut self, start: usize) {
        self.stack.truncate(start);
    }

    /// Learns that the last of the moves at `tried` caused a cutoff, and that the others did not.
    #[inline(always)]
    pub fn reward<G: Hooks<Move = M>>(&mut self, tried: Range<usize>, mover: Player, depth: i32, ply: usize) {
        let Some((best, failures)) = self.stack[tried].split_last().filter(|(best, _)| !best.is_noisy) else {
            return;
        };
        let before = self.before(ply);
        let mut update = |legal, bonus: i32| {
            update_history(&mut self.history[mover][slot(G::code(legal))], bonus);
            for (continuations, earlier) in self.continuations.iter_mut().zip(before) {
                update_history(
                    &mut continuations[continuation_slot(earlier, G::code(legal))],
                    CONTINUATION_BONUS_FACTOR * bonus,
                );
            }
        };
        let bonus = (BONUS_PER_DEPTH_SQUARED * depth * depth).min(MAX_BONUS);
        update(best.legal, bonus);
        failures.iter().filter(|failure| !failure.is_noisy).for_each(|failure| update(failure.legal, -bonus));
        self.killers[ply] = G::code(best.legal);
    }
}

/// History gravity: each change shrinks what was there, which bounds the entry and favours recent results.
#[inline(always)]
fn update_history(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
}

#[inline(always)]
fn continuation_slot(earlier: u16, code: u16) -> usize {
    const GOLDEN_RATIO: u32 = 0x9e37_79b1;
    ((u32::from(earlier) << u16::BITS | u32::from(code)).wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - CONTINUATION_BITS))
        as usize
}

/// A move's place in the history.
#[inline(always)]
fn slot(code: u16) -> usize {
    const GOLDEN_RATIO: u16 = 0x9e37;
    (code.wrapping_mul(GOLDEN_RATIO) >> (u16::BITS - HISTORY_BITS)).into()
}
