//! Small nets with sparse inputs, played in integers so that every processor gives the same bits.
//!
//! A [`Net`] has one hidden layer that a search updates move by move. A [`LayeredNet`] is updated in the same way,
//! and has two small layers more. A [`DeepNet`] has three layers and several outputs, and is worked out afresh or
//! from the last position's sums. A file holds one or more of them.

mod aligned;
mod deep;
mod dense;
mod file;
mod kernels;
mod layered;
mod net;
mod sparse;
pub mod trainer;

pub use aligned::Aligned;
pub use deep::{Active, DeepNet, DeepShape, MAX_OUTPUTS, climb, logistic};
pub use file::{Chosen, EVAL_FILE, NetFile, Weights};
pub use kernels::{Kernels, Row};
pub use layered::{LayeredNet, LayeredShape};
pub use net::{Net, Shape};
pub use sparse::SparseLayer;
