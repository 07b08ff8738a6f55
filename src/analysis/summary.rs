//! A player's moves, summed up.

use gamehouse_core::Player;
use serde::Serialize;

use super::{Choice, MARKS, Verdict};

/// How one player did.
#[derive(Debug, Serialize)]
pub struct Summary {
    pub name: String,
    pub choices: usize,
    pub best: usize,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    /// In points or in the share of a win.
    pub mean_loss: f64,
    /// In a game of points, how many the dice gave this player over the other.
    pub luck: Option<f64>,
}

impl Summary {
    pub fn new(name: &str, player: Player, verdicts: &[Verdict], counts_points: bool) -> Self {
        let own = verdicts.iter().filter(|verdict| verdict.player == player);
        let choices: Vec<&Choice> = own.filter_map(|verdict| verdict.choice.as_ref()).collect();
        let [inaccuracies, mistakes, blunders] =
            MARKS.map(|mark| choices.iter().filter(|choice| choice.mark == mark).count());
        let first_players_luck: f64 = verdicts.iter().map(|verdict| verdict.luck).sum();
        Self {
            name: name.to_owned(),
            choices: choices.len(),
            best: choices.iter().filter(|choice| choice.better.is_none()).count(),
            inaccuracies,
            mistakes,
            blunders,
            mean_loss: choices.iter().fold(0.0, |sum, choice| sum + choice.loss) / choices.len().max(1) as f64,
            luck: counts_points.then_some(if player == 0 { first_players_luck } else { -first_players_luck }),
        }
    }
}
