//! The luck of the dice in a tournament's game.
//!
//! A roll's luck is what the position is worth after it, less the mean over all rolls. However poorly positions are
//! judged, that averages zero, so taking it off a result leaves the mean true and only the noise changes.

use gamehouse_core::options::{HASH, SEED};
use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::{Engine, Match, Refusal, Scores};

use super::tournament::{GameRecord, Luck, Settings};
use crate::games::{find_game, has_dice};

/// Judges rolls with our own engine, by default with its quickest look.
pub struct LuckMeter {
    engine: Box<dyn Engine>,
    limits: Limits,
}

impl LuckMeter {
    /// Refuses a game that has no luck, or nothing else.
    pub fn new(settings: &Settings) -> Result<Self, Refusal> {
        let mut engine = settings.board()?;
        if !has_dice(find_game(&settings.game)?) {
            return Err(format!("{} has no dice, and so no luck to take off", settings.game).into());
        }
        if !engine.about().has_choices {
            return Err(format!("{} is all luck, which a round's shared dice cancel exactly", settings.game).into());
        }
        engine.set_option(&HASH, "1")?;
        engine.set_option(&SEED, "1")?;
        Ok(Self { engine, limits: Limits { nodes: Some(1), ..Limits::depth(1) } })
    }

    /// A deeper look leaves less noise.
    pub fn at_depth(self, depth: u32) -> Self {
        Self { limits: Limits::depth(depth), ..self }
    }

    pub fn measure(&mut self, game: &GameRecord) -> Result<Luck, Refusal> {
        let mut luck = Luck { shares: vec![0.0; game.seats.len()], points: 0.0 };
        self.engine.new_game();
        for leg in &game.legs {
            self.engine.set_position(leg.start.as_deref(), &leg.opening.split_whitespace().collect::<Vec<_>>())?;
            for token in leg.moves.split_whitespace() {
                for (roll, chance) in self.engine.chances() {
                    self.engine.play(&roll)?;
                    let (shares, points) = self.worth()?;
                    self.engine.undo();
                    let surprise = f64::from(roll == token) - chance;
                    luck.shares.iter_mut().zip(shares.iter()).for_each(|(luck, share)| *luck += surprise * share);
                    luck.points += surprise * points;
                }
                self.engine.play(token)?;
            }
        }
        let round = |luck: &mut f64| *luck = (*luck * 1e6).round() / 1e6 + 0.0;
        luck.shares.iter_mut().chain([&mut luck.points]).for_each(round);
        Ok(luck)
    }

    /// Each seat's chance to win the game or the match, and player 1's net points where those count.
    fn worth(&mut self) -> Result<(Scores, f64), Refusal> {
        let Some(report) = self.engine.search(&self.limits, &[], &Signals::default(), &|_| ())?.report else {
            return Ok((self.engine.scores().ok_or("only a finished game has no move")?, 0.0));
        };
        let (line, mover) = (&report.lines[0], self.engine.turn().player());
        let Some((odds, equity)) = line.odds.zip(line.equity) else {
            return Ok((line.expect.ok_or("a game with dice has expected scores")?, 0.0));
        };
        let win = odds.match_chance.unwrap_or(odds.chances.win);
        let (first_wins, sign) = if mover == 0 { (win, 1.0) } else { (1.0 - win, -1.0) };
        let is_match = matches!(self.engine.match_after(Scores::zero(2)), Some(Match::Next(_) | Match::Won(_)));
        let points = if is_match { 0.0 } else { sign * equity * self.engine.stake() };
        Ok(([first_wins, 1.0 - first_wins].into_iter().collect(), points))
    }
}
