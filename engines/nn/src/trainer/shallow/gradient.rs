//! The forward and backward passes.
//!
//! They take a group of examples through one strip of hidden units at a time. The arithmetic is the same on every
//! tier, with no fused or reordered operations, so the tier does not change the net.

use std::iter::zip;

use gamehouse_core::platform::cpu::with_widest_vectors;

use super::model::Model;
use super::{Encoded, Example};
use crate::Shape;
use crate::trainer::sigmoid;
use crate::trainer::strip::{LANES, Strip, clip, lanes};

const GROUP: usize = 128;

/// One thread's gradient and working memory.
pub struct Scratch {
    pub gradient: Model,
    encoded: Vec<Encoded>,
    /// The clipped sums, by block, example and view.
    hidden: Vec<Strip>,
    /// Each example's output, still spread over the lanes.
    outputs: Vec<Strip>,
    /// How each example's error changes with its output.
    slopes: Vec<f32>,
}

impl Scratch {
    pub fn new(shape: &Shape) -> Self {
        Self {
            gradient: Model::zeroed(shape),
            encoded: Vec::new(),
            hidden: vec![Strip::ZERO; shape.width / LANES * GROUP * shape.views],
            outputs: Vec::new(),
            slopes: Vec::new(),
        }
    }

    /// Adds the examples' gradients to this thread's, and returns their summed error.
    pub fn learn<E: Example>(&mut self, model: &Model, runs: &[&[E]]) -> f64 {
        self.visit(model, runs.iter().copied().flatten(), true)
    }

    pub fn mean_error<E: Example>(&mut self, model: &Model, examples: &[E]) -> f64 {
        self.visit(model, examples.iter(), false) / examples.len() as f64
    }

    fn visit<'a, E: Example + 'a>(
        &mut self,
        model: &Model,
        examples: impl Iterator<Item = &'a E>,
        learns: bool,
    ) -> f64 {
        let mut encoded = std::mem::take(&mut self.encoded);
        encoded.clear();
        encoded.extend(examples.map(E::encode));
        let error = self.visit_encoded(model, &encoded, learns);
        self.encoded = encoded;
        error
    }

    fn visit_encoded(&mut self, model: &Model, encoded: &[Encoded], learns: bool) -> f64 {
        // Examples with equally many inputs make loops that the processor predicts, over rows that are alike.
        let mut order: Vec<&Encoded> = encoded.iter().collect();
        order.sort_by_key(|example| example.count);
        let mut error = 0.0;
        for group in order.chunks(GROUP) {
            with_widest_vectors(
                #[inline(always)]
                || {
                    error += self.forward(model, group);
                    if learns {
                        self.backward(model, group);
                    }
                },
            );
        }
        error
    }

    #[inline(always)]
    fn forward(&mut self, model: &Model, group: &[&Encoded]) -> f64 {
        let Shape { inputs, views, .. } = model.shape;
        self.outputs.clear();
        self.outputs.resize(group.len(), Strip::ZERO);
        for (block, hidden) in self.hidden.chunks_exact_mut(GROUP * views).enumerate() {
            let rows = model.block(block);
            for ((example, hidden), output) in zip(zip(group, hidden.chunks_exact_mut(views)), &mut self.outputs) {
                for (view, hidden) in hidden.iter_mut().enumerate() {
                    let mut sums = rows[inputs].0;
                    for &input in &example.active[view][..example.count] {
                        let row = &rows[usize::from(input)].0;
                        sums = lanes(|lane| sums[lane] + row[lane]);
                    }
                    let clipped = lanes(|lane| clip(sums[lane]));
                    let weights = &rows[inputs + 1 + example.head * views + view].0;
                    output.0 = lanes(|lane| output.0[lane] + clipped[lane] * clipped[lane] * weights[lane]);
                    hidden.0 = clipped;
                }
            }
        }

        self.slopes.clear();
        let mut error = 0.0;
        for (example, output) in zip(group, &self.outputs) {
            let guess = sigmoid(output.0.iter().sum::<f32>() + model.head_biases()[example.head]);
            let miss = guess - example.target;
            error += f64::from(miss * miss);
            self.slopes.push(2.0 * miss * guess * (1.0 - guess));
        }
        error
    }

    #[inline(always)]
    fn backward(&mut self, model: &Model, group: &[&Encoded]) {
        let Shape { inputs, views, .. } = model.shape;
        for (example, slope) in zip(group, &self.slopes) {
            self.gradient.head_biases_mut()[example.head] += slope;
        }
        for (block, hidden) in self.hidden.chunks_exact(GROUP * views).enumerate() {
            let (rows, gradient) = (model.block(block), self.gradient.block_mut(block));
            let mut add = |row: usize, change: &[f32; LANES]| {
                let sums = &mut gradient[row].0;
                *sums = lanes(|lane| sums[lane] + change[lane]);
            };
            for ((example, hidden), &slope) in zip(zip(group, hidden.chunks_exact(views)), &self.slopes) {
                for (view, Strip(clipped)) in hidden.iter().enumerate() {
                    let head_row = inputs + 1 + example.head * views + view;
                    add(head_row, &lanes(|lane| slope * clipped[lane] * clipped[lane]));
                    let unsaturated = lanes(|lane| if clipped[lane] < 1.0 { clipped[lane] } else { 0.0 });
                    let weights = &rows[head_row].0;
                    let change = lanes(|lane| 2.0 * slope * weights[lane] * unsaturated[lane]);
                    add(inputs, &change);
                    for &input in &example.active[view][..example.count] {
                        add(input.into(), &change);
                    }
                }
            }
        }
    }
}
