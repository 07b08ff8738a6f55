//! A trained net that a training goes on from.

use std::path::Path;

use gamehouse_core::checkpoint::Settings;
use gamehouse_core::mix;
use gamehouse_core::platform::files::{self, FileError};

use super::Learner;
use crate::NetFile;
use crate::file::{MAX_FILE_MEGABYTES, Weights};

/// The share of the usual learning rate at which a trained net goes on.
pub(super) const FINE_TUNING_RATE_FACTOR: f32 = 0.3;

/// The numbers of a sound net file.
pub struct Origin(Vec<i16>);

impl Origin {
    /// Reads and checks a file of the nets `N`.
    pub fn read<N: NetFile>(path: &Path) -> Result<Self, FileError> {
        let bytes = files::read(path, MAX_FILE_MEGABYTES)?;
        let weights = N::open(&bytes).and_then(|_| Weights::open(N::FORMAT, &bytes));
        let contents = weights.map_err(|cause| FileError::new(path, cause))?.unread();
        Ok(Self(contents.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()))
    }

    pub(super) fn give_to<E>(&self, learners: &mut [&mut dyn Learner<E>]) {
        let mut unread = self.0.iter().copied();
        learners.iter_mut().for_each(|learner| learner.adopt(&mut unread));
    }

    pub(super) fn key(&self) -> u64 {
        self.0.iter().fold(0, |key, &number| mix([key, number as u64]))
    }

    /// A net is known by its weights, so it may be moved between runs.
    pub(super) fn add_to(settings: Settings, origin: Option<&Self>) -> Settings {
        let name = origin.map_or("none".to_owned(), |origin| format!("of checksum {:016x}", origin.key()));
        settings.with("starting net", name)
    }
}
