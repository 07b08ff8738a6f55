//! Nets in training, as a checkpoint holds them.
//!
//! The state is the stages done, the length of each array, the arrays, any further state of the optimisers, and
//! whatever else the training keeps.

use std::iter::zip;

use bytemuck::{cast_slice, cast_slice_mut, pod_collect_to_vec};
use gamehouse_core::checkpoint::Checkpoint;
use gamehouse_core::platform::files::FileError;
use gamehouse_core::train::Assignment;

use super::Learner;

/// The weights and the optimiser's two moments.
const ARRAYS_PER_LEARNER: usize = 3;

#[derive(Default)]
pub struct Saved {
    /// What a file of version 2 has in place of its settings. The training must check it.
    pub run_key: Option<u64>,
    pub done: usize,
    arrays: Vec<Vec<f32>>,
    pub more: Vec<u8>,
}

impl Saved {
    /// The state of so many learners, if there is a file.
    pub fn load(checkpoint: &Checkpoint, learners: usize) -> Result<Option<Self>, FileError> {
        if let Some(contents) = checkpoint.load_version_2() {
            let mut rest = &contents[..];
            let run_key = take_number(&mut rest);
            let saved = Self::parse(rest, learners).ok_or_else(|| checkpoint.refuse("it is of another --game"))?;
            return Ok(Some(Self { run_key, ..saved }));
        }
        let Some(state) = checkpoint.load()? else { return Ok(None) };
        Self::parse(&state, learners).map(Some).ok_or_else(|| checkpoint.damaged())
    }

    fn parse(mut rest: &[u8], learners: usize) -> Option<Self> {
        let done = take_number(&mut rest)? as usize;
        let lengths: Option<Vec<u64>> = (0..learners * ARRAYS_PER_LEARNER).map(|_| take_number(&mut rest)).collect();
        let mut arrays = Vec::new();
        for length in lengths? {
            arrays.push(pod_collect_to_vec(rest.split_off(..(length as usize).checked_mul(size_of::<f32>())?)?));
        }
        Some(Self { run_key: None, done, arrays, more: rest.to_vec() })
    }

    /// Puts the state into the learners, and returns the training's own.
    pub fn restore<E>(
        &self,
        checkpoint: &Checkpoint,
        learners: &mut [&mut dyn Learner<E>],
    ) -> Result<&[u8], FileError> {
        if self.arrays.is_empty() {
            return Ok(&[]);
        }
        for (array, saved) in zip(learners.iter_mut().flat_map(|learner| learner.state()), &self.arrays) {
            if array.len() != saved.len() {
                return Err(checkpoint.refuse("it was made for a net of another size"));
            }
            array.copy_from_slice(saved);
        }
        let mut more = &self.more[..];
        for array in learners.iter_mut().flat_map(|learner| learner.further_state()) {
            let saved = more.split_off(..size_of_val(array)).ok_or_else(|| checkpoint.damaged())?;
            cast_slice_mut(array).copy_from_slice(saved);
        }
        Ok(more)
    }
}

/// Whether a training resumes a checkpoint of version 2. All of those hold nets of a game's first, plain shape.
pub fn resumes_version_2(assignment: &Assignment<'_>) -> bool {
    Checkpoint::beside(assignment.out, assignment.settings("net")).load_version_2().is_some()
}

pub fn save<E>(
    checkpoint: &mut Checkpoint,
    done: usize,
    learners: &mut [&mut dyn Learner<E>],
    more: &[u8],
) -> Result<(), FileError> {
    let further = learners.iter_mut().flat_map(|learner| learner.further_state()).collect::<Vec<_>>().concat();
    let arrays: Vec<&mut [f32]> = learners.iter_mut().flat_map(|learner| learner.state()).collect();
    let mut head = (done as u64).to_le_bytes().to_vec();
    head.extend(arrays.iter().flat_map(|array| (array.len() as u64).to_le_bytes()));
    let mut parts = vec![&head[..]];
    parts.extend(arrays.iter().map(|array| cast_slice::<f32, u8>(array)));
    parts.extend([cast_slice(&further), more]);
    checkpoint.save(&parts)
}

/// Reads the number that some bytes begin with, and passes over it.
pub fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    Some(u64::from_le_bytes(bytes.split_off(..size_of::<u64>())?.try_into().ok()?))
}
