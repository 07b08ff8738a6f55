//! pyrrhic-rs, given our boards and attack sets.

use gamehouse_core::Refusal;
use gamehouse_core::platform::cpu::Portable;
use pyrrhic_rs::{DtzProbeValue, EngineAdapter, TableBases, WdlProbeResult};

use super::{Judged, Wdl};
use crate::attacks;
use crate::board::Board;
use crate::types::{Bitboard, Color, Move, Role, Square};

pub struct Prober(TableBases<Attacks>);

impl Prober {
    pub fn open(path: &str) -> Result<Self, Refusal> {
        TableBases::new(path)
            .map(Self)
            .map_err(|cause| format!("{path}: the tables cannot be opened ({cause:?})").into())
    }

    #[inline(always)]
    pub fn max_pieces(&self) -> u32 {
        self.0.max_pieces()
    }

    pub fn result(&self, board: &Board) -> Option<Wdl> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], skipped, turn) = fields(board);
        self.0.probe_wdl(white, black, kings, queens, rooks, bishops, knights, pawns, skipped, turn).ok().map(wdl)
    }

    pub fn judge_moves(&self, board: &Board, halfmoves: u32, moves: &[Move]) -> Option<Vec<Judged>> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], skipped, turn) = fields(board);
        let found = self
            .0
            .probe_root(white, black, kings, queens, rooks, bishops, knights, pawns, halfmoves, skipped, turn)
            .ok()?;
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
