//! [`Soap`] for each layer of a deep net.

use std::iter::zip;
use std::ops::Range;

use super::model::{MAX_WEIGHT, Model};
use crate::trainer::matrix::Matrix;
use crate::trainer::optimiser::WEIGHT_DECAY;
use crate::trainer::soap::Soap;
use crate::trainer::strip::{LANES, Strip, lanes};

/// A step of SOAP costs as much as several batches, and makes good use of them.
const BATCHES_PER_STEP: f32 = 4.0;
/// SOAP's learning rate is this many times Adam's.
const RATE_FACTOR: f32 = 3.0;
/// Its cost grows as the square of a layer's inputs, so more than these are dealt with in parts.
const MAX_ROWS: usize = 1200;

/// Some rows of a layer's blocks.
struct Part {
    blocks: Range<usize>,
    rows: Range<usize>,
    soap: Soap,
}

pub struct Layers {
    parts: Vec<Part>,
    /// The batches in the gradient.
    batches: f32,
}

impl Layers {
    pub fn new(model: &Model) -> Self {
        let (first, mut parts) = (model.first_blocks(), Vec::new());
        for blocks in [0..first, first..first + 1, first + 1..first + 2, first + 2..first + 3] {
            let all_rows = model.block(blocks.start).len();
            let share = all_rows.div_ceil(all_rows.div_ceil(MAX_ROWS));
            for start in (0..all_rows).step_by(share) {
                let rows = start..all_rows.min(start + share);
                let soap = Soap::new(rows.len().next_multiple_of(LANES), blocks.len() * LANES);
                parts.push(Part { blocks: blocks.clone(), rows, soap });
            }
        }
        Self { parts, batches: 0.0 }
    }

    pub fn has_just_stepped(&self) -> bool {
        self.batches == 0.0
    }

    /// Counts a batch, and says whether a step is due.
    pub fn is_due(&mut self) -> bool {
        self.batches = (self.batches + 1.0) % BATCHES_PER_STEP;
        self.has_just_stepped()
    }

    /// Moves the weights against the gradient, and zeroes the gradient.
    pub fn step(&mut self, model: &mut Model, gradient: &mut Model, rate: f32) {
        let rate = RATE_FACTOR * rate;
        for Part { blocks, rows, soap } in &mut self.parts {
            let mut slopes = Matrix::zeroed(rows.len().next_multiple_of(LANES), blocks.len() * LANES);
            for (band, block) in blocks.clone().enumerate() {
                let taken = &mut gradient.block_mut(block)[rows.clone()];
                slopes.band_mut(band)[..taken.len()].copy_from_slice(taken);
                taken.fill(Strip::ZERO);
            }
            let direction = soap.direction(slopes);
            for (band, block) in blocks.clone().enumerate() {
                for (weights, change) in zip(&mut model.block_mut(block)[rows.clone()], direction.band(band)) {
                    let moved =
                        |lane: usize| weights.0[lane] - rate * (change.0[lane] + WEIGHT_DECAY * weights.0[lane]);
                    weights.0 = lanes(|lane| moved(lane).clamp(-MAX_WEIGHT, MAX_WEIGHT));
                }
            }
        }
    }

    /// All that it remembers between steps.
    pub fn state(&mut self) -> Vec<&mut [f32]> {
        let parts = self.parts.iter_mut().flat_map(|part| part.soap.state());
        parts.chain([std::slice::from_mut(&mut self.batches)]).collect()
    }
}
