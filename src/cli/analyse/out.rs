//! The file of `--out`, and the journal that lets an analysis for it go on.

use std::path::{Path, PathBuf};

use gamehouse::records::{Format, Output, Record};
use gamehouse::{Entry, FileError, Refusal};
use gamehouse_core::platform::files::Draft;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::journal::Journal;
use crate::cli::failure::{Outcome, bad_input, not_done};
use crate::terminal::console::remark;

pub struct Out {
    path: PathBuf,
    draft: Draft,
    journal: Option<Journal>,
}

impl Out {
    /// Refuses a file that cannot take games of this kind, before any work is done.
    pub fn open(path: &Path, game: &Entry, inputs: &[&Path]) -> Outcome<Self> {
        Output::Games(Format::of(path, game).map_err(bad_input)?).guard(path, inputs).map_err(bad_input)?;
        Ok(Self { path: path.to_owned(), draft: Draft::new(path).map_err(bad_input)?, journal: None })
    }

    /// Keeps each answer from now on in `FILE.resume`. A pipe or a device has no place beside it for that.
    pub fn keep_journal(&mut self) -> Outcome {
        if self.path.exists()
            && !self.path.canonicalize().is_ok_and(|place| place.is_file() && !self.path.starts_with("/dev"))
        {
            return Ok(());
        }
        let journal = Journal::open(&self.path.with_added_extension("resume")).map_err(bad_input)?;
        if journal.earlier_answers() > 0 {
            remark(format_args!("Going on from the {} games that were finished before.", journal.earlier_answers()));
        }
        self.journal = Some(journal);
        Ok(())
    }

    /// Refuses a record that could not be written, before it is judged.
    pub fn format_for(&self, game: &Entry) -> Outcome<Format> {
        let format = Format::of(&self.path, game).map_err(bad_input)?;
        if matches!(format, Format::Match(_)) && !self.draft.is_empty() {
            return Err(bad_input(FileError::new(&self.path, "such a file holds one match; choose it with --only")));
        }
        Ok(format)
    }

    pub fn write(&mut self, record: &Record) -> Outcome {
        let text = self.format_for(record.game)?.spell(record).map_err(not_done)?;
        Ok(self.draft.write(text.as_bytes())?)
    }

    /// Puts the file in place if it is wanted and has anything in it. The journal stays while work remains.
    pub fn close(self, is_wanted: bool, is_finished: bool) -> Outcome {
        let written = if is_wanted && !self.draft.is_empty() { self.draft.finish() } else { Ok(()) };
        self.journal.map(|journal| journal.close(is_finished && written.is_ok())).transpose()?;
        Ok(written?)
    }
}

/// Does some work, unless a run that was cut short did it.
pub fn once<T: Serialize + DeserializeOwned>(
    out: &mut Option<Out>,
    question: impl FnOnce() -> String,
    work: impl FnOnce() -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    match out.as_mut().and_then(|out| out.journal.as_mut()) {
        Some(journal) => journal.answer(&question(), work),
        None => work(),
    }
}
