//! What a set of games says about the engines that played them.

mod csv;
mod duel;
#[doc(hidden)]
pub mod html;
mod ratings;
#[doc(hidden)]
pub mod report;
mod results;
mod sample;
mod sprt;
mod spsa;
#[doc(hidden)]
pub mod summary;
#[doc(hidden)]
pub mod table;

#[doc(hidden)]
pub use csv::csv;
pub use duel::Duel;
pub use ratings::{Rating, Ratings, Scale};
pub use results::{Format, Outcome, Results, Seat, Totals};
pub use sample::Sample;
pub use sprt::{Decision, Model, Sprt, SprtError};
pub use spsa::{Parameter, Spsa, Tuning};
