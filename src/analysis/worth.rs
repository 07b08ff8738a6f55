//! What a line means for the player to move.

use gamehouse_core::search::{Line, Score};
use gamehouse_core::{About, Player};

/// Engines report a win from an endgame table as a score beyond this, which no evaluation reaches.
pub const TABLE_WIN_CENTI: i32 = 15_000;
/// Lichess's curve from UCI's centipawns to a chance of winning, so that a review can be set beside one of its own.
const UCI_CENTI_PER_LOG_ODDS: f64 = 271.6;

/// Whether the mover wins or loses by force, if either.
pub fn is_won(line: &Line) -> Option<bool> {
    match line.score {
        Score::Mate(moves) => Some(moves > 0),
        Score::Centi(centi) => (centi.abs() >= TABLE_WIN_CENTI).then_some(centi > 0),
    }
}

/// The mover's final score, if it is proven.
pub fn proven_share(line: &Line, mover: Player) -> Option<f64> {
    if let Some(is_won) = is_won(line) {
        return Some(f64::from(is_won));
    }
    let by_sign = 0.5 + 0.5 * f64::from(line.score.rank().signum());
    (line.is_proven && line.equity.is_none()).then(|| line.expect.map_or(by_sign, |expect| expect[mover]))
}

/// How the mover stands by the line's score, from 0 to 1.
pub fn share(about: &About, line: &Line, mover: Player) -> f64 {
    match (line.equity, line.expect, is_won(line)) {
        (Some(equity), ..) => (equity / 2.0 + 0.5).clamp(0.0, 1.0),
        (_, Some(expect), _) => expect[mover],
        (_, _, Some(is_won)) => f64::from(is_won),
        _ => {
            let scale = if about.speaks_uci { UCI_CENTI_PER_LOG_ODDS } else { about.centi_per_log_odds };
            1.0 / (1.0 + libm::exp(-f64::from(line.score.rank()) / scale))
        }
    }
}
