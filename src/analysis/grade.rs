//! What a move lost, and the mark that it earns.

use gamehouse_core::Board;
use gamehouse_core::search::{Line, Score};

use super::verdict::Flaw;
use super::words::ERRORS_IN_INTERVAL;
use super::worth::{is_won, proven_share, share};

/// The marks of an inaccuracy, a mistake and a blunder.
pub const MARKS: [&str; 3] = ["?!", "?", "??"];
/// The first sentence of the remark on each.
pub const MARK_NAMES: [&str; 3] = ["Inaccuracy.", "Mistake.", "Blunder."];
/// What earns each: in the share of a win, the same where dice make every choice count for less, and in equity.
const LOSSES: [f64; 3] = [0.05, 0.10, 0.15];
const LOSSES_WITH_DICE: [f64; 3] = [0.01, 0.03, 0.06];
const LOSSES_IN_EQUITY: [f64; 3] = [0.04, 0.08, 0.16];
/// A mate that is missed or allowed is an inaccuracy, or a mistake, if the game is as good as decided without it.
/// In chess these shares are ten pawns and seven.
const DECIDED_SHARES: [f64; 2] = [0.9754, 0.9294];
/// A longer mate than this may be put off, since a search does not find the shortest of those.
const SHORT_MATE: i32 = 3;
const MAX_CENTI: i32 = 1000;

pub struct Grade {
    pub loss: f64,
    pub centi_loss: Option<i32>,
    /// An index of [`MARKS`].
    pub severity: Option<usize>,
    pub flaw: Option<Flaw>,
}

impl Grade {
    /// Compares the line that was played with the best, both from the board's position.
    pub fn new(board: &dyn Board, best: &Line, played: &Line) -> Self {
        let (about, mover) = (board.about(), board.turn().player());
        let (before, after) = match (proven_share(best, mover), proven_share(played, mover)) {
            (Some(before), Some(after)) => (before, after),
            // A puzzle's solution that was not found may still be there.
            _ if board.players() == 1 => return Self { loss: 0.0, centi_loss: None, severity: None, flaw: None },
            _ => (share(&about, best, mover), share(&about, played, mover)),
        };
        let (loss, thresholds) = match (best.equity.zip(played.equity), played.expect) {
            (Some((best, played)), _) => (best - played, LOSSES_IN_EQUITY),
            (None, Some(_)) => (before - after, LOSSES_WITH_DICE),
            (None, None) => (before - after, LOSSES),
        };
        let noise = ERRORS_IN_INTERVAL * best.stderr.unwrap_or(0.0).hypot(played.stderr.unwrap_or(0.0));
        let flaw = flaw(best, played);
        let by_lead = |lead: f64| DECIDED_SHARES.iter().filter(|&&decided| lead < decided).count();
        let severity = match flaw {
            Some(Flaw::MissedMate) => Some(by_lead(after)),
            Some(Flaw::AllowedMate) => Some(by_lead(1.0 - before)),
            None if loss <= noise => None,
            None => thresholds.iter().rposition(|&least| loss >= least),
        };
        let centi = |line: &Line| line.score.rank().clamp(-MAX_CENTI, MAX_CENTI);
        let has_unit = played.expect.is_none() && played.equity.is_none() && board.players() > 1;
        Self { loss: loss.max(0.0), centi_loss: has_unit.then(|| (centi(best) - centi(played)).max(0)), severity, flaw }
    }

    pub fn mark(&self) -> &'static str {
        self.severity.map_or("", |severity| MARKS[severity])
    }

    /// The remark on a marked move, such as "Blunder. Missed mate in 1. Ra8# was best."
    pub fn remark(&self, board: &dyn Board, [best, played]: [&Line; 2], better: &str) -> String {
        let Some(severity) = self.severity else { return String::new() };
        let [win, loss] = if board.about().speaks_uci { ["mate", "mate"] } else { ["a win", "a loss"] };
        let flaw = match (self.flaw, best.score, played.score) {
            (Some(Flaw::MissedMate), Score::Mate(moves), _) => format!(" Missed {win} in {moves}."),
            (Some(Flaw::AllowedMate), _, Score::Mate(moves)) => format!(" Allows {loss} in {}.", -moves),
            _ => String::new(),
        };
        format!("{}{flaw} {better} was best.", MARK_NAMES[severity])
    }
}

fn flaw(best: &Line, played: &Line) -> Option<Flaw> {
    match (best.score, played.score) {
        (Score::Mate(1..), _) if is_won(played) != Some(true) => Some(Flaw::MissedMate),
        (Score::Mate(1..=SHORT_MATE), _) if played.score.rank() < best.score.rank() => Some(Flaw::MissedMate),
        (_, Score::Mate(..=0)) if is_won(best) != Some(false) => Some(Flaw::AllowedMate),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use Score::{Centi, Mate};

    use super::*;

    #[test]
    fn mates_are_marked_by_how_the_game_stands_without_them() {
        let board = crate::games::find_game("chess").unwrap().engine();
        let (missed, allowed) = (Some(Flaw::MissedMate), Some(Flaw::AllowedMate));
        for (best, played, mark, flaw) in [
            (Mate(1), Centi(1200), "?!", missed),
            (Mate(4), Centi(800), "?", missed),
            (Mate(2), Centi(600), "??", missed),
            (Mate(2), Mate(-1), "??", missed),
            (Mate(1), Mate(5), "?!", missed),
            (Mate(9), Mate(11), "", None),
            (Mate(9), Centi(19_990), "", None),
            (Centi(-600), Mate(-1), "??", allowed),
            (Centi(-800), Mate(-1), "?", allowed),
            (Centi(-1200), Mate(-3), "?!", allowed),
            (Mate(-5), Mate(-1), "", None),
            (Centi(30), Centi(-10), "", None),
            (Centi(30), Centi(-30), "?!", None),
            (Centi(30), Centi(-150), "??", None),
        ] {
            let [best, played] = [best, played].map(|score| Line::new(score, Vec::new()));
            let grade = Grade::new(board.as_ref(), &best, &played);
            assert_eq!((grade.mark(), grade.flaw), (mark, flaw), "{best:?} {played:?}");
        }
    }
}
