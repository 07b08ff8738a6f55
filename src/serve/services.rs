//! What tables and analyses share.

use std::time::Duration;

use super::pool::Pool;
use super::programs::Programs;
use super::settings::Settings;
use super::store::Store;

#[derive(Clone)]
pub struct Services {
    /// The pool for moves, hints and the tutor. None of its jobs is long.
    pub play: Pool,
    /// The pool for analyses and reviews, which keeps them from holding up a game.
    pub study: Pool,
    pub programs: Programs,
    pub store: Store,
    pub settings: Settings,
    /// How long a table that nobody follows stays in memory, with what a record does not hold: redo and undone rolls.
    pub linger: Duration,
}
