//! What a move does, step by step, so that it can be animated and told.

use serde::Serialize;

use super::scene::{Piece, counted_from_one};
use crate::Player;

/// A move or a roll, as a front end shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Effects {
    /// The move as people write it.
    pub text: String,
    /// The move in words.
    pub narration: String,
    /// The faces of a roll.
    pub dice: Vec<u8>,
    /// What happens to the pieces, in order.
    pub effects: Vec<Effect>,
}

/// Some pieces leave `from` and arrive at `to`. With no `from` they are new, and with no `to` they leave the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// Such as `slide`, `hop`, `capture`, `hit`, `sow`, `crown` or `ladder`.
    pub kind: &'static str,
    /// The id of the place that they leave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The id of the place that they reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// Their kind.
    pub piece: &'static str,
    /// Whose they are.
    #[serde(serialize_with = "counted_from_one")]
    pub owner: Option<Player>,
    /// How many they are.
    pub count: u32,
    /// The kind that they arrive as, if it is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub becomes: Option<&'static str>,
}

impl Effect {
    /// An effect on one piece, which as yet goes nowhere.
    pub fn new(kind: &'static str, piece: &'static str, owner: Option<Player>) -> Self {
        Self { kind, from: None, to: None, piece, owner, count: 1, becomes: None }
    }

    /// The same, leaving a place.
    pub fn from(self, place: impl Into<String>) -> Self {
        Self { from: Some(place.into()), ..self }
    }

    /// The same, reaching a place.
    pub fn to(self, place: impl Into<String>) -> Self {
        Self { to: Some(place.into()), ..self }
    }

    /// The same for several pieces.
    pub fn times(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// The same, arriving as another kind.
    pub fn becoming(self, kind: &'static str) -> Self {
        Self { becomes: Some(kind), ..self }
    }
}

/// Carries out effects on some pieces.
pub fn apply(effects: &[Effect], pieces: &mut Vec<Piece>) {
    for effect in effects {
        if let Some(from) = &effect.from {
            let left = stack_at(pieces, from, effect.piece, effect.owner);
            left.count = left.count.saturating_sub(effect.count);
        }
        if let Some(to) = &effect.to {
            stack_at(pieces, to, effect.becomes.unwrap_or(effect.piece), effect.owner).count += effect.count;
        }
    }
    pieces.retain(|piece| piece.count > 0);
}

fn stack_at<'a>(pieces: &'a mut Vec<Piece>, place: &str, kind: &'static str, owner: Option<Player>) -> &'a mut Piece {
    let found = pieces.iter().position(|piece| piece.place == place && piece.kind == kind && piece.owner == owner);
    match found {
        Some(index) => &mut pieces[index],
        None => pieces.push_mut(Piece::stack(place, kind, owner, 0)),
    }
}
