//! Positions and moves as text.

mod fen;
mod hub;
mod path;

use gamehouse_core::number;

pub use fen::{parse_position, spell_position};
pub use hub::HUB;
pub use path::{parse_move, parse_written, spell_move};

use crate::error::Error;
use crate::squares::LAST_SQUARE;

/// Each player's colour.
pub const SIDES: [&str; 2] = ["Black", "White"];

pub fn parse_square(text: &str) -> Result<u8, Error> {
    number(text.trim(), 1..=LAST_SQUARE).ok_or_else(|| Error::Square(text.into()))
}
