//! Ctrl-C and SIGTERM.

use std::sync::LazyLock;

use gamehouse::Signals;

use super::failure::Outcome;
use crate::arena::process;

static INTERRUPT: LazyLock<Signals> = LazyLock::new(Signals::default);

/// Signals that are stopped when the user interrupts, so that the work can end cleanly. Other engines are killed
/// at once, and a second interrupt ends the program.
pub fn watch() -> Outcome<&'static Signals> {
    ctrlc::set_handler(|| {
        let is_second = INTERRUPT.is_stopped();
        INTERRUPT.stop();
        process::kill_all();
        if is_second {
            std::process::exit(1);
        }
    })?;
    Ok(&INTERRUPT)
}
