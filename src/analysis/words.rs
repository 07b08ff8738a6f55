//! An analysis in words.

use gamehouse_core::search::{Line, Score};
use gamehouse_core::{Engine, Player, Refusal};

use super::Choice;

/// A 95% interval reaches this many standard errors each way.
const ERRORS_IN_INTERVAL: f64 = 1.96;

/// A line's worth to its mover.
pub fn score(line: &Line, mover: Player) -> String {
    let margin = |scale: f64| line.stderr.map(|error| scale * ERRORS_IN_INTERVAL * error);
    match (line.score, line.equity, line.expect) {
        (_, Some(equity), _) => {
            format!("{equity:+.3}") + &margin(1.0).map_or_else(String::new, |margin| format!(" +/- {margin:.3}"))
        }
        (Score::Mate(moves @ 1..), ..) => format!("wins in {moves}"),
        (Score::Mate(moves), ..) => format!("loses in {}", -moves),
        (_, _, Some(expect)) => {
            format!("{:.1}%", 100.0 * expect[mover])
                + &margin(100.0).map_or_else(String::new, |margin| format!(" +/- {margin:.1}"))
        }
        (Score::Centi(centi), ..) => format!("{:+.2}", f64::from(centi) / 100.0),
    }
}

/// Some moves from the engine's position, as people write them.
pub fn written_line(engine: &mut dyn Engine, tokens: &[String]) -> Result<String, Refusal> {
    let written: Vec<String> = tokens.iter().map_while(|token| engine.play_and_describe(token).ok()).collect();
    for _ in &written {
        engine.undo();
    }
    if written.is_empty() && !tokens.is_empty() {
        return Err("the line is not legal".into());
    }
    Ok(written.join(if written.iter().any(|ply| ply.contains(' ')) { ", " } else { " " }))
}

impl Choice {
    /// Its worth, and the better move if it is marked.
    pub fn comment(&self, mover: Player) -> String {
        match self.better.as_ref().filter(|_| !self.mark.is_empty()) {
            Some((written, line)) => {
                format!("{}; better was {written}, {}", score(&self.line, mover), score(line, mover))
            }
            None => score(&self.line, mover),
        }
    }
}
