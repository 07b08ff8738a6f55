//! The state of training between two passes.

use std::iter::zip;
use std::path::Path;

use gamehouse_core::files::{self, FileError};
use gamehouse_core::format::Format;

use super::model::{Model, Optimiser};
use crate::Shape;

const FORMAT: Format = Format { magic: *b"GHTRAIN-", version: 1, what: "a training checkpoint" };
const MAX_FILE_MEGABYTES: u64 = 1024;

pub struct Checkpoint {
    pub passes_done: usize,
    pub model: Model,
    pub optimiser: Optimiser,
}

impl Checkpoint {
    /// The saved state, if there is a sound one from the run that `run_key` stands for.
    pub fn read(path: &Path, shape: &Shape, run_key: u64) -> Option<Self> {
        let bytes = files::read(path, MAX_FILE_MEGABYTES).ok()?;
        let contents =
            FORMAT.open(&bytes).ok()?.strip_prefix(&run_key.to_le_bytes())?.strip_prefix(&shape.header()[..])?;
        let (passes_done, numbers) = contents.split_first_chunk()?;
        let passes_done = u32::from_le_bytes(*passes_done) as usize;
        let mut state = Self { passes_done, model: Model::zeroed(shape), optimiser: Optimiser::new(shape) };
        let is_whole = numbers.len() == 3 * size_of_val(state.model.values());
        let models = [&mut state.model, &mut state.optimiser.means, &mut state.optimiser.squares];
        for (value, bytes) in zip(models.into_iter().flat_map(Model::values_mut), numbers.as_chunks().0) {
            *value = f32::from_le_bytes(*bytes);
        }
        is_whole.then_some(state)
    }

    pub fn write(&self, path: &Path, run_key: u64) -> Result<(), FileError> {
        let models = [&self.model, &self.optimiser.means, &self.optimiser.squares];
        let numbers: Vec<u8> =
            models.into_iter().flat_map(Model::values).flat_map(|value| value.to_le_bytes()).collect();
        let passes_done = (self.passes_done as u32).to_le_bytes();
        files::replace(
            path,
            &FORMAT.seal(&[&run_key.to_le_bytes(), &self.model.shape.header(), &passes_done, &numbers]),
        )
    }
}
