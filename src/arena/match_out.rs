//! A tournament's games as match files, one for each.

use std::path::PathBuf;

use gamehouse_core::Refusal;
use gamehouse_core::formats::dialect::MatchFile;
use gamehouse_core::platform::files;
use gamehouse_core::platform::files::FileError;

use crate::records::tournament::{GameRecord, Header};

pub struct MatchFolder {
    pub folder: PathBuf,
    pub format: MatchFile,
    pub tags: Vec<(String, String)>,
}

impl MatchFolder {
    pub fn create(&self) -> Result<(), FileError> {
        std::fs::create_dir_all(&self.folder).map_err(|cause| FileError::new(&self.folder, cause))
    }

    /// The name tells one tournament from another, so that a folder may hold several.
    pub fn add(&self, header: &Header, game: &GameRecord) -> Result<(), Refusal> {
        let name =
            format!("{:08x}-{:05}.{}", header.settings.fingerprint() as u32, game.game + 1, self.format.extension);
        let mut transcript = game.to_record(&header.settings, 0)?.transcript;
        transcript.tags.extend(self.tags.iter().cloned().chain([("EventDate".to_owned(), header.date.clone())]));
        let text = (self.format.write)(&transcript)?;
        let path = &self.folder.join(name);
        // A resumed run finds most of its files as they should be.
        if std::fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
            return Ok(());
        }
        Ok(files::replace(path, text.as_bytes())?)
    }
}
