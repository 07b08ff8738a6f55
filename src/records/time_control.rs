//! How much time a player is given.

use gamehouse_core::number;
use serde::{Deserialize, Serialize};

/// About three years, which keeps sums of times far from overflow.
const MAX_SECONDS: f64 = 1e8;

/// A time control, such as `300+2` or `40/60`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// The time is given again after every so many moves.
    pub moves: Option<u32>,
    /// The time at the start.
    pub time_ms: u64,
    /// Added after each move.
    pub increment_ms: u64,
}

/// Reads seconds, such as `0.05` or `1:30`, as milliseconds.
pub fn parse_seconds(text: &str) -> Option<u64> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let seconds: f64 = seconds.strip_suffix('s').unwrap_or(seconds).parse().ok().filter(|seconds| *seconds >= 0.0)?;
    let total = 60.0 * f64::from(number::<u32>(minutes, ..)?) + seconds;
    (total <= MAX_SECONDS).then(|| (total * 1000.0).round() as u64)
}

impl TimeControl {
    /// Reads `[MOVES/]TIME[+INCREMENT]`.
    pub fn parse(text: &str) -> Option<Self> {
        let (moves, rest) = match text.split_once('/') {
            Some(("inf" | "infinite", rest)) => (None, rest),
            Some((moves, rest)) => (Some(number(moves, ..)?).filter(|&moves| moves > 0), rest),
            None => (None, text),
        };
        let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let control = Self { moves, time_ms: parse_seconds(time)?, increment_ms: parse_seconds(increment)? };
        (control.time_ms + control.increment_ms > 0).then_some(control)
    }

    /// The control as PGN's `TimeControl` tag spells it.
    pub fn spell(&self) -> String {
        let seconds = |milliseconds: u64| milliseconds as f64 / 1000.0;
        let moves = self.moves.map_or_else(String::new, |moves| format!("{moves}/"));
        let increment = if self.increment_ms == 0 { String::new() } else { format!("+{}", seconds(self.increment_ms)) };
        format!("{moves}{}{increment}", seconds(self.time_ms))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_read_as_other_managers_write_them() {
        for (text, spelled) in [
            ("10+0.1", "10+0.1"),
            ("40/1:30", "40/90"),
            ("0/60+0", "60"),
            ("inf/10+0.1", "10+0.1"),
            ("0+0.05s", "0+0.05"),
        ] {
            assert_eq!(TimeControl::parse(text).unwrap().spell(), spelled);
        }
        for text in ["", "0", "-1", "10+", "nan", "1e30", "a/10", "10+-1"] {
            assert_eq!(TimeControl::parse(text), None, "{text}");
        }
    }
}
