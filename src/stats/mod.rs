//! What a set of games says about the engines that played them.

mod duel;
pub mod html;
mod ratings;
pub mod report;
mod results;
mod sample;
mod sprt;
mod spsa;

pub use duel::Duel;
pub use ratings::Rating;
pub use results::{Format, Outcome, Results, Seat, Totals};
pub use sample::Sample;
pub use sprt::{Decision, Model, Sprt, SprtError};
pub use spsa::{Parameter, Spsa, Tuning};
