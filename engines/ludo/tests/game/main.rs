//! One test program, since each would compile the searcher again.

mod null_move;
mod rules;
mod search;
mod suite;
mod view;
