//! A guess at the final margin.

use gamehouse_core::search::value::Value;

use crate::position::Position;

/// A stone in a store.
pub const STONE: Value = 100;
/// A stone on one's own side, which is likelier to end in one's own store.
const KEPT_STONE: Value = 10;
/// A pit to choose from.
const FILLED_PIT: Value = 25;
/// Having the move.
const TEMPO: Value = 50;

/// Each term is worth less than the stones that earn it, so the guess is always a margin within reach.
#[inline(always)]
pub fn evaluate(position: &Position) -> Value {
    let kept = Value::from(position.own.total()) - Value::from(position.enemy.total());
    let choices = position.own.filled_count() as Value - position.enemy.filled_count() as Value;
    STONE * position.lead() + KEPT_STONE * kept + FILLED_PIT * choices + TEMPO
}
