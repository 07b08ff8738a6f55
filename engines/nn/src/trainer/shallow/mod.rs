//! Training a [`Net`](crate::Net), on the squared error of its output's sigmoid.

mod gradient;
mod model;

use gamehouse_core::Random;
use rayon::prelude::*;

use super::optimiser::{Optimiser, gather};
use super::{FixedSetLearner, Learner};
use crate::Shape;
use gradient::Scratch;
use model::{MAX_WEIGHT, Model};

/// The most inputs that may be active in one view.
pub const MAX_ACTIVE: usize = 32;
const MAX_VIEWS: usize = 2;
const BATCH: usize = 8192;

/// An example as the net sees it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Encoded {
    /// The first `count` are each view's active inputs.
    pub active: [[u16; MAX_ACTIVE]; MAX_VIEWS],
    pub count: usize,
    /// Each view's zone, for a net with buckets.
    pub zones: [u8; MAX_VIEWS],
    pub head: usize,
    /// From 0 to 1.
    pub target: f32,
}

/// Something for a [`Net`](crate::Net) or a [`LayeredNet`](crate::LayeredNet) to learn from.
pub trait Example: Copy + Sync {
    fn encode(&self) -> Encoded;
}

/// A [`Net`](crate::Net) in training.
pub struct ShallowLearner {
    model: Model,
    optimiser: Optimiser,
    scratches: Vec<Scratch>,
}

impl ShallowLearner {
    /// With random weights.
    pub fn new(shape: &Shape, threads: usize, random: &mut Random) -> Self {
        let mut model = Model::random(shape, random);
        let optimiser = Optimiser::new(model.values_mut().len(), MAX_WEIGHT);
        Self { model, optimiser, scratches: (0..threads).map(|_| Scratch::new(shape)).collect() }
    }
}

impl<E: Example> Learner<E> for ShallowLearner {
    fn learn(&mut self, batch: &[&[E]], rate: f32) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(self.scratches.len())).zip(&mut self.scratches);
        let errors: Vec<f64> = shares.map(|(runs, scratch)| scratch.learn(&self.model, runs)).collect();
        let gradient = gather(self.scratches.iter_mut().map(|scratch| scratch.gradient.values_mut()));
        self.optimiser.step(self.model.values_mut(), gradient, rate);
        errors.iter().sum()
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

impl<E: Example> FixedSetLearner<E> for ShallowLearner {
    fn batch_size(&self) -> usize {
        BATCH
    }

    fn mean_error(&mut self, examples: &[E]) -> f64 {
        self.scratches[0].mean_error(&self.model, examples)
    }
}
