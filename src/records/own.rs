//! Our own record, for every game: one line of JSON for each game or match.

use std::collections::BTreeMap;

use gamehouse_core::Refusal;
use gamehouse_core::formats::transcript::{Leg, Ply, Transcript};
use serde::{Deserialize, Serialize};

use super::Record;
use crate::games::find_game;

const FORMAT: &str = "gamehouse-game";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Label {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    label: Label,
    game: String,
    #[serde(default)]
    options: BTreeMap<String, String>,
    #[serde(default)]
    names: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tags: BTreeMap<String, String>,
    legs: Vec<StoredLeg>,
}

#[derive(Serialize, Deserialize)]
struct StoredLeg {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    moves: String,
    /// By the ply's number from 1.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    comments: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<f64>>,
}

/// A line that was cut short still begins with its format's name.
pub fn is_ours(line: &str) -> bool {
    line.contains(&format!("\"{FORMAT}\""))
}

pub fn read(text: &str, line: usize) -> Result<Record, Refusal> {
    let damaged = |cause| format!("a game record that is cut short or damaged: {cause}");
    let Label { format, version } = serde_json::from_str(text).map_err(damaged)?;
    if (format.as_str(), version) != (FORMAT, VERSION) {
        return Err(format!("a record of version {version}, and this release reads {FORMAT} version {VERSION}").into());
    }
    let Stored { game, options, names, tags, legs, .. } = serde_json::from_str(text).map_err(damaged)?;
    let leg = |mut stored: StoredLeg| {
        let ply = |(number, token): (usize, &str)| Ply {
            comment: stored.comments.remove(&number.to_string()).unwrap_or_default(),
            ..Ply::new(token, line)
        };
        let plies = (1..).zip(stored.moves.split_whitespace()).map(ply).collect();
        Leg { start: stored.start, plies, scores: stored.scores.map(FromIterator::from_iter), ..Leg::default() }
    };
    let (tags, options) = (tags.into_iter().collect(), options.into_iter().collect());
    Ok(Record {
        game: find_game(&game)?,
        transcript: Transcript { names, tags, options, legs: legs.into_iter().map(leg).collect() },
    })
}

pub fn spell(Record { game, transcript }: &Record) -> Result<String, Refusal> {
    let leg = |leg: &Leg| StoredLeg {
        start: leg.start.clone(),
        moves: leg.plies.iter().map(|ply| ply.token.as_str()).collect::<Vec<_>>().join(" "),
        comments: (1..)
            .zip(&leg.plies)
            .filter(|(_, ply)| !ply.comment.is_empty())
            .map(|(number, ply): (usize, _)| {
                (number.to_string(), format!("{} {}", ply.mark(), ply.comment).trim().to_owned())
            })
            .collect(),
        scores: leg.scores.map(|scores| scores.to_vec()),
    };
    let stored = Stored {
        label: Label { format: FORMAT.to_owned(), version: VERSION },
        game: game.about.name.to_owned(),
        options: transcript.options.iter().cloned().collect(),
        names: transcript.names.clone(),
        tags: transcript.tags.iter().cloned().collect(),
        legs: transcript.legs.iter().map(leg).collect(),
    };
    Ok(serde_json::to_string(&stored)? + "\n")
}
