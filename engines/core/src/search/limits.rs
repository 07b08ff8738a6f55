//! What a search may spend.

use std::time::Duration;

/// The limits of one search. It ends at the first that it reaches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    /// Stop at a forced win in this many moves.
    pub mate: Option<u32>,
    /// The mover's clock.
    pub clock: Option<Clock>,
    /// Whether the search plays or analyses.
    pub purpose: Purpose,
}

/// What a search is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// The strongest move, which may come from a book.
    #[default]
    Play,
    /// The truth about a position, so no book answers for the search.
    Analyse,
}

/// A player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    /// Added after the move.
    pub increment: Duration,
    /// Moves until the clock is refilled, this one included.
    pub moves_to_go: Option<u32>,
}

/// The time that one move gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Budget {
    /// What an ordinary move should take.
    pub aim: Duration,
    /// What no move may pass.
    pub most: Duration,
}

impl Limits {
    /// A search to a depth.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A search of so many nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search for a fixed time.
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time), ..Self::default() }
    }

    /// The same limits, for a search that analyses.
    pub fn analysing(self) -> Self {
        Self { purpose: Purpose::Analyse, ..self }
    }
}

impl Clock {
    const INCREMENT_SHARE: f64 = 0.75;
    const MOST_OVER_AIM: f64 = 4.5;
    const MOST_OF_REMAINING: f64 = 0.6;
    /// Lag is paid on every move, and now and then several times over, so some is kept for the moves to come.
    const OVERHEADS_KEPT: u32 = 5;
    /// A clock that is below that reserve already still gives a move this part of what it has.
    const PARTS_OF_A_LOW_CLOCK: u32 = 8;
    /// Most of its increment then goes to fill the reserve again, or lag would drain it in a long game.
    const LOW_INCREMENT_SHARE: f64 = 0.25;

    pub(super) fn budget(self, overhead: Duration, moves_ahead: u32) -> Budget {
        let moves = self.moves_to_go.filter(|&moves| moves > 0).map_or(moves_ahead, |moves| moves.min(moves_ahead));
        let spare = self.remaining.saturating_sub(overhead);
        let reserve = overhead * Self::OVERHEADS_KEPT.min(moves - 1);
        let usable = spare.saturating_sub(reserve).max(spare / Self::PARTS_OF_A_LOW_CLOCK);
        let share = if spare < reserve { Self::LOW_INCREMENT_SHARE } else { Self::INCREMENT_SHARE };
        let aim = usable / moves + self.increment.mul_f64(share);
        let most = aim.mul_f64(Self::MOST_OVER_AIM).min(usable.mul_f64(Self::MOST_OF_REMAINING));
        Budget { aim: aim.min(most), most }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_gets_the_whole_clock() {
        let ms = Duration::from_millis;
        for remaining in [0, 1, 10, 11, 200, 60_000, 5_000_000_000] {
            for increment in [0, 10, 20_000] {
                for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                    let clock = Clock { remaining: ms(remaining), increment: ms(increment), moves_to_go };
                    let budget = clock.budget(ms(10), 25);
                    assert!(budget.aim <= budget.most, "{clock:?}");
                    assert!(budget.most <= ms(remaining.saturating_sub(10)).mul_f64(0.61), "{clock:?}");
                }
            }
        }
    }

    #[test]
    fn lag_does_not_drain_the_reserve_in_a_long_game() {
        let (ms, lag) = (Duration::from_millis, Duration::from_micros(500));
        let mut clock = Clock { remaining: ms(80), increment: ms(1), moves_to_go: None };
        for _ in 0..1000 {
            clock.remaining = clock.remaining + clock.increment - clock.budget(ms(10), 80).aim - lag;
            assert!(clock.remaining > ms(55), "{clock:?}");
        }
    }
}
