//! Small nets with sparse inputs, played in integers so that every processor gives the same bits.
//!
//! A net has one hidden layer. Each active input adds its row of weights to the hidden sums, which a game can
//! therefore update move by move. A position may be seen from several views (each side's, say) through the same
//! rows. The sums are clipped to 0..1 and squared, and one of several heads weighs them into the output.

mod kernels;
mod net;
pub mod trainer;

pub use kernels::{Kernels, Row};
pub use net::{Net, Shape};
