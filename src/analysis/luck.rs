//! What the dice gave.

use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::{Engine, Refusal};

use super::verdict::Verdict;

/// In a game of points, what a roll gave player 1 over the mean of all rolls, in points and in equity. However poorly
/// the rolls are judged, this averages zero, so taking it off a result leaves the mean true.
pub fn in_points(engine: &mut dyn Engine, rolled: &str) -> Result<[f64; 2], Refusal> {
    let (mut points, mut equity) = (0.0, 0.0);
    for (roll, chance) in engine.chances() {
        engine.play(&roll)?;
        let sign = if engine.turn().player() == 0 { 1.0 } else { -1.0 };
        let answer = engine.search(&Limits::depth(1).analysing(), &[], &Signals::default(), &|_| ());
        engine.undo();
        let report = answer?.report.ok_or("the game is over")?;
        let (line, surprise) = (&report.lines[0], f64::from(roll == rolled) - chance);
        points += surprise * line.expect.map_or(0.0, |expect| expect[0] - expect[1]);
        equity += surprise * sign * line.equity.unwrap_or(0.0);
    }
    Ok([points, equity])
}

/// In any other game, gives each roll the change that it made to the players' chances, which were `start` before the
/// first. Those chances are sampled, but each stands at the end of one change and the start of the next, so over a game
/// most of their noise cancels.
pub fn in_chances(start: &[f64], verdicts: &mut [Verdict]) {
    let mut before = start.to_vec();
    for index in 0..verdicts.len() {
        if verdicts[index].is_roll
            && let Some(after) = verdicts[index..].iter().take(2).find_map(at_best)
        {
            let gains: Vec<f64> = after.iter().zip(&before).map(|(after, before)| after - before).collect();
            let roll = &mut verdicts[index];
            (roll.luck, roll.own_luck) = (gains[0], gains[roll.player]);
            roll.gains = gains;
        }
        if let Some(expect) = verdicts[index].evaluation.as_ref().and_then(|evaluation| evaluation.expect.as_ref()) {
            before.clone_from(expect);
        }
    }
}

/// The players' chances after a ply, had it been the best.
fn at_best(verdict: &Verdict) -> Option<&Vec<f64>> {
    let better = verdict.choice.as_ref().and_then(|choice| choice.better.as_ref());
    better.map(|better| &better.evaluation).or(verdict.evaluation.as_ref())?.expect.as_ref()
}
