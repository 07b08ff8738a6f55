//! The game and the reports in a terminal.

pub mod chart;
pub mod console;
pub mod paint;
pub mod play;
pub mod progress;
pub mod review;
