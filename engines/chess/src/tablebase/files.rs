//! Checking Syzygy files before they are mapped, since the prober trusts them and would crash on a short one.

use std::collections::HashSet;
use std::fs::File;
use std::iter::repeat_n;
use std::path::Path;

use gamehouse_core::platform::files::FileError;

use crate::board::Board;
use crate::types::{Color, Role};

const WDL_MAGIC: [u8; 4] = [0x71, 0xe8, 0x23, 0x5d];
const DTZ_MAGIC: [u8; 4] = [0xd7, 0x66, 0x0c, 0xa5];
const MAX_PIECES: usize = 7;
/// Room for the largest header that the format allows.
const MAX_HEADER_BYTES: u64 = 1 << 18;

/// What some folders hold.
#[derive(Default)]
pub struct Listing {
    /// Of the largest table of wins, draws and losses, or 0 if there is none.
    pub max_pieces: u32,
    /// The sides of each table of distances.
    distances: HashSet<[String; 2]>,
}

impl Listing {
    /// Checks every table in a folder, and adds it.
    pub fn add_folder(&mut self, folder: &Path) -> Result<(), FileError> {
        for entry in folder.read_dir().map_err(|cause| FileError::new(folder, cause))?.flatten() {
            let path = entry.path();
            let Some((sides, ending)) = entry.file_name().to_str().and_then(parse_name) else { continue };
            check_file(&path, &sides, ending == "rtbw").map_err(|cause| FileError::new(&path, cause))?;
            if ending == "rtbw" {
                self.max_pieces = self.max_pieces.max((sides[0].len() + sides[1].len()) as u32);
            } else {
                self.distances.insert(sides);
            }
        }
        Ok(())
    }

    pub fn has_distances(&self, board: &Board) -> bool {
        let letters = |color: Color| {
            let each = |role: Role| repeat_n(role.letter(), (board.all(role) & board.side(color)).count() as usize);
            Role::ALL.into_iter().rev().flat_map(each).collect::<String>().to_ascii_uppercase()
        };
        Color::BOTH.into_iter().any(|first| self.distances.contains(&[letters(first), letters(!first)]))
    }
}

/// The two sides' letters and the ending of a name such as `KRPvKR.rtbw`.
fn parse_name(name: &str) -> Option<([String; 2], String)> {
    let (material, ending) = name.split_once('.').filter(|(_, ending)| matches!(*ending, "rtbw" | "rtbz"))?;
    let sides: [&str; 2] = material.split_once('v')?.into();
    let is_side =
        |side: &&str| side.strip_prefix('K').is_some_and(|rest| rest.bytes().all(|letter| b"QRBNP".contains(&letter)));
    let is_table = sides.iter().all(is_side) && (3..=MAX_PIECES).contains(&(material.len() - 1));
    is_table.then(|| (sides.map(str::to_owned), ending.to_owned()))
}

fn check_file(path: &Path, sides: &[String; 2], is_wdl: bool) -> std::io::Result<()> {
    use std::io::{Error, Read};
    let metadata = path.metadata()?;
    let mut header = Vec::new();
    if metadata.is_file() {
        File::open(path)?.take(MAX_HEADER_BYTES).read_to_end(&mut header)?;
    }
    if !header.starts_with(if is_wdl { &WDL_MAGIC } else { &DTZ_MAGIC }) {
        return Err(Error::other("not a Syzygy table"));
    }
    let is_whole = Header { bytes: &header, at: WDL_MAGIC.len() }.file_length(sides, is_wdl) == Some(metadata.len());
    if is_whole { Ok(()) } else { Err(Error::other("a Syzygy table that is cut short or damaged")) }
}

struct Header<'a> {
    bytes: &'a [u8],
    at: usize,
}

/// The sizes of one compressed part of a table: one side to move, and one file of the leading pawn.
#[derive(Default)]
struct Part {
    flags: u8,
    index_bytes: u64,
    data_bytes: u64,
}

