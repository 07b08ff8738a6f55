//! How a command fails, and the exit status that says so.

use std::fmt::{self, Display};
use std::process::ExitCode;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The command was wrong, or a file that it named.
    BadInput(String),
    /// A check failed, or the work could not be done.
    NotDone(anyhow::Error),
}

pub fn bad_input(cause: impl Display) -> Failure {
    Failure::BadInput(cause.to_string())
}

pub fn not_done(cause: impl Display) -> Failure {
    Failure::NotDone(anyhow::anyhow!(cause.to_string()))
}

impl Failure {
    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::NotDone(_) => ExitCode::from(1),
            Self::BadInput(_) => ExitCode::from(2),
        }
    }
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(cause: E) -> Self {
        Self::NotDone(cause.into())
    }
}

impl Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadInput(cause) => cause.fmt(out),
            Self::NotDone(cause) => write!(out, "{cause:#}"),
        }
    }
}
