//! Fitting a net to labelled examples, in passes.

use gamehouse_core::checkpoint::Checkpoint;
use gamehouse_core::formats::envelope::Format;
use gamehouse_core::platform::files;
use gamehouse_core::train::Assignment;
use gamehouse_core::{Random, Refusal, mix};

use super::checkpoint::{Saved, save, take_number};
use super::layered::LayeredLearner;
use super::optimiser::{FIRST_RATE, rate};
use super::origin::{FINE_TUNING_RATE_FACTOR, Origin};
use super::{Example, FixedSetLearner, ShallowLearner};
use crate::{LayeredShape, Shape};

/// Each pass takes runs of this many examples in a new order, which is as good as a shuffle and reads memory in order.
const RUN: usize = 32;
const HELD_OUT_ONE_IN: usize = 100;
const MAX_HELD_OUT: usize = 250_000;
/// Whole files are held out only if that costs no more than this share of the data.
const HELD_OUT_FILES_ONE_IN: usize = 10;

#[derive(Debug, thiserror::Error)]
#[error("{0} examples are too few to train on; {HELD_OUT_ONE_IN} is the least")]
struct TooFew(usize);

/// The examples to learn from.
pub struct Dataset<'a, E> {
    pub examples: &'a mut [E],
    /// How many at the end come from other games than the rest, and so make a fair test. If none do, some are held
    /// out at random.
    pub unrelated: usize,
    /// Tells this data from any other.
    pub checksum: u64,
}

/// The kind of net to fit, and its sizes.
#[derive(Clone, Copy)]
pub enum Design {
    Plain(Shape),
    /// No smaller than the net that it goes on from.
    Layered(LayeredShape),
}

/// How a net is fitted.
pub struct Schedule {
    pub passes: usize,
    /// The highest learning rate, if it is not the usual one.
    pub first_rate: Option<f32>,
    /// The net to go on from, in place of random weights.
    pub origin: Option<Origin>,
}

/// Given the number of examples in each file, how many of the last files to hold out. It is 0 if there are too few.
pub fn held_out_files(sizes: &[usize]) -> usize {
    let total: usize = sizes.iter().sum();
    let (mut files, mut examples) = (0, 0);
    while examples < held_out_count(total) {
        files += 1;
        examples += sizes[sizes.len() - files];
    }
    if examples * HELD_OUT_FILES_ONE_IN <= total { files } else { 0 }
}

fn held_out_count(examples: usize) -> usize {
    (examples / HELD_OUT_ONE_IN).min(MAX_HELD_OUT)
}

/// What a checkpoint holds besides the net and the passes done.
#[derive(Clone, Copy, Default)]
struct Place {
    /// [`Dataset::unrelated`], but 0 in a run begun by version 2, which always held examples out at random.
    unrelated: usize,
    /// Of the pass under way.
    batches_done: usize,
    summed_error: f64,
}

impl Place {
    fn parse(mut bytes: &[u8]) -> Self {
        let [unrelated, batches_done, error] = [(); 3].map(|()| take_number(&mut bytes).unwrap_or(0));
        Self { unrelated: unrelated as usize, batches_done: batches_done as usize, summed_error: f64::from_bits(error) }
    }

    fn to_bytes(self) -> Vec<u8> {
        [self.unrelated as u64, self.batches_done as u64, self.summed_error.to_bits()].map(u64::to_le_bytes).concat()
    }
}

