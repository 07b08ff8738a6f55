//! Ranking the root's moves by the tables, so that the search chooses only among those that keep the result.

use std::sync::atomic::Ordering::Relaxed;

use gamehouse_core::{Game, Job};

use super::{Judged, Tables, Wdl};
use crate::position::FIFTY_MOVES;
use crate::types::Move;
use crate::{Chess, Position};

/// More than any distance in plies.
const TIERS_PER_RESULT: i32 = 10_000;

pub struct RankedMove {
    pub legal: Move,
    pub wdl: Wdl,
    /// Higher is better, and moves that are as good as each other share one.
    pub tier: i32,
}

pub struct RankedRoot {
    pub moves: Vec<RankedMove>,
    /// Among moves that all keep the result, probing only makes the search give away what it can spare. But with no
    /// distances, that is the one way to make progress in a win.
    pub needs_probes: bool,
}

impl Tables {
    /// None unless the tables cover the root and all its moves.
    pub fn rank_root(&self, job: &Job<'_, Chess>) -> Option<RankedRoot> {
        if !self.covers(job.game.rules, &job.position.board, i32::MAX) {
            return None;
        }
        if let Some(moves) = self.rank_by_distance(job) {
            return Some(RankedRoot { moves, needs_probes: false });
        }
        let moves: Vec<_> = job.moves.iter().map(|&legal| self.rank_by_result(job, legal)).collect::<Option<_>>()?;
        Some(RankedRoot { needs_probes: moves.iter().any(|ranked| ranked.wdl == Wdl::Win), moves })
    }

    /// A win is steered clear of the fifty-move rule; within that the search is left to find the natural way.
    fn rank_by_distance(&self, job: &Job<'_, Chess>) -> Option<Vec<RankedMove>> {
        let Position { board, halfmoves, .. } = *job.position;
        // A probe of a table that is not there would make the prober forget the same pieces' results too.
        if !self.listing.has_distances(&board) || self.has_fifty_move_rule && halfmoves >= FIFTY_MOVES {
            return None;
        }
        let judged =
            self.prober.judge_moves(&board, if self.has_fifty_move_rule { halfmoves } else { 0 }, job.moves)?;
        self.hits.fetch_add(judged.len() as u64, Relaxed);
        // Once a position has come again, only the shortest way is sure not to bring it a third time.
        let leeway = if has_repeated(job) { 0 } else { (FIFTY_MOVES - 2).saturating_sub(halfmoves) };
        let rank = |Judged { legal, wdl, distance }: Judged| {
            let wdl = if is_drawn_after(job, legal) { Wdl::Draw } else { self.by_the_rules(wdl) };
            let within = match wdl {
                Wdl::Win | Wdl::CursedWin => -(distance.max(leeway) as i32),
                Wdl::Draw => 0,
                Wdl::Loss | Wdl::BlessedLoss => distance as i32,
            };
            RankedMove { legal, wdl, tier: wdl as i32 * TIERS_PER_RESULT + within }
        };
        Some(judged.into_iter().map(rank).collect())
    }

    fn rank_by_result(&self, job: &Job<'_, Chess>, legal: Move) -> Option<RankedMove> {
        let next = job.game.after(job.position, legal);
        let wdl = match is_drawn_after(job, legal) {
            true => Wdl::Draw,
            false => -self.probe(&next.board)?,
        };
        Some(RankedMove { legal, wdl, tier: wdl as i32 * TIERS_PER_RESULT })
    }
}

/// The keys of the root and of the positions since the last capture or pawn move.
fn recent_keys(job: &Job<'_, Chess>) -> Vec<u64> {
    let plies = job.position.halfmoves.min(FIFTY_MOVES) as usize;
    job.earlier.iter().rev().take(plies).chain([job.position]).map(Position::key).collect()
}

fn has_repeated(job: &Job<'_, Chess>) -> bool {
    let mut keys = recent_keys(job);
    keys.sort_unstable();
    keys.windows(2).any(|pair| pair[0] == pair[1])
}

/// Whether a move brings a position for the third time, which the tables cannot know.
fn is_drawn_after(job: &Job<'_, Chess>, legal: Move) -> bool {
    let key = job.game.after(job.position, legal).key();
    recent_keys(job).into_iter().filter(|&earlier| earlier == key).count() >= 2
}
