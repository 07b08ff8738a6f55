//! AdamW, and its learning rate.

use std::iter::zip;

use gamehouse_core::platform::cpu::with_widest_vectors;

/// The running means of the gradient and of its square keep these shares of themselves at each step.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
pub const WEIGHT_DECAY: f32 = 0.01;
pub const EPSILON: f32 = 1e-6;
/// Keeps the moments of an input that never occurs out of the slow subnormal range.
const FLOOR: f32 = 1e-15;

pub const FIRST_RATE: f32 = 0.002;
const LAST_RATE: f32 = 0.00001;
const WARM_UP_BATCHES: usize = 100;

/// The running means of the gradient and of its square.
pub struct Optimiser {
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
    max_weight: f32,
}

impl Optimiser {
    pub fn new(parameters: usize, max_weight: f32) -> Self {
        Self { means: vec![0.0; parameters], squares: vec![0.0; parameters], max_weight }
    }

    /// Moves the weights against the gradient, and zeroes the gradient.
    pub fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        let parameters = zip(zip(weights, gradient), zip(&mut self.means, &mut self.squares));
        let max_weight = self.max_weight;
        with_widest_vectors(
            #[inline(always)]
            move || {
                for ((weight, slope), (mean, square)) in parameters {
                    let slope = std::mem::take(slope) + FLOOR;
                    *mean += (1.0 - BETA_1) * (slope - *mean);
                    *square += (1.0 - BETA_2) * (slope * slope - *square);
                    let change = *mean / (square.sqrt() + EPSILON) + WEIGHT_DECAY * *weight;
                    *weight = (*weight - rate * change).max(-max_weight).min(max_weight);
                }
            },
        );
    }
}

/// Moves every thread's gradient into the first's.
pub fn gather<'a>(mut gradients: impl Iterator<Item = &'a mut [f32]>) -> &'a mut [f32] {
    let first = gradients.next().expect("there is a thread");
    for other in gradients {
        zip(&mut *first, other).for_each(|(sum, part)| *sum += std::mem::take(part));
    }
    first
}

/// The learning rate rises quickly and then falls in a straight line.
pub fn rate(step: usize, steps: usize) -> f32 {
    let warm_up = ((step + 1) as f32 / WARM_UP_BATCHES.min(steps.div_ceil(10)) as f32).min(1.0);
    warm_up * (FIRST_RATE + (LAST_RATE - FIRST_RATE) * step as f32 / steps as f32)
}
