//! What a long analysis has finished, kept so that it can go on.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use gamehouse::records::Appender;
use gamehouse::{FileError, Refusal};
use gamehouse_core::mix;
use gamehouse_core::platform::files;
use serde::Serialize;
use serde::de::DeserializeOwned;

const FIRST_LINE: &str = "gamehouse-analysis 1\n";
const MAX_MEGABYTES: u64 = 4096;

/// A file with a line for each piece of work: a key for the question, and the answer as JSON.
pub struct Journal {
    path: PathBuf,
    file: Appender,
    answers: HashMap<u64, String>,
    is_empty: bool,
}

impl Journal {
    /// Opens or makes the file, and locks it against a second run.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let mut file = Appender::open(path)?;
        let bytes = files::read(path, MAX_MEGABYTES)?;
        if !bytes.is_empty() && !bytes.starts_with(FIRST_LINE.as_bytes()) {
            return Err(FileError::new(path, "this name is needed to keep the analysis in, and another file has it"));
        }
        // A run that was killed may have left half a line.
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        file.keep(whole as u64)?;
        if whole == 0 {
            file.append(FIRST_LINE)?;
        }
        let entry =
            |line: &str| line.split_once(' ').and_then(|(key, answer)| Some((key.parse().ok()?, answer.to_owned())));
        let answers: HashMap<u64, String> =
            String::from_utf8_lossy(&bytes[..whole]).lines().filter_map(entry).collect();
        Ok(Self { path: path.to_owned(), file, is_empty: answers.is_empty(), answers })
    }

    /// How many answers an earlier run left.
    pub fn earlier_answers(&self) -> usize {
        self.answers.len()
    }

    /// The answer that an earlier run gave to a question, or else that of `work`, which is then kept.
    pub fn answer<T: Serialize + DeserializeOwned>(
        &mut self,
        question: &str,
        work: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let key = question.bytes().fold(0, |key, byte| mix([key, byte.into()]));
        if let Some(answer) = self.answers.get(&key).and_then(|answer| serde_json::from_str(answer).ok()) {
            return Ok(answer);
        }
        let answer = work()?;
        self.file.append(&format!("{key} {}\n", serde_json::to_string(&answer)?))?;
        self.is_empty = false;
        Ok(answer)
    }

    /// Removes the file, unless work remains and the file holds some.
    pub fn close(self, is_finished: bool) -> Result<(), FileError> {
        drop(self.file);
        if is_finished || self.is_empty {
            std::fs::remove_file(&self.path).map_err(|cause| FileError::io(&self.path, cause))?;
        }
        Ok(())
    }
}
