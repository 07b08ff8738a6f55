//! Why chess text is refused.

use gamehouse_core::Quoted;

use crate::types::Square;

/// A FEN or a move that cannot be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("a FEN has a board, a side to move, castling rights, an en passant square and two counters, not {0}")]
    Fields(Quoted),
    #[error("a board has 8 ranks, not {0}")]
    RankCount(usize),
    #[error("rank {rank} does not have 8 squares: {text}")]
    RankSize { rank: u8, text: Quoted },
    #[error("{0:?} is not a piece")]
    Letter(char),
    #[error("{side} has {count} kings, and must have one")]
    Kings { side: &'static str, count: usize },
    #[error("a pawn cannot stand on {0}")]
    PawnOnBackRank(Square),
    #[error("{0} is in check but is not the side to move")]
    IdleKingInCheck(&'static str),
    #[error("the side to move is w or b, not {0}")]
    Turn(Quoted),
    #[error("castling rights are -, letters of KQkq, or the rooks' files, not {0}")]
    Castling(Quoted),
    #[error("the en passant field is - or a square, not {0}")]
    EnPassant(Quoted),
    #[error("a move counter is a whole number below 2^32, not {0}")]
    Counter(Quoted),
    #[error("a move is two squares and perhaps a promotion, such as e2e4 or e7e8q, not {0}")]
    MoveShape(Quoted),
    #[error("a move is written like Nf3, exd5, O-O or e2e4, not {0}")]
    WrittenShape(Quoted),
    #[error("{text} is illegal: {reason}")]
    Illegal { text: Quoted, reason: Illegal },
}

/// Why a move is not legal.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("{0} has no piece on {1}")]
    NoPiece(&'static str, Square),
    #[error("the {0} on {1} cannot go to {2}")]
    Unreachable(&'static str, Square, Square),
    #[error("no such {0} can go to {1}")]
    NoSuchMove(&'static str, Square),
    #[error("it could mean the piece on {0} or the one on {1}")]
    Ambiguous(Square, Square),
    #[error("the king would be in check")]
    Check,
    #[error("castling is not possible on that side now")]
    Castling,
    #[error("a pawn that reaches the last rank must become q, r, b or n")]
    MustPromote,
    #[error("that move does not promote")]
    CannotPromote,
}
