//! A net in floating point, and the optimiser that moves it.

use std::iter::zip;

use gamehouse_core::{Random, with_cpu};

use crate::Shape;
use crate::kernels::HIDDEN_ONE;
use crate::net::{HEAD_BIAS_ONE, OUTPUT_ONE};

/// Training takes the hidden units this many at a time, so that the weights in use fit the processor's first cache.
pub const LANES: usize = 32;

/// Keeps a clipped sum times an output weight within 16 bits.
const MAX_WEIGHT: f32 = 1.98;

/// Some lanes of a row, aligned with the cache.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Strip(pub [f32; LANES]);

/// A number for each parameter: weights, gradients or moments.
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
        Self { shape: *shape, strips: vec![Strip([0.0; LANES]); shape.parameters().div_ceil(LANES)] }
    }

    pub fn random(shape: &Shape, random: &mut Random) -> Self {
        const INPUT_SPREAD: f32 = 0.08;
        const HIDDEN_BIAS: f32 = 0.15;
        let output_spread = 1.0 / ((shape.width * shape.views) as f32).sqrt();
        let mut model = Self::zeroed(shape);
        let mut draw = |spread: f32| Strip(std::array::from_fn(|_| spread * (2.0 * random.fraction() as f32 - 1.0)));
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

    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.strips)
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.strips)
    }

    /// Rounds the weights to integers, in the order of a net file.
    pub fn to_net_file(&self) -> Vec<u8> {
        let round = |weight: f32, one: i32| ((weight * one as f32).round() as i16).to_le_bytes();
        let mut weights = Vec::new();
        for row in 0..self.block_rows() {
            let one = if row <= self.shape.inputs { HIDDEN_ONE.into() } else { OUTPUT_ONE };
            weights.extend(
                (0..self.blocks()).flat_map(|block| self.block(block)[row].0).flat_map(|weight| round(weight, one)),
            );
        }
        weights.extend(self.head_biases()[..self.shape.heads].iter().flat_map(|&bias| round(bias, HEAD_BIAS_ONE)));
        self.shape.format.seal(&[&self.shape.header(), &weights])
    }
}

/// AdamW's running means of the gradient and of its square.
pub struct Optimiser {
    pub means: Model,
    pub squares: Model,
}

impl Optimiser {
    const MEAN_MEMORY: f32 = 0.9;
    const SQUARE_MEMORY: f32 = 0.995;
    const WEIGHT_DECAY: f32 = 0.01;
    const EPSILON: f32 = 1e-6;
    /// Keeps the moments of an input that never occurs out of the slow subnormal range.
    const FLOOR: f32 = 1e-15;

    pub fn new(shape: &Shape) -> Self {
        Self { means: Model::zeroed(shape), squares: Model::zeroed(shape) }
    }

    /// Moves the model against the gradient, and zeroes the gradient.
    pub fn step(&mut self, model: &mut Model, gradient: &mut Model, rate: f32) {
        let moments = zip(self.means.values_mut(), self.squares.values_mut());
        let parameters = zip(zip(model.values_mut(), gradient.values_mut()), moments);
        with_cpu!(|_cpu| {
            for ((weight, slope), (mean, square)) in parameters {
                let slope = std::mem::take(slope) + Self::FLOOR;
                *mean += (1.0 - Self::MEAN_MEMORY) * (slope - *mean);
                *square += (1.0 - Self::SQUARE_MEMORY) * (slope * slope - *square);
                let change = *mean / (square.sqrt() + Self::EPSILON) + Self::WEIGHT_DECAY * *weight;
                *weight = (*weight - rate * change).clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
        });
    }
}
