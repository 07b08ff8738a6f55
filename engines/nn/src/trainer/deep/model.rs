//! A deep net in floating point.

use std::iter::{repeat, zip};
use std::ops::Range;

use gamehouse_core::Random;
use gamehouse_core::platform::cpu::with_widest_vectors;

use crate::DeepShape;
use crate::kernels::{DENSE, FACTOR_ONE, UNIT_ONE};
use crate::trainer::strip::{LANES, Strip, lanes, random_weight, rounded, unrounded};

/// Keeps a dense layer's weights within 16 bits.
pub const MAX_WEIGHT: f32 = 7.9;
/// The steps of a longer ladder are scaled down, so that its top moves no faster than this many single weights.
const LADDER_REACH: f32 = 4.0;

#[inline(always)]
fn step_scale(rungs: usize) -> f32 {
    (LADDER_REACH / rungs as f32).min(1.0)
}

/// A number for each parameter: weights or gradients.
///
/// For each strip of the first layer, left factors and then right, there is a block: a row for each input, and the
/// biases. Each later layer is one strip wide, and is one more such block.
pub struct Model {
    pub shape: DeepShape,
    pub inputs: usize,
    strips: Vec<Strip>,
}

impl Model {
    pub fn zeroed(shape: &DeepShape) -> Self {
        const { assert!(DENSE == LANES) };
        let mut model = Self { shape: *shape, inputs: shape.inputs(), strips: Vec::new() };
        model.strips = vec![Strip::ZERO; model.range(model.first_blocks() + 2).end];
        model
    }

    pub fn random(shape: &DeepShape, random: &mut Random) -> Self {
        const INPUT_SPREAD: f32 = 0.08;
        /// The middle of the range in which a clipped sum learns.
        const BIAS: f32 = 0.5;
        let mut model = Self::zeroed(shape);
        for block in 0..model.first_blocks() + 3 {
            let (is_first, is_last) = (block < model.first_blocks(), block == model.first_blocks() + 2);
            let (biases, rows) = model.block_mut(block).split_last_mut().expect("a block has biases");
            let spread = if is_first { INPUT_SPREAD } else { 1.0 / (rows.len() as f32).sqrt() };
            rows.fill_with(|| Strip(std::array::from_fn(|_| random_weight(random, spread))));
            *biases = Strip([if is_last { 0.0 } else { BIAS }; LANES]);
        }
        model
    }

    /// How many blocks the first layer has. The later layers are the next three.
    #[inline(always)]
    pub fn first_blocks(&self) -> usize {
        self.shape.width / LANES
    }

    #[inline(always)]
    fn range(&self, block: usize) -> Range<usize> {
        let start = block.min(self.first_blocks()) * (self.inputs + 1);
        let (offset, rows) = match block.checked_sub(self.first_blocks()) {
            None => (0, self.inputs),
            Some(0) => (0, self.shape.products()),
            Some(later) => (self.shape.products() + 1 + (later - 1) * (DENSE + 1), DENSE),
        };
        start + offset..start + offset + rows + 1
    }

    #[inline(always)]
    pub fn block(&self, block: usize) -> &[Strip] {
        &self.strips[self.range(block)]
    }

