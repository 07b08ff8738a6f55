//! The sequential probability ratio test.

use std::iter::zip;

use serde::{Deserialize, Serialize};

use super::duel::{Duel, NORMALISED_SCALE};

/// Past this the search for the likeliest distribution breaks down.
const MAX_BOUND: f64 = 100.0;
/// In rounds larger than pairs the bounds lean on the rounds' variance, which takes this many to trust.
const MIN_ROUNDS: f64 = 30.0;
/// Stands in for a count of zero, so that every score stays possible.
const ALMOST_NONE: f64 = 0.001;

/// What kind of Elo the bounds are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Model {
    Normalized,
    Logistic,
    /// BayesElo, which needs each game to be a sample.
    Bayesian,
}

/// A test of "the lead is `elo1`" against "it is `elo0`".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    pub alpha: f64,
    /// The chance of the opposite mistake.
    pub beta: f64,
    pub model: Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Elo0,
    Elo1,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SprtError {
    #[error("the SPRT's bounds must lie from -{MAX_BOUND} to {MAX_BOUND}, with elo0 below elo1")]
    Bounds,
    #[error("the SPRT's alpha and beta must be above 0, and together below 1")]
    Rates,
}

impl Sprt {
    pub const DEFAULT_RATE: f64 = 0.05;

    pub fn checked(self) -> Result<Self, SprtError> {
        if !(-MAX_BOUND <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= MAX_BOUND) {
            return Err(SprtError::Bounds);
        }
        if self.alpha > 0.0 && self.beta > 0.0 && self.alpha + self.beta < 1.0 {
            Ok(self)
        } else {
            Err(SprtError::Rates)
        }
    }

    /// The log-likelihood ratios at which `elo0` and `elo1` are accepted.
    pub fn thresholds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    pub fn decision(&self, duel: &Duel) -> Option<Decision> {
        let (llr, (lower, upper)) = (self.llr(duel)?, self.thresholds());
        let is_trusted = duel.counts().is_some() || duel.rounds.count() >= MIN_ROUNDS;
        (is_trusted && (llr <= lower || llr >= upper)).then_some(if llr >= upper {
            Decision::Elo1
        } else {
            Decision::Elo0
        })
    }

    pub fn llr(&self, duel: &Duel) -> Option<f64> {
        let mean = duel.rounds.mean()?;
        if duel.is_continuous {
            // The ratio of two normal distributions with the variance seen.
            let [mean0, mean1] = [self.mean_under(self.elo0, duel)?, self.mean_under(self.elo1, duel)?];
            return Some(
                duel.rounds.count() * (mean1 - mean0) * (mean - (mean0 + mean1) / 2.0) / duel.rounds.variance()?,
            );
        }
        let (scores, counts): (Vec<f64>, Vec<f64>) =
            duel.histogram().into_iter().map(|(score, count)| (score, (count as f64).max(ALMOST_NONE))).unzip();
        let total: f64 = counts.iter().sum();
        let shares: Vec<f64> = counts.iter().map(|count| count / total).collect();
        let [under0, under1] = [self.elo0, self.elo1].map(|bound| match self.mean_under(bound, duel) {
            Some(mean) => tilted(&shares, &scores.iter().map(|score| score - mean).collect::<Vec<_>>()),
            None => likeliest(&scores, &shares, bound * (duel.games_per_round as f64).sqrt() / NORMALISED_SCALE),
        });
        let llr =
            zip(&counts, zip(under0, under1)).map(|(count, (chance0, chance1))| count * (chance1 / chance0).ln()).sum();
        Some(llr).filter(|llr: &f64| llr.is_finite())
    }

    /// The mean score that a bound stands for. For pairs and single games a normalised bound is met exactly instead.
    fn mean_under(&self, bound: f64, duel: &Duel) -> Option<f64> {
        const MEANS: std::ops::Range<f64> = 0.001..0.999;
        if let (Model::Bayesian, Some(&[losses, draws, wins])) = (self.model, duel.counts()) {
            let [losses, draws, wins] = [losses, draws, wins].map(|count| (count as f64).max(ALMOST_NONE));
            // The odds against a win between equals, which the draws fix.
            let odds = ((draws + wins) / losses * (draws + losses) / wins).sqrt();
            let chance = |lead: f64| 1.0 / (1.0 + odds * 10f64.powf(-lead / 400.0));
            return Some((1.0 + chance(bound) - chance(-bound)) / 2.0);
        }
        if self.model != Model::Normalized {
            return Some(1.0 / (1.0 + (duel.seats - 1) as f64 * 10f64.powf(-bound / 400.0)));
        }
        // Rounds that are all alike are given the deviation of independent games between equals.
        let deviation = duel.game_deviation().unwrap_or((duel.par() * (1.0 - duel.par())).sqrt());
        duel.counts()
            .is_none()
            .then(|| (duel.par() + bound / NORMALISED_SCALE * deviation).clamp(MEANS.start, MEANS.end))
    }
}

/// Among the distributions whose mean is `lead` standard deviations above a half, the one nearest to `shares`.
fn likeliest(scores: &[f64], shares: &[f64], lead: f64) -> Vec<f64> {
    const MAX_TURNS: usize = 100;
    const SETTLED: f64 = 1e-9;
    let mut chances = vec![1.0 / scores.len() as f64; scores.len()];
    for _ in 0..MAX_TURNS {
        let mean: f64 = zip(&chances, scores).map(|(chance, score)| chance * score).sum();
        let spread = zip(&chances, scores).map(|(chance, score)| chance * (score - mean).powi(2)).sum::<f64>().sqrt();
        let excess = |score: &f64| score - 0.5 - lead * spread * (1.0 + ((score - mean) / spread).powi(2)) / 2.0;
        let next = tilted(shares, &scores.iter().map(excess).collect::<Vec<_>>());
        let has_settled = zip(&next, &chances).all(|(new, old)| (new - old).abs() < SETTLED);
        chances = next;
        if has_settled {
            break;
        }
    }
    chances
}

