//! The verdicts of one material, compressed in blocks that are unpacked when first wanted.
//!
//! In a file a slice is its material's code, the end of each block as a 32-bit number, and the deflated blocks.

use std::borrow::Cow;
use std::hint::select_unpredictable;
use std::sync::{Arc, OnceLock};

use gamehouse_core::platform::threads::share_out;

use super::crew::Crew;
use super::index::{MAX_PIECES, Material};
use super::verdict::Verdict;

const BLOCK: usize = 8192;
const COMPRESSION_LEVEL: u8 = 3;

type Block = OnceLock<Box<[u8]>>;

pub struct Slice {
    pub material: Material,
    /// As in a file.
    pub bytes: Arc<Cow<'static, [u8]>>,
    /// Made at the first look, since a game meets few of the materials.
    blocks: OnceLock<Box<[Block]>>,
}

impl Slice {
    fn with(material: Material, bytes: Cow<'static, [u8]>) -> Self {
        Self { material, bytes: Arc::new(bytes), blocks: OnceLock::new() }
    }

    /// None if it is stopped.
    pub fn pack(material: Material, verdicts: &[Verdict], crew: &Crew<'_>) -> Option<Self> {
        let pack_block = |(): &mut (), block: usize| {
            crew.signals().go_on().ok()?;
            let verdicts = &verdicts[block * BLOCK..verdicts.len().min((block + 1) * BLOCK)];
            let (mut filled, mut last) = ([0; BLOCK], Verdict::DRAW);
            for (byte, &verdict) in filled.iter_mut().zip(verdicts) {
                last = select_unpredictable(verdict == Verdict::UNUSED, last, verdict);
                *byte = last.0;
            }
            Some(miniz_oxide::deflate::compress_to_vec(&filled[..verdicts.len()], COMPRESSION_LEVEL))
        };
        let blocks = share_out(&mut vec![(); crew.threads()], verdicts.len().div_ceil(BLOCK), pack_block)?;
        let ends = blocks.iter().scan(0, |end, block| {
            *end += block.len();
            Some(*end)
        });
        let head = [material.code()].into_iter().chain(ends).flat_map(|number| (number as u32).to_le_bytes());
        Some(Self::with(material, head.chain(blocks.concat()).collect()))
    }

    /// The material of the slice that some bytes begin with, and its length.
    pub fn measure(bytes: &[u8]) -> Option<(Material, usize)> {
        let material = Material::from_code(number(bytes, 0)?);
        let blocks = (material.is_playable() && material.pieces() <= MAX_PIECES).then(|| block_count(material))?;
        Some((material, size_of::<u32>() * (blocks + 1) + number(bytes, blocks)?))
            .filter(|&(_, length)| length <= bytes.len())
    }

    /// Exactly one slice.
    pub fn read(bytes: Cow<'static, [u8]>) -> Option<Self> {
        Self::measure(&bytes).map(|(material, _)| Self::with(material, bytes))
    }

    /// None only if the file passed its checksum and is wrong all the same.
    #[inline(always)]
    pub fn verdict(&self, index: usize) -> Option<Verdict> {
        let blocks = self.blocks.get_or_init(|| vec![Block::new(); block_count(self.material)].into());
        let block = blocks[index / BLOCK].get_or_init(|| self.unpack(index / BLOCK).unwrap_or_default());
        block.get(index % BLOCK).copied().map(Verdict)
    }

    #[cold]
    fn unpack(&self, block: usize) -> Option<Box<[u8]>> {
        let start = if block == 0 { 0 } else { number(&self.bytes, block)? };
        let packed = self.bytes[size_of::<u32>() * (block_count(self.material) + 1)..]
            .get(start..number(&self.bytes, block + 1)?)?;
        miniz_oxide::inflate::decompress_to_vec_with_limit(packed, BLOCK).ok().map(Vec::into_boxed_slice)
    }

    pub fn unpacked_bytes(&self) -> usize {
        BLOCK * self.blocks.get().into_iter().flatten().filter(|block| block.get().is_some()).count()
    }

    /// The same with no block unpacked.
    pub fn still_packed(&self) -> Self {
        Self { material: self.material, bytes: Arc::clone(&self.bytes), blocks: OnceLock::new() }
    }
}

fn block_count(material: Material) -> usize {
    material.size().div_ceil(BLOCK)
}

fn number(bytes: &[u8], place: usize) -> Option<usize> {
    bytes.as_chunks().0.get(place).map(|number| u32::from_le_bytes(*number) as usize)
}
