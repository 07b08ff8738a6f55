//! Fitting a net to labelled examples: AdamW on the squared error of the output's sigmoid.

mod checkpoint;
mod gradient;
mod model;

use std::path::Path;

use gamehouse_core::train::Assignment;
use gamehouse_core::{Random, Refusal, files, mix};
use rayon::prelude::*;

use crate::Shape;
use checkpoint::Checkpoint;
use gradient::Scratch;
pub use gradient::sigmoid;
use model::{Model, Optimiser};

/// The most inputs that may be active in one view.
pub const MAX_ACTIVE: usize = 32;
/// The most views of a position.
pub const MAX_VIEWS: usize = 2;

const BATCH: usize = 8192;
/// Each pass takes runs of this many examples in a new order, which is as good as a shuffle and reads memory in order.
const RUN: usize = 32;
const HELD_OUT_ONE_IN: usize = 100;
const MAX_HELD_OUT: usize = 250_000;
const FIRST_RATE: f32 = 0.002;
const LAST_RATE: f32 = 0.00001;
const WARM_UP_BATCHES: usize = 100;

/// An example as the net sees it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Encoded {
    /// The first `count` are each view's active inputs.
    pub active: [[u16; MAX_ACTIVE]; MAX_VIEWS],
    pub count: usize,
    pub head: usize,
    /// From 0 to 1.
    pub target: f32,
}

/// Something to learn from.
pub trait Example: Copy + Sync {
    fn encode(&self) -> Encoded;
}

/// The mean squared errors of a finished net.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub held_out_error: f64,
}

#[derive(Debug, thiserror::Error)]
#[error("{0} examples are too few to train on; {HELD_OUT_ONE_IN} is the least")]
struct TooFew(usize);

/// Trains a net and writes it to `assignment.out`. After each pass the state is saved beside it, and a run with the
/// same examples and settings goes on from there. The same seed and thread count give the same net.
pub fn train<E: Example>(
    assignment: &Assignment<'_>,
    shape: &Shape,
    examples: &mut [E],
    passes: usize,
) -> Result<Fit, Refusal> {
    if examples.len() < HELD_OUT_ONE_IN {
        return Err(TooFew(examples.len()).into());
    }
    let mut random = Random::new(assignment.seed);
    random.shuffle(examples);
    let (held_out, examples) = examples.split_at((examples.len() / HELD_OUT_ONE_IN).min(MAX_HELD_OUT));
    let labels = held_out.iter().fold(0, |key, example| mix([key, example.encode().target.to_bits().into()]));
    let run_key = mix([assignment.seed, examples.len() as u64, passes as u64, labels]);

    let checkpoint_path = Path::new(assignment.out).with_added_extension("checkpoint");
    let mut state = Checkpoint::read(&checkpoint_path, shape, run_key).unwrap_or_else(|| Checkpoint {
        passes_done: 0,
        model: Model::random(shape, &mut random),
        optimiser: Optimiser::new(shape),
    });
    // A folder that cannot be written should fail now, not after the first pass.
    state.write(&checkpoint_path, run_key)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(assignment.threads).build()?;
    let mut scratches: Vec<Scratch> = (0..assignment.threads).map(|_| Scratch::new(shape)).collect();
    let batches_per_pass = examples.len().div_ceil(BATCH);
    assignment.progress.begin("batches", ((passes - state.passes_done) * batches_per_pass) as u64);

    while state.passes_done < passes {
        let mut runs: Vec<&[E]> = examples.chunks(RUN).collect();
        Random::new(mix([assignment.seed, state.passes_done as u64])).shuffle(&mut runs);
        let mut error = 0.0;
        for (step, batch) in (state.passes_done * batches_per_pass..).zip(runs.chunks(BATCH / RUN)) {
            if assignment.signals.is_stopped() {
                return Err("stopped".into());
            }
            let shares = batch.par_chunks(batch.len().div_ceil(scratches.len())).zip(&mut scratches);
            let errors: Vec<f64> =
                pool.install(|| shares.map(|(runs, scratch)| scratch.learn(&state.model, runs)).collect());
            error += errors.iter().sum::<f64>();
            let gradient = Scratch::gather(&mut scratches);
            state.optimiser.step(&mut state.model, gradient, rate(step, passes * batches_per_pass));
            assignment.progress.advance(1);
        }
        state.passes_done += 1;
        state.write(&checkpoint_path, run_key)?;
        let (pass, error) = (state.passes_done, error / examples.len() as f64);
        let unseen = scratches[0].mean_error(&state.model, held_out);
        assignment.progress.note(&format!("pass {pass} of {passes}: error {error:.6}, held out {unseen:.6}"));
    }
    files::replace(assignment.out, &state.model.to_net_file())?;
    let _ = std::fs::remove_file(&checkpoint_path);
    Ok(Fit { held_out_error: scratches[0].mean_error(&state.model, held_out) })
}

/// The learning rate rises quickly and then falls in a straight line.
fn rate(step: usize, steps: usize) -> f32 {
    let warmth = ((step + 1) as f32 / WARM_UP_BATCHES.min(steps.div_ceil(10)) as f32).min(1.0);
    warmth * (FIRST_RATE + (LAST_RATE - FIRST_RATE) * step as f32 / steps as f32)
}
