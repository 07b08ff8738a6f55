//! Reading records on a thread of their own, a few ahead of Python.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use gamehouse::records::{self, Found};
use gamehouse::{Entry, FileError, find_game};
use gamehouse_core::platform::threads::STACK_BYTES;
use pyo3::prelude::*;

use crate::errors::raised;
use crate::record::Record;
use crate::waiting::receive;

const READ_AHEAD: usize = 16;

/// A record or its damage, unless the rest of the file cannot be read.
type Message = Result<Result<records::Record, FileError>, FileError>;

/// Yields each record, or in its place the exception for a damaged one.
#[pyclass(module = "gamehouse._native")]
pub struct Reader(Mutex<Receiver<Message>>);

/// Plays a record through, which checks its moves and spells them canonically.
fn checked(path: &Path, (line, record): Found) -> Result<records::Record, FileError> {
    let mut record = record.map_err(|cause| FileError::at_line(path, line, cause))?;
    record.replay(line).map_err(|(line, cause)| FileError::at_line(path, line, cause))?;
    Ok(record)
}

fn read(
    path: &Path,
    bytes: Option<&[u8]>,
    game: Option<&'static Entry>,
    to: &SyncSender<Message>,
) -> Result<(), FileError> {
    let mut reader = match bytes {
        Some(bytes) => records::Reader::new(bytes, path, game)?,
        None => records::Reader::open(path, game)?,
    };
    while let Some(found) = reader.next_record()? {
        if to.send(Ok(checked(path, found))).is_err() {
            break;
        }
    }
    Ok(())
}

#[pymethods]
impl Reader {
    /// Reads the file at `path`, or else `data` as if it had that name.
    #[new]
    fn new(path: PathBuf, data: Option<&[u8]>, game: Option<&str>) -> PyResult<Self> {
        let (data, game) = (data.map(<[u8]>::to_vec), game.map(find_game).transpose().map_err(raised)?);
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            if let Err(cause) = read(&path, data.as_deref(), game, &sender) {
                // Nobody may be listening any more.
                let _ = sender.send(Err(cause));
            }
        })?;
        Ok(Self(Mutex::new(receiver)))
    }

    fn __iter__(slf: PyRef<'_, Self>) -> PyRef<'_, Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let receiver = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        Ok(match receive(py, receiver)?.transpose().map_err(raised)? {
            Some(Ok(record)) => Some(Py::new(py, Record(record))?.into_any()),
            Some(Err(damage)) => Some(raised(damage).into_value(py).into_any()),
            None => None,
        })
    }
}
