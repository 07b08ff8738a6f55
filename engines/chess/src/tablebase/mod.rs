//! Syzygy endgame tables.

mod files;
// pyrrhic-rs builds only where C's `char` is signed.
#[cfg_attr(not(any(target_arch = "x86_64", target_vendor = "apple", windows)), path = "no_prober.rs")]
mod prober;

use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use gamehouse_core::{Job, Refusal};
use prober::Prober;

use crate::board::Board;
use crate::moves::Rules;
use crate::position::FIFTY_MOVES;
use crate::types::Move;
use crate::{Chess, Position};

/// What the tables say of a position for the side to move. A blessed loss and a cursed win are draws
/// by the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(dead_code, reason = "where there is no prober, none is ever made")]
pub enum Wdl {
    Loss,
    BlessedLoss,
    Draw,
    CursedWin,
    Win,
}

/// A root move as the tables judge it.
pub struct Judged {
    pub legal: Move,
    pub wdl: Wdl,
    /// Plies to the next capture or pawn move, this one included.
    pub distance: u32,
}

pub struct Tables {
    pub path: String,
    prober: Prober,
    /// Of the largest table under `path`. The prober may know larger ones, for other engines.
    max_pieces: u32,
    pub hits: AtomicU64,
}

/// The prober splits its list at colons on every system, so it can reach only the current drive of Windows.
fn without_drive(folder: &Path) -> Result<String, Refusal> {
    let name = folder.to_string_lossy();
    let rest = name.rsplit(':').next().unwrap_or_default();
    if Path::new(rest).canonicalize().ok() == folder.canonicalize().ok() {
        Ok(rest.to_owned())
    } else {
        Err(format!("{name}: Syzygy tables must be on the drive of the engine's working folder").into())
    }
}

impl Tables {
    /// Takes up the tables in some folders, listed as in `PATH`. If they cannot be used, the old ones stay.
    pub fn load(tables: &mut Option<Self>, path: &str) -> Result<(), Refusal> {
        if path == tables.as_ref().map_or("", |tables| &tables.path) {
            return Ok(());
        }
        let folders: Vec<_> = std::env::split_paths(path).filter(|folder| !folder.as_os_str().is_empty()).collect();
        let (mut names, mut max_pieces) = (Vec::new(), 0);
        for folder in &folders {
            max_pieces = max_pieces.max(files::check_folder(folder)?);
            names.push(without_drive(folder)?);
        }
        if path.is_empty() {
            *tables = None;
        } else if max_pieces == 0 {
            return Err(format!("{path}: no Syzygy table (.rtbw) is there").into());
        } else {
            let prober = Prober::open(names)?;
            *tables = Some(Self { path: path.to_owned(), prober, max_pieces, hits: AtomicU64::new(0) });
        }
        Ok(())
    }

    /// The tables know nothing of castling, nor of house rules, which all concern pawns.
    #[inline(always)]
    pub fn covers(&self, rules: Rules, board: &Board) -> bool {
        board.occupied().count() <= self.max_pieces
            && board.castling.is_empty()
            && (rules == Rules::STANDARD || board.pawns.is_empty())
    }

    /// The result of a covered position just after a capture or pawn move.
    pub fn probe(&self, board: &Board) -> Option<Wdl> {
        let result = self.prober.result(board)?;
        self.hits.fetch_add(1, Relaxed);
        Some(result)
    }

    /// The root moves that keep the best result, and that result. A win is steered clear of the fifty-move rule;
    /// within that the search is left to find the natural way.
    pub fn best_moves(&self, job: &Job<'_, Chess>) -> Option<(Vec<Move>, Wdl)> {
        let Position { board, halfmoves, .. } = *job.position;
        if !self.covers(job.game.rules, &board) || halfmoves >= FIFTY_MOVES {
            return None;
        }
        let mut judged = self.prober.judge_moves(&board, halfmoves, job.moves)?;
        self.hits.fetch_add(judged.len() as u64, Relaxed);
        let best = judged.iter().map(|judged| judged.wdl).max()?;
        judged.retain(|judged| judged.wdl == best);
        let distances = judged.iter().map(|judged| judged.distance);
        let (shortest, longest) = (distances.clone().min()?, distances.max()?);
        // Once a position has come again, only the shortest way is sure not to bring it a third time.
        let leeway = if has_repeated(job) { 0 } else { (FIFTY_MOVES - 2).saturating_sub(halfmoves) };
        judged.retain(|judged| match best {
            Wdl::Win | Wdl::CursedWin => judged.distance <= shortest.max(leeway),
            Wdl::Draw => true,
            Wdl::Loss | Wdl::BlessedLoss => judged.distance == longest,
        });
        Some((judged.into_iter().map(|judged| judged.legal).collect(), best))
    }
}

fn has_repeated(job: &Job<'_, Chess>) -> bool {
    let recent = job.earlier.iter().rev().take(job.position.halfmoves as usize).chain([job.position]);
    let mut keys: Vec<u64> = recent.map(Position::key).collect();
    keys.sort_unstable();
    keys.windows(2).any(|pair| pair[0] == pair[1])
}
