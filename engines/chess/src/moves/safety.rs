//! What the safety of the king forbids.

use gamehouse_core::platform::cpu::Cpu;

use crate::attacks;
use crate::board::Board;
use crate::types::{Bitboard, Color};

/// The checks, pins and attacks against one side's king.
#[derive(Clone, Copy, Debug, Default)]
pub struct Safety {
    /// Where a piece other than the king may go: anywhere, or only onto the line of a single check.
    pub allowed: Bitboard,
    /// The lines of pins along ranks and files, with the pinning pieces.
    pub straight_pins: Bitboard,
    /// The same along diagonals.
    pub diagonal_pins: Bitboard,
    /// The squares that the enemy attacks, looking through the king.
    pub danger: Bitboard,
}

impl Safety {
    /// With `danger` complete.
    #[inline(always)]
    pub fn new<C: Cpu>(cpu: C, board: &Board, us: Color) -> Self {
        Self { danger: danger(cpu, board, us), ..Self::checks_and_pins(board, us) }
    }

    /// With `danger` left empty where the king could not move anyway.
    #[inline(always)]
    pub fn for_king<C: Cpu>(cpu: C, board: &Board, us: Color) -> Self {
        let safety = Self::checks_and_pins(board, us);
        Self { danger: danger_to_king(cpu, board, us), ..safety }
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        !self.allowed.is_all()
    }

    /// With `danger` left empty.
    #[inline(always)]
    pub(super) fn checks_and_pins(board: &Board, us: Color) -> Self {
        let (king, enemies, occupied) = (board.king(us), board.side(!us), board.occupied());
        let leapers = (attacks::knight(king) & board.knights | attacks::pawns(us, king.set()) & board.pawns) & enemies;
        let mut allowed = Bitboard::all();
        if leapers.any() {
            allowed = if leapers.several() { Bitboard::empty() } else { leapers };
        }
        let mut pins = |sliders: Bitboard| {
            let mut lines = Bitboard::empty();
            for slider in (sliders & enemies).squares() {
                let path = attacks::between(king, slider);
                let blockers = path & occupied;
                if blockers.is_empty() {
                    allowed &= path | slider.set();
                } else if !blockers.several() {
                    lines |= path | slider.set();
                }
            }
            lines
        };
        let straight_pins = pins(attacks::straight_rays(king) & board.straights);
        let diagonal_pins = pins(attacks::diagonal_rays(king) & board.diagonals);
        Self { allowed, straight_pins, diagonal_pins, danger: Bitboard::empty() }
    }
}

/// The squares that the enemy attacks, looking through the king of `us`, or none if it could not move anyway.
#[inline(always)]
pub fn danger_to_king<C: Cpu>(cpu: C, board: &Board, us: Color) -> Bitboard {
    // In Chess960 a king that is walled in can still castle with a rook beside it.
    let has_room = attacks::king(board.king(us)).intersects(!board.side(us) | board.castling);
    if has_room { danger(cpu, board, us) } else { Bitboard::empty() }
}

#[inline(always)]
fn danger<C: Cpu>(cpu: C, board: &Board, us: Color) -> Bitboard {
    let enemies = board.side(!us);
    let blockers = board.occupied() ^ board.king(us).set();
    let mut attacked = attacks::pawns(!us, board.pawns & enemies) | attacks::king(board.king(!us));
    for knight in (board.knights & enemies).squares() {
        attacked |= attacks::knight(knight);
    }
    for slider in (board.diagonals & enemies).squares() {
        attacked |= attacks::bishop(cpu, slider, blockers);
    }
    for slider in (board.straights & enemies).squares() {
        attacked |= attacks::rook(cpu, slider, blockers);
    }
    attacked
}
