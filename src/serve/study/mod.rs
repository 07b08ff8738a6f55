//! Requests about any position or record. They keep nothing between one and the next.

pub mod analysis;
pub mod files;
pub mod lines;
pub mod look;
pub mod review;
