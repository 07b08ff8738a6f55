//! The folder of saved games: one record a file, named by its table.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gamehouse::records::{Reader, Record};
use gamehouse::{FileError, Quoted, Random, Refusal};
use gamehouse_core::platform::files::{self, Draft};

const ENDING: &str = "game";
const MAX_ID_BYTES: usize = 100;
const MAX_MEGABYTES: u64 = 4;

#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
}

pub enum Saving {
    Done,
    /// The file is not as it was, so it was left alone.
    ChangedElsewhere,
}

/// A saved game's file, as the folder lists it.
#[derive(Clone, PartialEq, Eq)]
pub struct Listed {
    pub id: String,
    pub modified: SystemTime,
    bytes: u64,
}

pub fn new_id(game: &str) -> String {
    format!("{game}-{}-{:08x}", jiff::Timestamp::now().strftime("%Y%m%d"), Random::fresh_seed() as u32)
}

/// An id comes from the page, so it can hold nothing that leads out of the folder.
fn is_id(text: &str) -> bool {
    (1..=MAX_ID_BYTES).contains(&text.len()) && text.chars().all(|own| own.is_alphanumeric() || "-_ ()".contains(own))
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn path(&self, id: &str) -> Result<PathBuf, Refusal> {
        if !is_id(id) {
            return Err(format!("there is no game called {}", Quoted::from(id)).into());
        }
        Ok(self.folder.join(format!("{id}.{ENDING}")))
    }

    /// Whether games can be saved.
    pub fn check(&self) -> Result<(), Refusal> {
        let _lock = self.lock()?;
        Draft::new(&self.folder.join("game"))?;
        Ok(())
    }

    /// Keeps other servers from writing between a look at a file and its replacement.
    fn lock(&self) -> Result<File, FileError> {
        let attempt = || -> io::Result<File> {
            fs::create_dir_all(&self.folder)?;
            let file = File::options().create(true).write(true).truncate(false).open(self.folder.join(".lock"))?;
            file.lock()?;
            Ok(file)
        };
        attempt().map_err(|cause| FileError::io(&self.folder, cause))
    }

    /// Replaces a game's file, if that is gone or still holds `before`.
    pub fn save(&self, id: &str, before: &[u8], text: &str) -> Result<Saving, Refusal> {
        let (path, _lock) = (self.path(id)?, self.lock()?);
        if path.exists() && files::read(&path, MAX_MEGABYTES)? != before {
            return Ok(Saving::ChangedElsewhere);
        }
        files::replace(&path, text.as_bytes())?;
        Ok(Saving::Done)
    }

    pub fn read(&self, id: &str) -> Result<Vec<u8>, Refusal> {
        Ok(files::read(&self.path(id)?, MAX_MEGABYTES)?)
    }

    /// The one record of a saved game's bytes.
    pub fn parse(&self, id: &str, bytes: &[u8]) -> Result<Record, Refusal> {
        let path = self.path(id)?;
        let mut reader = Reader::new(bytes, &path, None)?;
        match (reader.is_own(), reader.next_record()?, reader.next_record()?) {
            (true, Some((_, record)), None) => Ok(record.map_err(|cause| FileError::new(&path, cause))?),
            _ => Err(FileError::new(&path, "not the record of one game").into()),
        }
    }

    pub fn delete(&self, id: &str) -> Result<(), Refusal> {
        let path = self.path(id)?;
        if path.exists() {
            fs::remove_file(&path).map_err(|cause| FileError::io(&path, cause))?;
        }
        Ok(())
    }

    /// The newest first.
    pub fn list(&self) -> Vec<Listed> {
        let listed = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let id = name.strip_suffix(ENDING)?.strip_suffix('.').filter(|id| is_id(id))?.to_owned();
            let metadata = entry.metadata().ok()?;
            Some(Listed { id, modified: metadata.modified().ok()?, bytes: metadata.len() })
        };
        let mut files: Vec<Listed> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(listed).collect();
        files.sort_by_key(|file| std::cmp::Reverse(file.modified));
        files
    }
}
