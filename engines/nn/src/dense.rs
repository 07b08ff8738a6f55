//! A small dense layer. A file holds a row for each pair of its inputs, and then its biases.

use gamehouse_core::formats::envelope::FormatError;

use crate::file::Weights;
use crate::kernels::{DENSE, Kernels, PairWeights, UNIT_ONE};

pub struct Layer {
    weights: Box<[PairWeights]>,
    biases: [i32; DENSE],
}

impl Layer {
    pub fn read(inputs: usize, weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        Ok(Self { weights: weights.rows(inputs / 2)?, biases: weights.row()?.0.map(|bias| i32::from(bias) * UNIT_ONE) })
    }

    /// The first units alone, of a layer with [`DENSE`] inputs.
    pub fn first_units(&self, count: usize) -> Box<[Output]> {
        let weights = |unit: usize| std::array::from_fn(|input| self.weights[input / 2].0[2 * unit + input % 2]);
        (0..count).map(|unit| Output { weights: weights(unit), bias: self.biases[unit] }).collect()
    }

    /// The sums, clipped to 0..1.
    #[inline(always)]
    pub fn units(&self, kernels: Kernels, inputs: &[i16]) -> [i16; DENSE] {
        let (sums, mut units) = (kernels.dense(inputs, &self.weights, &self.biases), [0; DENSE]);
        for (unit, sum) in units.iter_mut().zip(sums) {
            *unit = (sum >> UNIT_ONE.ilog2()).clamp(0, UNIT_ONE) as i16;
        }
        units
    }
}

/// One unit of a last layer, of which too few are wanted to work them out side by side.
pub struct Output {
    weights: [i16; DENSE],
    bias: i32,
}

impl Output {
    #[inline(always)]
    pub fn sum(&self, inputs: &[i16; DENSE]) -> i32 {
        let mut sum = self.bias;
        for (&input, &weight) in inputs.iter().zip(&self.weights) {
            sum = sum.wrapping_add(i32::from(input) * i32::from(weight));
        }
        sum
    }
}
