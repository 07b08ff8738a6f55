//! Requests that may take long.

use std::sync::Arc;

use gamehouse_core::search::Signals;

/// The handle on a request that may take long.
#[derive(Clone, Debug, Default)]
pub struct Task {
    pub signals: Arc<Signals>,
    /// It has no limit of its own.
    pub is_unlimited: bool,
}

impl Task {
    /// Whether only a later line can end it.
    pub fn is_open_ended(&self) -> bool {
        !self.signals.is_stopped() && (self.is_unlimited || self.signals.is_pondering())
    }
}
