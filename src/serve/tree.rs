//! A record with its variations, as the page holds it.

use gamehouse::records::{Leg, Ply, Record, Transcript, Variation, past_draws};
use gamehouse::{Engine, Refusal, find_game};
use gamehouse_core::MAX_PLAYERS;
use serde::{Deserialize, Serialize};

use super::plies;
use super::spot::{Rules, board_with, check_length};

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Document {
    game: String,
    options: Rules,
    names: Vec<String>,
    tags: Vec<(String, String)>,
    legs: Vec<Branch>,
}

/// A whole game or a variation. Only a game has a start and scores.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Branch {
    start: Option<String>,
    comment: String,
    plies: Vec<Node>,
    scores: Option<Vec<f64>>,
}

#[derive(Deserialize, Serialize)]
struct Node {
    token: String,
    #[serde(skip_deserializing)]
    text: String,
    #[serde(skip_deserializing)]
    player: usize,
    #[serde(skip_deserializing)]
    number: u32,
    #[serde(skip_deserializing)]
    roll: bool,
    #[serde(default)]
    glyphs: Vec<u8>,
    #[serde(default)]
    comment: String,
    #[serde(default)]
    variations: Vec<Branch>,
}

impl Document {
    /// Converts a record whose moves are spelt canonically. It fails if any is not legal.
    pub fn new(Record { game, transcript }: &Record) -> Result<Self, Refusal> {
        let options: Rules = transcript.options.iter().cloned().collect();
        let mut board = board_with(game.about.name, &options)?;
        let mut legs = Vec::new();
        for leg in &transcript.legs {
            board.set_position(leg.start.as_deref(), &[])?;
            let plies = past_draws(board.as_mut(), |board| nodes(board, &leg.plies))?;
            let scores = leg.scores.map(|scores| scores.to_vec());
            legs.push(Branch { start: leg.start.clone(), comment: leg.comment.clone(), plies, scores });
        }
        let (names, tags) = (transcript.names.clone(), transcript.tags.clone());
        Ok(Self { game: game.about.name.to_owned(), options, names, tags, legs })
    }

    /// The record, once its rules, moves and scores are checked.
    pub fn into_record(self) -> Result<Record, Refusal> {
        let mut board = board_with(&self.game, &self.options)?;
        let mut legs = Vec::new();
        for Branch { start, comment, plies, scores } in self.legs {
            board.set_position(start.as_deref(), &[])?;
            if scores.as_ref().is_some_and(|scores| scores.len() != board.players()) {
                return Err("a game needs one score for each player".into());
            }
            let (plies, scores) = (self::plies(plies), scores.map(FromIterator::from_iter));
            legs.push(Leg { start, comment, plies, scores, ..Leg::default() });
        }
        if legs.is_empty() || self.names.len() > MAX_PLAYERS {
            return Err(format!("a record needs a game, and has at most {MAX_PLAYERS} names").into());
        }
        let options = self.options.into_iter().collect();
        let transcript = Transcript { names: self.names, tags: self.tags, options, legs };
        let record = Record { game: find_game(&self.game)?, transcript };
        Self::new(&record)?;
        Ok(record)
    }
}

/// The board is left as it was, unless a ply is refused.
fn nodes(board: &mut dyn Engine, line: &[Ply]) -> Result<Vec<Node>, Refusal> {
    check_length(line.len())?;
    let mut written = Vec::new();
    for ply in line {
        let mut variations = Vec::new();
        for Variation { comment, plies } in &ply.variations {
            variations.push(Branch { comment: comment.clone(), plies: nodes(board, plies)?, ..Branch::default() });
        }
        let plies::Written { token, text, player, number, roll } = plies::write(board, &ply.token)?;
        let (glyphs, comment) = (ply.glyphs.clone(), ply.comment.clone());
        written.push(Node { token, text, player, number, roll, glyphs, comment, variations });
    }
    for _ in line {
        board.undo();
    }
    Ok(written)
}

fn plies(line: Vec<Node>) -> Vec<Ply> {
    let variation = |branch: Branch| Variation { comment: branch.comment, plies: plies(branch.plies) };
    let ply = |node: Node| Ply {
        glyphs: node.glyphs,
        comment: node.comment,
        variations: node.variations.into_iter().map(variation).collect(),
        ..Ply::new(node.token, 0)
    };
    line.into_iter().map(ply).collect()
}
