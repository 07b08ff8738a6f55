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
#[cfg(target_arch = "x86_64")]
mod vnni;

use bytemuck::{Pod, Zeroable};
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
pub(crate) const TILE: usize = 128;
/// In a layered net, the accumulator's sum that stands for 1.
pub(crate) const ACCUMULATOR_ONE: i16 = 254;
/// The product of two such sums is shifted down by this, into seven bits.
pub(crate) const PRODUCT_SHIFT: i32 = 9;
/// The units of a sparse layer.
pub(crate) const NARROW: usize = 16;
/// Training takes examples through a layer this many at a time. Their sums keep the processor's multipliers busy, and
/// fit its registers.
pub(crate) const BLOCK: usize = 8;
pub(crate) const QUADS_PER_TILE: usize = TILE / 4;

/// A number for each hidden unit: sums or weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(C, align(64))]
pub struct Row<const WIDTH: usize>(pub [i16; WIDTH]);

/// Rows that can be gone through once for each tile.
pub(crate) trait Rows<'a, const N: usize>: Iterator<Item = &'a Row<N>> + Clone {}

impl<'a, const N: usize, I: Iterator<Item = &'a Row<N>> + Clone> Rows<'a, N> for I {}

/// For each unit of a dense layer, the weights of two neighbouring inputs.
pub(crate) type PairWeights = Row<{ 2 * DENSE }>;

/// For each unit of a sparse layer, the weights of four neighbouring inputs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Quad(pub [[i8; 4]; NARROW]);

/// The quads of one tile of products from each of two views.
pub(crate) type TileQuads = [Quad; 2 * QUADS_PER_TILE];

/// The kernels of one tier that this processor has. All tiers wrap on overflow, so they agree on any input.
#[derive(Clone, Copy, Debug)]
pub struct Kernels {
    tier: Tier,
    /// Whether the tier is AVX-512, and the processor has VNNI too.
    #[cfg(target_arch = "x86_64")]
    has_vnni: bool,
}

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
        Self::of(Tier::current())
    }
}

impl Kernels {
    #[inline]
    fn of(tier: Tier) -> Self {
        Self {
            tier,
            #[cfg(target_arch = "x86_64")]
            has_vnni: tier == Tier::Avx512 && vnni::is_detected(),
        }
    }

    #[cfg(test)]
    pub(crate) fn supported() -> Vec<Self> {
        let mut all = Vec::from_iter(Tier::supported().into_iter().map(Self::of));
        #[cfg(target_arch = "x86_64")]
        all.push(Self { has_vnni: false, ..all[all.len() - 1] });
        all
    }

    /// [`Kernels::update`] for a width that is known only at run time. It must be a multiple of 128.
    #[inline(always)]
    pub fn follow<const ADDED: usize, const REMOVED: usize>(
        self,
        sums: &mut [i16],
        base: &[i16],
        added: [&[i16]; ADDED],
        removed: [&[i16]; REMOVED],
    ) {
        on_tier!(self.tier, follow(sums, base, added, removed));
    }

    /// The same in place, for any number of rows.
    #[inline(never)]
    pub fn adjust(self, sums: &mut [i16], added: &[&[i16]], removed: &[&[i16]]) {
        on_tier!(self.tier, adjust(sums, added, removed));
    }

