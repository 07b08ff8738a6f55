//! How a command fails, and the exit status that says so.

use std::fmt::{self, Display};
use std::process::ExitCode;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The command was wrong, or a file that it named.
    BadInput(String),
    /// A check failed, or the work could not be done.
    NotDone(String),
}

pub fn bad_input(cause: impl Display) -> Failure {
    Failure::BadInput(cause.to_string())
}

pub fn not_done(cause: impl Display) -> Failure {
    Failure::NotDone(cause.to_string())
}

impl Failure {
    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::NotDone(_) => ExitCode::from(1),
            Self::BadInput(_) => ExitCode::from(2),
        }
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(cause: E) -> Self {
        not_done(cause)
    }
}

impl Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::BadInput(cause) | Self::NotDone(cause)) = self;
        cause.fmt(out)
    }
}
