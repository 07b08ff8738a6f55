//! Training a [`DeepNet`](crate::DeepNet), on the cross-entropy of each output's sigmoid.

mod gradient;
mod layers;
mod model;

use gamehouse_core::Random;
use gamehouse_core::options::OptionSpec;
use gamehouse_core::train::Assignment;
use rayon::prelude::*;

use super::Learner;
use super::optimiser::{Optimiser, gather};
use crate::{Active, DeepShape, MAX_OUTPUTS};
use gradient::Scratch;
use layers::Layers;
use model::{MAX_WEIGHT, Model, Prepared};

/// In place of a target, for an output that an example says nothing of.
pub const UNKNOWN: f32 = -1.0;

/// The option that [`DeepLearner::for_assignment`] reads.
pub const SOAP: OptionSpec = OptionSpec::flag("Soap", false, "learn by SOAP in place of Adam");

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
    /// Takes the steps in place of `optimiser`.
    soap: Option<Layers>,
    scratches: Vec<Scratch>,
    /// Those of an earlier shape that it can go on from.
    shorter_ladders: &'static [usize],
}

impl DeepLearner {
    /// With random weights.
    pub fn new(shape: &DeepShape, threads: usize, random: &mut Random) -> Self {
        let mut model = Model::random(shape, random);
        let optimiser = Optimiser::new(model.values_mut().len(), MAX_WEIGHT);
        let scratches = (0..threads).map(|_| Scratch::new(shape)).collect();
        Self { model, prepared: Prepared::new(shape), optimiser, soap: None, scratches, shorter_ladders: shape.ladders }
    }

    /// With random weights, and the optimiser that [`SOAP`] asks for.
    pub fn for_assignment(shape: &DeepShape, assignment: &Assignment<'_>, random: &mut Random) -> Self {
        let learner = Self::new(shape, assignment.threads, random);
        Self { soap: assignment.options.flag(&SOAP).then(|| Layers::new(&learner.model)), ..learner }
    }

    /// The same, able to go on from a net of an `earlier` shape, whose ladders are shorter or fewer.
    pub fn growing_from(self, earlier: &DeepShape) -> Self {
        Self { shorter_ladders: earlier.ladders, ..self }
    }
}

impl<E: DeepExample> Learner<E> for DeepLearner {
    fn learn(&mut self, batch: &[&[E]], rate: f32) -> f64 {
        if self.soap.as_ref().is_none_or(Layers::has_just_stepped) {
            self.prepared.follow(&self.model);
        }
        let shares = batch.par_chunks(batch.len().div_ceil(self.scratches.len())).zip(&mut self.scratches);
        let errors: Vec<f64> = shares.map(|(runs, scratch)| scratch.learn(&self.prepared, runs)).collect();
        gather(self.scratches.iter_mut().map(|scratch| scratch.gradient.values_mut()));
        if self.soap.as_mut().is_some_and(|soap| !soap.is_due()) {
            return errors.iter().sum();
        }
        let gradient = &mut self.scratches[0].gradient;
        gradient.pass_down_ladders();
        match &mut self.soap {
            Some(soap) => soap.step(&mut self.model, gradient, rate),
            None => self.optimiser.step(self.model.values_mut(), gradient.values_mut(), rate),
        }
        errors.iter().sum()
    }

    fn state(&mut self) -> [&mut [f32]; 3] {
        [self.model.values_mut(), &mut self.optimiser.means, &mut self.optimiser.squares]
    }

    fn further_state(&mut self) -> Vec<&mut [f32]> {
        let Some(soap) = &mut self.soap else { return Vec::new() };
        let mut state = soap.state();
        state.push(self.scratches[0].gradient.values_mut());
        state
    }

    fn to_integers(&mut self) -> Vec<u8> {
        self.prepared.follow(&self.model);
        self.prepared.model.to_integers()
    }

    fn adopt(&mut self, numbers: &mut dyn Iterator<Item = i16>) {
        self.model.adopt(numbers, self.shorter_ladders);
    }
}
