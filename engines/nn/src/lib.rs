//! Small nets with sparse inputs, played in integers so that every processor gives the same bits.
//!
//! A [`Net`] has one hidden layer that a search updates move by move. A [`DeepNet`] has three and several outputs,
//! and is worked out afresh or from the last position's sums. A file holds one or more of them.

mod deep;
mod file;
mod kernels;
mod net;
pub mod trainer;

pub use deep::{Active, DeepNet, DeepShape, MAX_OUTPUTS, climb, logistic};
pub use file::{Chosen, EVAL_FILE, NetFile, Weights};
pub use kernels::{Kernels, Row};
pub use net::{Net, Shape};
