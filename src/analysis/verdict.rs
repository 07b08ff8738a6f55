//! What is said of one ply. As JSON, players count from 1.

use gamehouse_core::Player;
use gamehouse_core::formats::transcript::Ply;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::evaluation::{Cube, Evaluation};

/// Under this name serde does not try to borrow it from its input.
type Mark = &'static str;

/// One ply, judged if it was a choice.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The number of the move. A move is one turn of each player.
    pub number: u32,
    #[serde(serialize_with = "write_player", deserialize_with = "read_player")]
    pub player: Player,
    #[serde(rename = "move")]
    pub token: String,
    pub written: String,
    pub is_roll: bool,
    /// How the game stands after it. A roll has none, unless the game has nothing but rolls.
    pub evaluation: Option<Evaluation>,
    #[serde(flatten)]
    pub choice: Option<Choice>,
    /// For a roll, how much more player 1 could expect after it than before, in points or in the share of a win.
    pub luck: f64,
    /// The luck of the player who rolled. In a game of points it is in equity.
    pub own_luck: f64,
    /// Each player's luck, unless the game counts points.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gains: Vec<f64>,
}

/// A move where there were others.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// The best move, if that is worth more.
    pub better: Option<Better>,
    /// What the move lost, in equity or in the share of a win.
    pub loss: f64,
    /// The loss in hundredths of the game's unit, in a game without dice. Scores beyond ten units count as ten.
    pub centi_loss: Option<i32>,
    /// The loss in the chance to win the match.
    pub match_loss: Option<f64>,
    /// `?!`, `?`, `??` or nothing.
    #[serde(deserialize_with = "read_mark")]
    pub mark: Mark,
    pub flaw: Option<Flaw>,
    /// Why it is marked, in a sentence or three.
    pub remark: String,
    /// The best play after it, if it is marked.
    pub refutation: Moves,
    /// The position that it was played in, if it is marked.
    pub position: Option<String>,
    pub cube: Option<Cube>,
    /// Whether it counts in a [`Summary`](super::Summary). To roll when a double is far off does not.
    pub is_decision: bool,
    /// The move's accuracy, from 0 to 100.
    pub accuracy: f64,
    /// How much the standing swung about it, which is its weight in the game's accuracy.
    pub volatility: f64,
    /// How player 1 stands after it, from 0 to 1.
    pub standing: f64,
}

/// The move that should have been played.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Better {
    #[serde(rename = "move")]
    pub token: String,
    pub written: String,
    /// The move and the best play after it.
    #[serde(rename = "line")]
    pub moves: Moves,
    /// How the game would stand after it.
    pub evaluation: Evaluation,
}

/// Some moves in a row.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Moves {
    pub tokens: Vec<String>,
    /// The moves as people write them.
    pub text: String,
}

/// A fault that is marked however little it loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flaw {
    /// A forced win was let go, or a short one put off.
    MissedMate,
    /// The other player now wins by force.
    AllowedMate,
}

fn write_player<S: Serializer>(player: &Player, serializer: S) -> Result<S::Ok, S::Error> {
    (player + 1).serialize(serializer)
}

fn read_player<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Player, D::Error> {
    Ok(Player::deserialize(deserializer)?.saturating_sub(1))
}

fn read_mark<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Mark, D::Error> {
    let text = String::deserialize(deserializer)?;
    Ok(Ply::MARKS.into_iter().find(|&mark| mark == text).unwrap_or_default())
}
