//! Ctrl-C, SIGTERM and Ctrl-Z.

use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gamehouse::Signals;

use super::failure::Outcome;
use gamehouse::arena;

static INTERRUPT: LazyLock<Signals> = LazyLock::new(Signals::default);

/// Signals that are stopped when the user interrupts, so that the work can end cleanly. Other engines are killed
/// at once, and a second interrupt ends the program.
pub fn watch() -> Outcome<&'static Signals> {
    static IS_WATCHED: AtomicBool = AtomicBool::new(false);
    if IS_WATCHED.swap(true, Relaxed) {
        return Ok(&INTERRUPT);
    }
    ctrlc::set_handler(|| {
        let is_second = INTERRUPT.is_stopped();
        INTERRUPT.stop();
        arena::kill_all();
        if is_second {
            std::process::exit(1);
        }
    })?;
    Ok(&INTERRUPT)
}

/// Counts the times that the program is suspended, as by Ctrl-Z, from now on.
pub fn pauses() -> &'static arena::Pauses {
    static PAUSES: LazyLock<arena::Pauses> = LazyLock::new(|| {
        let pauses = arena::Pauses::default();
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGCONT, pauses.has_continued.clone());
        pauses
    });
    &PAUSES
}

/// Does some work, and stops its own `signals`, whose clock began later, if the user interrupts.
pub fn relay<R>(interrupt: &Signals, signals: &Signals, work: impl FnOnce() -> R) -> R {
    const POLL_INTERVAL: Duration = Duration::from_millis(20);
    std::thread::scope(|scope| {
        // Without the thread, a second interrupt still ends the program.
        let watcher = std::thread::Builder::new().spawn_scoped(scope, || {
            while !interrupt.is_stopped() && !signals.is_stopped() {
                std::thread::park_timeout(POLL_INTERVAL);
            }
            signals.stop();
        });
        let result = work();
        signals.stop();
        watcher.iter().for_each(|watcher| watcher.thread().unpark());
        result
    })
}
