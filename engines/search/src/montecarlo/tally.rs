//! The mean of some sampled scores, and how far it can be trusted.

use gamehouse_core::search::Line;
use gamehouse_core::{Player, Scores};

#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    mover: Player,
    samples: u64,
    sums: Scores,
    /// Of the mover's scores only.
    sum_of_squares: f64,
}

impl Tally {
    pub fn new(players: usize, mover: Player) -> Self {
        Self { mover, samples: 0, sums: Scores::zero(players), sum_of_squares: 0.0 }
    }

    #[inline]
    pub fn add(&mut self, scores: &Scores) {
        self.samples += 1;
        self.sum_of_squares += scores[self.mover] * scores[self.mover];
        self.sums.iter_mut().zip(scores.iter()).for_each(|(sum, score)| *sum += score);
    }

    /// Moves every sample of `other` into this tally.
    pub fn take_from(&mut self, other: &mut Self) {
        self.samples += other.samples;
        self.sum_of_squares += other.sum_of_squares;
        self.sums.iter_mut().zip(other.sums.iter()).for_each(|(sum, more)| *sum += more);
        *other = Self::new(self.sums.len(), self.mover);
    }

    pub fn samples(&self) -> u64 {
        self.samples
    }

    /// With no samples, every player has the same. A sample less its luck may stray outside 0 to 1, but no mean does.
    pub fn means(&self) -> Scores {
        if self.samples == 0 {
            return Scores::draw(self.sums.len());
        }
        let means: Scores = self.sums.iter().map(|sum| (sum / self.samples as f64).max(0.0)).collect();
        let excess = if self.sums.iter().any(|&sum| sum < 0.0) { means.iter().sum() } else { 1.0 };
        means.iter().map(|mean| mean / excess).collect()
    }

    /// The spread counts one win and one loss that were never sampled, or a few equal samples would claim certainty.
    fn standard_error(&self) -> f64 {
        let padded = self.samples as f64 + 2.0;
        let mean = (self.sums[self.mover] + 1.0) / padded;
        let variance = (self.sum_of_squares + 1.0) / padded - mean * mean;
        (variance.max(0.0) / self.samples.max(1) as f64).sqrt()
    }

    pub fn line<M>(&self, pv: Vec<M>, bias: f64) -> Line<M> {
        // A score lies between 0 and 1, so two errors from the mean need reach no further than the farther end.
        let means = self.means();
        let most = means[self.mover].max(1.0 - means[self.mover]) / 2.0;
        Line { stderr: Some(self.standard_error().hypot(bias).min(most)), ..Line::expecting(means, self.mover, pv) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_equal_samples_are_not_certainty() {
        let mut tally = Tally::new(2, 0);
        (0..3).for_each(|_| tally.add(&Scores::win(0, 2)));
        assert!(tally.standard_error() > 0.2);
    }

    #[test]
    fn pooled_coin_tosses_have_the_binomial_error() {
        let (mut pooled, mut own) = (Tally::new(2, 1), Tally::new(2, 1));
        for winner in [0, 1] {
            (0..5000).for_each(|_| own.add(&Scores::win(winner, 2)));
            pooled.take_from(&mut own);
        }
        assert_eq!(pooled.means(), Scores::draw(2));
        assert!((pooled.standard_error() - 0.005).abs() < 1e-9);
    }
}
