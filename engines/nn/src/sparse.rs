//! The layer after two views' accumulators.
//!
//! Each view's sums are clipped to 0..=254, and its first half is multiplied by its second, over 512. Those bytes are
//! the layer's inputs. Most are zero, so the kernel skips the weights of every four that all are.

use bytemuck::Zeroable;

use crate::kernels::{Kernels, NARROW, QUADS_PER_TILE, Quad, TILE, TileQuads};

/// A layer of 16 units with 8-bit weights.
pub struct SparseLayer {
    /// For each tile of products, the first view's quads and then the second's.
    quads: Box<[TileQuads]>,
    biases: [i32; NARROW],
}

impl SparseLayer {
    /// Its number of units.
    pub const UNITS: usize = NARROW;
    /// A view's width is a multiple of this.
    pub const WIDTH_STEP: usize = 2 * TILE;

    /// `weight` is given a unit and an input. The first view's products are the first `width / 2` inputs.
    pub fn new(width: usize, biases: [i32; NARROW], weight: impl Fn(usize, usize) -> i8) -> Self {
        assert!(width.is_multiple_of(Self::WIDTH_STEP));
        let mut quads = vec![[Quad::zeroed(); 2 * QUADS_PER_TILE]; width / Self::WIDTH_STEP];
        for input in 0..width {
            let (view, product) = (input / (width / 2), input % (width / 2));
            // The kernel interleaves the two halves of a tile, which packs it into bytes with no shuffle.
            let byte = product % (TILE / 2) * 2 + product % TILE / (TILE / 2);
            let quad = &mut quads[product / TILE][view * QUADS_PER_TILE + byte / 4];
            for unit in 0..NARROW {
                quad.0[unit][byte % 4] = weight(unit, input);
            }
        }
        Self { quads: quads.into(), biases }
    }

    /// Each unit's bias plus its weighed inputs.
    #[inline(always)]
    pub fn sums(&self, kernels: Kernels, views: [&[i16]; 2]) -> [i32; NARROW] {
        kernels.sparse(views, &self.quads, &self.biases)
    }
}

#[cfg(test)]
mod tests {
    use gamehouse_core::Random;

    use super::*;

    #[test]
    fn every_tier_gives_the_plain_sum() {
        const WIDTH: usize = 512;
        let mut random = Random::new(1);
        let weights: Vec<i8> = (0..NARROW * WIDTH).map(|_| random.bits() as i8).collect();
        let layer = SparseLayer::new(WIDTH, [-5; NARROW], |unit, input| weights[unit * WIDTH + input]);
        for (lowest, spread) in [(-300, 600), (200, 100), (-32_768, 65_536)] {
            let sums: Vec<i16> = (0..2 * WIDTH).map(|_| (lowest + random.below(spread) as i32) as i16).collect();
            let factor = |index: usize| i32::from(sums[index].clamp(0, 254));
            let mut expected = [-5; NARROW];
            for (unit, total) in expected.iter_mut().enumerate() {
                for input in 0..WIDTH {
                    let left = input / (WIDTH / 2) * WIDTH + input % (WIDTH / 2);
                    *total += factor(left) * factor(left + WIDTH / 2) / 512 * i32::from(weights[unit * WIDTH + input]);
                }
            }
            for kernels in Kernels::supported() {
                assert_eq!(layer.sums(kernels, [&sums[..WIDTH], &sums[WIDTH..]]), expected, "{kernels:?}");
            }
        }
    }
}
