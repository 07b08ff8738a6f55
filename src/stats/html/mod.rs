//! Reports as web pages that need no other file.

mod drawing;
mod results;
mod tuning;

pub use results::page;
pub use tuning::tuning_page;