/// Trains a net, writes it to `assignment.out`, and returns its mean squared error on examples that were held out.
pub fn fit<E: Example>(
    assignment: &Assignment<'_>,
    format: Format,
    design: Design,
    data: Dataset<'_, E>,
    schedule: &Schedule,
) -> Result<f64, Refusal> {
    if data.examples.len() < HELD_OUT_ONE_IN {
        return Err(TooFew(data.examples.len()).into());
    }
    let (passes, origin) = (schedule.passes, schedule.origin.as_ref());
    let usual_factor = if origin.is_some() { FINE_TUNING_RATE_FACTOR } else { 1.0 };
    let rate_factor = schedule.first_rate.map_or(usual_factor, |rate| rate / FIRST_RATE);
    let settings = assignment.settings("net").with("--seed", assignment.seed).with("Passes", passes);
    let settings = match design {
        Design::Plain(_) => settings,
        Design::Layered(shape) => settings.with("Width", shape.width).with("KingBuckets", shape.buckets),
    };
    let settings = Origin::add_to(settings, origin)
        .with("Rate", (1e6 * rate_factor * FIRST_RATE).round())
        .with("data", format_args!("of {} positions and checksum {:016x}", data.examples.len(), data.checksum));
    let mut checkpoint = Checkpoint::beside(assignment.out, settings);
    let saved = Saved::load(&checkpoint, 1)?;
    let mut place = Place { unrelated: data.unrelated, ..Place::default() };
    if let Some(saved) = &saved {
        place = Place::parse(&saved.more);
    }
    if place.unrelated >= data.examples.len() {
        return Err(checkpoint.damaged().into());
    }

    let mut random = Random::new(assignment.seed);
    let (held_out, examples) = split(assignment, data.examples, place.unrelated, &mut random)?;
    let saved = saved.unwrap_or_default();
    if let Some(run_key) = saved.run_key {
        let labels = held_out.iter().fold(0, |key, example| mix([key, example.encode().target.to_bits().into()]));
        let is_same = run_key == mix([assignment.seed, examples.len() as u64, passes as u64, labels]);
        if !is_same || origin.is_some() || rate_factor != 1.0 {
            return Err(checkpoint
                .refuse("it was made with another --seed, Passes, starting net, Rate or data")
                .into());
        }
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(assignment.threads).build()?;
    let learner: &mut dyn FixedSetLearner<E> = match &design {
        Design::Plain(shape) => &mut ShallowLearner::new(shape, assignment.threads, &mut random),
        Design::Layered(shape) => &mut LayeredLearner::new(shape, &mut random),
    };
    if let Some(origin) = origin {
        origin.give_to::<E>(&mut [learner]);
        let unseen = pool.install(|| learner.mean_error(held_out));
        assignment.progress.note(&format!("the starting net: held out {unseen:.6}"));
    }
    saved.restore::<E>(&checkpoint, &mut [learner])?;
    // From now on a run with other settings is refused.
    save::<E>(&mut checkpoint, saved.done, &mut [learner], &place.to_bytes())?;
    let batches_per_pass = examples.len().div_ceil(learner.batch_size());
    let batches_left = (passes.saturating_sub(saved.done) * batches_per_pass).saturating_sub(place.batches_done);
    assignment.progress.begin("batches", batches_left as u64);

    for pass in saved.done..passes {
        let mut runs: Vec<&[E]> = examples.chunks(RUN).collect();
        Random::new(mix([assignment.seed, pass as u64])).shuffle(&mut runs);
        for batch in runs.chunks(learner.batch_size() / RUN).skip(place.batches_done) {
            if let Err(stopped) = assignment.go_on() {
                save::<E>(&mut checkpoint, pass, &mut [learner], &place.to_bytes())?;
                return Err(stopped);
            }
            let rate = rate_factor * rate(pass * batches_per_pass + place.batches_done, passes * batches_per_pass);
            place.summed_error += pool.install(|| learner.learn(batch, rate));
            place.batches_done += 1;
            assignment.progress.advance(1);
        }
        let error = place.summed_error / examples.len() as f64;
        (place.batches_done, place.summed_error) = (0, 0.0);
        save::<E>(&mut checkpoint, pass + 1, &mut [learner], &place.to_bytes())?;
        let unseen = pool.install(|| learner.mean_error(held_out));
        assignment.progress.note(&format!("pass {} of {passes}: error {error:.6}, held out {unseen:.6}", pass + 1));
    }
    files::replace(assignment.out, &format.seal(&[&learner.to_integers()]))?;
    checkpoint.remove();
    Ok(pool.install(|| learner.mean_error(held_out)))
}

/// The examples that are held out, and the shuffled ones to learn from.
fn split<'a, E>(
    assignment: &Assignment<'_>,
    examples: &'a mut [E],
    unrelated: usize,
    random: &mut Random,
) -> Result<(&'a [E], &'a [E]), Refusal> {
    let (examples, unrelated) = examples.split_at_mut(examples.len() - unrelated);
    // This is `Random::shuffle`, which would take too many seconds to leave without a look at the signals.
    for last in (1..examples.len()).rev() {
        assignment.go_on()?;
        examples.swap(last, random.below(last + 1));
    }
    if unrelated.is_empty() {
        Ok(examples.split_at(held_out_count(examples.len())))
    } else {
        Ok((&unrelated[..unrelated.len().min(MAX_HELD_OUT)], examples))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_files_are_held_out_when_they_can_be_spared() {
        assert_eq!([1, 9, 10, 400].map(|files| held_out_files(&vec![250_000; files])), [0, 0, 1, 1]);
        assert_eq!(held_out_files(&[1000; 250]), 3);
        assert_eq!(held_out_files(&[]), 0);
    }
}
