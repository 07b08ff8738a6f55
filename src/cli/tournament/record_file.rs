//! The file of `--out`: locking it, and checking that it was begun with the same settings.

use std::path::{Path, PathBuf};

use gamehouse::records::Appender;
use gamehouse::records::tournament::{Header, Reader, Settings, first_difference};
use gamehouse::text::TextReader;
use gamehouse_core::platform::files::Draft;
use serde_json::{Value, json};

use crate::cli::failure::{Outcome, bad_input};

/// A record file that is locked for this run, with its header if it is being resumed.
pub struct RecordFile {
    path: PathBuf,
    pub file: Appender,
    pub reader: Option<Reader<'static>>,
    pub header: Option<Header>,
}

impl RecordFile {
    pub fn open(path: &Path) -> Outcome<Self> {
        let file = open_to_add(path)?;
        let mut reader = file.is_ordinary().then(|| Reader::open(path)).transpose().map_err(bad_input)?;
        let header = reader.as_mut().map(Reader::header).transpose().map_err(bad_input)?.flatten();
        Ok(Self { path: path.to_owned(), file, reader, header })
    }

    /// The first line that the file is to have. Settings that extend the record's are fitted to it, and any others are
    /// refused, so that games played under different ones are never mixed.
    pub fn take_over(&self, wanted: &mut Settings, shard: (u64, u64)) -> Outcome<Header> {
        let Some(header) = &self.header else { return Ok(Header::new(wanted.clone(), shard)) };
        let described = |settings: &Settings, (index, count): (u64, u64)| {
            let mut fields = json!(settings);
            fields["shard"] = format!("{index}/{count}").into();
            fields
        };
        let allowed = wanted.take_over(&header.settings);
        check_same(&self.path, &described(&allowed, header.shard), &described(wanted, shard))?;
        Ok(if allowed == header.settings { header.clone() } else { header.extended(allowed) })
    }

    /// Puts another first line before the games. The file is never seen half-written.
    pub fn replace_header(&mut self, line: &str) -> Outcome {
        let mut old = TextReader::open(&self.path)?;
        // The record's own reader has already limited the length of a line.
        old.allow_lines_of(usize::MAX >> 20);
        old.advance_past_blanks()?;
        let mut draft = Draft::new(&self.path)?;
        draft.write(line.as_bytes())?;
        while old.advance()? {
            draft.write(old.line().as_bytes())?;
            draft.write(b"\n")?;
        }
        draft.finish()?;
        self.file = open_to_add(&self.path)?;
        Ok(())
    }
}

/// Opens or makes a record, and locks it for this run.
pub fn open_to_add(path: &Path) -> Outcome<Appender> {
    let file = Appender::open(path).map_err(bad_input)?;
    if file.is_ordinary() && !TextReader::open(path).map_err(bad_input)?.is_appendable() {
        let cause = "it is compressed or in UTF-16; save it as plain UTF-8 to add to it";
        return Err(bad_input(format_args!("{}: {cause}", path.display())));
    }
    Ok(file)
}

/// Refuses settings that differ from a record's, and names the first that does.
pub fn check_same(path: &Path, recorded: &Value, wanted: &Value) -> Outcome {
    match first_difference(recorded, wanted) {
        None => Ok(()),
        Some((name, old, new)) if name == "engines" => Err(bad_input(format_args!(
            "{} has {} engines, and this command {}; engines may be added after the others, but none taken away",
            path.display(),
            old.as_array().map_or(0, Vec::len),
            new.as_array().map_or(0, Vec::len)
        ))),
        Some((name, old, new)) => Err(bad_input(format_args!(
            "{} was begun with other settings: {name} was {old} and is now {new}; use those, or another --out",
            path.display()
        ))),
    }
}