impl Header<'_> {
    fn take(&mut self, length: usize) -> Option<&[u8]> {
        self.at += length;
        self.bytes.get(self.at - length..self.at)
    }

    fn number(&mut self, length: usize) -> Option<u64> {
        Some(self.take(length)?.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn align(&mut self) {
        self.at = self.at.next_multiple_of(2);
    }

    /// The length that the header says the file has.
    fn file_length(&mut self, sides: &[String; 2], is_wdl: bool) -> Option<u64> {
        const BLOCK_ALIGNMENT: u64 = 64;
        const CHECKSUM_BYTES: u64 = 16;
        let pawn_groups = sides.iter().filter(|side| side.contains('P')).count();
        let turns = if self.number(1)? & 1 == 1 && is_wdl { 2 } else { 1 };
        let mut positions = Vec::new();
        for file in 0..if pawn_groups > 0 { 4 } else { 1 } {
            self.take(pawn_groups.max(1))?;
            let pieces = self.take(sides[0].len() + sides[1].len())?;
            let for_turn = |turn: u8| {
                count_positions(
                    &pieces.iter().map(|both| both >> (4 * turn) & 15).collect::<Vec<_>>(),
                    pawn_groups,
                    file,
                )
            };
            positions.extend((0..turns).map(for_turn));
        }
        self.align();
        let parts: Vec<Part> = positions.into_iter().map(|positions| self.part(positions?)).collect::<Option<_>>()?;
        if !is_wdl {
            parts.iter().try_for_each(|part| self.skip_value_maps(part.flags))?;
            self.align();
        }
        let indexed = self.at as u64 + parts.iter().map(|part| part.index_bytes).sum::<u64>();
        let end = parts.iter().fold(indexed, |end, part| end.next_multiple_of(BLOCK_ALIGNMENT) + part.data_bytes);
        Some(end.next_multiple_of(BLOCK_ALIGNMENT) + CHECKSUM_BYTES)
    }

    fn part(&mut self, positions: u64) -> Option<Part> {
        const ONE_VALUE: u8 = 0x80;
        const MAX_BLOCK_BITS: u64 = 16;
        const MAX_SPAN_BITS: u64 = 40;
        let flags = self.number(1)? as u8;
        if flags & ONE_VALUE != 0 {
            return self.take(1).map(|_| Part { flags, ..Part::default() });
        }
        let block_bits = self.number(1).filter(|&bits| bits <= MAX_BLOCK_BITS)?;
        let span_bits = self.number(1).filter(|&bits| bits <= MAX_SPAN_BITS)?;
        let (spare_blocks, blocks) = (self.number(1)?, self.number(4)?);
        let code_lengths = (self.number(1)? + 1).checked_sub(self.number(1)?)?;
        self.take(2 * code_lengths as usize)?;
        let symbols = self.number(2)? as usize;
        self.take(3 * symbols + symbols % 2)?;
        let index_bytes = 6 * positions.div_ceil(1 << span_bits) + 2 * (blocks + spare_blocks);
        Some(Part { flags, index_bytes, data_bytes: blocks << block_bits })
    }

    fn skip_value_maps(&mut self, flags: u8) -> Option<()> {
        const MAPPED: u8 = 2;
        const WIDE: u8 = 16;
        let width = if flags & WIDE == 0 { 1 } else { 2 };
        for _ in (0..4).filter(|_| flags & MAPPED != 0) {
            self.at = self.at.next_multiple_of(width);
            let length = self.number(width)? as usize;
            self.take(width * length)?;
        }
        Some(())
    }
}

/// The placements that a part indexes: the leading pieces up to symmetry, then each group of like pieces.
fn count_positions(pieces: &[u8], pawn_groups: usize, file: u64) -> Option<u64> {
    const THREE_UNLIKE_PIECES: u64 = 31_332;
    const TWO_KINGS: u64 = 462;
    let choose =
        |from: u64, count: u64| (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1));
    let unlike = pieces.iter().filter(|&piece| pieces.iter().filter(|&other| other == piece).count() == 1).count();
    let (leading, mut positions) = match pawn_groups {
        0 if unlike >= 3 => (3, THREE_UNLIKE_PIECES),
        0 => (2, TWO_KINGS),
        _ => {
            let pawns = pieces.chunk_by(u8::eq).next()?.len() as u64;
            (pawns, (0..6).map(|rank| choose(47 - 12 * file - 2 * rank, pawns - 1)).sum())
        }
    };
    let mut placed = leading;
    for (index, group) in pieces[leading as usize..].chunk_by(u8::eq).enumerate() {
        let squares = if index == 0 && pawn_groups == 2 { 48 } else { 64 };
        positions *= choose(squares - placed, group.len() as u64);
        placed += group.len() as u64;
    }
    Some(positions)
}