/// The distribution nearest to `shares` under which the mean of `excesses` is zero.
fn tilted(shares: &[f64], excesses: &[f64]) -> Vec<f64> {
    const MAX_TURNS: usize = 100;
    const SETTLED: f64 = 1e-14;
    let mut low = -1.0 / excesses.iter().copied().fold(f64::MIN, f64::max);
    let mut high = -1.0 / excesses.iter().copied().fold(f64::MAX, f64::min);
    // Newton's method, which halves the bracket instead wherever a step would leave it.
    let mut tilt = 0.0;
    for _ in 0..MAX_TURNS {
        let (mut mean, mut slope) = (0.0, 0.0);
        for index in 0..shares.len() {
            let term = excesses[index] / (1.0 + tilt * excesses[index]);
            mean += shares[index] * term;
            slope += shares[index] * term * term;
        }
        let step = tilt + mean / slope;
        if mean.abs() < SETTLED || (step - tilt).abs() <= 4.0 * f64::EPSILON * tilt.abs() {
            break;
        }
        *if mean > 0.0 { &mut low } else { &mut high } = tilt;
        tilt = if low < step && step < high { step } else { (low + high) / 2.0 };
    }
    zip(shares, excesses).map(|(share, excess)| share / (1.0 + tilt * excess)).collect()
}

#[cfg(test)]
mod tests {
    use gamehouse_core::Random;

    use super::*;

    /// The share of seeded tests that accept the wrong bound, when each game's score comes from `play`.
    fn error_rate(sprt: Sprt, empty: Duel, truth: Decision, play: impl Fn(&mut Random) -> f64) -> f64 {
        const TESTS: u32 = 1000;
        let mut random = Random::new(1);
        let mut run = || {
            let (mut duel, seats) = (empty.clone(), empty.seats);
            loop {
                duel.add((0..seats).map(|_| play(&mut random)).sum::<f64>() / seats as f64);
                if let Some(decision) = sprt.decision(&duel) {
                    return decision;
                }
            }
        };
        (0..TESTS).filter(|_| run() != truth).count() as f64 / f64::from(TESTS)
    }

    /// Three standard errors of a thousand tests around 5%, less a little for overshooting the thresholds.
    const STATED: std::ops::Range<f64> = 0.02..0.071;

    #[test]
    fn pairs_err_at_the_stated_rates() {
        const DRAWS: f64 = 0.4;
        let sprt = Sprt { elo0: 0.0, elo1: 70.0, alpha: 0.05, beta: 0.05, model: Model::Normalized };
        for (truth, bound) in [(Decision::Elo0, sprt.elo0), (Decision::Elo1, sprt.elo1)] {
            // A game's variance is (1 - draws) / 4 less the square of the lead.
            let ratio = bound / NORMALISED_SCALE;
            let wins = (1.0 - DRAWS) / 2.0 + ratio * ((1.0 - DRAWS) / 4.0 / (1.0 + ratio * ratio)).sqrt();
            let rate = error_rate(sprt, Duel::new(2, 2), truth, |random| match random.fraction() {
                ticket if ticket < wins => 1.0,
                ticket if ticket < wins + DRAWS => 0.5,
                _ => 0.0,
            });
            assert!(STATED.contains(&rate), "{truth:?}: {rate}");
        }
    }

    #[test]
    fn tables_of_four_err_at_the_stated_rates() {
        for model in [Model::Normalized, Model::Logistic] {
            let sprt = Sprt { elo0: 0.0, elo1: 35.0, alpha: 0.05, beta: 0.05, model };
            for (truth, bound) in [(Decision::Elo0, sprt.elo0), (Decision::Elo1, sprt.elo1)] {
                let wins = match model {
                    Model::Normalized => (0..20)
                        .fold(0.25, |wins: f64, _| 0.25 + bound / NORMALISED_SCALE * (wins * (1.0 - wins)).sqrt()),
                    _ => 1.0 / (1.0 + 3.0 * 10f64.powf(-bound / 400.0)),
                };
                let rate = error_rate(sprt, Duel::new(4, 4), truth, |random| f64::from(random.fraction() < wins));
                assert!(STATED.contains(&rate), "{model:?} {truth:?}: {rate}");
            }
        }
    }

    #[test]
    fn scores_with_their_luck_taken_off_err_at_the_stated_rates() {
        let sprt = Sprt { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model: Model::Logistic };
        for (truth, bound) in [(Decision::Elo0, sprt.elo0), (Decision::Elo1, sprt.elo1)] {
            let mean = 1.0 / (1.0 + 10f64.powf(-bound / 400.0));
            let rate =
                error_rate(sprt, Duel::new(2, 2).continuous(), truth, |random| mean + 0.3 * (random.fraction() - 0.5));
            assert!(STATED.contains(&rate), "{truth:?}: {rate}");
        }
    }

    #[test]
    fn a_clean_sweep_ends_the_test() {
        let sprt = Sprt { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05, model: Model::Normalized };
        for (seats, score, expected) in
            [(2, 1.0, Decision::Elo1), (2, 0.0, Decision::Elo0), (4, 1.0, Decision::Elo1), (4, 0.0, Decision::Elo0)]
        {
            let mut duel = Duel::new(seats, seats);
            (0..200).for_each(|_| duel.add(score));
            assert_eq!(sprt.decision(&duel), Some(expected), "{seats} seats, score {score}");
        }
    }
}
