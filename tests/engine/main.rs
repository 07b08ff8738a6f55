//! The binary as users drive it. One test program, since each would have to be linked apart.

mod commands;
mod driver;
#[cfg(unix)]
mod faults;
mod protocol;
mod rating;
mod tournament;
mod vectors;
