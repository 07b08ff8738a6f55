//! Ending a game early, by its length or by what the engines think of it.

use gamehouse_core::search::Score;
use gamehouse_core::{MAX_PLAYERS, Player, Scores};

use crate::records::tournament::Adjudication;

/// How many of a player's latest moves have been of each kind.
#[derive(Clone, Copy, Default)]
struct Runs {
    level: u32,
    losing: u32,
    winning: u32,
}

pub struct Adjudicator {
    rules: Adjudication,
    players: usize,
    moves: u64,
    runs: [Runs; MAX_PLAYERS],
}

impl Adjudicator {
    pub fn new(rules: Adjudication, players: usize) -> Self {
        Self { rules, players, moves: 0, runs: Default::default() }
    }

    /// Takes a move's score, and gives the game's scores and the reason if it should end. `move_number` is the
    /// number of the move that comes next. The rules that use scores are for two players.
    pub fn after_move(
        &mut self,
        mover: Player,
        score: Option<Score>,
        move_number: impl FnOnce() -> u32,
    ) -> Option<(Scores, &'static str)> {
        self.moves += 1;
        let rank = score.map(|score| i64::from(score.rank()));
        let extend = |run: &mut u32, holds: Option<bool>| *run = if holds == Some(true) { *run + 1 } else { 0 };
        if let Some(rule) = self.rules.resign {
            extend(&mut self.runs[mover].losing, rank.map(|rank| rank <= -i64::from(rule.score)));
            extend(&mut self.runs[mover].winning, rank.map(|rank| rank >= i64::from(rule.score)));
            let is_lost = |&player: &Player| {
                self.runs[player].losing >= rule.movecount
                    && (!rule.twosided || self.runs[1 - player].winning >= rule.movecount)
            };
            if let Some(loser) = (0..2).find(is_lost) {
                return Some((Scores::win(1 - loser, 2), "resigned by score"));
            }
        }
        if let Some(rule) = self.rules.draw {
            extend(&mut self.runs[mover].level, rank.map(|rank| rank.abs() <= i64::from(rule.score)));
            if self.runs[..2].iter().all(|runs| runs.level >= rule.movecount) && move_number() > rule.movenumber {
                return Some((Scores::draw(2), "drawn by score"));
            }
        }
        let is_long = self.rules.maxmoves.is_some_and(|most| self.moves >= u64::from(most) * self.players as u64);
        is_long.then(|| {
            (if self.players == 1 { Scores::zero(1) } else { Scores::draw(self.players) }, "stopped by length")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::tournament::{DrawRule, ResignRule};

    /// The ply at which the game is ended, and its scores.
    fn ending(rules: Adjudication, scores: &[i32]) -> Option<(usize, String)> {
        let mut adjudicator = Adjudicator::new(rules, 2);
        (1..).zip(scores).find_map(|(ply, &score)| {
            let verdict = adjudicator.after_move((ply + 1) % 2, Some(Score::Centi(score)), || 1 + ply as u32 / 2)?;
            Some((ply, verdict.0.to_string()))
        })
    }

    #[test]
    fn resigning_takes_an_unbroken_run_and_perhaps_agreement() {
        let resign = |twosided| Adjudication {
            resign: Some(ResignRule { movecount: 2, score: 500, twosided }),
            ..Default::default()
        };
        let scores = [-500, 0, -499, 0, -500, 0, -600, 500, -700, 600];
        assert_eq!(ending(resign(false), &scores), Some((7, "0 1".to_owned())));
        assert_eq!(ending(resign(true), &scores), Some((10, "0 1".to_owned())));
    }

    #[test]
    fn a_draw_waits_for_its_move_number_and_for_both_players() {
        let draw = |movenumber| Adjudication {
            draw: Some(DrawRule { movenumber, movecount: 2, score: 10 }),
            ..Default::default()
        };
        assert_eq!(ending(draw(4), &[0; 12]), Some((8, "0.5 0.5".to_owned())));
        assert_eq!(ending(draw(0), &[0, 11, 0, 10, 0, -10]), Some((6, "0.5 0.5".to_owned())));
        assert_eq!(ending(Adjudication { maxmoves: Some(3), ..Default::default() }, &[99; 12]).unwrap().0, 6);
    }
}
