//! All that depends on the processor or the operating system.

pub mod cpu;
pub mod files;
pub mod memory;
pub mod threads;
