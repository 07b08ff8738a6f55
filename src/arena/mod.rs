//! Running other engines.

pub mod process;
pub mod replies;
pub mod teacher;
