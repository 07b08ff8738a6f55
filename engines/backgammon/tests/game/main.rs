//! One test program, since each would compile the searcher again.

mod figures;
mod house_rules;
mod orders;
mod rules;
mod search;
mod suite;
mod view;
