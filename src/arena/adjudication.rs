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
    /// The player who has just moved, if its score was below 0.
    losing_mover: Option<Player>,
}

impl Adjudicator {
    pub fn new(rules: Adjudication, players: usize) -> Self {
        Self { rules, players, moves: 0, runs: Default::default(), losing_mover: None }
    }

    /// Takes a move's score. The count towards a draw begins again with a move that `is_progress`.
    pub fn add_move(&mut self, mover: Player, score: Option<Score>, is_progress: impl FnOnce() -> bool) {
        self.moves += 1;
        let rank = score.map(|score| i64::from(score.rank()));
        self.losing_mover = rank.is_some_and(|rank| rank < 0).then_some(mover);
        let extend = |run: &mut u32, holds: Option<bool>| *run = if holds == Some(true) { *run + 1 } else { 0 };
        if let Some(rule) = self.rules.resign {
            extend(&mut self.runs[mover].losing, rank.map(|rank| rank <= -i64::from(rule.score)));
            extend(&mut self.runs[mover].winning, rank.map(|rank| rank >= i64::from(rule.score)));
        }
        if let Some(rule) = self.rules.draw {
            let is_level = matches!(score, Some(Score::Centi(centi)) if centi.unsigned_abs() <= rule.score);
            if is_level && is_progress() {
                self.runs.iter_mut().for_each(|runs| runs.level = 0);
            }
            extend(&mut self.runs[mover].level, Some(is_level));
        }
    }

    /// The game's scores and the reason, if it should end before the move of this number. The rules that use scores
    /// are for two players.
    pub fn verdict(&self, move_number: impl FnOnce() -> u32) -> Option<(Scores, &'static str)> {
        if let Some((rule, loser)) = self.rules.resign.zip(self.losing_mover)
            && self.runs[loser].losing >= rule.movecount
            && (!rule.twosided || self.runs[1 - loser].winning >= rule.movecount)
        {
            return Some((Scores::win(1 - loser, 2), "resigned by score"));
        }
        if let Some(rule) = self.rules.draw
            && self.runs[..2].iter().all(|runs| runs.level >= rule.movecount)
            && move_number() > rule.movenumber
        {
            return Some((Scores::draw(2), "drawn by score"));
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

    /// The ply at which the game is ended, and its scores, when the ply `capture` makes progress.
    fn ending(rules: Adjudication, scores: &[i32], capture: usize) -> Option<(usize, String)> {
        let mut adjudicator = Adjudicator::new(rules, 2);
        (1..).zip(scores).find_map(|(ply, &score)| {
            adjudicator.add_move((ply + 1) % 2, Some(Score::Centi(score)), || ply == capture);
            Some((ply, adjudicator.verdict(|| 1 + ply as u32 / 2)?.0.to_string()))
        })
    }

    #[test]
    fn resigning_takes_an_unbroken_run_a_score_below_zero_and_perhaps_agreement() {
        let resign = |score, twosided| Adjudication {
            resign: Some(ResignRule { movecount: 2, score, twosided }),
            ..Default::default()
        };
        let scores = [-500, 0, -499, 0, -500, 0, -600, 500, -700, 600, -700];
        assert_eq!(ending(resign(500, false), &scores, 0), Some((7, "0 1".to_owned())));
        assert_eq!(ending(resign(500, true), &scores, 0), Some((11, "0 1".to_owned())));
        assert_eq!(ending(resign(500, true), &[-500; 12], 0), None);
        assert_eq!(ending(resign(0, false), &[0; 12], 0), None);
    }

    #[test]
    fn a_draw_waits_for_its_move_number_and_for_both_players_and_counts_from_the_last_progress() {
        let draw = |movenumber| Adjudication {
            draw: Some(DrawRule { movenumber, movecount: 2, score: 10 }),
            ..Default::default()
        };
        assert_eq!(ending(draw(4), &[0; 12], 0), Some((8, "0.5 0.5".to_owned())));
        assert_eq!(ending(draw(0), &[0, 11, 0, 10, 0, -10], 0), Some((6, "0.5 0.5".to_owned())));
        assert_eq!(ending(draw(0), &[0; 12], 4).unwrap().0, 7);
        assert_eq!(ending(Adjudication { maxmoves: Some(3), ..Default::default() }, &[99; 12], 0).unwrap().0, 6);
    }
}
