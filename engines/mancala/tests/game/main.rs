//! One test program, since each would compile the searcher again.

mod rules;
mod suite;
mod view;
