//! What has been proved of positions, shared by all threads. An entry is one word that holds its whole key, so
//! neither a race nor a collision can make it wrong.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use gamehouse_core::{OutOfMemory, SharedWords};

use super::index::INDEX_BITS;

const BUCKET: usize = 4;
/// The rest of a key is told by its bucket, since there are at least 2^7 of those.
const TAG_BITS: u32 = 40;
const PAYLOAD_BITS: u32 = u64::BITS - TAG_BITS;
const WORK_MASK: u64 = 0b11111;

/// The margin still to come is from `least` to `most`.
#[derive(Clone, Copy)]
pub struct Known {
    pub least: i32,
    pub most: i32,
    /// The number of the pit that proved `least`, or 0.
    pub best: usize,
}

impl Known {
    pub const NOTHING: Self = Self { least: -100, most: 100, best: 0 };
}

pub struct Bounds {
    words: SharedWords,
    /// Takes a scrambled index to its bucket.
    shift: u32,
}

impl Bounds {
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        let words = SharedWords::new(1 << megabytes.max(1).ilog2())?;
        Ok(Self { shift: INDEX_BITS - (words.len() / BUCKET).ilog2(), words })
    }

    /// The first word of a position's bucket, and its tag. Multiplying by an odd number loses nothing.
    #[inline(always)]
    fn place(&self, index: u64) -> (usize, u64) {
        let scrambled = index.wrapping_mul(0x4f1b_bcdc_bfa5) % (1 << INDEX_BITS);
        (BUCKET * (scrambled >> self.shift) as usize, scrambled % (1 << TAG_BITS))
    }

    #[inline(always)]
    fn bucket(&self, first: usize) -> &[AtomicU64] {
        &self.words[first..first + BUCKET]
    }

    #[inline(always)]
    pub fn prefetch(&self, index: u64) {
        self.words.prefetch(self.place(index).0);
    }

    #[inline(always)]
    pub fn probe(&self, index: u64) -> Known {
        let ((first, tag), mut found) = (self.place(index), 0);
        for entry in self.bucket(first) {
            let word = entry.load(Relaxed);
            found = if word >> PAYLOAD_BITS == tag && word != 0 { word } else { found };
        }
        let bound = |shift: u32| i32::from((found >> shift) as u8) - 128;
        if found == 0 {
            Known::NOTHING
        } else {
            Known { least: bound(16), most: bound(8), best: found as usize >> 5 & 7 }
        }
    }

    /// Takes the place of the same position, or else of the one that was the least work.
    #[inline(always)]
    pub fn store(&self, index: u64, known: Known, nodes: u64) {
        let (first, tag) = self.place(index);
        let (mut work, mut slot, mut least) = (u64::from((nodes + 1).ilog2() + 1).min(WORK_MASK), 0, u64::MAX);
        for (place, entry) in self.bucket(first).iter().enumerate() {
            let word = entry.load(Relaxed);
            if word >> PAYLOAD_BITS == tag {
                (slot, work) = (place, work.max(word & WORK_MASK));
                break;
            }
            if word & WORK_MASK < least {
                (slot, least) = (place, word & WORK_MASK);
            }
        }
        let payload = ((known.least + 128) as u64) << 16 | ((known.most + 128) as u64) << 8 | (known.best as u64) << 5;
        self.bucket(first)[slot].store(tag << PAYLOAD_BITS | payload | work, Relaxed);
    }
}
