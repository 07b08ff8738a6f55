//! The binary as users drive it. One test program, since each would have to be linked apart.

mod commands;
mod dialects;
mod driver;
#[cfg(unix)]
mod faults;
mod formats;
mod fuzz;
mod hardship;
mod playing;
mod protocol;
mod rating;
mod records;
mod signature;
mod solving;
mod tournament;
mod vectors;
