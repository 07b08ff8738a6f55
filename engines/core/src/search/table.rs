//! The transposition table of the alpha-beta searches.
//!
//! Threads share it with no locks. A bucket is four words: three entries, and one word with a 21-bit check for
//! each. Races and collisions can give a position another's entry, which costs less than preventing them would, so
//! a stored move must be checked before it is played.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::value::{PROVEN, Value};
use crate::{OutOfMemory, SharedWords};

/// What a stored value says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Only the static evaluation is known.
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    /// The bound that a search of the window from `alpha` to `beta` proved.
    #[inline(always)]
    pub fn of(value: Value, alpha: Value, beta: Value) -> Self {
        if value >= beta {
            Self::Lower
        } else if value > alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }
}

/// What is known about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best move in the game's own code, or 0 for none.
    pub best: u16,
    pub value: Value,
    pub eval: Value,
    /// From 0 to 254.
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position was ever on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the stored value is on the same side of `threshold` as the true one must be.
    #[inline(always)]
    pub fn settles(&self, threshold: Value) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::Upper => self.value < threshold,
            Bound::Lower => self.value >= threshold,
            Bound::Exact => true,
        }
    }
}

const ENTRIES: usize = 3;
const CHECK_BITS: usize = 21;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const GENERATIONS: u8 = 32;
/// How many plies of depth an entry loses in worth with each later search.
const DEPTH_PER_GENERATION: i32 = 4;
/// How much shallower a new result may be and still replace the same position's.
const REPLACE_MARGIN: i32 = 4;

/// An entry in one word. The depth is stored plus one, so that zero is an empty slot.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(entry: Entry, generation: u8) -> Self {
        let flags = entry.bound as u8 | u8::from(entry.was_pv) << 2 | generation << 3;
        let halves = u64::from(entry.best) | u64::from(entry.value as u16) << 16 | u64::from(entry.eval as u16) << 32;
        Self(halves | u64::from(entry.depth as u8 + 1) << 48 | u64::from(flags) << 56)
    }

    #[inline(always)]
    fn entry(self) -> Entry {
        Entry {
            best: self.0 as u16,
            value: ((self.0 >> 16) as i16).into(),
            eval: ((self.0 >> 32) as i16).into(),
            depth: i32::from((self.0 >> 48) as u8) - 1,
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(self.0 >> 56) as usize & 3],
            was_pv: self.0 >> 58 & 1 == 1,
        }
    }

    #[inline(always)]
    fn age(self, generation: u8) -> i32 {
        (generation.wrapping_sub((self.0 >> 59) as u8) % GENERATIONS).into()
    }
}

/// A table of positions already searched.
#[derive(Debug)]
pub struct Table {
    words: SharedWords,
    generation: u8,
    is_clean: bool,
}

impl Table {
    /// Gives `table` the size asked for. If the memory cannot be had, the old table stays.
    pub fn resize(table: &mut Option<Self>, megabytes: usize) -> Result<(), OutOfMemory> {
        if table.as_ref().is_none_or(|table| table.words.megabytes() != megabytes) {
            let words = SharedWords::new(megabytes)?;
            // The old pages are freed before the new are claimed, and that is done now, off the clock.
            table.insert(Self { words, generation: 0, is_clean: false }).clear();
        }
        Ok(())
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        if !self.is_clean {
            self.words.clear();
        }
        (self.generation, self.is_clean) = (0, true);
    }

    /// Ages the entries, so that those of earlier searches are replaced first.
    pub fn begin_search(&mut self) {
        (self.generation, self.is_clean) = ((self.generation + 1) % GENERATIONS, false);
    }

