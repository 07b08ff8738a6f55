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

    #[inline(always)]
    pub fn sums(&self, kernels: Kernels, inputs: &[i16]) -> [i32; DENSE] {
        kernels.dense(inputs, &self.weights, &self.biases)
    }

    /// The sums, clipped to 0..1.
    #[inline(always)]
    pub fn units(&self, kernels: Kernels, inputs: &[i16]) -> [i16; DENSE] {
        let (sums, mut units) = (self.sums(kernels, inputs), [0; DENSE]);
        for (unit, sum) in units.iter_mut().zip(sums) {
            *unit = (sum >> UNIT_ONE.ilog2()).clamp(0, UNIT_ONE) as i16;
        }
        units
    }
}
