//! The library's refusals as Python's exceptions.

use gamehouse::{ErrorKind, Refusal};
use pyo3::exceptions::{PyMemoryError, PyOSError};
use pyo3::import_exception;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

import_exception!(gamehouse._errors, GamehouseError);
import_exception!(gamehouse._errors, IllegalMoveError);
import_exception!(gamehouse._errors, OptionError);
import_exception!(gamehouse._errors, OutOfReachError);
import_exception!(gamehouse._errors, PositionError);
import_exception!(gamehouse._errors, RecordError);

/// The version of what `pickle` stores. It is the first item of every state.
pub const PICKLE_VERSION: u32 = 1;

/// The exception of a refusal's kind, with its text.
pub fn raised(cause: impl Into<Refusal>) -> PyErr {
    let cause = cause.into();
    let text = cause.to_string();
    match ErrorKind::of(&cause) {
        ErrorKind::Move | ErrorKind::Pick | ErrorKind::GameOver => IllegalMoveError::new_err(text),
        ErrorKind::Option | ErrorKind::UnknownGame => OptionError::new_err(text),
        ErrorKind::Position => PositionError::new_err(text),
        ErrorKind::Content => RecordError::new_err(text),
        ErrorKind::OutOfReach => OutOfReachError::new_err(text),
        ErrorKind::Io => PyOSError::new_err(text),
        ErrorKind::Memory => PyMemoryError::new_err(text),
        _ => GamehouseError::new_err(text),
    }
}

/// Refuses a pickle from a later release, before the rest of it is read.
pub fn check_version(state: &Bound<'_, PyTuple>) -> PyResult<()> {
    match state.get_item(0)?.extract::<u32>()? {
        PICKLE_VERSION => Ok(()),
        other => Err(raised(format!("the pickle is of version {other}, and this release reads {PICKLE_VERSION}"))),
    }
}

/// A whole number that must lie in a range.
pub fn within(name: &str, number: i64, least: i64, most: i64) -> PyResult<u64> {
    match (least..=most).contains(&number) {
        true => Ok(number.unsigned_abs()),
        false => Err(raised(format!("{name} is from {least} to {most}, not {number}"))),
    }
}
