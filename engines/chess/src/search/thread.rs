//! One thread of the search: the line that it stands on, and moving along it.

use std::sync::atomic::{AtomicU64, Ordering};

use gamehouse_core::deepening::Worker;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::table::Table;
use gamehouse_core::search::value::{MAX_PLY, Value};
use gamehouse_core::search::{Line, Meter};
use gamehouse_core::{Job, compiled_for};

use super::history::{CONTINUATION_PLIES, Context, History, NO_MOVE};
use super::scoring::Scoring;
use super::state::{Keys, State};
use crate::Chess;
use crate::change::Change;
use crate::eval::{self, Accumulators, ChessNet, MATING, MAX_EVAL};
use crate::moves::{self, Rules};
use crate::position::FIFTY_MOVES;
use crate::tablebase::{RankedMove, Tables};
use crate::types::Move;

/// About a fifth of a millisecond.
const NODES_PER_STOP_CHECK: u64 = 512;
/// The evaluation of a position in check, which has none.
pub const NO_EVAL: Value = i16::MIN as Value;
/// The evaluation fades toward a draw as the fifty-move count runs, by this many plies' worth in all.
const FADING_PLIES: Value = 220;

/// What the search keeps for each ply of the line.
#[derive(Clone, Copy)]
pub struct Frame {
    pub state: State,
    /// The corrected static evaluation, or [`NO_EVAL`].
    pub eval: Value,
    /// The move being searched; none for a null move.
    pub played: Move,
    pub piece_to: usize,
    /// How many moves came before it.
    pub rank: usize,
    /// The plies by which it is being reduced.
    pub reduction: i32,
    /// The last quiet move that cut off at this ply.
    pub killer: Move,
    /// How many siblings have cut off.
    pub cutoffs: u32,
}

/// What all threads of a search share.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub net: &'a ChessNet,
    /// The tablebases, if the search is to probe them.
    pub tables: Option<&'a Tables>,
    pub table_hits: Option<&'a AtomicU64>,
    pub scoring: Scoring,
    /// What the tablebases say of each root move, if they cover the root.
    pub ranked: &'a [RankedMove],
}

pub struct Thread<'a, C> {
    pub cpu: C,
    pub rules: Rules,
    pub shared: &'a Shared<'a>,
    pub table: &'a Table,
    pub history: &'a mut History,
    pub meter: Meter<'a>,
    pub frames: Box<[Frame; MAX_PLY + 3]>,
    /// The best line from each ply.
    pub lines: Vec<Vec<Move>>,
    pub root_depth: i32,
    pub seldepth: usize,
    /// Null moves are forbidden nearer the root than this, while one's result is being verified.
    pub first_null_ply: usize,
    seeks_mate: bool,
    accumulators: Accumulators<'a>,
    /// The keys of the game's positions before the root, latest first.
    earlier_keys: Vec<u64>,
}

impl<'a, C: Cpu> Thread<'a, C> {
    pub fn new(cpu: C, job: &Job<'a, Chess>, shared: &'a Shared<'a>, history: &'a mut History) -> Self {
        let (board, halfmoves) = (job.position.board, job.position.halfmoves);
        let earlier = job.earlier.iter().rev().take(halfmoves.min(FIFTY_MOVES) as usize);
        let earlier_keys: Vec<u64> = earlier.map(|position| Keys::of(&position.board).whole(&position.board)).collect();
        let state = State::new(cpu, board, Keys::of(&board), halfmoves, earlier_keys.len() as u32);
        let frame = Frame {
            state,
            eval: NO_EVAL,
            played: Move::NONE,
            piece_to: NO_MOVE,
            rank: 0,
            reduction: 0,
            killer: Move::NONE,
            cutoffs: 0,
        };
        Self {
            cpu,
            rules: job.game.rules,
            shared,
            table: shared.table,
            history,
            meter: job.control.meter(NODES_PER_STOP_CHECK),
            frames: Box::new([frame; MAX_PLY + 3]),
            lines: vec![Vec::new(); MAX_PLY + 2],
            root_depth: 0,
            seldepth: 0,
            first_null_ply: 0,
            seeks_mate: job.control.mate().is_some(),
            accumulators: Accumulators::new(shared.net, &board),
            earlier_keys,
        }
    }

    #[inline(always)]
    pub fn state(&self, ply: usize) -> &State {
        &self.frames[ply].state
    }

    /// Pruning drops the sacrifices that mates are made of, so `go mate` spares the first half of its depth.
    #[inline(always)]
    pub fn may_prune(&self, ply: usize) -> bool {
        !self.seeks_mate || 2 * ply as i32 > self.root_depth
    }

    #[inline(always)]
    pub fn context(&self, ply: usize) -> Context {
        let back = |plies: usize| ply.checked_sub(plies).map_or(NO_MOVE, |earlier| self.frames[earlier].piece_to);
        [back(CONTINUATION_PLIES[0]), back(CONTINUATION_PLIES[1]), back(CONTINUATION_PLIES[2])]
    }

