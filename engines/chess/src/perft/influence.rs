//! Which of White's moves can change the number of Black's replies.

use gamehouse_core::platform::cpu::Cpu;

use crate::attacks;
use crate::board::{Board, castled_squares};
use crate::moves::Safety;
use crate::types::Color::{Black, White};
use crate::types::{Bitboard, Role, Square};

/// The targets of some moves, by what the moves may change. A move can be in more than one set.
#[derive(Clone, Copy)]
pub struct Touching {
    /// Checks and pins, other than by ending one.
    pub lines: Bitboard,
    /// The moves of the king.
    pub king: Bitboard,
    /// The moves of the other pieces.
    pub pieces: Bitboard,
    /// The line of the pin that they all end, if there is one.
    pub unpinned: Bitboard,
}

/// The squares that matter to the replies. The sets err on the large side, which only costs time.
pub struct Influence {
    /// The pieces that would uncover a check or a pin, or that pin a rook which could otherwise castle.
    line_holders: Bitboard,
    /// By the kind of piece, where it would check, pin or break a pin.
    on_lines: [Bitboard; 6],
    /// By the kind of piece, the squares that it cannot leave or enter without perhaps changing the king's moves.
    on_king: [Bitboard; 6],
    /// The same for any piece and the moves of Black's other pieces.
    on_pieces: Bitboard,
    /// Black's pins as they stand.
    pub safety: Safety,
}

impl Influence {
    #[inline(always)]
    pub fn new<C: Cpu>(cpu: C, board: &Board) -> Self {
        let (black, king) = (board.side(Black), board.king(Black));
        let (mut line_holders, mut pins) = (Bitboard::empty(), Bitboard::empty());
        let aligned = attacks::diagonal_rays(king) & board.diagonals | attacks::straight_rays(king) & board.straights;
        for slider in (aligned - black).squares() {
            let line = attacks::between(king, slider);
            let blockers = line & board.occupied();
            let pin = (line | slider.set()).only_if(!blockers.several() && blockers.intersects(black));
            pins |= pin;
            line_holders |= pin.only_if(blockers.intersects(board.castling)) | blockers.only_if(blockers.count() <= 2);
        }
        let occupied = board.occupied();
        let diagonal = pins | attacks::bishop(cpu, king, occupied - (attacks::bishop(cpu, king, occupied) & black));
        let straight = pins | attacks::rook(cpu, king, occupied - (attacks::rook(cpu, king, occupied) & black));
        let [pawn, knight] = [pins | attacks::pawns(Black, king.set()), pins | attacks::knight(king)];
        Self {
            line_holders,
            on_lines: [pawn, knight, diagonal, straight, diagonal | straight, pins],
            on_king: on_king(cpu, board),
            on_pieces: on_pieces(cpu, board),
            safety: Safety {
                allowed: Bitboard::all(),
                straight_pins: pins & attacks::straight_rays(king),
                diagonal_pins: pins & attacks::diagonal_rays(king),
                danger: Bitboard::all(),
            },
        }
    }

    /// Sorts the moves of one piece.
    #[inline(always)]
    pub fn of_piece(&self, board: &Board, role: Role, from: Square, targets: Bitboard) -> Touching {
        let touching = self.of(role, targets, |squares| Bitboard::all().only_if(squares.has(from)));
        let is_slider = matches!(role, Role::Bishop | Role::Rook | Role::Queen);
        if is_slider && (self.safety.straight_pins | self.safety.diagonal_pins).has(from) {
            let king = board.king(Black);
            // A step back along the line keeps the pin.
            let rays = if self.safety.straight_pins.has(from) {
                attacks::straight_rays(king)
            } else {
                attacks::diagonal_rays(king)
            };
            let unpinned = attacks::between(king, from) | from.set();
            return Touching { lines: touching.lines | targets & rays, pieces: targets, unpinned, ..touching };
        }
        touching
    }

    /// Sorts the moves of one kind of piece. `leaving` turns squares into the targets of the moves that leave them.
    #[inline(always)]
    pub fn of(&self, role: Role, targets: Bitboard, leaving: impl Fn(Bitboard) -> Bitboard) -> Touching {
        let on_king = self.on_king[role as usize];
        Touching {
            lines: targets & (self.on_lines[role as usize] | leaving(self.line_holders)),
            king: targets & (on_king | leaving(on_king)),
            pieces: targets & (self.on_pieces | leaving(self.on_pieces)),
            unpinned: Bitboard::empty(),
        }
    }
}

/// Where a piece takes, blocks, or can be taken by a pawn or slider. A knight's count ignores White's pieces.
#[inline(always)]
fn on_pieces<C: Cpu>(cpu: C, board: &Board) -> Bitboard {
    let (black, occupied) = (board.side(Black), board.occupied());
    let steps = (board.pawns & black).forward(Black);
    let double_steps = ((steps & Bitboard::rank(Black, 2)) - occupied).forward(Black);
    let mut squares = black | steps | steps.beside() | double_steps;
    for slider in (board.diagonals & black).squares() {
        squares |= attacks::bishop(cpu, slider, occupied);
    }
    for slider in (board.straights & black).squares() {
        squares |= attacks::rook(cpu, slider, occupied);
    }
    squares
}

#[inline(always)]
fn on_king<C: Cpu>(cpu: C, board: &Board) -> [Bitboard; 6] {
    let (white, black, king) = (board.side(White), board.side(Black), board.king(Black));

    // The squares that the king may want to enter, and those where taking a piece would give it another.
    let mut refuges = attacks::king(king) - black;
    let mut any = attacks::king(king) & black;
    for rook in (board.castling & black).squares() {
        let (king_to, rook_to) = castled_squares(king, rook);
        let king_path = attacks::between(king, king_to) | king_to.set();
        let path = king_path | attacks::between(rook, rook_to) | rook_to.set();
        if !path.intersects(black ^ king.set() ^ rook.set()) {
            refuges |= king_path;
            any |= path | rook.set();
        }
    }

    let blockers = board.occupied() ^ king.set();
    let (diagonal, diagonal_lines) =
        sliders_on_refuges(board.diagonals & white, refuges, |from| attacks::bishop(cpu, from, blockers));
    let (straight, straight_lines) =
        sliders_on_refuges(board.straights & white, refuges, |from| attacks::rook(cpu, from, blockers));
    any |= diagonal_lines | straight_lines;
    let [pawn, knight] = [any | attacks::pawns(Black, refuges), any | attacks::knights(refuges)];
    [pawn, knight, any | diagonal, any | straight, any | diagonal | straight, any | attacks::kings(refuges)]
}

/// Where one of some sliders would attack a refuge, and where any piece opens or closes such a line.
#[inline(always)]
fn sliders_on_refuges(
    sliders: Bitboard,
    refuges: Bitboard,
    slides: impl Fn(Square) -> Bitboard,
) -> (Bitboard, Bitboard) {
    let (mut posts, mut reached) = (Bitboard::empty(), Bitboard::empty());
    for refuge in refuges.only_if(sliders.any()).squares() {
        posts |= slides(refuge);
    }
    for slider in sliders.squares() {
        reached |= slides(slider);
    }
    (posts, posts & reached)
}
