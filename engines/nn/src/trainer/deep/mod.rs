//! Training a [`DeepNet`](crate::DeepNet), on the cross-entropy of each output's sigmoid.

mod gradient;
mod model;

use gamehouse_core::Random;
use rayon::prelude::*;

use super::Learner;
use super::optimiser::{Optimiser, gather};
use crate::{Active, DeepShape, MAX_OUTPUTS};
use gradient::Scratch;
use model::{MAX_WEIGHT, Model, Prepared};

/// In place of a target, for an output that an example says nothing of.
pub const UNKNOWN: f32 = -1.0;

/// Something for a [`DeepNet`](crate::DeepNet) to learn from.
pub trait DeepExample: Sync {
    /// The active inputs, and what each output should be, from 0 to 1.
    fn encode(&self) -> (Active, [f32; MAX_OUTPUTS]);
}

/// A [`DeepNet`](crate::DeepNet) in training.
pub struct DeepLearner {
    /// Each rung's weights here are the step up from the rung below.
    model: Model,
    prepared: Prepared,
    optimiser: Optimiser,
    scratches: Vec<Scratch>,
}

impl DeepLearner {
    /// With random weights.
    pub fn new(shape: &DeepShape, threads: usize, random: &mut Random) -> Self {
        let mut model = Model::random(shape, random);
        let optimiser = Optimiser::new(model.values_mut().len(), MAX_WEIGHT);
        let scratches = (0..threads).map(|_| Scratch::new(shape)).collect();
        Self { model, prepared: Prepared::new(shape), optimiser, scratches }
    }
}

impl<E: DeepExample> Learner<E> for DeepLearner {
    fn learn(&mut self, batch: &[&[E]], rate: f32) -> f64 {
        self.prepared.follow(&self.model);
        let shares = batch.par_chunks(batch.len().div_ceil(self.scratches.len())).zip(&mut self.scratches);
        let errors: Vec<f64> = shares.map(|(runs, scratch)| scratch.learn(&self.prepared, runs)).collect();
        gather(self.scratches.iter_mut().map(|scratch| scratch.gradient.values_mut()));
        let gradient = &mut self.scratches[0].gradient;
        gradient.pass_down_ladders();
        self.optimiser.step(self.model.values_mut(), gradient.values_mut(), rate);
        errors.iter().sum()
    }

    fn state(&mut self) -> [&mut [f32]; 3] {
        [self.model.values_mut(), &mut self.optimiser.means, &mut self.optimiser.squares]
    }

    fn to_integers(&mut self) -> Vec<u8> {
        self.prepared.follow(&self.model);
        self.prepared.model.to_integers()
    }

    fn adopt(&mut self, numbers: &mut dyn Iterator<Item = i16>) {
        self.model.adopt(numbers);
    }
}
