//! Which moves can change the number of replies.

use gamehouse_core::platform::cpu::Cpu;

use crate::attacks;
use crate::board::{Board, castled_squares};
use crate::types::{Bitboard, Color};

/// The squares that a piece of the side to move cannot leave or enter without perhaps changing the replies. The
/// sets err on the large side, which only costs time.
pub struct Influence {
    /// For any piece, on the moves of the enemy's pieces other than the king.
    pub on_pieces: Bitboard,
    /// By the kind of piece, on checks, pins, and the moves of the enemy king.
    pub on_king: [Bitboard; 6],
}

impl Influence {
    #[inline(always)]
    pub fn new<C: Cpu>(cpu: C, board: &Board, us: Color) -> Self {
        let (them, friends, enemies, occupied) = (!us, board.side(us), board.side(!us), board.occupied());
        let king = board.king(them);

        // Where a piece blocks, or can be taken by, an enemy pawn or slider. A knight's count ignores our pieces.
        let steps = (board.pawns & enemies).forward(them);
        let double_steps = ((steps & Bitboard::rank(them, 2)) - occupied).forward(them);
        let mut on_pieces = enemies | steps | steps.beside() | double_steps;
        for slider in (board.diagonals & enemies).squares() {
            on_pieces |= attacks::bishop(cpu, slider, occupied);
        }
        for slider in (board.straights & enemies).squares() {
            on_pieces |= attacks::rook(cpu, slider, occupied);
        }

        // The squares that their king may want to enter, and those where taking a piece would give it another.
        let mut refuges = attacks::king(king) - enemies;
        let mut any = attacks::king(king) & enemies;
        for rook in (board.castling & enemies).squares() {
            let (king_to, rook_to) = castled_squares(king, rook);
            let king_path = attacks::between(king, king_to) | king_to.set();
            let path = king_path | attacks::between(rook, rook_to) | rook_to.set();
            if !path.intersects(enemies ^ king.set() ^ rook.set()) {
                refuges |= king_path;
                any |= path | rook.set();
            }
        }

        // Where a slider of ours would attack a refuge, and where any piece opens or closes such a line.
        let blockers = occupied ^ king.set();
        let (mut diagonal, mut straight) = (Bitboard::empty(), Bitboard::empty());
        for refuge in refuges.squares() {
            diagonal |= attacks::bishop(cpu, refuge, blockers);
            straight |= attacks::rook(cpu, refuge, blockers);
        }
        for slider in (board.diagonals & friends).squares() {
            any |= attacks::bishop(cpu, slider, blockers) & diagonal;
        }
        for slider in (board.straights & friends).squares() {
            any |= attacks::rook(cpu, slider, blockers) & straight;
        }

        // Where a slider of ours would check or pin, and the lines on which one move could begin either.
        diagonal |= attacks::bishop(cpu, king, occupied - attacks::bishop(cpu, king, occupied));
        straight |= attacks::rook(cpu, king, occupied - attacks::rook(cpu, king, occupied));
        let aligned = attacks::diagonal_rays(king) & board.diagonals | attacks::straight_rays(king) & board.straights;
        for slider in (aligned & friends).squares() {
            let line = attacks::between(king, slider);
            match (line & occupied).count() {
                // The recount of the pieces knows nothing of pins.
                1 if line.intersects(enemies) => any |= line | slider.set() | on_pieces,
                1 | 2 => any |= line,
                _ => {}
            }
        }

        let zone = refuges | king.set();
        let wide_zone = zone | zone.beside();
        let near_zone = wide_zone | wide_zone.forward(us) | wide_zone.forward(them);
        let [pawn, knight] = [any | attacks::pawns(them, zone), any | attacks::knights(zone)];
        Self {
            on_pieces,
            on_king: [pawn, knight, any | diagonal, any | straight, any | diagonal | straight, any | near_zone],
        }
    }
}
