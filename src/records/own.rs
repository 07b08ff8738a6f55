//! Our own record, for every game: one line of JSON for each game or match.

use std::collections::BTreeMap;

use gamehouse_core::Refusal;
use gamehouse_core::formats::transcript::{Leg, Ply, Transcript, Variation};
use serde::{Deserialize, Serialize};

use super::Record;
use super::pgn::MAX_NESTING;
use crate::games::find_game;

const FORMAT: &str = "gamehouse-game";
/// Version 1 has moves and comments. A record that needs no more is still written in it, for earlier releases.
const PLAIN_VERSION: u32 = 1;
/// Version 2 adds glyphs, variations, and a comment before the first ply.
const VERSION: u32 = 2;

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
    #[serde(flatten)]
    line: StoredLine,
    /// Each comes after the line that it branches from. They are not nested, since JSON readers limit nesting.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<StoredVariation>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<f64>>,
}

#[derive(Serialize, Deserialize)]
struct StoredLine {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    moves: String,
    /// The keys are the plies' numbers, from 1.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    comments: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    glyphs: BTreeMap<String, Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
struct StoredVariation {
    /// The line that it branches from: 0 is the main line, and 1 the first variation.
    of: usize,
    /// The ply there that it stands in place of, from 1.
    ply: usize,
    #[serde(flatten)]
    line: StoredLine,
}

impl StoredLine {
    fn new(comment: &str, plies: &[Ply]) -> Self {
        let moves = plies.iter().map(|ply| ply.token.as_str()).collect::<Vec<_>>().join(" ");
        let mut line = Self { comment: comment.to_owned(), moves, comments: BTreeMap::new(), glyphs: BTreeMap::new() };
        for (number, ply) in (1_usize..).zip(plies) {
            if !ply.comment.is_empty() {
                line.comments.insert(number.to_string(), ply.comment.clone());
            }
            if !ply.glyphs.is_empty() {
                line.glyphs.insert(number.to_string(), ply.glyphs.clone());
            }
        }
        line
    }

    fn read(mut self, line: usize) -> Variation {
        let ply = |(number, token): (usize, &str)| Ply {
            comment: self.comments.remove(&number.to_string()).unwrap_or_default(),
            glyphs: self.glyphs.remove(&number.to_string()).unwrap_or_default(),
            ..Ply::new(token, line)
        };
        Variation { plies: (1..).zip(self.moves.split_whitespace()).map(ply).collect(), comment: self.comment }
    }
}

impl StoredLeg {
    fn new(leg: &Leg) -> Self {
        let (mut lines, mut variations) = (vec![&leg.plies], Vec::new());
        let mut of = 0;
        while let Some(&plies) = lines.get(of) {
            for (number, ply) in (1..).zip(plies) {
                for Variation { comment, plies } in &ply.variations {
                    variations.push(StoredVariation { of, ply: number, line: StoredLine::new(comment, plies) });
                    lines.push(plies);
                }
            }
            of += 1;
        }
        let (line, scores) = (StoredLine::new(&leg.comment, &leg.plies), leg.scores.map(|scores| scores.to_vec()));
        Self { start: leg.start.clone(), line, variations, scores }
    }

    fn is_plain(&self) -> bool {
        self.variations.is_empty() && self.line.glyphs.is_empty() && self.line.comment.is_empty()
    }

    fn read(self, line: usize) -> Result<Leg, Refusal> {
        let (mut lines, mut depths, mut roots) = (vec![self.line.read(line)], vec![0], Vec::new());
        for StoredVariation { of, ply, line: stored } in self.variations {
            if !lines.get(of).is_some_and(|outer| (1..=outer.plies.len()).contains(&ply)) {
                return Err(format!("variation {} branches from a ply that is not there", lines.len()).into());
            }
            if depths[of] == MAX_NESTING {
                return Err(format!("a game has at most {MAX_NESTING} nested variations").into());
            }
            lines.push(stored.read(line));
            depths.push(depths[of] + 1);
            roots.push((of, ply));
        }
        // From the last back, so that each is whole when it joins its line. That turns their order round.
        let in_order = |mut line: Variation| {
            line.plies.iter_mut().for_each(|ply| ply.variations.reverse());
            line
        };
        for (of, ply) in roots.into_iter().rev() {
            let variation = lines.pop().map(in_order);
            lines[of].plies[ply - 1].variations.extend(variation);
        }
        let Variation { comment, plies } = lines.pop().map(in_order).unwrap_or_default();
        Ok(Leg { start: self.start, comment, plies, scores: self.scores.map(FromIterator::from_iter), fault: None })
    }
}

/// A line that was cut short still begins with its format's name.
pub fn is_ours(line: &str) -> bool {
    line.contains(&format!("\"{FORMAT}\""))
}

pub fn read(text: &str, line: usize) -> Result<Record, Refusal> {
    let damaged = |cause| format!("a game record that is cut short or damaged: {cause}");
    let Label { format, version } = serde_json::from_str(text).map_err(damaged)?;
    if format != FORMAT || !(PLAIN_VERSION..=VERSION).contains(&version) {
        return Err(
            format!("a record of version {version}, and this release reads {FORMAT} to version {VERSION}").into()
        );
    }
    let Stored { game, options, names, tags, legs, .. } = serde_json::from_str(text).map_err(damaged)?;
    let legs = legs.into_iter().map(|leg| leg.read(line)).collect::<Result<_, _>>()?;
    let (tags, options) = (tags.into_iter().collect(), options.into_iter().collect());
    Ok(Record { game: find_game(&game)?, transcript: Transcript { names, tags, options, legs } })
}

pub fn spell(Record { game, transcript }: &Record) -> Result<String, Refusal> {
    let legs: Vec<StoredLeg> = transcript.legs.iter().map(StoredLeg::new).collect();
    let version = if legs.iter().all(StoredLeg::is_plain) { PLAIN_VERSION } else { VERSION };
    let stored = Stored {
        label: Label { format: FORMAT.to_owned(), version },
        game: game.about.name.to_owned(),
        options: transcript.options.iter().cloned().collect(),
        names: transcript.names.clone(),
        tags: transcript.tags.iter().cloned().collect(),
        legs,
    };
    Ok(serde_json::to_string(&stored)? + "\n")
}
