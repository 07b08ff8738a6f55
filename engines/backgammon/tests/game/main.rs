//! One test program, since each would compile the searcher again.

mod figures;
mod house_rules;
mod mat;
mod match_equity;
mod orders;
mod records;
mod rules;
mod search;
mod sgf;
mod suite;
mod view;
