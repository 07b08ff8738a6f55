//! Bit tricks that every board uses.

/// The indexes of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        (bits != 0).then(|| {
            let lowest = bits.trailing_zeros();
            bits &= bits - 1;
            lowest
        })
    })
}

/// The ways to have up to so many like things in so many places.
pub const fn ways(things: usize, places: usize) -> usize {
    match places {
        0 => 1,
        _ => ways(things, places - 1) * (things + places) / places,
    }
}

/// A well-spread 64-bit key for some words, the same on every machine.
#[inline(always)]
pub const fn mix<const N: usize>(words: [u64; N]) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    const SPREADER: u64 = 0xd6e8_feb8_6659_fd93;
    let mut key = 0;
    let mut index = 0;
    // Every step is a bijection, so two inputs that differ in one word never collide.
    while index < N {
        key = (key ^ words[index]).wrapping_add(GOLDEN_RATIO);
        key = (key ^ (key >> 32)).wrapping_mul(SPREADER);
        key = (key ^ (key >> 32)).wrapping_mul(SPREADER);
        key ^= key >> 32;
        index += 1;
    }
    key
}

/// Adds shifts and counting to a `bitflags!` set of cells that wraps one integer.
#[macro_export]
macro_rules! bitboard_operations {
    ($set:ident) => {
        impl $set {
            /// The number of cells in the set.
            #[inline(always)]
            #[allow(dead_code)]
            pub const fn count(self) -> u32 {
                self.0.count_ones()
            }

            /// Whether the set has a cell.
            #[inline(always)]
            #[allow(dead_code)]
            pub const fn any(self) -> bool {
                self.0 != 0
            }

            /// Whether the set has two cells or more.
            #[inline(always)]
            #[allow(dead_code)]
            pub const fn several(self) -> bool {
                self.0 & self.0.wrapping_sub(1) != 0
            }

            /// Every cell moved to a higher bit, or to a lower one if `by` is negative.
            #[inline(always)]
            #[allow(dead_code)]
            pub const fn shifted(self, by: i32) -> Self {
                Self(if by >= 0 { self.0 << by } else { self.0 >> -by })
            }

            /// Each cell as a set of its own, lowest first.
            #[inline(always)]
            #[allow(dead_code)]
            pub fn cells(mut self) -> impl Iterator<Item = Self> {
                std::iter::from_fn(move || {
                    (self.0 != 0).then(|| {
                        let lowest = self.0 & self.0.wrapping_neg();
                        self.0 &= self.0 - 1;
                        Self(lowest)
                    })
                })
            }
        }
    };
}
