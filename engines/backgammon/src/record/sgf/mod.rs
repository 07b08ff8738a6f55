//! The Smart Game Format as GNU Backgammon has it: one tree for each game, with White as our player 1.

pub mod kept;
mod moves;
mod read;
mod syntax;
mod words;
mod write;

use gamehouse_core::formats::dialect::MatchFile;

pub const SGF: MatchFile =
    MatchFile { extension: "sgf", recognises: syntax::recognises, read: read::read, write: write::write };
