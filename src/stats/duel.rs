//! One engine against another, measured in rounds.

use std::collections::BTreeMap;

use super::sample::{Sample, normal_chance};

/// Normalised Elo for a lead of one standard deviation of a game: 800 / ln 10.
pub const NORMALISED_SCALE: f64 = 800.0 / std::f64::consts::LN_10;

/// The lead in Elo of an engine that has this mean score in one of so many seats.
pub fn elo_lead(score: f64, seats: usize) -> f64 {
    400.0 * ((seats - 1) as f64 * score / (1.0 - score)).log10()
}

/// The first engine's mean score in each round.
#[derive(Clone, Debug)]
pub struct Duel {
    /// It holds one of this many seats, and the other engine the rest.
    pub(super) seats: usize,
    pub(super) games_per_round: usize,
    pub(super) rounds: Sample,
    /// With two seats and one or two games a round, the rounds that scored 0, 1, 2... half points.
    counts: Option<Vec<u64>>,
    /// Otherwise, the rounds with each score, in parts of [`SCORE_PARTS`].
    other_counts: BTreeMap<u32, u64>,
    /// With the luck taken off, a score may be any number, and none is counted.
    pub(super) is_continuous: bool,
}

/// Divisible by every number of seats, twice over, so that the usual scores are whole numbers of parts.
const SCORE_PARTS: u32 = 3600;

impl Duel {
    pub fn new(seats: usize, games_per_round: usize) -> Self {
        let counts = (seats == 2 && games_per_round <= 2).then(|| vec![0; 2 * games_per_round + 1]);
        Self {
            seats,
            games_per_round,
            rounds: Sample::default(),
            counts,
            other_counts: [(0, 0), (SCORE_PARTS, 0)].into(),
            is_continuous: false,
        }
    }

    /// Makes it a duel of continuous scores, as they are once their luck is taken off.
    pub(crate) fn continuous(self) -> Self {
        Self { counts: None, is_continuous: true, ..self }
    }

    /// A duel from three counts of games or five of pairs, worst first.
    pub fn from_counts(counts: &[u64]) -> Self {
        let mut duel = Self { counts: Some(counts.to_vec()), ..Self::new(2, counts.len() / 2) };
        for (half_points, &count) in counts.iter().enumerate() {
            duel.rounds.add_many(half_points as f64 / (counts.len() - 1) as f64, count as f64);
        }
        duel
    }

    pub fn add(&mut self, score: f64) {
        self.rounds.add(score);
        if self.is_continuous {
            return;
        }
        *match &mut self.counts {
            Some(counts) => &mut counts[(score * (2 * self.games_per_round) as f64).round() as usize],
            None => self.other_counts.entry((score * f64::from(SCORE_PARTS)).round() as u32).or_default(),
        } += 1;
    }

    /// Scores from 0 to 1, each with the number of rounds that had it.
    pub(super) fn histogram(&self) -> Vec<(f64, u64)> {
        match &self.counts {
            Some(counts) => {
                (0..).zip(counts).map(|(index, &count)| (f64::from(index) / (counts.len() - 1) as f64, count)).collect()
            }
            None => self
                .other_counts
                .iter()
                .map(|(&parts, &count)| (f64::from(parts) / f64::from(SCORE_PARTS), count))
                .collect(),
        }
    }

    pub fn counts(&self) -> Option<&[u64]> {
        self.counts.as_deref()
    }

    /// The score of equal engines.
    pub(super) fn par(&self) -> f64 {
        1.0 / self.seats as f64
    }

    fn lead_at(&self, score: f64) -> Option<f64> {
        Some(elo_lead(score, self.seats)).filter(|lead| lead.is_finite())
    }

    pub fn elo(&self) -> Option<f64> {
        self.lead_at(self.rounds.mean()?)
    }

    /// Half the 95% interval of the Elo.
    pub fn error(&self) -> Option<f64> {
        let (mean, margin) = (self.rounds.mean()?, self.rounds.margin()?);
        Some((self.lead_at(mean + margin)? - self.lead_at(mean - margin)?) / 2.0)
    }

    /// The likelihood that the first engine is the stronger.
    pub fn los(&self) -> Option<f64> {
        let lead = (self.rounds.mean()? - self.par()) / self.rounds.standard_error()?;
        Some(normal_chance(lead))
    }

    /// The lead measured against the noise of one game.
    pub fn nelo(&self) -> Option<f64> {
        Some(NORMALISED_SCALE * (self.rounds.mean()? - self.par()) / self.game_deviation()?)
    }

    /// Half the 95% interval of that.
    pub fn nelo_error(&self) -> Option<f64> {
        Some(NORMALISED_SCALE * self.rounds.margin()? / self.game_deviation()?)
    }

    pub(super) fn game_deviation(&self) -> Option<f64> {
        Some((self.games_per_round as f64 * self.rounds.variance()?).sqrt())
    }
}
