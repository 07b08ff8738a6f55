//! The rules by which a tournament ends a game early.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    /// A draw once every player has made this many moves.
    pub maxmoves: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tables: Option<TableRule>,
}

/// The verdict of the endgame tables, once they have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRule {
    /// The most pieces with which they are asked.
    pub pieces: Option<u32>,
    /// Whether a win that the fifty-move rule would spoil is no draw.
    pub ignores_fifty: bool,
    pub wins: bool,
    pub draws: bool,
}

/// A draw when, from move `movenumber` on, both players' last `movecount` scores are within `score` of 0. In
/// chess they are counted from the last capture or pawn move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawRule {
    pub movenumber: u32,
    pub movecount: u32,
    pub score: u32,
}

/// A loss when a player's last `movecount` scores are `score` or more below 0, and, if `twosided`, the other's agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResignRule {
    pub movecount: u32,
    pub score: u32,
    pub twosided: bool,
}
