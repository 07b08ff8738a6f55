//! Learning from nothing but the rules: each round the nets play, and then study their recent games.

use std::sync::Arc;

use bytemuck::{Pod, cast_slice, pod_collect_to_vec};
use gamehouse_core::checkpoint::Checkpoint;
use gamehouse_core::options::OptionSpec;
use gamehouse_core::platform::files;
use gamehouse_core::train::{Assignment, Shard};
use gamehouse_core::{Random, Refusal, mix};
use rayon::prelude::*;

use super::checkpoint::{Saved, resumes_version_2, save};
use super::optimiser::rate;
use super::origin::{FINE_TUNING_RATE_FACTOR, Origin};
use super::{Learner, SOAP};
use crate::NetFile;

/// What a game's option for [`Course::rounds`] says.
pub const ROUNDS_HELP: &str = "rounds of playing and then learning";

/// Each game gives this name to the option that [`is_plain`] reads.
const PLAIN: &str = "Plain";
const BATCH: usize = 2048;
const ROUNDS_BETWEEN_CHECKPOINTS: usize = 50;
/// Until the window is full it keeps this many rounds, and a share of all so far, since early games go stale fast.
const FIRST_WINDOW_ROUNDS: usize = 2;
const WINDOW_GROWS_ONE_IN: usize = 4;

/// The sizes of a training by self-play.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    pub rounds: usize,
    pub games_per_round: usize,
    pub batches_per_round: usize,
    /// How many of the latest examples a batch is drawn from.
    pub window: usize,
}

/// Trains the nets of one file and writes it to `assignment.out`, also at each checkpoint. `play` makes the
/// examples of one game, given the share of the rounds that is done. Says in one line what was made.
///
/// If the assignment names a net, training goes on from its weights, and that share is always the whole.
pub fn self_play<N: NetFile, E: Pod + Send + Sync>(
    assignment: &Assignment<'_>,
    course: Course,
    learners: &mut [&mut dyn Learner<E>],
    play: impl Fn(&Arc<N>, f32, &mut Random) -> Result<Vec<E>, Refusal> + Sync,
) -> Result<String, Refusal> {
    self_play_with(assignment, course, &[], learners, play)
}

