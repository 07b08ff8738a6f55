//! A board with its move counters.

use gamehouse_core::mix;
use gamehouse_core::platform::cpu::Portable;

use crate::board::Board;
use crate::moves::{self, Rules};
use crate::types::{Color, Move};

/// The half-move clock at which a game is drawn.
pub const FIFTY_MOVES: u32 = 100;

/// A chess position. Its en passant square is set only when the capture is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    /// Plies since the last capture or pawn move.
    pub(crate) halfmoves: u32,
    pub(crate) move_number: u32,
}

impl Position {
    #[inline(always)]
    pub(crate) fn after(&self, rules: Rules, legal: Move) -> Self {
        let board = &self.board;
        let resets_clock = board.pawns.has(legal.from()) || board.side(!board.turn).has(legal.to());
        Self {
            board: moves::without_idle_en_passant(Portable, rules, board.after(legal)),
            halfmoves: if resets_clock { 0 } else { self.halfmoves.saturating_add(1) },
            move_number: self.move_number.saturating_add(u32::from(board.turn == Color::Black)),
        }
    }

    /// None in check, since the king could then be taken. The clock starts again, so that no position from before
    /// the pass counts toward a repetition.
    pub(crate) fn after_pass(&self) -> Option<Self> {
        let board = &self.board;
        (!board.is_checked(Portable, board.turn)).then(|| Self {
            board: board.after_pass(),
            halfmoves: 0,
            move_number: self.move_number.saturating_add(u32::from(board.turn == Color::Black)),
        })
    }

    #[inline]
    pub(crate) fn key(&self) -> u64 {
        let board = &self.board;
        let sets = [board.pawns, board.knights, board.diagonals, board.straights, board.side(Color::White)];
        let [pawns, knights, diagonals, straights, white] = sets.map(|set| set.bits());
        // Castling rights lie on the back ranks, so the small fields fit between them.
        let kings = board.king(Color::White).index() << 8 | board.king(Color::Black).index() << 16;
        let skipped = board.en_passant.map_or(0, |square| square.index());
        let rest = board.castling.bits() | (kings | skipped << 24) as u64 | (board.turn as u64) << 32;
        mix([pawns, knights, diagonals, straights, white, rest])
    }
}
