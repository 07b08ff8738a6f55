//! Reading and writing files without losing any.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::ErrorKind;

/// A file that could not be used, and why.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct FileError {
    place: String,
    cause: String,
    kind: ErrorKind,
}

impl FileError {
    /// Names the file whose contents are at fault.
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self { place: path.display().to_string(), cause: cause.to_string(), kind: ErrorKind::Content }
    }

    /// Names the file and the line.
    pub fn at_line(path: &Path, line: usize, cause: impl Display) -> Self {
        Self { place: format!("{}:{line}", path.display()), ..Self::new(path, cause) }
    }

    /// Names a file that the system could not read or write.
    pub fn io(path: &Path, cause: io::Error) -> Self {
        Self { kind: ErrorKind::Io, ..Self::new(path, cause) }
    }

    /// Whether the contents or the system were at fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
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
    attempt().map_err(|cause| FileError::io(path, cause))
}

/// Writes a whole file, which is never seen half-written.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let mut draft = Draft::new(path)?;
    draft.write(bytes)?;
    draft.finish()
}

/// A file that is written beside its place, and takes that place only when it is finished.
pub struct Draft {
    path: PathBuf,
    file: BufWriter<NamedTempFile>,
    is_empty: bool,
}

impl Draft {
    /// Begins the file that is to be at `path`.
    pub fn new(path: &Path) -> Result<Self, FileError> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // `make_in` lets the file have the user's usual permissions, which a temporary file would not.
        let file = tempfile::Builder::new().prefix(".draft-").make_in(folder, |name| File::create_new(name));
        let file = BufWriter::new(file.map_err(|cause| FileError::io(path, cause))?);
        Ok(Self { path: path.to_owned(), file, is_empty: true })
    }

    /// Whether nothing has been written.
    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Adds to the end.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.is_empty &= bytes.is_empty();
        self.file.write_all(bytes).map_err(|cause| FileError::io(&self.path, cause))
    }

    /// Renames it into place.
    pub fn finish(self) -> Result<(), FileError> {
        let attempt = || -> io::Result<()> {
            let file = self.file.into_inner()?;
            file.as_file().sync_all()?;
            file.persist(&self.path)?;
            Ok(())
        };
        attempt().map_err(|cause| FileError::io(&self.path, cause))
    }
}

/// Where a game keeps the tables that it builds: in `GAMEHOUSE_CACHE`, or else in the user's cache folder.
pub fn cache_folder(game: &str) -> PathBuf {
    let chosen = std::env::var_os("GAMEHOUSE_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || directories::BaseDirs::new().map(|folders| folders.cache_dir().join("gamehouse"));
    chosen.or_else(usual).unwrap_or_else(|| ".gamehouse".into()).join(game)
}
