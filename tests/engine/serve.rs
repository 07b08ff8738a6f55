//! `engine serve` through its socket. Each test starts its own server, on loopback.

mod guards;
mod keeping;
mod page;
mod play;
mod soak;
mod study;
