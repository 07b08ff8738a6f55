//! Match files in the Jellyfish text format, which GNU Backgammon and eXtreme Gammon read.

mod read;
mod write;

use gamehouse_core::formats::dialect::MatchFile;

pub const MATCH_FILE: MatchFile = MatchFile {
    extension: "mat",
    recognises: |lines| lines.iter().any(|line| line.trim().to_ascii_lowercase().ends_with(" point match")),
    read: |lines| Ok(vec![read::read(lines)?]),
    write: write::write,
};

/// Where the second player's actions begin in a row.
const RIGHT_COLUMN: usize = 33;
