//! Alpha-beta and Monte-Carlo search for any game, and opening books.

pub mod alphabeta;
pub mod book;
pub mod montecarlo;