    /// Steps from `ply` to the next by a move. [`Thread::take_back`] must follow.
    pub fn play(&mut self, ply: usize, legal: Move, rank: usize) {
        compiled_for!(self.cpu, {
            self.meter.tick();
            let [frame, next] = &mut self.frames[ply..ply + 2] else { unreachable!("the range has two") };
            let change = Change::of(&frame.state.board, legal);
            (frame.played, frame.rank) = (legal, rank);
            frame.piece_to = change.lifted.0.index() * 64 + legal.to().index();
            next.state = frame.state.after(self.cpu, self.rules, legal, &change, |key| self.table.prefetch(key));
            self.history.prefetch_corrections(&next.state);
            self.accumulators.push(&next.state.board, change);
            // Nearly every position is evaluated or searched, and this fills the wait for its hash entry.
            self.accumulators.update(&next.state.board);
        });
    }

    #[inline(always)]
    pub fn take_back(&mut self) {
        self.accumulators.pop();
    }

    /// Steps to the next ply by passing. There is nothing to take back.
    #[inline(always)]
    pub fn play_null(&mut self, ply: usize) {
        self.meter.tick();
        let frame = &mut self.frames[ply];
        (frame.played, frame.piece_to) = (Move::NONE, NO_MOVE);
        let State { board, keys, halfmoves, .. } = frame.state;
        self.frames[ply + 1].state = State::new(self.cpu, board.after_pass(), keys, halfmoves, 0);
        self.table.prefetch(self.frames[ply + 1].state.key);
    }

    /// Makes a move and the best line after it the best line from `ply`.
    pub fn extend_line(&mut self, ply: usize, best: Move) {
        let [line, rest] = &mut self.lines[ply..ply + 2] else { unreachable!("the range has two") };
        line.clear();
        line.push(best);
        line.extend_from_slice(rest);
    }

    /// The evaluation as the hash table keeps it, knowing nothing of how the position was reached.
    pub fn raw_eval(&mut self, ply: usize) -> Value {
        compiled_for!(self.cpu, eval::evaluate(&mut self.accumulators, &self.frames[ply].state.board))
    }

    /// The raw evaluation faded by the fifty-move count, plus a correction.
    #[inline(always)]
    pub fn adjusted(&self, ply: usize, raw: Value, correction: Value) -> Value {
        // Either would drown the small steps that lead to a mate.
        if raw.abs() >= MATING {
            return raw;
        }
        let freshness = FADING_PLIES - self.state(ply).halfmoves.min(FIFTY_MOVES) as Value;
        (raw * freshness / FADING_PLIES + correction).clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[inline(always)]
    pub fn is_draw(&self, ply: usize) -> bool {
        let state = self.state(ply);
        if state.halfmoves >= FIFTY_MOVES {
            return !state.in_check() || !moves::all(self.rules, &state.board).is_empty();
        }
        state.board.lacks_mating_material() || self.repeats(ply)
    }

    /// What could be repeated once inside the search could be repeated again, so that counts as a draw already.
    /// A position from the game itself must really come a third time.
    #[inline(always)]
    fn repeats(&self, ply: usize) -> bool {
        let state = self.state(ply);
        let mut seen = false;
        let mut back = 4;
        while back <= state.repeatable_plies as usize {
            let key = if back <= ply { self.state(ply - back).key } else { self.earlier_keys[back - ply - 1] };
            if key == state.key {
                if back < ply || seen {
                    return true;
                }
                seen = true;
            }
            back += 2;
        }
        false
    }
}

impl<C: Cpu> Worker<Chess> for Thread<'_, C> {
    const FAIL_HIGH_PLIES: i32 = 3;
    const ASPIRATION_WINDOW: Value = 11;

    fn search_move(&mut self, root_move: Move, rank: usize, depth: i32, alpha: Value, beta: Value) -> Value {
        self.root_depth = depth;
        self.search_root_move(root_move, rank, depth, alpha, beta)
    }

    fn continuation(&self) -> &[Move] {
        &self.lines[1]
    }

    fn meter(&self) -> &Meter<'_> {
        &self.meter
    }

    fn evaluate_root(&mut self) -> Value {
        let raw = self.raw_eval(0);
        self.adjusted(0, raw, 0)
    }

    fn seldepth(&self) -> u32 {
        self.seldepth as u32
    }

    fn tbhits(&self) -> Option<u64> {
        self.shared.table_hits.map(|hits| hits.load(Ordering::Relaxed))
    }

    fn line(&self, value: Value, pv: Vec<Move>) -> Line<Move> {
        let known = self.shared.ranked.iter().find(|ranked| ranked.legal == pv[0]).map(|ranked| ranked.wdl);
        self.shared.scoring.line(&self.state(0).board, value, known, pv)
    }

    fn tier(&self, root_move: Move) -> i32 {
        self.shared.ranked.iter().find(|ranked| ranked.legal == root_move).map_or(0, |ranked| ranked.tier)
    }
}
