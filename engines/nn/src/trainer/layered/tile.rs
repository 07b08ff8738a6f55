//! The unit of a head's work: 8 examples through 32 inputs of a layer and 16 of its units.

use bytemuck::{Pod, Zeroable, cast_mut, cast_ref, cast_slice};

use crate::kernels::{BLOCK, Kernels, NARROW};
use crate::trainer::strip::{LANES, Strip};

/// A number for each of 16 units.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Units(pub [f32; NARROW]);

impl Units {
    pub const ZERO: Self = Self([0.0; NARROW]);

    #[inline(always)]
    pub fn from_fn(value: impl Fn(usize) -> f32) -> Self {
        let mut units = Self::ZERO;
        for (unit, slot) in units.0.iter_mut().enumerate() {
            *slot = value(unit);
        }
        units
    }

    #[inline(always)]
    pub fn add_times(&mut self, factor: f32, other: &Self) {
        *self = Self::from_fn(|unit| factor.mul_add(other.0[unit], self.0[unit]));
    }
}

/// The weights of 32 inputs.
pub type Tile = [Units; LANES];

/// The same weights by unit, for each half of the inputs.
pub type Transposed = [[Units; NARROW]; 2];

pub fn transpose(tile: &Tile) -> Transposed {
    std::array::from_fn(|half| std::array::from_fn(|unit| Units::from_fn(|input| tile[half * NARROW + input].0[unit])))
}

#[inline(always)]
pub fn forward(kernels: Kernels, sums: &mut [Units; BLOCK], inputs: &[Strip; BLOCK], weights: &Tile) {
    kernels.add_products::<LANES, LANES, 1>(cast_mut(sums), cast_ref(weights), cast_slice(inputs));
}

/// Given how the error changes with the sums, adds to the weights' gradient and to the inputs'.
#[inline(always)]
pub fn backward(
    kernels: Kernels,
    slopes: &[Units; BLOCK],
    inputs: &[Strip; BLOCK],
    weights: &Transposed,
    gradient: &mut Tile,
    input_slopes: &mut [[Units; BLOCK]; 2],
) {
    for (group, gradient) in gradient.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let inputs = &cast_slice(inputs)[group * BLOCK..];
        kernels.add_products::<BLOCK, 1, LANES>(cast_mut(gradient), cast_ref(slopes), inputs);
    }
    for (totals, weights) in input_slopes.iter_mut().zip(weights) {
        kernels.add_products::<NARROW, NARROW, 1>(cast_mut(totals), cast_ref(weights), cast_slice(slopes));
    }
}
