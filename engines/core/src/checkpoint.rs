//! The unfinished work of a training, kept beside the file that it will make.
//!
//! Inside the envelope is a line `NAME=VALUE` for each setting, an empty line, and the training's own state.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::formats::envelope::Format;
use crate::options::{OptionSpec, Options};
use crate::platform::files::{self, FileError};

const FORMAT: Format = Format { magic: *b"GHTRAIN-", version: 3, what: "a training checkpoint" };
const VERSION_2: Format = Format { version: 2, ..FORMAT };
const MAX_FILE_MEGABYTES: u64 = 8192;
/// A crash loses no more work than this.
pub const BETWEEN_SAVES: Duration = Duration::from_secs(30);

/// All that decides what a training makes, by the names that the user knows.
#[derive(Clone, Debug, Default)]
pub struct Settings(Vec<(&'static str, String)>);

impl Settings {
    /// Adds a setting.
    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.0.push((name, value.to_string().replace('\n', " ")));
        self
    }

    /// Adds the values of some options.
    pub fn with_options(mut self, specs: &[OptionSpec], options: &Options) -> Self {
        for spec in specs {
            self = self.with(spec.name, options.text(spec));
        }
        self
    }

    /// A line for each setting, and an empty one.
    pub fn header(&self) -> String {
        self.0.iter().map(|(name, value)| format!("{name}={value}\n")).collect::<String>() + "\n"
    }

    /// What follows the header in `saved`. If that has other settings, the error names the first that differs.
    pub fn strip_header<'a>(&self, saved: &'a [u8]) -> Result<&'a [u8], String> {
        let mut rest = saved;
        for (name, value) in &self.0 {
            let line = rest.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
            rest = &rest[line.len()..];
            let line = String::from_utf8_lossy(line);
            match line.trim_end_matches('\n').split_once('=') {
                Some((old_name, old)) if old_name == *name && old == value => {}
                Some((old_name, old)) if old_name == *name => {
                    return Err(format!("it was made with {name} {}, not {value}", old.escape_debug()));
                }
                _ => return Err(format!("it was made with no setting of {name}")),
            }
        }
        rest.strip_prefix(b"\n").ok_or_else(|| {
            let further = String::from_utf8_lossy(rest.split(|&byte| byte == b'\n').next().unwrap_or_default());
            format!("it was made with {:.80} too", further.escape_debug().to_string())
        })
    }
}

/// The file of one run. Any other file in its place is refused, so load it before saving.
pub struct Checkpoint {
    path: PathBuf,
    settings: Settings,
    saved_at: Instant,
}

impl Checkpoint {
    /// Where the training that makes `out` keeps it.
    pub fn path(out: &Path) -> PathBuf {
        out.with_added_extension("checkpoint")
    }

    /// The checkpoint of the training that makes `out`.
    pub fn beside(out: &Path, settings: Settings) -> Self {
        Self { path: Self::path(out), settings, saved_at: Instant::now() }
    }

    /// The saved state, if there is a file.
    pub fn load(&self) -> Result<Option<Vec<u8>>, FileError> {
        if !self.path.exists() {
            return Ok(None);
        }
        let bytes = files::read(&self.path, MAX_FILE_MEGABYTES)?;
        if VERSION_2.open(&bytes).is_ok() {
            return Err(self.refuse("it was made with training net"));
        }
        let contents = FORMAT.open(&bytes).map_err(|cause| self.unusable(cause))?;
        let state = self.settings.strip_header(contents).map_err(|difference| self.refuse(difference))?;
        Ok(Some(state.to_vec()))
    }

    /// The contents of a sound file of version 2, which is a net's and has a key in place of its settings.
    pub fn load_version_2(&self) -> Option<Vec<u8>> {
        let bytes = files::read(&self.path, MAX_FILE_MEGABYTES).ok()?;
        Some(VERSION_2.open(&bytes).ok()?.to_vec())
    }

    /// The error for a file of another run.
    pub fn refuse(&self, difference: impl Display) -> FileError {
        let advice = "give the same settings to go on, or delete it to begin afresh";
        FileError::new(&self.path, format_args!("{difference}; {advice}"))
    }

    /// The error for a state that makes no sense.
    pub fn damaged(&self) -> FileError {
        self.unusable(FORMAT.damaged())
    }

    fn unusable(&self, cause: impl Display) -> FileError {
        FileError::new(&self.path, format_args!("{cause}; delete it to begin afresh"))
    }

    /// Writes the state, given in parts.
    pub fn save(&mut self, state: &[&[u8]]) -> Result<(), FileError> {
        let header = self.settings.header();
        files::replace(&self.path, &FORMAT.seal(&[&[header.as_bytes()], state].concat()))?;
        self.saved_at = Instant::now();
        Ok(())
    }

    /// Whether so much was done since the last save that a crash should not lose it.
    pub fn is_due(&self) -> bool {
        self.saved_at.elapsed() >= BETWEEN_SAVES
    }

    /// Deletes the file, once the work is done.
    pub fn remove(self) {
        let _ = std::fs::remove_file(self.path);
    }
}
