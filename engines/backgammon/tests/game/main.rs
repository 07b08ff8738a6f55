//! One test program, since each would compile the searcher again.

mod orders;
mod rules;
mod search;
mod suite;
mod view;
