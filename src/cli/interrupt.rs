//! Ctrl-C and SIGTERM.

use std::sync::LazyLock;
use std::time::Duration;

use gamehouse::Signals;

use super::failure::Outcome;
use gamehouse::arena;

static INTERRUPT: LazyLock<Signals> = LazyLock::new(Signals::default);

/// Signals that are stopped when the user interrupts, so that the work can end cleanly. Other engines are killed
/// at once, and a second interrupt ends the program.
pub fn watch() -> Outcome<&'static Signals> {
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

/// Does some work, and stops its own `signals`, whose clock began later, if the user interrupts.
pub fn relay<R>(interrupt: &Signals, signals: &Signals, work: impl FnOnce() -> R) -> R {
    const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
    std::thread::scope(|scope| {
        // Without the thread, a second interrupt still ends the program.
        let watcher = std::thread::Builder::new().spawn_scoped(scope, || {
            while !interrupt.is_stopped() && !signals.is_stopped() {
                std::thread::park_timeout(BETWEEN_LOOKS);
            }
            signals.stop();
        });
        let result = work();
        signals.stop();
        watcher.iter().for_each(|watcher| watcher.thread().unpark());
        result
    })
}
