//! Hunting for mates in which every move checks or threatens mate. The hunt ignores material, so the sacrifices that
//! the main search prunes cost it nothing. What it proves goes into the hash table, where the main search finds it.

use arrayvec::ArrayVec;
use gamehouse_core::compiled_for;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::table::{Bound, Entry};
use gamehouse_core::search::value::{Value, win_at};

use super::state::Keys;
use super::thread::{NO_EVAL, Thread};
use crate::board::Board;
use crate::moves::{self, MAX_MOVES, MoveList};
use crate::position::FIFTY_MOVES;
use crate::types::Move;

const MIN_DEPTH: i32 = 9;
/// A hunt may take one node for so many of the main search's.
const NODES_PER_HUNTING_NODE: u64 = 24;
/// A line has an allowance. A check spends as much of it as it leaves answers, up to the price of a threat.
const THREAT_PRICE: u32 = 4;
/// A proof holds at any depth, but its entries should give way in time to shorter mates.
const PLIES_OF_TRUST: i32 = 6;

/// What a line may still spend.
#[derive(Clone, Copy)]
struct MateSearchBudget {
    allowance: u32,
    plies: usize,
}

impl<C: Cpu> Thread<'_, C> {
    /// Tries ever larger allowances, within a share of the work so far.
    pub fn hunt_for_mate(&mut self) {
        let (root, plies) = (*self.state(0), self.root_depth as usize);
        if self.root_depth < MIN_DEPTH || root.halfmoves + plies as u32 >= FIFTY_MOVES {
            return;
        }
        let last_node = self.meter.nodes() + self.meter.nodes() / NODES_PER_HUNTING_NODE;
        for allowance in self.widening.largest_budget_without_mate + 1..=THREAT_PRICE * plies as u32 / 2 {
            let mut hunt = Hunt { thread: self, last_node };
            if hunt.attack(&root.board, MateSearchBudget { allowance, plies }).is_some() || hunt.is_spent() {
                break;
            }
            self.widening.largest_budget_without_mate = allowance;
        }
    }
}

struct Hunt<'a, 'b, C> {
    thread: &'a mut Thread<'b, C>,
    last_node: u64,
}

impl<C: Cpu> Hunt<'_, '_, C> {
    fn is_spent(&self) -> bool {
        self.thread.meter.is_stopped() || self.thread.meter.nodes() >= self.last_node
    }

    #[inline(always)]
    fn moves(&self, board: &Board) -> MoveList {
        let mut list = MoveList::new();
        moves::list(self.thread.cpu, self.thread.rules, board, &mut list);
        list
    }

    #[inline(always)]
    fn after(&self, board: &Board, legal: Move) -> Board {
        moves::without_idle_en_passant(self.thread.cpu, self.thread.rules, board.after(legal))
    }

    /// The number of answers, if the mover is in check.
    #[inline(always)]
    fn answers(&self, board: &Board) -> Option<u32> {
        let (cpu, rules) = (self.thread.cpu, self.thread.rules);
        board.is_checked(cpu, board.turn).then(|| moves::count(cpu, rules, board, board.turn))
    }

    fn mates_at_once(&mut self, board: &Board) -> bool {
        compiled_for!(self.thread.cpu, {
            self.thread.meter.tick();
            self.moves(board).iter().any(|&legal| self.answers(&self.after(board, legal)) == Some(0))
        })
    }

    /// The plies in which the mover is sure to mate.
    fn attack(&mut self, board: &Board, budget: MateSearchBudget) -> Option<usize> {
        compiled_for!(self.thread.cpu, {
            self.thread.meter.tick();
            let mut tries = ArrayVec::<_, MAX_MOVES>::new();
            for legal in self.moves(board) {
                let answers = self.answers(&self.after(board, legal));
                let price = answers.map_or(THREAT_PRICE, |count| count.min(THREAT_PRICE));
                if answers == Some(0) {
                    return Some(1);
                } else if price <= budget.allowance && budget.plies > 2 {
                    tries.push((price, answers.is_none(), legal));
                }
            }
            tries.sort_unstable_by_key(|&(price, is_quiet, legal)| (price, is_quiet, legal.code()));
            for (price, is_quiet, legal) in tries {
                if self.is_spent() {
                    break;
                }
                let next = self.after(board, legal);
                if is_quiet && !self.mates_at_once(&next.after_pass()) {
                    continue;
                }
                let left = MateSearchBudget { allowance: budget.allowance - price, plies: budget.plies - 2 };
                if let Some(plies) = self.defend(&next, left) {
                    self.record(&next, Move::NONE, -win_at(plies), Bound::Upper);
                    self.record(board, legal, win_at(plies + 1), Bound::Lower);
                    return Some(plies + 1);
                }
            }
            None
        })
    }

    /// The plies in which the mover is sure to be mated. A stalemate is none.
    #[inline(always)]
    fn defend(&mut self, board: &Board, budget: MateSearchBudget) -> Option<usize> {
        let (mut answers, mut longest) = (self.moves(board), None);
        answers.sort_unstable_by_key(|&legal| (board.is_quiet(legal), legal.code()));
        for legal in answers {
            longest = longest.max(Some(1 + self.attack(&self.after(board, legal), budget)?));
        }
        longest
    }

    fn record(&self, board: &Board, best: Move, value: Value, bound: Bound) {
        let depth = self.thread.root_depth + PLIES_OF_TRUST;
        let entry = Entry { best: best.code(), value, eval: NO_EVAL, depth, bound, was_pv: true };
        self.thread.table.store(Keys::of(board).whole(board), 0, entry);
    }
}
