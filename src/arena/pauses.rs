//! Noticing that the program was suspended, which would otherwise be charged to whichever engine was on move.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Default)]
pub struct Pauses {
    /// A handler of SIGCONT sets this.
    pub has_continued: Arc<AtomicBool>,
    count: Mutex<u64>,
}

impl Pauses {
    /// A number that is different after each pause.
    pub(super) fn count(&self) -> u64 {
        let mut count = self.count.lock().unwrap_or_else(PoisonError::into_inner);
        *count += u64::from(self.has_continued.swap(false, SeqCst));
        *count
    }
}
