//! The scale on which alpha-beta searches measure positions.

use super::Score;

/// A position's worth to the player to move. It always fits in an `i16`.
pub type Value = i32;

/// The greatest distance from the root.
pub const MAX_PLY: usize = 200;
/// Beyond every value.
pub const INFINITE: Value = 32_001;
/// A game that is already won. A win `n` plies from the root is worth `n` less.
pub const WIN: Value = 32_000;
/// A win that an endgame table promises, counted down in the same way.
pub const TABLE_WIN: Value = 30_000;
/// Values this large are proven wins, and no evaluation reaches them.
pub const PROVEN: Value = 29_000;

/// The value of winning at a distance from the root.
pub const fn win_at(ply: usize) -> Value {
    WIN - ply as Value
}

/// Whether a value is a proven win or loss.
#[inline(always)]
pub const fn is_proven(value: Value) -> bool {
    value.abs() >= PROVEN
}

/// The plies to the end of the game, if the value tells.
pub fn plies_to_end(value: Value) -> Option<u32> {
    (value.abs() > TABLE_WIN).then(|| (WIN - value.abs()).unsigned_abs())
}

/// A value as it is reported.
pub fn to_score(value: Value) -> Score {
    match plies_to_end(value) {
        Some(plies) => Score::Mate(value.signum() * plies.div_ceil(2) as i32),
        None => Score::Centi(value),
    }
}
