//! The state of a training, kept beside the net that it will make.

use std::iter::zip;
use std::path::{Path, PathBuf};

use bytemuck::{cast_slice, cast_slice_mut};
use gamehouse_core::formats::envelope::Format;
use gamehouse_core::platform::files;
use gamehouse_core::platform::files::FileError;

use super::Learner;

const FORMAT: Format = Format { magic: *b"GHTRAIN-", version: 2, what: "a training checkpoint" };
const MAX_FILE_MEGABYTES: u64 = 1024;

/// The file of one run. Another run's, or a damaged one, counts as none.
pub struct Checkpoint {
    path: PathBuf,
    run_key: u64,
}

impl Checkpoint {
    pub fn beside(out: &Path, run_key: u64) -> Self {
        Self { path: out.with_added_extension("checkpoint"), run_key }
    }

    /// Puts the saved state into the learners, and returns the stages done and whatever else was saved.
    pub fn restore<E>(&self, learners: &mut [&mut dyn Learner<E>]) -> Option<(usize, Vec<u8>)> {
        let bytes = files::read(&self.path, MAX_FILE_MEGABYTES).ok()?;
        let mut contents = FORMAT.open(&bytes).ok()?.strip_prefix(&self.run_key.to_le_bytes())?;
        let done = u64::from_le_bytes(contents.split_off(..size_of::<u64>())?.try_into().ok()?);
        let arrays: Vec<&mut [f32]> = learners.iter_mut().flat_map(|learner| learner.state()).collect();
        let contents = &mut contents.strip_prefix(&sizes(&arrays)[..])?;
        let saved: Option<Vec<&[u8]>> = arrays.iter().map(|array| contents.split_off(..size_of_val(*array))).collect();
        zip(arrays, saved?).for_each(|(array, saved)| cast_slice_mut(array).copy_from_slice(saved));
        Some((done as usize, contents.to_vec()))
    }

    pub fn save<E>(&self, done: usize, learners: &mut [&mut dyn Learner<E>], more: &[u8]) -> Result<(), FileError> {
        let arrays: Vec<&mut [f32]> = learners.iter_mut().flat_map(|learner| learner.state()).collect();
        let head = [&self.run_key.to_le_bytes()[..], &(done as u64).to_le_bytes(), &sizes(&arrays)].concat();
        let numbers = arrays.iter().map(|array| cast_slice(array));
        let parts: Vec<&[u8]> = [&head[..]].into_iter().chain(numbers).chain([more]).collect();
        files::replace(&self.path, &FORMAT.seal(&parts))
    }

    pub fn remove(self) {
        let _ = std::fs::remove_file(self.path);
    }
}

fn sizes(arrays: &[&mut [f32]]) -> Vec<u8> {
    arrays.iter().flat_map(|array| (array.len() as u64).to_le_bytes()).collect()
}
