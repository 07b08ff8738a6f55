//! Judging the moves of a game.
//!
//! ```
//! use gamehouse::analysis::Judge;
//! use gamehouse::records::{Leg, Ply};
//! use gamehouse::{Limits, Signals};
//!
//! let plies = ["e2e4", "e7e5", "d1h5", "g8f6", "h5f7"].map(|token| Ply::new(token, 0));
//! let mut engine = gamehouse::find_game("chess")?.engine();
//! let mut judge = Judge { engine: engine.as_mut(), limits: &Limits::depth(4), interrupt: &Signals::default() };
//! let verdicts = judge.game(&Leg { plies: plies.into(), ..Leg::default() }, || ())?;
//! assert_eq!(verdicts[4].choice.as_ref().map(|choice| choice.mark), Some("??"));
//! # Ok::<(), gamehouse::Refusal>(())
//! ```

mod summary;
mod words;

use gamehouse_core::formats::transcript::Leg;
use gamehouse_core::search::{Limits, Line, Score, Signals};
use gamehouse_core::{Engine, Player, Refusal, Turn};
pub use summary::Summary;
pub use words::{score, written_line};

use crate::records::{NULL_MOVE, play_ply};

/// The marks of an inaccuracy, a mistake and a blunder.
pub const MARKS: [&str; 3] = ["?!", "?", "??"];
/// What earns each: in the share of a win, the same where dice make every choice count for less, and in points.
const LOSSES: [f64; 3] = [0.05, 0.10, 0.20];
const LOSSES_WITH_DICE: [f64; 3] = [0.01, 0.03, 0.06];
const LOSSES_IN_POINTS: [f64; 3] = [0.04, 0.08, 0.16];

/// One ply, judged if it was a choice.
pub struct Verdict {
    pub number: u32,
    pub player: Player,
    pub written: String,
    pub is_roll: bool,
    pub choice: Option<Choice>,
    /// For a roll in a game of points, how many more of them player 1 could expect after it than before.
    pub luck: f64,
}

pub struct Choice {
    /// What the move that was played is worth to its player.
    pub line: Line,
    /// The best move as people write it, and its worth, if that is more.
    pub better: Option<(String, Line)>,
    /// In points or in the share of a win.
    pub loss: f64,
    pub mark: &'static str,
    /// How player 1 stands after it, from 0 to 1.
    pub standing: f64,
}

pub struct Judge<'a> {
    pub engine: &'a mut dyn Engine,
    pub limits: &'a Limits,
    pub interrupt: &'a Signals,
}

impl Judge<'_> {
    /// Goes through a game whose moves are known to be legal, calling `on_ply` after each.
    pub fn game(&mut self, leg: &Leg, on_ply: impl Fn()) -> Result<Vec<Verdict>, Refusal> {
        self.engine.new_game();
        self.engine.prepare()?;
        self.engine.set_position(leg.start.as_deref(), &[])?;
        let mut verdicts = Vec::new();
        for ply in &leg.plies {
            self.interrupt.go_on()?;
            let (number, player) = (self.engine.move_number(), self.engine.turn().player());
            let is_null = ply.token == NULL_MOVE;
            let is_roll = !is_null && matches!(self.engine.turn(), Turn::Chance(_));
            let is_choice = !is_null && !is_roll && self.engine.moves().len() > 1;
            let choice = if is_choice { Some(self.choice(&ply.token)?) } else { None };
            let luck = if is_roll && self.engine.about().counts_points { self.luck(&ply.token)? } else { 0.0 };
            let written = play_ply(self.engine, &ply.token)?;
            // An opening roll decides whose it is.
            let player = if is_roll && luck != 0.0 { self.engine.turn().player() } else { player };
            verdicts.push(Verdict { number, player, written, is_roll, choice, luck });
            on_ply();
        }
        Ok(verdicts)
    }

    fn best_line(&mut self, only: &[&str], limits: &Limits) -> Result<Line, Refusal> {
        let report = self.engine.search(&limits.clone().analysing(), only, &Signals::default(), &|_| ())?.report;
        report.and_then(|report| report.lines.into_iter().next()).ok_or_else(|| "the game is over".into())
    }

    fn choice(&mut self, played: &str) -> Result<Choice, Refusal> {
        let (mover, limits) = (self.engine.turn().player(), self.limits);
        let best = self.best_line(&[], limits)?;
        let line = if best.pv[0] == played { best.clone() } else { self.best_line(&[played], limits)? };
        let loss = (self.worth(&best, mover) - self.worth(&line, mover)).max(0.0);
        let better = if loss > 0.0 { Some((written_line(self.engine, &best.pv[..1])?, best)) } else { None };
        let thresholds = match (line.equity, line.expect) {
            (Some(_), _) => LOSSES_IN_POINTS,
            (None, Some(_)) => LOSSES_WITH_DICE,
            (None, None) => LOSSES,
        };
        let mark = MARKS.iter().zip(thresholds).rfind(|(_, least)| loss >= *least).map_or("", |(mark, _)| mark);
        let standing = match (line.equity, line.expect) {
            (None, Some(expect)) => expect[0],
            (equity, _) => {
                let own = equity.map_or(self.worth(&line, mover), |equity| (equity / 2.0 + 0.5).clamp(0.0, 1.0));
                if mover == 0 { own } else { 1.0 - own }
            }
        };
        Ok(Choice { line, better, loss, mark, standing })
    }

    fn worth(&self, line: &Line, mover: Player) -> f64 {
        let by_score = || match line.score {
            Score::Mate(moves) => f64::from(moves > 0),
            Score::Centi(centi) => 1.0 / (1.0 + libm::exp(-f64::from(centi) / self.engine.about().centi_per_log_odds)),
        };
        line.equity.or(line.expect.map(|expect| expect[mover])).unwrap_or_else(by_score)
    }

    /// However poorly the rolls are judged, luck averages zero, so taking it off a result leaves the mean true.
    fn luck(&mut self, rolled: &str) -> Result<f64, Refusal> {
        let mut luck = 0.0;
        for (roll, chance) in self.engine.chances() {
            self.engine.play(&roll)?;
            let line = self.best_line(&[], &Limits::depth(1));
            self.engine.undo();
            let lead = line?.expect.map_or(0.0, |expect| expect[0] - expect[1]);
            luck += lead * (f64::from(roll == rolled) - chance);
        }
        Ok(luck)
    }
}
