//! pyrrhic-rs, given our boards and attack sets.
//!
//! It keeps its state in globals, so a process can open it only once. All engines therefore share it, and it is
//! opened again over all their folders whenever those change.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError, RwLock};

use gamehouse_core::Refusal;
use gamehouse_core::platform::cpu::Portable;
use pyrrhic_rs::{DtzProbeValue, EngineAdapter, TableBases, WdlProbeResult};

use super::{Judged, Wdl};
use crate::attacks;
use crate::board::Board;
use crate::types::{Bitboard, Color, Move, Role, Square};

/// A probe reads it, so that it is never reopened under one.
static SHARED: RwLock<Shared> = RwLock::new(Shared { claims: Vec::new(), open_list: String::new(), bases: None });
/// pyrrhic-rs allows one root probe at a time.
static ROOT_PROBE: Mutex<()> = Mutex::new(());

struct Shared {
    /// The folders of each [`Prober`].
    claims: Vec<Vec<String>>,
    /// The folders that `bases` was opened over.
    open_list: String,
    bases: Option<TableBases<Attacks>>,
}

impl Shared {
    /// Opens the folders that are claimed, and no others.
    fn follow_claims(&mut self) -> Result<(), Refusal> {
        let folders: BTreeSet<&str> = self.claims.iter().flatten().map(String::as_str).collect();
        let list = Vec::from_iter(folders).join(":");
        if list == self.open_list {
            return Ok(());
        }
        (self.bases, self.open_list) = (None, String::new());
        if !list.is_empty() {
            let bases =
                TableBases::new(&list).map_err(|cause| format!("{list}: the tables cannot be opened ({cause:?})"))?;
            (self.bases, self.open_list) = (Some(bases), list);
        }
        Ok(())
    }
}

/// One engine's claim on some folders of tables.
pub struct Prober {
    folders: Vec<String>,
}

impl Drop for Prober {
    fn drop(&mut self) {
        let mut shared = SHARED.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = shared.claims.iter().position(|claim| *claim == self.folders) {
            shared.claims.swap_remove(index);
        }
        // Should the other folders not open again, their probes find nothing, and the searches do without.
        let _ = shared.follow_claims();
    }
}

impl Prober {
    pub fn open(folders: Vec<String>) -> Result<Self, Refusal> {
        // On failure the lock is released first, and then dropping this brings back the folders that were open.
        let prober = Self { folders };
        let mut shared = SHARED.write().unwrap_or_else(PoisonError::into_inner);
        shared.claims.push(prober.folders.clone());
        shared.follow_claims()?;
        Ok(prober)
    }

    fn with_bases<R>(&self, probe: impl FnOnce(&TableBases<Attacks>) -> Option<R>) -> Option<R> {
        probe(SHARED.read().unwrap_or_else(PoisonError::into_inner).bases.as_ref()?)
    }

    pub fn result(&self, board: &Board) -> Option<Wdl> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], skipped, turn) = fields(board);
        self.with_bases(|bases| {
            bases.probe_wdl(white, black, kings, queens, rooks, bishops, knights, pawns, skipped, turn).ok().map(wdl)
        })
    }

    pub fn judge_moves(&self, board: &Board, halfmoves: u32, moves: &[Move]) -> Option<Vec<Judged>> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], skipped, turn) = fields(board);
        let found = self.with_bases(|bases| {
            let _alone = ROOT_PROBE.lock().unwrap_or_else(PoisonError::into_inner);
            bases.probe_root(white, black, kings, queens, rooks, bishops, knights, pawns, halfmoves, skipped, turn).ok()
        })?;
        let judge = |&legal: &Move| {
            let wanted = (legal.from().index(), legal.to().index(), legal.promotion().unwrap_or(Role::Pawn) as usize);
            found.moves[..found.num_moves].iter().find_map(|found| match found {
                DtzProbeValue::DtzResult(found)
                    if (found.from_square.into(), found.to_square.into(), found.promotion as usize) == wanted =>
                {
                    Some(Judged { legal, wdl: wdl(found.wdl), distance: found.dtz.into() })
                }
                _ => None,
            })
        };
        moves.iter().map(judge).collect()
    }
}

fn fields(board: &Board) -> ([u64; 8], u32, bool) {
    let [pawns, knights, bishops, rooks, queens, kings] = Role::ALL.map(|role| board.all(role).bits());
    let [white, black] = Color::BOTH.map(|color| board.side(color).bits());
    let skipped = board.en_passant.map_or(0, |square| square.index() as u32);
    ([white, black, kings, queens, rooks, bishops, knights, pawns], skipped, board.turn == Color::White)
}

fn wdl(result: WdlProbeResult) -> Wdl {
    match result {
        WdlProbeResult::Loss => Wdl::Loss,
        WdlProbeResult::BlessedLoss => Wdl::BlessedLoss,
        WdlProbeResult::Draw => Wdl::Draw,
        WdlProbeResult::CursedWin => Wdl::CursedWin,
        WdlProbeResult::Win => Wdl::Win,
    }
}

#[derive(Clone)]
struct Attacks;

fn reach(role: Role, square: u64, occupied: u64) -> u64 {
    attacks::of(Portable, Color::White, role, Square::new(square as u32), Bitboard::from_bits_retain(occupied)).bits()
}

impl EngineAdapter for Attacks {
    fn pawn_attacks(color: pyrrhic_rs::Color, square: u64) -> u64 {
        let color = if color == pyrrhic_rs::Color::White { Color::White } else { Color::Black };
        attacks::pawns(color, Square::new(square as u32).set()).bits()
    }

    fn knight_attacks(square: u64) -> u64 {
        reach(Role::Knight, square, 0)
    }

    fn bishop_attacks(square: u64, occupied: u64) -> u64 {
        reach(Role::Bishop, square, occupied)
    }

    fn rook_attacks(square: u64, occupied: u64) -> u64 {
        reach(Role::Rook, square, occupied)
    }

    fn queen_attacks(square: u64, occupied: u64) -> u64 {
        reach(Role::Queen, square, occupied)
    }

    fn king_attacks(square: u64) -> u64 {
        reach(Role::King, square, 0)
    }
}
