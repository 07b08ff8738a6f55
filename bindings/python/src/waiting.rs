//! Long work, during which other Python threads run and Ctrl-C is heard.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gamehouse::{Refusal, Signals};
use gamehouse_core::platform::threads::STACK_BYTES;
use pyo3::prelude::*;

use crate::errors::raised;

/// How long an interrupt may go unheard.
pub const PATIENCE: Duration = Duration::from_millis(20);

/// The next message, or none if no more can come.
pub fn receive<T: Send>(py: Python<'_>, receiver: &mut Receiver<T>) -> PyResult<Option<T>> {
    loop {
        let receiver = &mut *receiver;
        match py.detach(move || receiver.recv_timeout(PATIENCE)) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
        }
    }
}

/// Does some work on a thread with a stack for searching, and stops it at an interrupt.
pub fn interruptibly<T: Send>(py: Python<'_>, work: impl FnOnce(&Signals) -> Result<T, Refusal> + Send) -> PyResult<T> {
    let (signals, (sender, mut receiver)) = (&Signals::default(), mpsc::channel());
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES);
        let worker = worker.spawn_scoped(scope, move || drop(sender.send(work(signals))))?;
        let outcome = receive(py, &mut receiver);
        signals.stop();
        drop(py.detach(|| worker.join()));
        outcome?.unwrap_or_else(|| Err("the work ended without an answer".into())).map_err(raised)
    })
}
