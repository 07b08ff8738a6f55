//! Entering a move as a sequence of places and buttons.

use serde::Serialize;

use super::{Effect, Viewable};
use crate::PASS;

/// A choice that is no place, such as a double or a piece to promote to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Button {
    /// One token, by which it is picked. No place has the same.
    pub id: &'static str,
    /// What is written on it.
    pub label: &'static str,
}

/// One click.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    /// With its id.
    Place(String),
    Button(Button),
}

impl Pick {
    /// Enters the move of a player who has no other.
    pub const PASS: Self = Self::button(PASS, "Pass");

    pub const fn button(id: &'static str, label: &'static str) -> Self {
        Self::Button(Button { id, label })
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Place(id) => id,
            Self::Button(button) => button.id,
        }
    }
}

/// Where some picks have led.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt<M> {
    /// What may be picked next, each once.
    pub next: Vec<Pick>,
    /// The move, if the picks make a whole one.
    pub complete: Option<M>,
    /// What the picks have done to the pieces so far.
    pub effects: Vec<Effect>,
    /// The place of the piece in hand.
    pub selected: Option<String>,
    /// The dice still to play, if the game counts them.
    pub unused_dice: Option<Vec<u8>>,
}

/// Finds the legal moves whose picks begin with `picks`. The pieces move only once the move is whole.
pub fn prompt_by_prefix<G: Viewable>(game: &G, position: &G::Position, picks: &[&str]) -> Prompt<G::Move> {
    let (mut next, mut complete) = (Vec::new(), None);
    for &legal in game.moves(position).iter() {
        for way in game.picks(position, legal) {
            if !way.iter().map(Pick::id).take(picks.len()).eq(picks.iter().copied()) {
                continue;
            }
            match way.into_iter().nth(picks.len()) {
                Some(pick) if next.contains(&pick) => {}
                Some(pick) => next.push(pick),
                None => complete = Some(legal),
            }
        }
    }
    match complete {
        Some(legal) => {
            let effects = game.effects(position, legal);
            Prompt { next, complete, effects, selected: None, unused_dice: Some(Vec::new()) }
        }
        None => {
            let selected = picks.first().map(|&first| first.to_owned());
            Prompt { next, complete, effects: Vec::new(), selected, unused_dice: None }
        }
    }
}
