//! Moves as UCI spells them.

use gamehouse_core::platform::cpu::Portable;

use crate::board::{Board, castled_squares};
use crate::error::Illegal;
use crate::types::{Bitboard, Move, MoveKind, Role, Square};
use crate::{Chess, Error, attacks, moves};

/// The square that a move is said to go to.
pub fn named_target(game: &Chess, legal: Move) -> Square {
    let is_king_step = legal.kind() == MoveKind::Castle && !game.chess960;
    if is_king_step { castled_squares(legal.from(), legal.to()).0 } else { legal.to() }
}

pub fn spell(game: &Chess, legal: Move) -> String {
    let mut text = String::with_capacity("a7a8q".len());
    spell_over(game, legal, &mut text);
    text
}

pub fn spell_over(game: &Chess, legal: Move, text: &mut String) {
    text.clear();
    for square in [legal.from(), named_target(game, legal)] {
        text.push(square.file_letter());
        text.push(char::from(b'1' + square.rank()));
    }
    if let Some(role) = legal.promotion() {
        text.push(role.letter());
    }
}

/// The squares and promotion that a token names, if it has the shape of a move.
pub fn split(text: &str) -> Option<(Square, Square, Option<Role>)> {
    let (squares, rest) = text.as_bytes().split_first_chunk::<4>()?;
    let squares = squares.map(|byte| byte.to_ascii_lowercase());
    let promotion = match *rest {
        [] => None,
        [letter] => Some(Role::from_letter(letter.into()).filter(|role| Role::PROMOTIONS.contains(role))?),
        _ => return None,
    };
    Some((Square::parse(&squares[..2])?, Square::parse(&squares[2..])?, promotion))
}

pub fn parse(game: &Chess, board: &Board, text: &str) -> Result<Move, Error> {
    let (from, to, promotion) = split(text).ok_or_else(|| Error::MoveShape(text.into()))?;
    let mut moves = moves::MoveList::new();
    moves::list_from(game.rules, board, from, &mut moves);
    let mut alike = moves.iter().filter(|legal| named_target(game, **legal) == to).peekable();
    let reason = match (alike.peek(), promotion) {
        (None, _) => why_illegal(board, from, to),
        (Some(_), None) => Illegal::MustPromote,
        (Some(_), Some(_)) => Illegal::CannotPromote,
    };
    let found = alike.find(|legal| legal.promotion() == promotion);
    found.copied().ok_or_else(|| Error::Illegal { text: text.into(), reason })
}

/// Why no legal move goes from one square to another.
pub fn why_illegal(board: &Board, from: Square, to: Square) -> Illegal {
    let (us, empty) = (board.turn, !board.occupied());
    if !board.side(us).has(from) {
        return Illegal::NoPiece(us.name(), from);
    }
    let role = board.role_on(from);
    let mut reach = attacks::of(Portable, us, role, from, board.occupied()) - board.side(us);
    if role == Role::Pawn {
        let step = from.set().forward(us) & empty;
        reach = reach & board.side(!us) | step | (step & Bitboard::rank(us, 2)).forward(us) & empty;
    }
    let is_along_home_rank = Bitboard::rank(us, 0).contains(from.set() | to.set());
    if reach.has(to) {
        Illegal::Check
    } else if role == Role::King && is_along_home_rank && (empty | board.all(Role::Rook)).has(to) {
        Illegal::Castling
    } else {
        Illegal::Unreachable(role.name(), from, to)
    }
}
