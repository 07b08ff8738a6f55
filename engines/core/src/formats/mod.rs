//! What files and protocols have in common across games.

pub mod dialect;
pub mod envelope;
pub mod match_equity;
pub mod transcript;
