//! A file that grows by whole entries.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use gamehouse_core::platform::files::FileError;

/// A file that grows by whole entries, and is locked while it does. It is for the binary, and promises nothing.
#[doc(hidden)]
pub struct Appender {
    path: PathBuf,
    file: File,
}

impl Appender {
    /// Opens or makes the file, and locks it against a second run.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        // A pipe that is opened to read as well does not wait for its reader, who would miss what is written.
        let is_ordinary = path.is_file() || !path.exists();
        let file = File::options().read(is_ordinary).write(true).create(true).truncate(false).open(path);
        let appender = Self { path: path.to_owned(), file: file.map_err(|cause| FileError::io(path, cause))? };
        // Some network file systems have no locks, and a run there is still wanted.
        if appender.is_ordinary() && matches!(appender.file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(FileError::new(path, "another run is writing to it"));
        }
        Ok(appender)
    }

    /// Whether it can be read back and cut, unlike a pipe or a device.
    pub fn is_ordinary(&self) -> bool {
        self.file.metadata().is_ok_and(|metadata| metadata.is_file())
    }

    /// Drops everything past `length`, and sees that what is left ends with a line feed.
    pub fn keep(&mut self, length: u64) -> Result<(), FileError> {
        if !self.is_ordinary() {
            return Ok(());
        }
        let mut last = [b'\n'];
        let mut cut = || -> io::Result<()> {
            self.file.set_len(length)?;
            self.file.seek(SeekFrom::Start(length.saturating_sub(1)))?;
            self.file.read(&mut last).map(drop)
        };
        cut().map_err(|cause| FileError::io(&self.path, cause))?;
        self.append(if last == [b'\n'] { "" } else { "\n" })
    }

    /// Keeps all of the file, but for its last line if that `is_torn`.
    pub fn keep_lines(&mut self, is_torn: bool) -> Result<(), FileError> {
        let mut measure = || -> io::Result<u64> {
            let length = self.file.seek(SeekFrom::End(0))?;
            if !is_torn {
                return Ok(length);
            }
            self.file.rewind()?;
            let last = BufReader::new(&self.file).split(b'\n').try_fold(Vec::new(), |_, line| line)?;
            // A carriage return alone ends a line too.
            let torn = last.iter().rev().take_while(|&&byte| byte != b'\r').count();
            Ok(length - torn as u64)
        };
        let length = measure().map_err(|cause| FileError::io(&self.path, cause))?;
        self.keep(length)
    }

    /// Adds an entry at the end. If it does not all fit, none of it stays.
    pub fn append(&mut self, entry: &str) -> Result<(), FileError> {
        let before = self.file.seek(SeekFrom::End(0));
        self.file.write_all(entry.as_bytes()).map_err(|cause| {
            let _ = before.and_then(|length| self.file.set_len(length));
            FileError::io(&self.path, io::Error::new(cause.kind(), format!("cannot write: {cause}")))
        })
    }
}
