//! Telling the kind of any error that crosses the boundary.

use std::io;

use crate::error::Error;
use crate::formats::envelope::FormatError;
use crate::options::OptionError;
use crate::perft::PerftError;
use crate::platform::files::FileError;
use crate::{ErrorKind, NoSuchGame, OutOfMemory, Refusal};

impl ErrorKind {
    /// The kind of an error.
    pub fn of(refusal: &Refusal) -> Self {
        if let Some(error) = refusal.downcast_ref::<Error>() {
            error.kind
        } else if let Some(error) = refusal.downcast_ref::<FileError>() {
            error.kind()
        } else if let Some(error) = refusal.downcast_ref::<PerftError>() {
            match error {
                PerftError::Stopped => Self::Stopped,
                PerftError::Memory(_) => Self::Memory,
                PerftError::Threads(_) => Self::Io,
                _ => Self::OutOfReach,
            }
        } else if refusal.source().is_some_and(|source| source.is::<NoSuchGame>()) {
            Self::UnknownGame
        } else if refusal.is::<OptionError>() {
            Self::Option
        } else if refusal.is::<FormatError>() {
            Self::Content
        } else if refusal.is::<OutOfMemory>() {
            Self::Memory
        } else if refusal.is::<io::Error>() {
            Self::Io
        } else {
            Self::Other
        }
    }
}
