//! The loops that a net spends its time in, once for each instruction set.
//!
//! The `unsafe` here only calls a function compiled for a tier. That is sound because a [`Kernels`] is made only
//! for a tier that the processor has. Each call does hundreds of lanes of work, so choosing the tier per call
//! costs nothing measurable, and spares compiling every search once for each tier.
#![allow(unsafe_code)]

#[macro_use]
mod vector;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;

use bytemuck::Zeroable;
use gamehouse_core::platform::cpu::Tier;

/// The hidden sum that stands for 1.
pub(crate) const HIDDEN_ONE: i16 = 255;
/// In a deep net, the sum of the first layer that stands for 1.
pub(crate) const FACTOR_ONE: i16 = 2048;
/// In a deep net's later layers, the input and the weight that stand for 1.
pub(crate) const UNIT_ONE: i32 = 4096;
/// The width of those layers.
pub(crate) const DENSE: usize = 32;
/// Kernels work on this many lanes at a time, so a net's width is a multiple of it.
const TILE: usize = 128;

/// A number for each hidden unit: sums or weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(C, align(64))]
pub struct Row<const WIDTH: usize>(pub [i16; WIDTH]);

/// Rows that can be gone through once for each tile.
pub(crate) trait Rows<'a, const N: usize>: Iterator<Item = &'a Row<N>> + Clone {}

impl<'a, const N: usize, I: Iterator<Item = &'a Row<N>> + Clone> Rows<'a, N> for I {}

/// For each unit of a dense layer, the weights of two neighbouring inputs.
pub(crate) type PairWeights = Row<{ 2 * DENSE }>;

/// The kernels of one tier that this processor has. All tiers wrap on overflow, so they agree on any input.
#[derive(Clone, Copy, Debug)]
pub struct Kernels(Tier);

macro_rules! on_tier {
    ($tier:expr, $kernel:ident($($argument:expr),*)) => {
        match $tier {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the tier is one that `Tier::supported` found.
            Tier::Avx2 => unsafe { avx2::$kernel($($argument),*) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Tier::Avx512 => unsafe { avx512::$kernel($($argument),*) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as above.
            Tier::Neon => unsafe { neon::$kernel($($argument),*) },
            _ => scalar::$kernel($($argument),*),
        }
    };
}

impl Default for Kernels {
    fn default() -> Self {
        Self(Tier::current())
    }
}

impl Kernels {
    /// Sets `sums` to `base`, plus some rows and less some others.
    #[inline(always)]
    pub fn update<const N: usize>(self, sums: &mut Row<N>, base: &Row<N>, added: &[&Row<N>], removed: &[&Row<N>]) {
        self.update_from(sums, base, added.iter().copied(), removed.iter().copied());
    }

    #[inline(always)]
    pub(crate) fn update_from<'a, const N: usize, I: Rows<'a, N>>(
        self,
        sums: &mut Row<N>,
        base: &Row<N>,
        added: I,
        removed: I,
    ) {
        const { assert!(N.is_multiple_of(TILE)) };
        on_tier!(self.0, update(sums, base, added, removed));
    }

    /// The sum over all units of weight times the square of the clipped sum.
    #[inline(always)]
    pub(crate) fn squared_dot<const N: usize>(self, sums: &Row<N>, weights: &Row<N>) -> i32 {
        const { assert!(N.is_multiple_of(TILE)) };
        on_tier!(self.0, squared_dot(sums, weights))
    }

    /// The same, of the sums less one row and plus another.
    #[inline(always)]
    pub(crate) fn squared_dot_after<const N: usize>(
        self,
        sums: &Row<N>,
        off: &Row<N>,
        on: &Row<N>,
        weights: &Row<N>,
    ) -> i32 {
        const { assert!(N.is_multiple_of(TILE)) };
        on_tier!(self.0, squared_dot_after(sums, off, on, weights))
    }

    /// Sets the first half of the sums to its products with the second, both clipped.
    #[inline(always)]
    pub(crate) fn multiply_halves<const N: usize>(self, sums: &mut Row<N>) {
        const { assert!(N.is_multiple_of(2 * TILE)) };
        on_tier!(self.0, multiply_halves(sums));
    }

    /// The sums of a dense layer.
    #[inline(always)]
    pub(crate) fn dense(self, inputs: &[i16], weights: &[PairWeights], biases: &[i32; DENSE]) -> [i32; DENSE] {
        on_tier!(self.0, dense(inputs, weights, biases))
    }

    /// Runs a closure marked `#[inline(always)]`, compiled with this tier's widest vectors.
    #[inline(always)]
    pub(crate) fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        on_tier!(self.0, enter(work))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn row() -> impl Strategy<Value = Row<256>> {
        let lane = prop_oneof![any::<i16>(), -20i16..300, 0i16..2100];
        prop::collection::vec(lane, 256).prop_map(|lanes| Row(lanes.try_into().unwrap()))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]
        #[test]
        fn every_tier_equals_the_scalar_twin(base in row(), rows in prop::collection::vec(row(), 1..6), split in 0..6usize) {
            let rows: Vec<_> = rows.iter().collect();
            let (added, removed) = rows.split_at(split.min(rows.len()));
            let mut expected = Row::zeroed();
            scalar::update(&mut expected, &base, added.iter().copied(), removed.iter().copied());
            for tier in Tier::supported() {
                let mut sums = Row::zeroed();
                Kernels(tier).update(&mut sums, &base, added, removed);
                prop_assert_eq!(sums, expected, "{:?}", tier);
                prop_assert_eq!(Kernels(tier).squared_dot(&base, rows[0]), scalar::squared_dot(&base, rows[0]), "{:?}", tier);

                let (off, on) = (rows[0], rows[rows.len() - 1]);
                let fused = Kernels(tier).squared_dot_after(&base, off, on, &expected);
                prop_assert_eq!(fused, scalar::squared_dot_after(&base, off, on, &expected), "{:?}", tier);

                let mut products = [base; 2];
                Kernels(tier).multiply_halves(&mut products[0]);
                scalar::multiply_halves(&mut products[1]);
                prop_assert_eq!(products[0], products[1], "{:?}", tier);

                let weights: Vec<PairWeights> = rows[0].0.as_chunks().0.iter().map(|&lanes| Row(lanes)).collect();
                let (inputs, biases) = (base.0.first_chunk::<8>().unwrap(), [-7; DENSE]);
                prop_assert_eq!(Kernels(tier).dense(inputs, &weights, &biases), scalar::dense(inputs, &weights, &biases));
            }
        }
    }
}
