//! What every search has: limits, signals, reports, levels and the hash table.

mod control;
mod level;
mod limits;
mod report;
mod signals;
pub mod table;
pub mod value;

pub use control::{Control, Meter};
pub use level::Handicap;
pub use limits::{Clock, Limits, Purpose};
pub use report::{Chances, CubeEquities, Line, Odds, Report, Score};
pub use signals::Signals;

use crate::options::OptionSpec;

/// The option of a game that has a book inside.
pub const OWN_BOOK: OptionSpec = OptionSpec::flag("OwnBook", true, "play the opening from the book");

/// The option of a searcher that can check its best moves by playing them out.
pub const ROLLOUTS: OptionSpec = OptionSpec::number(
    "Rollouts",
    0,
    0,
    1_000_000,
    "games to play out after each of the best moves, once the search ends",
);
