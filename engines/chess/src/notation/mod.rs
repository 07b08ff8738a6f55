//! Positions and moves as text.

pub mod fen;
pub mod san;
pub mod uci;