/// [`self_play`] for games that depend on some `options`, which a run must keep if it is to go on.
pub fn self_play_with<N: NetFile, E: Pod + Send + Sync>(
    assignment: &Assignment<'_>,
    course: Course,
    options: &[OptionSpec],
    learners: &mut [&mut dyn Learner<E>],
    play: impl Fn(&Arc<N>, f32, &mut Random) -> Result<Vec<E>, Refusal> + Sync,
) -> Result<String, Refusal> {
    if assignment.shard != Shard::WHOLE || assignment.teacher.is_some() || assignment.inputs.len() > 1 {
        return Err(
            "a net that teaches itself takes no teacher or shard, and no input but one net to go on from".into()
        );
    }
    assignment.check_out_file()?;
    let origin = assignment.inputs.first().map(|path| Origin::read::<N>(path)).transpose()?;
    if let Some(origin) = &origin {
        origin.give_to(learners);
    }
    // Such a file must stay as it is until the end, or the same command would no longer be the same run.
    let replaces_origin =
        assignment.inputs.iter().any(|path| path.canonicalize().ok() == assignment.out.canonicalize().ok());
    let Course { rounds, games_per_round, batches_per_round, window } = course;
    let rate_factor = if origin.is_some() { FINE_TUNING_RATE_FACTOR } else { 1.0 };

    let mut in_force = assignment.options.clone();
    // The checkpoint is saved again in the newest version, where only this setting tells that its net is plain.
    if let Some(plain) = options.iter().find(|option| option.name == PLAIN)
        && resumes_version_2(assignment)
    {
        in_force.set(plain, "true")?;
    }
    let settings = assignment.settings("net").with("--seed", assignment.seed).with("Rounds", rounds);
    let mut settings = Origin::add_to(settings.with_options(options, &in_force), origin.as_ref());
    if assignment.options.flag(&SOAP) {
        settings = settings.with_options(&[SOAP], assignment.options);
    }
    let mut checkpoint = Checkpoint::beside(assignment.out, settings);
    let saved = Saved::load(&checkpoint, learners.len())?.unwrap_or_default();
    let run_key = mix([assignment.seed, u64::from_le_bytes(N::FORMAT.magic), rounds as u64])
        ^ origin.as_ref().map_or(0, Origin::key);
    if saved.run_key.is_some_and(|key| key != run_key || assignment.options.flag(&SOAP)) {
        return Err(checkpoint.refuse("it was made with another --game, --seed, Rounds, Soap or starting net").into());
    }
    let (rounds_done, mut recent) = (saved.done, pod_collect_to_vec::<u8, E>(saved.restore(&checkpoint, learners)?));
    drop(saved);
    // From now on a run with other settings is refused.
    save(&mut checkpoint, rounds_done, learners, cast_slice(&recent))?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(assignment.threads).build()?;
    assignment.progress.begin("rounds", rounds.saturating_sub(rounds_done) as u64);

    for round in rounds_done..rounds {
        let nets = Arc::new(N::open(&net_file::<N, E>(learners))?);
        let stream = |index: usize| Random::new(mix([assignment.seed, round as u64, index as u64]));
        let done = if origin.is_some() { 1.0 } else { round as f32 / rounds as f32 };
        let play_one = |game| assignment.go_on().and_then(|()| play(&nets, done, &mut stream(game)));
        let games: Result<Vec<_>, _> = pool.install(|| (0..games_per_round).into_par_iter().map(play_one).collect());
        if games.is_err() {
            // The round has changed nothing yet, so it is simply played again.
            save(&mut checkpoint, round, learners, cast_slice(&recent))?;
        }
        let fresh = games?.concat();
        if fresh.is_empty() {
            continue;
        }
        let kept = window.min(fresh.len() * (FIRST_WINDOW_ROUNDS + round / WINDOW_GROWS_ONE_IN));
        recent.extend(fresh);
        recent.drain(..recent.len().saturating_sub(kept));

        let (mut random, mut errors) = (stream(games_per_round), vec![0.0; learners.len()]);
        for step in round * batches_per_round..(round + 1) * batches_per_round {
            let batch: Vec<E> = (0..BATCH).map(|_| random.pick(&recent)).collect();
            let runs: Vec<&[E]> = batch.chunks(1).collect();
            for (learner, error) in learners.iter_mut().zip(&mut errors) {
                let sum = pool.install(|| learner.learn(&runs, rate_factor * rate(step, rounds * batches_per_round)));
                *error += sum / (BATCH * batches_per_round) as f64;
            }
        }
        assignment.progress.advance(1);
        if (round + 1).is_multiple_of(ROUNDS_BETWEEN_CHECKPOINTS) {
            save(&mut checkpoint, round + 1, learners, cast_slice(&recent))?;
            if !replaces_origin {
                files::replace(assignment.out, &net_file::<N, E>(learners))?;
            }
            let errors: Vec<String> = errors.iter().map(|error| format!("{:.5}", error.sqrt())).collect();
            assignment.progress.note(&format!("round {} of {rounds}: error {}", round + 1, errors.join(", ")));
        }
    }
    files::replace(assignment.out, &net_file::<N, E>(learners))?;
    checkpoint.remove();
    Ok(format!("made {} in {rounds} rounds of games against itself", assignment.out.display()))
}

/// For a game whose nets have outgrown their first, plain shape: whether a training makes that shape. It does if
/// `option` asks, or if it resumes a checkpoint of version 2. Otherwise a plain net that it goes on from is grown.
pub fn is_plain<N: NetFile>(
    assignment: &Assignment<'_>,
    option: &OptionSpec,
    net_is_plain: impl Fn(N) -> bool,
) -> Result<bool, Refusal> {
    let is_plain = resumes_version_2(assignment) || assignment.options.flag(option);
    if is_plain
        && let Some(path) = assignment.inputs.first()
        && !net_is_plain(N::load(path)?)
    {
        return Err(format!("a {} net cannot go on from one of the later shape", option.name).into());
    }
    Ok(is_plain)
}

fn net_file<N: NetFile, E>(learners: &mut [&mut dyn Learner<E>]) -> Vec<u8> {
    N::FORMAT.seal(&[&learners.iter_mut().flat_map(|learner| learner.to_integers()).collect::<Vec<u8>>()])
}
