//! Fitting a net to labelled examples, in passes.

use gamehouse_core::formats::envelope::Format;
use gamehouse_core::platform::files;
use gamehouse_core::train::Assignment;
use gamehouse_core::{Random, Refusal, mix};

use super::checkpoint::Checkpoint;
use super::optimiser::rate;
use super::{Example, Learner, ShallowLearner};
use crate::Shape;

const BATCH: usize = 8192;
/// Each pass takes runs of this many examples in a new order, which is as good as a shuffle and reads memory in order.
const RUN: usize = 32;
const HELD_OUT_ONE_IN: usize = 100;
const MAX_HELD_OUT: usize = 250_000;

#[derive(Debug, thiserror::Error)]
#[error("{0} examples are too few to train on; {HELD_OUT_ONE_IN} is the least")]
struct TooFew(usize);

/// Trains a net, writes it to `assignment.out`, and returns its mean squared error on examples that were held out.
pub fn fit<E: Example>(
    assignment: &Assignment<'_>,
    format: Format,
    shape: &Shape,
    examples: &mut [E],
    passes: usize,
) -> Result<f64, Refusal> {
    if examples.len() < HELD_OUT_ONE_IN {
        return Err(TooFew(examples.len()).into());
    }
    let mut random = Random::new(assignment.seed);
    random.shuffle(examples);
    let (held_out, examples) = examples.split_at((examples.len() / HELD_OUT_ONE_IN).min(MAX_HELD_OUT));
    let labels = held_out.iter().fold(0, |key, example| mix([key, example.encode().target.to_bits().into()]));
    let checkpoint =
        Checkpoint::beside(assignment.out, mix([assignment.seed, examples.len() as u64, passes as u64, labels]));

    let mut learner = ShallowLearner::new(shape, assignment.threads, &mut random);
    let passes_done = checkpoint.restore::<E>(&mut [&mut learner]).map_or(0, |(done, _)| done);
    // A folder that cannot be written should fail now, not after the first pass.
    checkpoint.save::<E>(passes_done, &mut [&mut learner], &[])?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(assignment.threads).build()?;
    let batches_per_pass = examples.len().div_ceil(BATCH);
    assignment.progress.begin("batches", (passes.saturating_sub(passes_done) * batches_per_pass) as u64);

    for pass in passes_done..passes {
        let mut runs: Vec<&[E]> = examples.chunks(RUN).collect();
        Random::new(mix([assignment.seed, pass as u64])).shuffle(&mut runs);
        let mut error = 0.0;
        for (step, batch) in (pass * batches_per_pass..).zip(runs.chunks(BATCH / RUN)) {
            assignment.go_on()?;
            error += pool.install(|| learner.learn(batch, rate(step, passes * batches_per_pass)));
            assignment.progress.advance(1);
        }
        checkpoint.save::<E>(pass + 1, &mut [&mut learner], &[])?;
        let (error, unseen) = (error / examples.len() as f64, learner.mean_error(held_out));
        assignment.progress.note(&format!("pass {} of {passes}: error {error:.6}, held out {unseen:.6}", pass + 1));
    }
    files::replace(assignment.out, &format.seal(&[&Learner::<E>::to_integers(&mut learner)]))?;
    checkpoint.remove();
    Ok(learner.mean_error(held_out))
}