    #[inline(always)]
    pub fn block_mut(&mut self, block: usize) -> &mut [Strip] {
        let range = self.range(block);
        &mut self.strips[range]
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.strips)
    }

    /// Weights are stored as differences between neighbouring rungs, so each gradient is a suffix sum.
    pub fn pass_down_ladders(&mut self) {
        self.add_along_ladders(|rung, length| length - 1 - rung);
    }

    /// Replaces each row by the scaled sum of those so far, taking a ladder's rungs in the given order.
    fn add_along_ladders(&mut self, order: impl Fn(usize, usize) -> usize) {
        let ladders = self.shape.ladders;
        with_widest_vectors(
            #[inline(always)]
            || {
                for block in 0..self.first_blocks() {
                    let mut rows = self.block_mut(block);
                    for &length in ladders {
                        let ladder = rows.split_off_mut(..length).expect("the ladders are the inputs");
                        let (scale, mut sum) = (step_scale(length), Strip::ZERO);
                        for rung in 0..length {
                            let row = &mut ladder[order(rung, length)];
                            sum.add(row);
                            row.0 = lanes(|lane| scale * sum.0[lane]);
                        }
                    }
                }
            },
        );
    }

    /// Takes the weights of a net file, and turns each rung's row back into its step. The file's net may be narrower.
    /// The further units then keep their random weights, and have no say until they learn. Or it may have
    /// the `shorter_ladders`, whose top rungs then stand for the further ones too. Ladders after those begin at zero.
    pub fn adopt(&mut self, numbers: &mut dyn Iterator<Item = i16>, shorter_ladders: &[usize]) {
        let (shape, first_blocks) = (self.shape, self.first_blocks());
        // The header's 32-bit numbers begin with the inputs and the width.
        let header: Vec<i16> = numbers.take(shape.header().len() / size_of::<i16>()).collect();
        let products = header[2] as usize / 2;
        let taken = Vec::from_iter((0..products / LANES).chain((first_blocks / 2..).take(products / LANES)));
        let stored = if header[0] as usize == self.inputs { shape.ladders } else { shorter_ladders };
        // The biases follow like a ladder of one rung.
        let lengths = zip(shape.ladders, stored.iter().chain(repeat(&0))).chain([(&1, &1)]);
        let rungs = lengths.flat_map(|(&length, &stored)| (0..length).map(move |rung| (rung, stored)));
        for (row, (rung, stored)) in rungs.enumerate() {
            for &block in &taken {
                let rows = self.block_mut(block);
                if rung < stored {
                    rows[row].0.fill_with(|| unrounded(numbers, FACTOR_ONE.into()));
                } else {
                    rows[row] = if rung == 0 { Strip::ZERO } else { rows[row - 1] };
                }
            }
        }
        for (layer, inputs) in [products, DENSE, DENSE].into_iter().enumerate() {
            let (biases, rows) = self.block_mut(first_blocks + layer).split_last_mut().expect("a block has biases");
            rows.fill(Strip::ZERO);
            for [a, b] in rows[..inputs].as_chunks_mut().0 {
                (0..LANES).for_each(|lane| [a.0[lane], b.0[lane]] = [(); 2].map(|()| unrounded(numbers, UNIT_ONE)));
            }
            biases.0.fill_with(|| unrounded(numbers, UNIT_ONE));
        }
        for block in taken {
            let mut rows = self.block_mut(block);
            for &length in shape.ladders {
                let mut below = Strip::ZERO;
                for row in rows.split_off_mut(..length).expect("the ladders are the inputs") {
                    let step = Strip(lanes(|lane| (row.0[lane] - below.0[lane]) / step_scale(length)));
                    below = std::mem::replace(row, step);
                }
            }
        }
    }

    /// Rounds the weights to integers, in the order of a net file.
    pub fn to_integers(&self) -> Vec<u8> {
        let mut bytes = self.shape.header();
        for row in 0..=self.inputs {
            let weights = (0..self.first_blocks()).flat_map(|block| self.block(block)[row].0);
            bytes.extend(weights.flat_map(|weight| rounded(weight, FACTOR_ONE.into())));
        }
        for layer in 0..3 {
            let (pairs, biases) = self.block(self.first_blocks() + layer).as_chunks();
            let pairs = pairs.iter().flat_map(|[a, b]| (0..LANES).flat_map(|lane| [a.0[lane], b.0[lane]]));
            bytes.extend(pairs.chain(biases[0].0).flat_map(|weight| rounded(weight, UNIT_ONE)));
        }
        bytes
    }
}

/// A model laid out for one batch.
pub struct Prepared {
    /// With each rung's whole row.
    pub model: Model,
    /// For each strip of each later layer's inputs, the weights with a row for each unit.
    pub transposed: [Vec<[Strip; DENSE]>; 3],
}

impl Prepared {
    pub fn new(shape: &DeepShape) -> Self {
        let transposed = [shape.products(), DENSE, DENSE].map(|inputs| vec![[Strip::ZERO; DENSE]; inputs / LANES]);
        Self { model: Model::zeroed(shape), transposed }
    }

    pub fn follow(&mut self, steps: &Model) {
        self.model.strips.copy_from_slice(&steps.strips);
        self.model.add_along_ladders(|rung, _| rung);
        for (layer, transposed) in self.transposed.iter_mut().enumerate() {
            let squares = steps.block(steps.first_blocks() + layer).as_chunks::<LANES>().0;
            for (turned, square) in transposed.iter_mut().zip(squares) {
                *turned = std::array::from_fn(|unit| Strip(lanes(|input| square[input].0[unit])));
            }
        }
    }
}
