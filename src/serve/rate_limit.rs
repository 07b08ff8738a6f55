//! A token bucket that limits how fast one page may send.

use std::time::Instant;

/// It counts how many more messages a connection may send at once.
pub struct RateLimit {
    left: f64,
    counted: Instant,
}

impl RateLimit {
    pub const PER_SECOND: f64 = 200.0;
    const BURST: f64 = 2000.0;

    pub fn new() -> Self {
        Self { left: Self::BURST, counted: Instant::now() }
    }

    /// Counts a message, and says whether it was allowed.
    pub fn spend(&mut self) -> bool {
        let earned = std::mem::replace(&mut self.counted, Instant::now()).elapsed().as_secs_f64() * Self::PER_SECOND;
        self.left = (self.left + earned).min(Self::BURST) - 1.0;
        self.left >= 0.0
    }
}
