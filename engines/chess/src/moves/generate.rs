//! The one move generator.

use gamehouse_core::platform::cpu::Cpu;

use super::{Rules, Safety};
use crate::attacks;
use crate::board::{Board, castled_squares};
use crate::types::{Bitboard, Color, Move, MoveKind, Role, Square};

/// Takes legal moves in sets. A pawn's `step` is its target's number less its own square's.
pub trait Visitor {
    /// Moves of one piece. A queen comes twice, as a bishop and as a rook.
    fn piece(&mut self, moves_as: Role, from: Square, targets: Bitboard);
    /// Pawn moves that leave a pawn.
    fn pawns(&mut self, step: i32, targets: Bitboard);
    /// All of those: single steps, double steps, and captures to the east and the west.
    #[inline(always)]
    fn all_pawns(&mut self, forward: i32, [single, double, east, west]: [Bitboard; 4]) {
        self.pawns(forward, single);
        self.pawns(2 * forward, double);
        self.pawns(forward + 1, east);
        self.pawns(forward - 1, west);
    }
    /// Pawn moves with four promotions each.
    fn promotions(&mut self, step: i32, targets: Bitboard);
    /// Castling or en passant.
    fn special(&mut self, legal: Move);
    /// The squares whose knights and sliders it wants to hear of.
    #[inline(always)]
    fn sources(&self) -> Bitboard {
        Bitboard::all()
    }
}

/// Which moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    All,
    /// Captures and promotions.
    Noisy,
    Quiet,
}

impl Wanted {
    /// Where a piece's moves of this kind end.
    #[inline(always)]
    fn landings(self, board: &Board, us: Color) -> Bitboard {
        match self {
            Self::All => !board.side(us),
            Self::Noisy => board.side(!us),
            Self::Quiet => !board.occupied(),
        }
    }
}

/// Shows the visitor the legal moves of `us`, who must be the side to move.
#[inline(always)]
pub fn generate<C: Cpu>(
    cpu: C,
    rules: Rules,
    board: &Board,
    us: Color,
    safety: &Safety,
    wanted: Wanted,
    visitor: &mut impl Visitor,
) {
    let (friends, occupied) = (board.side(us), board.occupied());
    let targets = wanted.landings(board, us) & safety.allowed;
    let pins = safety.straight_pins | safety.diagonal_pins;
    let movers = friends & visitor.sources();
    let free = movers - pins;

    pawn_moves(cpu, rules, board, us, safety, wanted, visitor);
    for from in (board.knights & free).squares() {
        visitor.piece(Role::Knight, from, attacks::knight(from) & targets);
    }
    for from in (board.diagonals & free).squares() {
        visitor.piece(Role::Bishop, from, attacks::bishop(cpu, from, occupied) & targets);
    }
    for from in (board.straights & free).squares() {
        visitor.piece(Role::Rook, from, attacks::rook(cpu, from, occupied) & targets);
    }
    // A pinned slider cannot reach another pin's line of the same kind, so one mask serves them all.
    for from in (board.diagonals & movers & safety.diagonal_pins).squares() {
        visitor.piece(Role::Bishop, from, attacks::bishop(cpu, from, occupied) & targets & safety.diagonal_pins);
    }
    for from in (board.straights & movers & safety.straight_pins).squares() {
        visitor.piece(Role::Rook, from, attacks::rook(cpu, from, occupied) & targets & safety.straight_pins);
    }
    king_moves(board, us, safety, wanted, visitor);
}

/// The king's part of [`generate`].
#[inline(always)]
pub fn king_moves(board: &Board, us: Color, safety: &Safety, wanted: Wanted, visitor: &mut impl Visitor) {
    let king = board.king(us);
    visitor.piece(Role::King, king, attacks::king(king) & wanted.landings(board, us) & !safety.danger);
    if wanted != Wanted::Noisy && !safety.in_check() {
        for rook in (board.castling & board.side(us)).squares() {
            if may_castle(king, rook, board.occupied(), safety) {
                visitor.special(Move::new(king, rook, MoveKind::Castle));
            }
        }
    }
}

/// The pawns' part of [`generate`].
#[inline(always)]
pub fn pawn_moves<C: Cpu>(
    cpu: C,
    rules: Rules,
    board: &Board,
    us: Color,
    safety: &Safety,
    wanted: Wanted,
    visitor: &mut impl Visitor,
) {
    let (pawns, empty, forward) = (board.pawns & board.side(us), !board.occupied(), us.forward());
    let Safety { straight_pins, diagonal_pins, allowed, .. } = *safety;
    let free = (pawns - straight_pins - diagonal_pins).forward(us);

    let steps = (free | (pawns & straight_pins).forward(us) & straight_pins) & empty;
    let pushes = steps & allowed;
    let double_pushes = (steps & Bitboard::rank(us, 2)).forward(us) & empty & allowed;

    let (pinned, victims) = ((pawns & diagonal_pins).forward(us), board.side(!us) & allowed);
    let east = (free.east() | pinned.east() & diagonal_pins) & victims;
    let west = (free.west() | pinned.west() & diagonal_pins) & victims;
    let (quiet, noisy) = (
        (!Bitboard::BACK_RANKS).only_if(wanted != Wanted::Noisy),
        (!Bitboard::BACK_RANKS).only_if(wanted != Wanted::Quiet),
    );
    visitor.all_pawns(forward, [pushes & quiet, double_pushes & quiet, east & noisy, west & noisy]);
    if wanted == Wanted::Quiet {
        return;
    }

    let bounties = if rules.queen_bounty { board.all(Role::Queen) } else { Bitboard::empty() };
    let promoting = Bitboard::BACK_RANKS | bounties;
    if (pushes | east | west).intersects(promoting) {
        visitor.promotions(forward, pushes & promoting);
        visitor.promotions(forward + 1, east & promoting);
        visitor.promotions(forward - 1, west & promoting);
    }
    if let Some(skipped) = board.en_passant {
        for from in en_passant_capturers(cpu, board, us, skipped).squares() {
            visitor.special(Move::new(from, skipped, MoveKind::EnPassant));
        }
    }
}

/// The pawns that may take en passant. Two pawns leave one rank, which no pin mask covers, so each is tried out.
#[inline(always)]
pub fn en_passant_capturers<C: Cpu>(cpu: C, board: &Board, us: Color, skipped: Square) -> Bitboard {
    let victim = skipped.set().forward(!us);
    let mut capturers = victim.beside() & board.pawns & board.side(us);
    for pawn in capturers.cells() {
        let occupied = board.occupied() ^ pawn ^ victim ^ skipped.set();
        if board.attackers(cpu, board.king(us), occupied).intersects(board.side(!us) - victim) {
            capturers -= pawn;
        }
    }
    capturers
}

/// Whether a king that is not in check may castle with a rook that has the right.
#[inline(always)]
fn may_castle(king: Square, rook: Square, occupied: Bitboard, safety: &Safety) -> bool {
    let (king_to, rook_to) = castled_squares(king, rook);
    let king_path = attacks::between(king, king_to) | king_to.set();
    let rook_path = attacks::between(rook, rook_to) | rook_to.set();
    let others = occupied ^ king.set() ^ rook.set();
    // In Chess960 the rook may be all that shields the king's landing square along the rank.
    ((king_path | rook_path) & others | king_path & safety.danger | rook.set() & safety.straight_pins).is_empty()
}
