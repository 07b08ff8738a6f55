//! Reading and writing files without losing any.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use same_file::Handle;
use tempfile::TempPath;

use crate::ErrorKind;

/// The name that stands for standard input.
pub const STANDARD_INPUT: &str = "-";
/// No file of a user's has a name that begins like this.
const DRAFT_PREFIX: &str = ".draft-gamehouse-";
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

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

/// Refuses an output that cannot be made, or that would take the place of an input or of a file of another kind.
///
/// Call it before the work begins. `is_of_kind` is asked only about an ordinary file that has something in it.
pub fn guard(path: &Path, inputs: &[&Path], kind: &str, is_of_kind: impl FnOnce() -> bool) -> Result<(), FileError> {
    let refuse = |cause: &str| Err(FileError::new(path, cause));
    let Ok(metadata) = path.metadata() else {
        let place = behind_links(path).map_err(|cause| FileError::io(path, cause))?;
        return if folder_of(&place).is_dir() { Ok(()) } else { refuse("there is no such folder") };
    };
    if metadata.is_dir() {
        refuse("it is a folder")
    } else if !metadata.is_file() {
        Ok(())
    } else if inputs.iter().any(|input| is_same_file(input, path)) {
        refuse("it is an input, which would be overwritten; write to another file")
    } else if metadata.permissions().readonly() {
        refuse("it is read-only")
    } else if metadata.len() > 0 && !is_standard_output(path) && !is_of_kind() {
        refuse(&format!("it is not {kind}, and would be overwritten; remove it, or write to another file"))
    } else {
        Ok(())
    }
}

/// Whether an input is an ordinary file under another name, or the same.
fn is_same_file(input: &Path, file: &Path) -> bool {
    if input == Path::new(STANDARD_INPUT) {
        return is_behind(Handle::stdin(), file);
    }
    // Opening a pipe would wait for a writer, so look before opening.
    input.is_file() && is_behind(Handle::from_path(input), file)
}

fn is_standard_output(file: &Path) -> bool {
    is_behind(Handle::stdout(), file)
}

fn is_behind(handle: io::Result<Handle>, file: &Path) -> bool {
    handle.is_ok_and(|handle| Handle::from_path(file).is_ok_and(|own| own == handle))
}

/// Where a path leads, even if there is nothing there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut place = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&place) {
            Ok(target) => place = folder_of(&place).join(target),
            Err(_) => return Ok(place),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes a whole file, which is never seen half-written.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let mut draft = Draft::new(path)?;
    draft.write(bytes)?;
    draft.finish()
}

/// A file that is written beside its place, and takes that place only when it is finished.
///
/// It keeps the mode of the file that was there, and leaves a symbolic link to it alone. A pipe or a device has no
/// place to take, and is written straight away.
pub struct Draft {
    path: PathBuf,
    file: BufWriter<File>,
    /// The draft's own name, and the place that it is to take.
    renaming: Option<(TempPath, PathBuf)>,
    is_empty: bool,
}

impl Draft {
    /// Begins the file that is to be at `path`.
    pub fn new(path: &Path) -> Result<Self, FileError> {
        let attempt = || -> io::Result<_> {
            let old = path.metadata().ok();
            if old.as_ref().is_some_and(|old| !old.is_file() || is_standard_output(path)) {
                return Ok((File::options().append(true).open(path)?, None));
            }
            let place = behind_links(path)?;
            let (file, name) = locked_draft(folder_of(&place))?;
            if let Some(old) = old {
                // Some file systems have no modes.
                let _ = file.set_permissions(old.permissions());
            }
            Ok((file, Some((name, place))))
        };
        let (file, renaming) = attempt().map_err(|cause| FileError::io(path, cause))?;
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file), renaming, is_empty: true })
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
            if let Some((name, place)) = self.renaming {
                file.sync_all()?;
                name.persist(place)?;
            }
            Ok(())
        };
        attempt().map_err(|cause| FileError::io(&self.path, cause))
    }
}

/// A new file in the folder. Its lock tells other runs that its writer is alive.
fn locked_draft(folder: &Path) -> io::Result<(File, TempPath)> {
    remove_stale_drafts(folder);
    loop {
        // `make_in` lets the file have the user's usual permissions, which a temporary file would not.
        let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |name| File::create_new(name))?;
        // Where there are no locks, no draft is taken for stale either.
        let _ = draft.as_file().lock();
        // Another run may have removed it just before it was locked.
        if draft.path().exists() {
            return Ok(draft.into_parts());
        }
    }
}

/// Removes what killed runs have left. A folder is looked through once, since a run may write thousands of files.
fn remove_stale_drafts(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Where a game keeps the tables that it builds: in `GAMEHOUSE_CACHE`, or else in the user's cache folder.
pub fn cache_folder(game: &str) -> PathBuf {
    let chosen = std::env::var_os("GAMEHOUSE_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || directories::BaseDirs::new().map(|folders| folders.cache_dir().join("gamehouse"));
    chosen.or_else(usual).unwrap_or_else(|| ".gamehouse".into()).join(game)
}
