//! Reading and writing files without losing any.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// A file that could not be used, and why.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct FileError {
    place: String,
    cause: String,
}

impl FileError {
    /// Names the file that a fault belongs to.
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self { place: path.display().to_string(), cause: cause.to_string() }
    }

    /// Names the file and the line.
    pub fn at_line(path: &Path, line: usize, cause: impl Display) -> Self {
        Self { place: format!("{}:{line}", path.display()), cause: cause.to_string() }
    }
}

/// Reads a whole ordinary file of at most `max_megabytes`.
pub fn read(path: &Path, max_megabytes: u64) -> Result<Vec<u8>, FileError> {
    let attempt = || {
        // Opening a pipe would wait for a writer, so look before opening.
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("not an ordinary file"));
        }
        if metadata.len() > max_megabytes << 20 {
            return Err(io::Error::other(format!("larger than the limit of {max_megabytes} MB")));
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(metadata.len() as usize)?;
        File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    attempt().map_err(|cause| FileError::new(path, cause))
}

/// Writes a file beside `path` and renames it into place, so that `path` is never half-written.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let attempt = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // `make_in` lets the file have the user's usual permissions, which a temporary file would not.
        let mut draft = tempfile::Builder::new().prefix(".draft-").make_in(folder, |name| File::create_new(name))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    attempt().map_err(|cause| FileError::new(path, cause))
}
