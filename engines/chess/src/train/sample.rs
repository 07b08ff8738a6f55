//! A labelled position, and files of them.

use std::path::{Path, PathBuf};

use bytemuck::{Pod, Zeroable};
use gamehouse_core::formats::envelope::{Format, FormatError};
use gamehouse_core::mix;
use gamehouse_core::platform::files::{self, FileError};

use crate::board::Board;
use crate::types::{Bitboard, Color, Piece, Role, Square};

const FORMAT: Format = Format { magic: *b"GHCHDATA", version: 1, what: "a file of chess training data" };
pub const MAX_FILE_MEGABYTES: u64 = 1024;
pub const EXTENSION: &str = "ghdata";
const MAX_LABEL: i32 = 3000;

/// A position of at most 32 pieces, turned so that White is to move, with its score for White.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    occupied: [u8; 8],
    /// Four bits for each occupied square in order: the role, plus 8 for Black.
    pieces: [u8; 16],
    centipawns: [u8; 2],
}

impl Sample {
    pub fn new(board: &Board, centipawns: i32) -> Self {
        let centipawns = centipawns.clamp(-MAX_LABEL, MAX_LABEL) as i16;
        let mut sample = Self { centipawns: centipawns.to_le_bytes(), ..Self::zeroed() };
        let bits = board.occupied().bits();
        let occupied = if board.turn == Color::White { bits } else { bits.swap_bytes() };
        sample.occupied = occupied.to_le_bytes();
        for (index, seen) in Bitboard::from_bits_retain(occupied).squares().enumerate() {
            let square = seen.seen_by(board.turn);
            let code = board.role_on(square) as u8 | u8::from(!board.side(board.turn).has(square)) << 3;
            sample.pieces[index / 2] |= code << (index % 2 * 4);
        }
        sample
    }

    pub fn centipawns(&self) -> i16 {
        i16::from_le_bytes(self.centipawns)
    }

    /// Adds the sample to the checksum of those before it.
    pub fn add_to(&self, checksum: u64) -> u64 {
        let pieces = u128::from_le_bytes(self.pieces);
        let score = u64::from(u16::from_le_bytes(self.centipawns));
        mix([checksum ^ score, u64::from_le_bytes(self.occupied), pieces as u64, (pieces >> 64) as u64])
    }

    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = (Piece, Square)> {
        let squares = Bitboard::from_bits_retain(u64::from_le_bytes(self.occupied)).squares();
        (0..32).zip(squares).map(|(index, square)| {
            let code = usize::from(self.pieces[index / 2] >> (index % 2 * 4));
            (Piece { color: Color::BOTH[code >> 3 & 1], role: Role::ALL[(code & 7).min(5)] }, square)
        })
    }
}

/// The contents are a line that names the labeller, then the samples.
pub fn write(path: &Path, labeller: &str, samples: &[Sample]) -> Result<(), FileError> {
    files::replace(path, &FORMAT.seal(&[labeller.replace('\n', " ").as_bytes(), b"\n", bytemuck::cast_slice(samples)]))
}

/// The data files in a folder, in an order that does not depend on the system.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let entries = folder.read_dir().map_err(|cause| FileError::new(folder, cause))?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    paths.sort();
    Ok(paths)
}

/// The labeller's name and the samples.
pub fn parse(bytes: &[u8]) -> Result<(String, &[Sample]), FormatError> {
    let contents = FORMAT.open(bytes)?;
    let name_length = contents.iter().position(|&byte| byte == b'\n').ok_or(FORMAT.damaged())?;
    let samples = bytemuck::try_cast_slice(&contents[name_length + 1..]).map_err(|_| FORMAT.damaged())?;
    Ok((String::from_utf8_lossy(&contents[..name_length]).into_owned(), samples))
}
