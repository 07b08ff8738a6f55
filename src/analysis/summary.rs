//! A player's moves, summed up over a game or over many.

use std::collections::HashMap;

use gamehouse_core::Player;
use serde::Serialize;

use super::accuracy;
use super::grade::MARKS;
use super::verdict::{Choice, Flaw, Verdict};

/// The error rate of backgammon players is this many times the equity lost for each decision.
const RATE_PER_EQUITY: f64 = 500.0;

/// How one player did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub name: String,
    pub games: usize,
    /// The number of choices that count as decisions.
    pub choices: usize,
    pub best: usize,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    pub missed_mates: usize,
    pub allowed_mates: usize,
    /// The accuracy, from 0 to 100. Over many games it is the mean of theirs.
    pub accuracy: Option<f64>,
    /// The mean loss of a choice, in equity or in the share of a win.
    pub mean_loss: f64,
    /// The mean loss in hundredths of the game's unit, in a game without dice.
    pub mean_centi_loss: Option<f64>,
    /// This and the next three are for a game of points. It is 500 times the mean loss.
    pub error_rate: Option<f64>,
    pub play: Option<Errors>,
    pub cube: Option<Errors>,
    /// The chance to win the match that was thrown away.
    pub match_loss: Option<f64>,
    /// What the dice gave this player: points over the other, or a share of a win.
    pub luck: Option<f64>,
    /// In a game of points, the equity that this player's own rolls gave.
    pub own_luck: Option<f64>,
    /// The games that have an accuracy.
    #[serde(skip)]
    rated_games: usize,
}

/// The cost of one kind of decision.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Errors {
    pub decisions: usize,
    /// The total equity lost.
    pub loss: f64,
    pub error_rate: f64,
}

impl Errors {
    fn new(decisions: usize, loss: f64) -> Self {
        Self { decisions, loss, error_rate: RATE_PER_EQUITY * loss / decisions.max(1) as f64 }
    }

    fn plus(self, other: Self) -> Self {
        Self::new(self.decisions + other.decisions, self.loss + other.loss)
    }
}

/// Unlike [`Iterator::sum`], it gives no negative zero.
fn total(figures: impl Iterator<Item = f64>) -> f64 {
    figures.fold(0.0, |sum, figure| sum + figure)
}

/// Both joined, or the one that there is.
fn join<T: Copy>(first: Option<T>, second: Option<T>, both: impl Fn(T, T) -> T) -> Option<T> {
    first.into_iter().chain(second).reduce(both)
}

impl Summary {
    /// Sums up one game.
    pub fn new(name: &str, player: Player, verdicts: &[Verdict], counts_points: bool) -> Self {
        let own = || verdicts.iter().filter(|verdict| verdict.player == player);
        let choices: Vec<&Choice> =
            own().filter_map(|verdict| verdict.choice.as_ref()).filter(|choice| choice.is_decision).collect();
        let count = |is_counted: &dyn Fn(&Choice) -> bool| choices.iter().filter(|choice| is_counted(choice)).count();
        let [inaccuracies, mistakes, blunders] = MARKS.map(|mark| count(&|choice| choice.mark == mark));
        let [play, cube] = [false, true].map(|is_cube| {
            let losses = choices.iter().filter(|choice| choice.cube.is_some() == is_cube).map(|choice| choice.loss);
            Errors::new(losses.clone().count(), total(losses))
        });
        let centi_loss =
            choices.iter().filter_map(|choice| choice.centi_loss).map(f64::from).reduce(|sum, loss| sum + loss);
        let sign = if player == 0 { 1.0 } else { -1.0 };
        let luck = if counts_points {
            Some(total(verdicts.iter().map(|verdict| sign * verdict.luck)))
        } else {
            verdicts.iter().filter_map(|verdict| verdict.gains.get(player).copied()).reduce(|sum, gain| sum + gain)
        };
        Self {
            name: name.to_owned(),
            games: 1,
            choices: choices.len(),
            best: count(&|choice| choice.better.is_none()),
            inaccuracies,
            mistakes,
            blunders,
            missed_mates: count(&|choice| choice.flaw == Some(Flaw::MissedMate)),
            allowed_mates: count(&|choice| choice.flaw == Some(Flaw::AllowedMate)),
            accuracy: accuracy::of_game(&choices),
            mean_loss: play.plus(cube).loss / choices.len().max(1) as f64,
            mean_centi_loss: centi_loss.map(|loss| loss / choices.len() as f64),
            error_rate: counts_points.then_some(play.plus(cube).error_rate),
            play: counts_points.then_some(play),
            cube: counts_points.then_some(cube),
            match_loss: choices.iter().filter_map(|choice| choice.match_loss).reduce(|sum, loss| sum + loss),
            luck,
            own_luck: counts_points.then(|| total(own().map(|verdict| verdict.own_luck))),
            rated_games: usize::from(!choices.is_empty()),
        }
    }

    /// Counts more games in.
    pub fn add(&mut self, other: &Self) {
        let weighted = |own: usize, more: usize| {
            move |first: f64, second: f64| (first * own as f64 + second * more as f64) / (own + more).max(1) as f64
        };
        let (by_choices, sum) = (weighted(self.choices, other.choices), |first: f64, second: f64| first + second);
        self.accuracy = join(self.accuracy, other.accuracy, weighted(self.rated_games, other.rated_games));
        self.mean_loss = by_choices(self.mean_loss, other.mean_loss);
        self.mean_centi_loss = join(self.mean_centi_loss, other.mean_centi_loss, by_choices);
        self.error_rate = join(self.error_rate, other.error_rate, by_choices);
        self.play = join(self.play, other.play, Errors::plus);
        self.cube = join(self.cube, other.cube, Errors::plus);
        self.match_loss = join(self.match_loss, other.match_loss, sum);
        self.luck = join(self.luck, other.luck, sum);
        self.own_luck = join(self.own_luck, other.own_luck, sum);
        self.games += other.games;
        self.rated_games += other.rated_games;
        self.choices += other.choices;
        self.best += other.best;
        self.inaccuracies += other.inaccuracies;
        self.mistakes += other.mistakes;
        self.blunders += other.blunders;
        self.missed_mates += other.missed_mates;
        self.allowed_mates += other.allowed_mates;
    }
}

/// Each player's summary over many games, whichever seat they had. Different kinds of game are kept apart.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    players: Vec<Summary>,
    places: HashMap<(&'static str, String), usize>,
}

impl Totals {
    /// Counts in a summary of the game called `game`.
    pub fn add(&mut self, game: &'static str, summary: &Summary) {
        let place = *self.places.entry((game, summary.name.clone())).or_insert(self.players.len());
        match self.players.get_mut(place) {
            Some(total) => total.add(summary),
            None => self.players.push(summary.clone()),
        }
    }

    /// The players' summaries, in the order in which they first played.
    pub fn players(&self) -> &[Summary] {
        &self.players
    }
}
