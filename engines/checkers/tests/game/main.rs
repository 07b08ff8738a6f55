//! One test program, since each would compile the searcher again.

mod book;
mod rules;
mod search;
mod suite;
mod view;