    /// Starts to fetch a position's bucket from memory.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.words.prefetch(self.bucket_index(key) * (ENTRIES + 1));
    }

    /// What is known about a position that is `ply` plies from the root.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let bucket = self.bucket(key);
        let packed = Packed(bucket[find(bucket[ENTRIES].load(Relaxed), key)?].load(Relaxed));
        let entry = packed.entry();
        (packed.0 != 0).then(|| Entry { value: moved_away(entry.value, -(ply as Value)), ..entry })
    }

    /// Keeps a result, unless a much deeper one is known.
    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let bucket = self.bucket(key);
        let checks = bucket[ENTRIES].load(Relaxed);
        let slot = if let Some(slot) = find(checks, key) {
            let packed = Packed(bucket[slot].load(Relaxed));
            let old = packed.entry();
            let outranked = old.depth >= entry.depth + REPLACE_MARGIN + 2 * i32::from(entry.was_pv);
            if outranked && entry.bound != Bound::Exact && packed.age(self.generation) == 0 {
                return;
            }
            if entry.best == 0 {
                entry.best = old.best;
            }
            slot
        } else {
            // With the slot in its low bits, the least worth is found with no branch.
            let mut least = i32::MAX;
            for (slot, word) in bucket[..ENTRIES].iter().enumerate() {
                let packed = Packed(word.load(Relaxed));
                let worth = packed.entry().depth - DEPTH_PER_GENERATION * packed.age(self.generation);
                least = least.min(worth << 2 | slot as i32);
            }
            let slot = (least & 3) as usize;
            let shift = slot * CHECK_BITS;
            bucket[ENTRIES].store(checks & !(CHECK_MASK << shift) | (key & CHECK_MASK) << shift, Relaxed);
            slot
        };
        entry.value = moved_away(entry.value, ply as Value);
        bucket[slot].store(Packed::new(entry, self.generation).0, Relaxed);
    }

    /// The share of the table that this search has written, in thousandths, from a sample.
    pub fn fullness(&self) -> u32 {
        let buckets = self.words.as_chunks::<{ ENTRIES + 1 }>().0;
        let sample = buckets.iter().flat_map(|bucket| &bucket[..ENTRIES]).take(1000);
        sample
            .map(|word| Packed(word.load(Relaxed)))
            .filter(|slot| slot.0 != 0 && slot.age(self.generation) == 0)
            .count() as u32
    }

    #[inline(always)]
    fn bucket_index(&self, key: u64) -> usize {
        ((u128::from(key) * (self.words.len() / (ENTRIES + 1)) as u128) >> 64) as usize
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[AtomicU64; ENTRIES + 1] {
        &self.words.as_chunks().0[self.bucket_index(key)]
    }
}

#[inline(always)]
fn find(checks: u64, key: u64) -> Option<usize> {
    const LOWEST_BITS: u64 = 1 | 1 << CHECK_BITS | 1 << (2 * CHECK_BITS);
    // All three are compared at once, since which one matches cannot be predicted. Only a zero borrows.
    let differences = checks ^ ((key & CHECK_MASK) * LOWEST_BITS);
    let zeros = differences.wrapping_sub(LOWEST_BITS) & !differences & (LOWEST_BITS << (CHECK_BITS - 1));
    (zeros != 0).then(|| zeros.trailing_zeros() as usize / CHECK_BITS)
}

/// A proven value counts plies from the root, but is stored counting from its own position.
#[inline(always)]
fn moved_away(value: Value, plies: Value) -> Value {
    if value.abs() >= PROVEN { value + value.signum() * plies } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::value::win_at;

    #[test]
    fn a_win_is_nearer_when_its_position_is_met_sooner() {
        let mut table = None;
        Table::resize(&mut table, 1).unwrap();
        let table = table.unwrap();
        let entry = Entry { best: 7, value: win_at(9), eval: -50, depth: 3, bound: Bound::Lower, was_pv: true };
        table.store(0xdead_beef_1234_5678, 6, entry);
        assert_eq!(table.probe(0xdead_beef_1234_5678, 2), Some(Entry { value: win_at(5), ..entry }));
        assert_eq!(table.probe(0xdead_beef_1234_5679, 2), None);
    }

    #[test]
    fn a_size_that_cannot_be_had_leaves_the_old_table() {
        let mut table = None;
        Table::resize(&mut table, 2).unwrap();
        assert!(Table::resize(&mut table, usize::MAX >> 21).is_err());
        assert_eq!(table.unwrap().words.megabytes(), 2);
    }
}
