//! The unit of floating-point work.

use gamehouse_core::Random;

/// Training takes the hidden units this many at a time, so that the weights in use fit the processor's first cache.
pub const LANES: usize = 32;

/// Some lanes of a row, aligned with the cache.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Strip(pub [f32; LANES]);

impl Strip {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.0 = lanes(|lane| self.0[lane] + other.0[lane]);
    }

    #[inline(always)]
    pub fn add_times(&mut self, factor: f32, other: &Self) {
        self.0 = lanes(|lane| factor.mul_add(other.0[lane], self.0[lane]));
    }
}

#[inline(always)]
pub fn lanes(value: impl Fn(usize) -> f32) -> [f32; LANES] {
    let mut lanes = [0.0; LANES];
    for (lane, slot) in lanes.iter_mut().enumerate() {
        *slot = value(lane);
    }
    lanes
}

#[inline(always)]
pub fn clip(sum: f32) -> f32 {
    let positive = if sum > 0.0 { sum } else { 0.0 };
    if positive < 1.0 { positive } else { 1.0 }
}

/// A first weight, drawn evenly from `-spread` to `spread`.
pub fn random_weight(random: &mut Random, spread: f32) -> f32 {
    spread * (2.0 * random.fraction() as f32 - 1.0)
}

/// A weight as a file holds it, where `one` stands for 1.
pub fn rounded(weight: f32, one: i32) -> [u8; 2] {
    ((weight * one as f32).round() as i16).to_le_bytes()
}

/// The weight that the next number of a file was rounded from.
pub fn unrounded(numbers: &mut dyn Iterator<Item = i16>, one: i32) -> f32 {
    f32::from(numbers.next().expect("the file is sound")) / one as f32
}

/// Adds a matrix product to `sums`, a few rows at a time so that they stay in registers.
#[inline(always)]
pub fn add_product<const ROWS: usize, const DEPTH: usize>(
    sums: &mut [Strip; ROWS],
    left: impl Fn(usize, usize) -> f32,
    right: &[Strip; DEPTH],
) {
    for first in (0..ROWS / 4).map(|tile| 4 * tile) {
        let [mut a, mut b, mut c, mut d] = [sums[first], sums[first + 1], sums[first + 2], sums[first + 3]];
        for (inner, right) in right.iter().enumerate() {
            a.add_times(left(first, inner), right);
            b.add_times(left(first + 1, inner), right);
            c.add_times(left(first + 2, inner), right);
            d.add_times(left(first + 3, inner), right);
        }
        [sums[first], sums[first + 1], sums[first + 2], sums[first + 3]] = [a, b, c, d];
    }
}
