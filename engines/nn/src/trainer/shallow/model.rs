//! A net of one hidden layer, in floating point.

use gamehouse_core::Random;

use crate::Shape;
use crate::kernels::HIDDEN_ONE;
use crate::net::{HEAD_BIAS_ONE, OUTPUT_ONE};
use crate::trainer::strip::{LANES, Strip, random_weight, rounded, unrounded};

/// Keeps a clipped sum times an output weight within 16 bits.
pub const MAX_WEIGHT: f32 = 1.98;

/// A number for each parameter: weights or gradients.
///
/// For each strip of hidden units there is a block: a row for each input, the biases, and a row for each head and
/// view. The heads' biases follow the last block.
#[derive(Clone)]
pub struct Model {
    pub shape: Shape,
    strips: Vec<Strip>,
}

impl Model {
    pub fn zeroed(shape: &Shape) -> Self {
        assert!(shape.width.is_multiple_of(LANES) && shape.heads <= LANES);
        Self { shape: *shape, strips: vec![Strip::ZERO; shape.parameters().div_ceil(LANES)] }
    }

    pub fn random(shape: &Shape, random: &mut Random) -> Self {
        const INPUT_SPREAD: f32 = 0.08;
        const HIDDEN_BIAS: f32 = 0.15;
        let output_spread = 1.0 / ((shape.width * shape.views) as f32).sqrt();
        let mut model = Self::zeroed(shape);
        let mut draw = |spread: f32| Strip(std::array::from_fn(|_| random_weight(random, spread)));
        for block in 0..model.blocks() {
            let (inputs, rest) = model.block_mut(block).split_at_mut(shape.inputs);
            inputs.fill_with(|| draw(INPUT_SPREAD));
            rest[0] = Strip([HIDDEN_BIAS; LANES]);
            // Heads start alike, so that a rare one begins from what the common ones teach the hidden layer.
            let views: Vec<Strip> = (0..shape.views).map(|_| draw(output_spread)).collect();
            rest[1..].chunks_mut(shape.views).for_each(|head| head.copy_from_slice(&views));
        }
        model
    }

    pub fn blocks(&self) -> usize {
        self.shape.width / LANES
    }

    fn block_rows(&self) -> usize {
        self.shape.inputs + 1 + self.shape.heads * self.shape.views
    }

    #[inline(always)]
    pub fn block(&self, block: usize) -> &[Strip] {
        &self.strips[block * self.block_rows()..][..self.block_rows()]
    }

    #[inline(always)]
    pub fn block_mut(&mut self, block: usize) -> &mut [Strip] {
        let rows = self.block_rows();
        &mut self.strips[block * rows..][..rows]
    }

    pub fn head_biases(&self) -> &[f32; LANES] {
        &self.strips[self.strips.len() - 1].0
    }

    pub fn head_biases_mut(&mut self) -> &mut [f32; LANES] {
        let last = self.strips.len() - 1;
        &mut self.strips[last].0
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.strips)
    }

    /// The reverse of [`Model::to_integers`].
    pub fn adopt(&mut self, numbers: &mut dyn Iterator<Item = i16>) {
        let shape = self.shape;
        numbers.nth(shape.header().len() / size_of::<i16>() - 1);
        for row in 0..self.block_rows() {
            let one = if row <= shape.inputs { HIDDEN_ONE.into() } else { OUTPUT_ONE };
            (0..self.blocks()).for_each(|block| self.block_mut(block)[row].0.fill_with(|| unrounded(numbers, one)));
        }
        self.head_biases_mut()[..shape.heads].fill_with(|| unrounded(numbers, HEAD_BIAS_ONE));
    }

    /// Rounds the weights to integers, in the order of a net file.
    pub fn to_integers(&self) -> Vec<u8> {
        let mut weights = self.shape.header();
        for row in 0..self.block_rows() {
            let one = if row <= self.shape.inputs { HIDDEN_ONE.into() } else { OUTPUT_ONE };
            weights.extend(
                (0..self.blocks()).flat_map(|block| self.block(block)[row].0).flat_map(|weight| rounded(weight, one)),
            );
        }
        weights.extend(self.head_biases()[..self.shape.heads].iter().flat_map(|&bias| rounded(bias, HEAD_BIAS_ONE)));
        weights
    }
}
