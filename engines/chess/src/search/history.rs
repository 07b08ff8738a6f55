//! What a thread has learned about moves, and about the errors of the evaluation.

use bytemuck::{Pod, Zeroable};
use gamehouse_core::prefetch;
use gamehouse_core::search::value::Value;

use super::state::State;
use crate::types::{Move, Piece};

const PIECE_SQUARES: usize = Piece::COUNT * 64;
/// Stands for the piece and square of a null move, or of a move before the root.
pub const NO_MOVE: usize = PIECE_SQUARES;
/// How many plies back lie the moves whose follow-ups are remembered.
pub const CONTINUATION_PLIES: [usize; 3] = [1, 2, 4];

const MAX_HISTORY: i32 = 16_384;
const PAWN_STRUCTURES: usize = 256;
const CORRECTION_SLOTS: usize = 16_384;
const MOVE_PAIR_SLOTS: usize = 1 << 15;
const MAX_CORRECTION: i32 = 1024;
/// Each of the five corrections can move the evaluation by `MAX_CORRECTION` over this.
const CORRECTION_DIVISOR: i32 = 18;

/// The piece and square of the moves that [`CONTINUATION_PLIES`] point at.
pub type Context = [usize; CONTINUATION_PLIES.len()];

/// It fits one huge page.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct History {
    /// By side, whether each end of the move is attacked, and the move's squares.
    quiet: [[[i16; 64 * 64]; 4]; 2],
    /// By piece and square, victim, and whether the square is defended.
    noisy: [[[i16; 2]; 6]; PIECE_SQUARES],
    /// By an earlier move's piece and square, then this one's.
    continuation: [[i16; PIECE_SQUARES]; PIECE_SQUARES + 1],
    by_pawns: [[i16; PIECE_SQUARES]; PAWN_STRUCTURES],
    /// By the pawns, White's pieces, Black's pieces or the minor pieces, then the key of those, then the side to move.
    corrections: [[[i16; 2]; CORRECTION_SLOTS]; 4],
    /// By the last two moves.
    correction_by_moves: [i16; MOVE_PAIR_SLOTS],
}

/// History gravity: a count moves toward its bound by less the nearer it is, so old results fade.
#[inline(always)]
fn update_history(count: &mut i16, bonus: i32, bound: i32) {
    let old = i32::from(*count);
    *count = (old + bonus - old * bonus.abs() / bound) as i16;
}

#[inline(always)]
fn quiet_slot(state: &State, quiet: Move) -> (usize, usize) {
    let danger = state.safety.danger;
    (usize::from(danger.has(quiet.from())) * 2 + usize::from(danger.has(quiet.to())), usize::from(quiet.code()) % 4096)
}

#[inline(always)]
fn noisy_slot(state: &State, noisy: Move) -> (usize, usize) {
    // No king is ever taken, so its slot serves promotions that take nothing.
    (state.board.victim(noisy).map_or(5, |victim| victim as usize), usize::from(state.safety.danger.has(noisy.to())))
}

#[inline(always)]
fn correction_slots(state: &State) -> [usize; 4] {
    let slot = |key: u64| key as usize % CORRECTION_SLOTS;
    [slot(state.keys.pawns), slot(state.keys.pieces[0]), slot(state.keys.pieces[1]), slot(state.keys.minors)]
}

#[inline(always)]
fn move_pair_slot(context: &Context) -> usize {
    (context[1] * (PIECE_SQUARES + 1) + context[0]) % MOVE_PAIR_SLOTS
}

impl History {
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(self);
    }

    /// How well a quiet move has done in places like this.
    #[inline(always)]
    pub fn quiet(&self, state: &State, context: &Context, quiet: Move) -> i32 {
        let ((threats, squares), piece_to) = (quiet_slot(state, quiet), state.piece_to(quiet));
        let after = |back: usize| i32::from(self.continuation[context[back]][piece_to]);
        let by_pawns = i32::from(self.by_pawns[state.keys.pawns as usize % PAWN_STRUCTURES][piece_to]);
        i32::from(self.quiet[state.turn() as usize][threats][squares]) + after(0) + after(1) + (after(2) + by_pawns) / 2
    }

    #[inline(always)]
    pub fn noisy(&self, state: &State, noisy: Move) -> i32 {
        let (victim, defended) = noisy_slot(state, noisy);
        self.noisy[state.piece_to(noisy)][victim][defended].into()
    }

    /// Teaches only the table that knows nothing of the moves before.
    #[inline(always)]
    pub fn reward_squares(&mut self, state: &State, quiet: Move, bonus: i32) {
        let (threats, squares) = quiet_slot(state, quiet);
        update_history(&mut self.quiet[state.turn() as usize][threats][squares], bonus, MAX_HISTORY);
    }

    #[inline(always)]
    pub fn reward_continuations(&mut self, context: &Context, piece_to: usize, bonus: i32) {
        for &earlier in context.iter().filter(|&&earlier| earlier != NO_MOVE) {
            update_history(&mut self.continuation[earlier][piece_to], bonus, MAX_HISTORY);
        }
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, state: &State, context: &Context, quiet: Move, bonus: i32) {
        let piece_to = state.piece_to(quiet);
        self.reward_squares(state, quiet, bonus);
        self.reward_continuations(context, piece_to, bonus);
        update_history(&mut self.by_pawns[state.keys.pawns as usize % PAWN_STRUCTURES][piece_to], bonus, MAX_HISTORY);
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, state: &State, noisy: Move, bonus: i32) {
        let (victim, defended) = noisy_slot(state, noisy);
        update_history(&mut self.noisy[state.piece_to(noisy)][victim][defended], bonus, MAX_HISTORY);
    }

    #[inline(always)]
    pub fn prefetch_corrections(&self, state: &State) {
        for (table, slot) in self.corrections.iter().zip(correction_slots(state)) {
            prefetch(&table[slot]);
        }
    }

    /// What searches have found the evaluation to be short by in positions like this.
    #[inline(always)]
    pub fn correction(&self, state: &State, context: &Context) -> Value {
        let mut total = i32::from(self.correction_by_moves[move_pair_slot(context)]);
        for (table, slot) in self.corrections.iter().zip(correction_slots(state)) {
            total += i32::from(table[slot][state.turn() as usize]);
        }
        total / CORRECTION_DIVISOR
    }

    /// Learns that a search of some depth found a value `error` above the corrected evaluation.
    #[inline(always)]
    pub fn correct(&mut self, state: &State, context: &Context, depth: i32, error: Value) {
        const DEPTH_FOR_FULL_WEIGHT: i32 = 7;
        let bonus = (error * depth / DEPTH_FOR_FULL_WEIGHT).clamp(-MAX_CORRECTION / 4, MAX_CORRECTION / 4);
        for (table, slot) in self.corrections.iter_mut().zip(correction_slots(state)) {
            update_history(&mut table[slot][state.turn() as usize], bonus, MAX_CORRECTION);
        }
        if context[0] != NO_MOVE && context[1] != NO_MOVE {
            update_history(&mut self.correction_by_moves[move_pair_slot(context)], bonus, MAX_CORRECTION);
        }
    }
}
