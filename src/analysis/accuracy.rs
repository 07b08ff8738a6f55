//! Accuracy, by the formulas that lichess publishes.

use super::verdict::{Choice, Verdict};

/// A move's accuracy from 0 to 100, given the share of a win that it lost.
pub fn of_move(loss: f64) -> f64 {
    const BONUS_FOR_DOUBT: f64 = 1.0;
    (103.1668 * libm::exp(-4.354 * loss) - 3.1669 + BONUS_FOR_DOUBT).clamp(0.0, 100.0)
}

/// Gives each choice the standard deviation of the last few standings, in percent.
pub fn weigh(verdicts: &mut [Verdict]) {
    let mut choices: Vec<&mut Choice> = verdicts.iter_mut().filter_map(|verdict| verdict.choice.as_mut()).collect();
    let Some(first) = choices.first() else { return };
    let start = first.better.as_ref().map_or(first.standing, |better| better.evaluation.standing);
    let standings: Vec<f64> = [start].into_iter().chain(choices.iter().map(|choice| choice.standing)).collect();
    let width = (choices.len() / 10).clamp(2, 8);
    for (index, choice) in choices.iter_mut().enumerate() {
        let window = &standings[(index + 2).saturating_sub(width)..][..width];
        let mean = window.iter().sum::<f64>() / width as f64;
        let variance = window.iter().map(|standing| (standing - mean).powi(2)).sum::<f64>() / width as f64;
        choice.volatility = (100.0 * variance.sqrt()).clamp(0.5, 12.0);
    }
}

/// Halfway between the harmonic mean of some moves' accuracies and their mean weighted by volatility.
pub fn of_game(choices: &[&Choice]) -> Option<f64> {
    let weights: f64 = choices.iter().map(|choice| choice.volatility).sum();
    let weighted: f64 = choices.iter().map(|choice| choice.volatility * choice.accuracy).sum();
    let reciprocals: f64 = choices.iter().map(|choice| 1.0 / choice.accuracy.max(1.0)).sum();
    (!choices.is_empty()).then(|| ((weighted / weights + choices.len() as f64 / reciprocals) / 2.0).min(100.0))
}
