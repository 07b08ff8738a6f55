//! Seeded randomness whose stream is the same on every machine and in every release.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A xoshiro256++ generator. It turns bits into ranges itself, since `rand` may change how it does so.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A seed from the operating system.
    pub fn fresh_seed() -> u64 {
        rand::random()
    }

    /// 64 random bits.
    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`. No outcome is favoured by more than 2^-64.
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// Numbers from 0 to `bound - 1`, four from each draw of bits. No outcome is favoured by more than 2^-40.
    #[inline(always)]
    pub fn many_below<const N: usize>(&mut self, bound: u8) -> [u8; N] {
        let mut numbers = [0; N];
        for four in numbers.chunks_mut(4) {
            let mut rest = self.bits();
            for number in four {
                let product = u128::from(rest) * u128::from(bound);
                (*number, rest) = ((product >> 64) as u8, product as u64);
            }
        }
        numbers
    }

    /// A number from 0 up to, but never reaching, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`, which must not be empty.
    #[inline(always)]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// The index of one of some weights, each as likely as it is heavy. If all are zero it is past the last.
    #[inline(always)]
    pub fn weighted(&mut self, weights: impl Iterator<Item = u32> + Clone) -> usize {
        let (ticket, mut passed) = (self.below(weights.clone().map(|weight| weight as usize).sum()), 0);
        weights
            .take_while(|&weight| {
                passed += weight as usize;
                passed <= ticket
            })
            .count()
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
