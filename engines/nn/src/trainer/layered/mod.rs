//! Training a [`LayeredNet`](crate::LayeredNet), on the squared error of its output's sigmoid.
//!
//! The accumulator's weights are too many for any cache, so a batch goes through in three sweeps, each of which keeps
//! a small part of the net at hand: the accumulators a strip at a time, the heads one at a time, and the strips again
//! for their gradients. Threads share out strips and heads, so their number does not change the net.

mod batch;
mod head;
mod model;
mod tile;
mod transformer;

use batch::Batch;
use gamehouse_core::Random;
use gamehouse_core::platform::cpu::with_widest_vectors;
use model::{MAX_WEIGHT, Model};
use rayon::prelude::*;
use transformer::Pairs;

use super::optimiser::Optimiser;
use super::{Encoded, Example, FixedSetLearner, Learner};
use crate::LayeredShape;
use crate::kernels::BLOCK;

const BATCH: usize = 8192;

/// A [`LayeredNet`](crate::LayeredNet) in training.
pub struct LayeredLearner {
    model: Model,
    /// For the weights that all buckets share and those of the heads.
    gradient: Model,
    optimiser: Optimiser,
    encoded: Vec<Encoded>,
    batch: Batch,
    /// By strip, slot and view: the accumulators, which the heads overwrite with their gradients.
    hidden: Vec<Vec<[Pairs; 2]>>,
}

impl LayeredLearner {
    /// With random weights.
    pub fn new(shape: &LayeredShape, random: &mut Random) -> Self {
        let mut gradient = Model::zeroed(&LayeredShape { buckets: 0, ..*shape });
        Self {
            model: Model::random(shape, random),
            optimiser: Optimiser::new(gradient.values_mut().len(), MAX_WEIGHT),
            hidden: vec![Vec::new(); gradient.strips()],
            gradient,
            encoded: Vec::new(),
            batch: Batch::default(),
        }
    }

    fn encode<'a, E: Example + 'a>(&mut self, examples: impl Iterator<Item = &'a E>) {
        self.encoded.clear();
        self.encoded.extend(examples.map(E::encode));
    }

    /// Returns the summed error of the encoded examples. Given a rate, it also takes a step.
    fn visit(&mut self, rate: Option<f32>) -> f64 {
        self.batch.arrange(&self.model.shape, &self.encoded);
        self.accumulate();
        let error = self.run_heads(rate.is_some());
        if let Some(rate) = rate {
            self.pass_back(rate);
            let gradient = self.gradient.values_mut();
            self.optimiser.step(&mut self.model.values_mut()[..gradient.len()], gradient, rate);
        }
        error
    }

    fn accumulate(&mut self) {
        let (batch, parts) = (&self.batch, self.model.parts());
        self.hidden.par_iter_mut().zip(parts.shared).zip(parts.own).for_each(|((hidden, shared), own)| {
            hidden.resize(batch.slots(), [Pairs::ZERO; 2]);
            with_widest_vectors(
                #[inline(always)]
                || transformer::forward(batch, shared, own, hidden.as_flattened_mut()),
            );
        });
    }

    fn run_heads(&mut self, learns: bool) -> f64 {
        let mut strips: Vec<&mut [[Pairs; 2]]> = self.hidden.iter_mut().map(Vec::as_mut_slice).collect();
        let mut shares = Vec::new();
        for targets in &self.batch.targets {
            let slots = targets.len().next_multiple_of(BLOCK);
            shares.push(Vec::from_iter(strips.iter_mut().filter_map(|strip| strip.split_off_mut(..slots))));
        }
        let heads = self.model.parts().heads.into_par_iter().zip(self.gradient.parts().heads);
        let errors = heads.zip(shares).zip(&self.batch.targets).map(|(((weights, gradient), mut hidden), targets)| {
            with_widest_vectors(
                #[inline(always)]
                || head::visit(weights, learns.then_some(gradient), &mut hidden, targets),
            )
        });
        errors.collect::<Vec<f64>>().iter().sum()
    }

    fn pass_back(&mut self, rate: f32) {
        let (batch, gradients) = (&self.batch, self.gradient.parts().shared);
        let squares = self.optimiser.squares.par_chunks(size_of_val(gradients[0]) / size_of::<f32>());
        let strips = self.model.parts().own.into_par_iter().zip(gradients).zip(squares).zip(&self.hidden);
        strips.for_each(|(((own, gradient), squares), hidden)| {
            with_widest_vectors(
                #[inline(always)]
                || transformer::backward(batch, hidden.as_flattened(), gradient, own, squares, rate),
            );
        });
    }
}

impl<E: Example> Learner<E> for LayeredLearner {
    fn learn(&mut self, batch: &[&[E]], rate: f32) -> f64 {
        self.encode(batch.iter().copied().flatten());
        self.visit(Some(rate))
    }

    fn state(&mut self) -> [&mut [f32]; 3] {
        [self.model.values_mut(), &mut self.optimiser.means, &mut self.optimiser.squares]
    }

    fn to_integers(&mut self) -> Vec<u8> {
        self.model.to_integers()
    }

    fn adopt(&mut self, numbers: &mut dyn Iterator<Item = i16>) {
        self.model.adopt(numbers);
    }
}

impl<E: Example> FixedSetLearner<E> for LayeredLearner {
    fn batch_size(&self) -> usize {
        BATCH
    }

    fn mean_error(&mut self, examples: &[E]) -> f64 {
        let mut error = 0.0;
        for batch in examples.chunks(BATCH) {
            self.encode(batch.iter());
            error += self.visit(None);
        }
        error / examples.len() as f64
    }
}
