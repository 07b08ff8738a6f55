//! The forward and backward passes. Every tier does the same operations in the same order, so the tier does not
//! change the net. The loops are plain ones, since an iterator's `for_each` may be left compiled for the baseline.

use std::iter::zip;

use gamehouse_core::platform::cpu::with_widest_vectors;

use super::model::{Model, Prepared};
use super::{DeepExample, UNKNOWN};
use crate::kernels::DENSE;
use crate::trainer::strip::{LANES, Strip, add_product, clip, lanes};
use crate::{Active, DeepShape, MAX_OUTPUTS, logistic};

const GROUP: usize = 128;
/// The share of its slope that a clipped dense unit still feels toward its range, so that none stays dead.
const LEAK: f32 = 0.02;

/// One strip of units for each example of a group.
type Column = [Strip; GROUP];
type Encoded = (Active, [f32; MAX_OUTPUTS]);

/// One thread's gradient and working memory.
pub struct Scratch {
    pub gradient: Model,
    /// The clipped sums of the first layer.
    factors: Vec<Column>,
    /// The inputs of each later layer. Going back, they make way for their slopes.
    inputs: [Vec<Column>; 3],
}

impl Scratch {
    pub fn new(shape: &DeepShape) -> Self {
        let columns = |units: usize| vec![[Strip::ZERO; GROUP]; units / LANES];
        let inputs = [shape.products(), DENSE, DENSE].map(columns);
        Self { gradient: Model::zeroed(shape), factors: columns(shape.width), inputs }
    }

    /// Adds the examples' gradients to this thread's, and returns the summed squared error of the first output.
    pub fn learn<E: DeepExample>(&mut self, prepared: &Prepared, runs: &[&[E]]) -> f64 {
        let encoded: Vec<Encoded> = runs.iter().copied().flatten().map(E::encode).collect();
        self.learn_encoded(prepared, &encoded)
    }

    fn learn_encoded(&mut self, prepared: &Prepared, encoded: &[Encoded]) -> f64 {
        // Examples with equally many inputs make loops that the processor predicts.
        let mut order: Vec<&Encoded> = encoded.iter().collect();
        order.sort_by_key(|(active, _)| active.len());
        let mut error = 0.0;
        for group in order.chunks(GROUP) {
            with_widest_vectors(
                #[inline(always)]
                || {
                    self.multiply_factors(&prepared.model, group);
                    let mut slopes = self.outputs(&prepared.model);
                    error += compare(&mut slopes, group, prepared.model.shape.importance);
                    self.back_through_layers(prepared, slopes);
                    self.back_through_factors(group);
                },
            );
        }
        error
    }

    #[inline(always)]
    fn multiply_factors(&mut self, model: &Model, group: &[&Encoded]) {
        for (block, factors) in self.factors.iter_mut().enumerate() {
            let rows = model.block(block);
            for ((active, _), factors) in zip(group, factors) {
                let mut sums = rows[model.inputs];
                for &input in active {
                    sums.add(&rows[usize::from(input)]);
                }
                factors.0 = lanes(|lane| clip(sums.0[lane]));
            }
        }
        let (left, right) = self.factors.split_at(self.inputs[0].len());
        let pairs = zip(left.as_flattened(), right.as_flattened());
        for (product, (left, right)) in zip(self.inputs[0].as_flattened_mut(), pairs) {
            product.0 = lanes(|lane| left.0[lane] * right.0[lane]);
        }
    }

    #[inline(always)]
    fn outputs(&mut self, model: &Model) -> Column {
        let mut sums = [Strip::ZERO; GROUP];
        for layer in 0..3 {
            let (squares, biases) = model.block(model.first_blocks() + layer).as_chunks::<LANES>();
            sums.fill(biases[0]);
            for (inputs, weights) in zip(&self.inputs[layer], squares) {
                add_product(&mut sums, |example, input| inputs[example].0[input], weights);
            }
            if let Some(next) = self.inputs.get_mut(layer + 1) {
                for (units, sums) in zip(&mut next[0], &sums) {
                    units.0 = lanes(|lane| clip(sums.0[lane]));
                }
            }
        }
        sums
    }

    #[inline(always)]
    fn back_through_layers(&mut self, prepared: &Prepared, mut slopes: Column) {
        for layer in (0..3).rev() {
            let block = prepared.model.first_blocks() + layer;
            let (squares, biases) = self.gradient.block_mut(block).as_chunks_mut::<LANES>();
            for slope in &slopes {
                biases[0].add(slope);
            }
            for ((inputs, gradient), weights) in zip(zip(&mut self.inputs[layer], squares), &prepared.transposed[layer])
            {
                add_product(gradient, |input, example| inputs[example].0[input], &slopes);
                let mut earlier = [Strip::ZERO; GROUP];
                add_product(&mut earlier, |example, unit| slopes[example].0[unit], weights);
                if layer == 0 {
                    *inputs = earlier;
                    continue;
                }
                for (slope, (units, earlier)) in zip(&mut slopes, zip(&*inputs, &earlier)) {
                    slope.0 = lanes(|lane| through_clip(units.0[lane], earlier.0[lane]));
                }
            }
        }
    }

    #[inline(always)]
    fn back_through_factors(&mut self, group: &[&Encoded]) {
        let (blocks, biases) = (self.factors.len(), self.gradient.inputs);
        for block in 0..blocks {
            let (own, partner) = (&self.factors[block], &self.factors[(block + blocks / 2) % blocks]);
            let (slopes, gradient) = (&self.inputs[0][block % (blocks / 2)], self.gradient.block_mut(block));
            for (((active, _), slope), (own, partner)) in zip(zip(group, slopes), zip(own, partner)) {
                let is_open = |lane: usize| (own.0[lane] > 0.0) & (own.0[lane] < 1.0);
                let passed = lanes(|lane| slope.0[lane] * partner.0[lane]);
                let change = Strip(lanes(|lane| if is_open(lane) { passed[lane] } else { 0.0 }));
                gradient[biases].add(&change);
                for &input in active {
                    gradient[usize::from(input)].add(&change);
                }
            }
        }
    }
}

/// Turns outputs into their slopes, and returns the summed squared error of the first.
#[inline(always)]
fn compare(outputs: &mut Column, group: &[&Encoded], importance: &[f32]) -> f64 {
    let mut error = 0.0;
    for (output, (_, targets)) in zip(&mut *outputs, group) {
        let miss = |lane: usize| if targets[lane] == UNKNOWN { 0.0 } else { logistic(output.0[lane]) - targets[lane] };
        let misses: [f32; MAX_OUTPUTS] = std::array::from_fn(miss);
        error += f64::from(misses[0] * misses[0]);
        *output = Strip::ZERO;
        zip(&mut output.0, zip(misses, importance)).for_each(|(slope, (miss, importance))| *slope = miss * importance);
    }
    outputs[group.len()..].fill(Strip::ZERO);
    error
}

#[inline(always)]
fn through_clip(unit: f32, slope: f32) -> f32 {
    let outside = if (unit <= 0.0) == (slope < 0.0) { LEAK * slope } else { 0.0 };
    if (unit > 0.0) & (unit < 1.0) { slope } else { outside }
}
