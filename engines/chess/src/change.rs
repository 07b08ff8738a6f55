//! A move as pieces lifted and placed, for whatever is kept up to date piece by piece.

use crate::board::{Board, castled_squares};
use crate::types::{Color, Move, MoveKind, Piece, Role, Square};

pub type Placement = (Piece, Square);

#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub lifted: Placement,
    pub placed: Placement,
    /// A victim, or the rook that castles.
    pub also_lifted: Option<Placement>,
    /// The rook that castles.
    pub also_placed: Option<Placement>,
}

impl Default for Change {
    /// A piece put back where it was.
    fn default() -> Self {
        let any = (Piece { color: Color::White, role: Role::King }, Square::new(0));
        Self { lifted: any, placed: any, also_lifted: None, also_placed: None }
    }
}

impl Change {
    #[inline(always)]
    pub fn of(board: &Board, legal: Move) -> Self {
        let (us, from, to) = (board.turn, legal.from(), legal.to());
        let (ours, theirs) = (|role| Piece { color: us, role }, |role| Piece { color: !us, role });
        let role = board.role_on(from);
        let lifted = (ours(role), from);
        if legal.kind() == MoveKind::Castle {
            let ((king_to, rook_to), rook) = (castled_squares(from, to), ours(Role::Rook));
            return Self {
                lifted,
                placed: (ours(role), king_to),
                also_lifted: Some((rook, to)),
                also_placed: Some((rook, rook_to)),
            };
        }
        let victim_square = if legal.kind() == MoveKind::EnPassant { to.offset(-us.forward()) } else { to };
        Self {
            lifted,
            placed: (ours(legal.promotion().unwrap_or(role)), to),
            also_lifted: board.victim(legal).map(|victim| (theirs(victim), victim_square)),
            also_placed: None,
        }
    }
}

/// Names the pieces to place and to lift that turn one board, or an empty one, into another.
#[inline(always)]
pub fn between(then: Option<&Board>, now: &Board, mut place: impl FnMut(Placement), mut lift: impl FnMut(Placement)) {
    for role in Role::ALL {
        for color in Color::BOTH {
            let pieces = |board: &Board| board.all(role) & board.side(color);
            let (old, new) = (then.map(pieces).unwrap_or_default(), pieces(now));
            (new - old).squares().for_each(|square| place((Piece { color, role }, square)));
            (old - new).squares().for_each(|square| lift((Piece { color, role }, square)));
        }
    }
}
