//! One test program, since each would compile the searcher again.

mod levels;
mod rules;
mod search;
mod suite;
#[cfg(any(target_arch = "x86_64", target_vendor = "apple", windows))]
mod syzygy;
mod view;
