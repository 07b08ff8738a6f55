//! The binary and the library as users drive them. One test program, since each would have to be linked apart.

mod analysis;
mod backgammon;
mod commands;
mod dialects;
mod driver;
#[cfg(unix)]
mod faults;
mod formats;
mod fuzz;
mod hardship;
mod inputs;
mod library;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod outputs;
mod pgn;
mod playing;
mod protocol;
mod rating;
mod records;
#[cfg(feature = "serve")]
mod serve;
mod session;
mod signature;
mod solving;
#[cfg(unix)]
mod switching;
mod tournament;
mod training;
mod tuning;
mod vectors;
mod view;
#[cfg(unix)]
mod writes;
