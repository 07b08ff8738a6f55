//! What changes from one position to the next.

use serde::{Serialize, Serializer};

use crate::Player;

/// What is on and beside the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    /// One entry for each place, kind and owner that has any.
    pub pieces: Vec<Piece>,
    pub dice: Vec<u8>,
    pub facts: Vec<(&'static str, String)>,
}

/// One or more like pieces on a place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Piece {
    /// The id of the place.
    pub place: String,
    /// Such as `knight`, `man` or `stone`.
    pub kind: &'static str,
    /// None if they belong to nobody, as stones and pegs do.
    #[serde(serialize_with = "counted_from_one")]
    pub owner: Option<Player>,
    /// How many there are.
    pub count: u32,
}

impl Piece {
    /// A lone piece.
    pub fn one(place: impl Into<String>, kind: &'static str, owner: Option<Player>) -> Self {
        Self::stack(place, kind, owner, 1)
    }

    /// Some like pieces.
    pub fn stack(place: impl Into<String>, kind: &'static str, owner: Option<Player>, count: u32) -> Self {
        Self { place: place.into(), kind, owner, count }
    }
}

/// What a seat is called, and its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Side {
    /// Such as `White` or `Red`.
    pub name: &'static str,
    /// The name of a colour in CSS.
    pub colour: &'static str,
}

pub(super) fn counted_from_one<S: Serializer>(player: &Option<Player>, serializer: S) -> Result<S::Ok, S::Error> {
    player.map(|player| player + 1).serialize(serializer)
}
