//! The small values that chess is made of.

mod bitboard;
mod moves;
mod piece;
mod square;

pub use bitboard::Bitboard;
pub use moves::{Move, MoveKind};
pub use piece::{Color, Piece, Role};
pub use square::Square;
