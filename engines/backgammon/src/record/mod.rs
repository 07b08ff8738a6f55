//! Match files: the Jellyfish text format that most programs and servers write, and GNU Backgammon's SGF.
//!
//! Each format's reader only takes down a [`sheet::Sheet`], which [`replay`] then checks against the rules. Each
//! writer only spells the [`turns`] of a game.

mod mat;
mod replay;
mod rules;
mod sgf;
mod sheet;
mod turns;

pub use self::mat::MAT;
pub use self::sgf::SGF;
