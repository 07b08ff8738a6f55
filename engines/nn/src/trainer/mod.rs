//! Training: [`fit`] learns from a fixed set of examples, and [`self_play`] from the net's own games as it improves.
//!
//! The same seed and thread count give the same net. The state is saved beside the net on the way, and the same
//! command goes on from there.

mod checkpoint;
mod deep;
mod fixed_set;
mod layered;
mod matrix;
mod optimiser;
mod origin;
mod own_games;
mod shallow;
mod soap;
mod strip;

pub use checkpoint::resumes_version_2;
pub use deep::{DeepExample, DeepLearner, SOAP, UNKNOWN};
pub use fixed_set::{Dataset, Design, Schedule, fit, held_out_files};
pub use origin::Origin;
pub use own_games::{Course, ROUNDS_HELP, is_plain, self_play, self_play_with};
pub use shallow::{Encoded, Example, MAX_ACTIVE, ShallowLearner};

/// A net in training.
pub trait Learner<E>: Send {
    /// Takes one step on a batch, given in runs, on the current thread pool. Returns the summed squared error.
    fn learn(&mut self, batch: &[&[E]], rate: f32) -> f64;

    /// The weights and the optimiser's moments.
    fn state(&mut self) -> [&mut [f32]; 3];

    /// Whatever more its optimiser remembers.
    fn further_state(&mut self) -> Vec<&mut [f32]> {
        Vec::new()
    }

    /// The net as a file holds it.
    fn to_integers(&mut self) -> Vec<u8>;

    /// Takes its weights from the next net of a file that is known to be sound.
    fn adopt(&mut self, numbers: &mut dyn Iterator<Item = i16>);
}

/// A learner that [`fit`] can drive.
trait FixedSetLearner<E>: Learner<E> {
    /// The examples in one step.
    fn batch_size(&self) -> usize;

    /// The mean squared error, with nothing learnt.
    fn mean_error(&mut self, examples: &[E]) -> f64;
}

/// The chance that an output stands for.
pub fn sigmoid(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}