    /// The sums of a sparse layer.
    #[inline(always)]
    pub(crate) fn sparse(self, views: [&[i16]; 2], quads: &[TileQuads], biases: &[i32; NARROW]) -> [i32; NARROW] {
        #[cfg(target_arch = "x86_64")]
        if self.has_vnni {
            // SAFETY: `Kernels::of` found the instructions.
            return unsafe { vnni::sparse(views, quads, biases) };
        }
        on_tier!(self.tier, sparse(views, quads, biases))
    }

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
        on_tier!(self.tier, update(sums, base, added, removed));
    }

    /// The sum over all units of weight times the square of the clipped sum.
    #[inline(always)]
    pub(crate) fn squared_dot<const N: usize>(self, sums: &Row<N>, weights: &Row<N>) -> i32 {
        const { assert!(N.is_multiple_of(TILE)) };
        on_tier!(self.tier, squared_dot(sums, weights))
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
        on_tier!(self.tier, squared_dot_after(sums, off, on, weights))
    }

    /// Sets the first half of the sums to its products with the second, both clipped.
    #[inline(always)]
    pub(crate) fn multiply_halves<const N: usize>(self, sums: &mut Row<N>) {
        const { assert!(N.is_multiple_of(2 * TILE)) };
        on_tier!(self.tier, multiply_halves(sums));
    }

    /// The sums of a dense layer, whose inputs are a multiple of 8.
    #[inline(always)]
    pub(crate) fn dense(self, inputs: &[i16], weights: &[PairWeights], biases: &[i32; DENSE]) -> [i32; DENSE] {
        #[cfg(target_arch = "x86_64")]
        if self.has_vnni {
            // SAFETY: `Kernels::of` found the instructions.
            return unsafe { vnni::dense(inputs, weights, biases) };
        }
        on_tier!(self.tier, dense(inputs, weights, biases))
    }

    /// A small matrix product, for training. To total `r` it adds each vector `i` times `factors[r * ROW + i * STEP]`.
    #[inline(always)]
    pub(crate) fn add_products<const N: usize, const ROW: usize, const STEP: usize>(
        self,
        totals: &mut [[f32; NARROW]; BLOCK],
        vectors: &[[f32; NARROW]; N],
        factors: &[f32],
    ) {
        let factors = &factors[..=(BLOCK - 1) * ROW + (N - 1) * STEP];
        on_tier!(self.tier, add_products(totals, vectors, |row, index| factors[row * ROW + index * STEP]));
    }

    /// For training: each word holds the top halves of two floats, and those of some rows are added to two rows of
    /// sums. The float in a word's top half keeps the other as noise in its last bits.
    #[inline(always)]
    pub(crate) fn add_halves<'a>(self, sums: &mut [[f32; 32]; 2], rows: impl Iterator<Item = &'a [u32; 32]>) {
        on_tier!(self.tier, add_halves(sums, rows));
    }

    /// Runs a closure marked `#[inline(always)]`, compiled with this tier's vectors, which a test may choose.
    #[inline(always)]
    pub(crate) fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        on_tier!(self.tier, enter(work))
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
            for kernels in Kernels::supported() {
                let mut sums = Row::zeroed();
                kernels.update(&mut sums, &base, added, removed);
                prop_assert_eq!(sums, expected, "{:?}", kernels);
                let mut adjusted = base;
                let [more, fewer] = [added, removed].map(|rows| Vec::from_iter(rows.iter().map(|row| &row.0[..])));
                kernels.adjust(&mut adjusted.0, &more, &fewer);
                prop_assert_eq!(adjusted, expected, "{:?}", kernels);
                kernels.follow(&mut adjusted.0, &base.0, [&rows[0].0, &expected.0], [&base.0, &rows[0].0]);
                prop_assert_eq!(adjusted, expected, "{:?}", kernels);
                prop_assert_eq!(kernels.squared_dot(&base, rows[0]), scalar::squared_dot(&base, rows[0]), "{:?}", kernels);

                let (off, on) = (rows[0], rows[rows.len() - 1]);
                let fused = kernels.squared_dot_after(&base, off, on, &expected);
                prop_assert_eq!(fused, scalar::squared_dot_after(&base, off, on, &expected), "{:?}", kernels);

                let mut products = [base; 2];
                kernels.multiply_halves(&mut products[0]);
                scalar::multiply_halves(&mut products[1]);
                prop_assert_eq!(products[0], products[1], "{:?}", kernels);

                let weights: Vec<PairWeights> = rows[0].0.as_chunks().0.iter().map(|&lanes| Row(lanes)).collect();
                let (inputs, biases) = (base.0.first_chunk::<8>().unwrap(), [-7; DENSE]);
                prop_assert_eq!(kernels.dense(inputs, &weights, &biases), scalar::dense(inputs, &weights, &biases));
            }
        }
    }

    #[test]
    fn every_tier_trains_with_the_same_bits() {
        let mut random = gamehouse_core::Random::new(1);
        let mut draw = || random.fraction() as f32 - 0.5;
        let vectors: [[f32; NARROW]; 5] = std::array::from_fn(|_| std::array::from_fn(|_| draw()));
        let factors: [f32; 5 * BLOCK] = std::array::from_fn(|_| draw());
        let words: [[u32; 32]; 3] =
            std::array::from_fn(|_| std::array::from_fn(|_| draw().to_bits() & !0xffff | draw().to_bits() >> 16));
        let results = |kernels: Kernels| {
            let (mut totals, mut sums) = ([[0.25; NARROW]; BLOCK], [[0.25; 32]; 2]);
            kernels.add_products::<5, 5, 1>(&mut totals, &vectors, &factors);
            kernels.add_halves(&mut sums, words.iter());
            (totals, sums)
        };
        for kernels in Kernels::supported() {
            assert_eq!(results(kernels), results(Kernels::of(Tier::Portable)), "{kernels:?}");
        }
    }
}
