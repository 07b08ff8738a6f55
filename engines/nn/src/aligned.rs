//! Rows of weights or sums whose width is known only at run time.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

const PER_CACHE_LINE: usize = 32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([i16; PER_CACHE_LINE]);

/// 16-bit numbers that begin on a cache line, so that no vector load straddles two.
#[derive(Clone, Default)]
pub struct Aligned(Vec<CacheLine>);

impl Aligned {
    /// At least `length` zeroes, in whole cache lines.
    pub fn zeroed(length: usize) -> Self {
        let mut numbers = Self::default();
        numbers.grow_to(length);
        numbers
    }

    /// Adds zeroes until there are at least `length` numbers.
    pub fn grow_to(&mut self, length: usize) {
        self.0.resize(length.div_ceil(PER_CACHE_LINE).max(self.0.len()), CacheLine::zeroed());
    }
}

impl From<&[i16]> for Aligned {
    fn from(numbers: &[i16]) -> Self {
        let mut copy = Self::zeroed(numbers.len());
        copy[..numbers.len()].copy_from_slice(numbers);
        copy
    }
}

impl Deref for Aligned {
    type Target = [i16];

    #[inline(always)]
    fn deref(&self) -> &[i16] {
        cast_slice(&self.0)
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [i16] {
        cast_slice_mut(&mut self.0)
    }
}
