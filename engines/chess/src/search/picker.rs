//! Moves in the order that they are likely to be best, generated in stages because an early one often cuts off.

use arrayvec::ArrayVec;
use gamehouse_core::compiled_for;
use gamehouse_core::platform::cpu::Cpu;

use super::history::{Context, History};
use super::state::State;
use crate::moves::{self, EachMove, MAX_MOVES, Rules, Wanted};
use crate::types::{Bitboard, Move, Role};
use crate::{attacks, exchange};

/// A capture's order is its history plus this much for each unit that it takes.
const VICTIM_WEIGHT: i32 = 20;
/// A capture with a good history may lose a unit for this much of it and still be tried early.
const HISTORY_PER_UNIT_LOST: i32 = 64;
const KILLER_BONUS: i32 = 16_000;
const CHECK_BONUS: i32 = 8000;
/// For fleeing from a lesser piece's attack, and against walking into one, by the piece that moves.
const ESCAPE_BONUS: [i32; 6] = [0, 7000, 7000, 11_000, 16_000, 0];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

/// A move below its place in the order, so that the best is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i32);

impl Ranked {
    /// Orders are sums of several 16-bit counts, so they are scaled down to fit beside the move.
    const COARSENESS: i32 = 3;

    #[inline(always)]
    fn new(order: i32, legal: Move) -> Self {
        Self((order >> Self::COARSENESS) << 16 | i32::from(legal.code()))
    }

    #[inline(always)]
    fn legal(self) -> Move {
        Move::from_code(self.0 as u16)
    }
}

pub struct Picker {
    stage: Stage,
    hash_move: Move,
    killer: Move,
    /// What a capture must win, if the losing ones are not wanted at all.
    threshold: Option<i32>,
    skips_quiets: bool,
    waiting: ArrayVec<Ranked, MAX_MOVES>,
    /// The losing captures are the first of `waiting`, best first.
    losing: usize,
    next_losing: usize,
}

impl Picker {
    /// Every move. The hash move must be legal or none.
    #[inline(always)]
    pub fn all(hash_move: Move, killer: Move) -> Self {
        let stage = if hash_move == Move::NONE { Stage::GenerateNoisy } else { Stage::HashMove };
        Self {
            stage,
            hash_move,
            killer,
            threshold: None,
            skips_quiets: false,
            waiting: ArrayVec::new(),
            losing: 0,
            next_losing: 0,
        }
    }

    /// The hash move, then only the captures and promotions that win at least `threshold`.
    #[inline(always)]
    pub fn winning(hash_move: Move, threshold: i32) -> Self {
        let mut picker = Self::all(hash_move, Move::NONE);
        (picker.threshold, picker.skips_quiets) = (Some(threshold), true);
        picker
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    /// Whether the last move was a capture that passed the exchange test.
    #[inline(always)]
    pub fn gave_good_capture(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    #[inline(always)]
    pub fn next<C: Cpu>(
        &mut self,
        cpu: C,
        rules: Rules,
        state: &State,
        history: &History,
        context: &Context,
    ) -> Option<Move> {
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateNoisy;
            return Some(self.hash_move);
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.add_noisy(cpu, rules, state, history);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(best) = self.take_best() {
                let noisy = best.legal();
                let threshold =
                    self.threshold.unwrap_or_else(|| -history.noisy(state, noisy) / HISTORY_PER_UNIT_LOST - 20);
                let is_sensible = noisy.promotion().is_none_or(|role| role <= Role::Knight || role == Role::Queen);
                if is_sensible && state.wins_at_least(cpu, noisy, threshold) {
                    return Some(noisy);
                }
                if self.threshold.is_none() {
                    self.waiting.push(best);
                    let last = self.waiting.len() - 1;
                    self.waiting.swap(self.losing, last);
                    self.losing += 1;
                }
            }
            self.stage = Stage::Quiet;
            if !self.skips_quiets {
                self.add_quiets(cpu, rules, state, history, context);
            }
        }
        if self.stage == Stage::Quiet {
            if !self.skips_quiets
                && let Some(best) = self.take_best()
            {
                return Some(best.legal());
            }
            self.stage = Stage::BadNoisy;
        }
        self.next_losing += 1;
        self.waiting[..self.losing].get(self.next_losing - 1).map(|ranked| ranked.legal())
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Ranked> {
        // With its index in place of the move, one branchless maximum finds where the best is.
        let mut best = i32::MIN;
        for (index, ranked) in self.waiting.iter().enumerate().skip(self.losing) {
            best = best.max(ranked.0 & !0xffff | index as i32);
        }
        (best != i32::MIN).then(|| self.waiting.swap_remove(best as usize & 0xffff))
    }

    fn add_noisy<C: Cpu>(&mut self, cpu: C, rules: Rules, state: &State, history: &History) {
        compiled_for!(cpu, {
            self.generate(cpu, rules, state, Wanted::Noisy);
            for ranked in &mut self.waiting {
                let noisy = ranked.legal();
                *ranked = Ranked::new(
                    VICTIM_WEIGHT * exchange::gain(&state.board, noisy) + history.noisy(state, noisy),
                    noisy,
                );
            }
        });
    }

    fn add_quiets<C: Cpu>(&mut self, cpu: C, rules: Rules, state: &State, history: &History, context: &Context) {
        compiled_for!(cpu, {
            self.generate(cpu, rules, state, Wanted::Quiet);
            let (threatened, checking) = (threats_by_lesser_pieces(cpu, state), state.checking_squares(cpu));
            for ranked in &mut self.waiting[self.losing..] {
                let quiet = ranked.legal();
                let role = state.board.role_on(quiet.from()) as usize;
                let escape =
                    i32::from(threatened[role].has(quiet.from())) - i32::from(threatened[role].has(quiet.to()));
                let order = history.quiet(state, context, quiet)
                    + ESCAPE_BONUS[role] * escape
                    + CHECK_BONUS * i32::from((checking[role] - state.safety.danger).has(quiet.to()))
                    + KILLER_BONUS * i32::from(quiet == self.killer);
                *ranked = Ranked::new(order, quiet);
            }
        });
    }

    /// Adds moves, not yet ranked, leaving out the hash move.
    #[inline(always)]
    fn generate<C: Cpu>(&mut self, cpu: C, rules: Rules, state: &State, wanted: Wanted) {
        let (waiting, hash_move) = (&mut self.waiting, self.hash_move);
        let mut visitor = EachMove(|legal| {
            if legal != hash_move {
                waiting.push(Ranked::new(0, legal));
            }
        });
        moves::generate(cpu, rules, &state.board, state.turn(), &state.safety, wanted, &mut visitor);
    }
}

/// For each kind of piece, the squares where a cheaper enemy would attack it.
#[inline(always)]
fn threats_by_lesser_pieces<C: Cpu>(cpu: C, state: &State) -> [Bitboard; 6] {
    let board = &state.board;
    let (enemies, occupied) = (board.side(!board.turn), board.occupied());
    let by_pawns = attacks::pawns(!board.turn, board.pawns & enemies);
    let mut by_minors = by_pawns | attacks::knights(board.knights & enemies);
    for bishop in (board.all(Role::Bishop) & enemies).squares() {
        by_minors |= attacks::bishop(cpu, bishop, occupied);
    }
    let mut by_rooks = by_minors;
    for rook in (board.all(Role::Rook) & enemies).squares() {
        by_rooks |= attacks::rook(cpu, rook, occupied);
    }
    [Bitboard::empty(), by_pawns, by_pawns, by_minors, by_rooks, Bitboard::empty()]
}
