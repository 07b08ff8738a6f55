//! One number for each player.

use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::{MAX_PLAYERS, Player};

/// Each player's score, final or expected. A win is 1, a loss 0, and a draw an equal share of 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scores {
    values: [f64; MAX_PLAYERS],
    players: usize,
}

impl Scores {
    /// Nothing for anybody.
    #[inline]
    pub const fn zero(players: usize) -> Self {
        Self { values: [0.0; MAX_PLAYERS], players }
    }

    /// One point for the winner.
    #[inline]
    pub fn win(winner: Player, players: usize) -> Self {
        Self::points(winner, 1.0, players)
    }

    /// Some points for one player and none for the others.
    #[inline]
    pub fn points(player: Player, points: f64, players: usize) -> Self {
        let mut scores = Self::zero(players);
        scores.values[player] = points;
        scores
    }

    /// One point shared equally.
    #[inline]
    pub fn draw(players: usize) -> Self {
        let mut scores = Self::zero(players);
        scores.fill(1.0 / players as f64);
        scores
    }

    /// The player who scored more than every other, if there is one. A lone player must score to win.
    pub fn winner(&self) -> Option<Player> {
        let beats_all = |player: Player| (0..self.players).all(|other| other == player || self[other] < self[player]);
        (0..self.players).find(|&player| self[player] > 0.0 && beats_all(player))
    }
}

impl Deref for Scores {
    type Target = [f64];

    #[inline]
    fn deref(&self) -> &[f64] {
        &self.values[..self.players]
    }
}

impl DerefMut for Scores {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.values[..self.players]
    }
}

impl FromIterator<f64> for Scores {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut scores = Self::zero(0);
        for (slot, value) in scores.values.iter_mut().zip(values) {
            *slot = value;
            scores.players += 1;
        }
        scores
    }
}

/// Six decimals at most, with no trailing zeros: `1 0`, `0.5 0.5`, `0.333333 0.333333 0.333333`.
impl fmt::Display for Scores {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (player, score) in self.iter().enumerate() {
            let digits = format!("{score:.6}");
            let space = if player == 0 { "" } else { " " };
            write!(out, "{space}{}", digits.trim_end_matches('0').trim_end_matches('.'))?;
        }
        Ok(())
    }
}
