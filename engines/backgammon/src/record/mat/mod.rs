//! The Jellyfish text format, `.mat`, with what eXtreme Gammon and Snowie have added to it.

mod notes;
mod read;
mod row;
mod set_up;
mod write;

use gamehouse_core::formats::dialect::MatchFile;

pub const MAT: MatchFile =
    MatchFile { extension: "mat", recognises: read::recognises, read: read::read, write: write::write };
