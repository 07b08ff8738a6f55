//! The players' clocks. The front end measures the time, and the session keeps the account.

use std::time::Duration;

use gamehouse_core::search::Clock;
use gamehouse_core::{Player, Refusal, Scores};

use super::{Event, Reason, Session};
use crate::games::board_like;
use crate::records::TimeControl;

/// A player's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunningClock {
    /// What it began with, and what it gains.
    pub control: TimeControl,
    /// What is left.
    pub remaining: Duration,
    /// The moves until the time is given again.
    pub moves_to_go: Option<u32>,
}

impl RunningClock {
    /// A control that is all increment gives the first move one too.
    pub(crate) fn new(control: TimeControl) -> Self {
        let first = if control.time_ms == 0 { control.increment_ms } else { control.time_ms };
        Self { control, remaining: Duration::from_millis(first), moves_to_go: control.moves }
    }

    pub(super) fn finish_move(&mut self) {
        self.remaining += Duration::from_millis(self.control.increment_ms);
        self.moves_to_go = self.moves_to_go.map(|moves| moves.saturating_sub(1));
        if self.moves_to_go == Some(0) {
            self.moves_to_go = self.control.moves;
            self.remaining += Duration::from_millis(self.control.time_ms);
        }
    }
}

impl From<RunningClock> for Clock {
    fn from(clock: RunningClock) -> Self {
        let increment = Duration::from_millis(clock.control.increment_ms);
        Self { remaining: clock.remaining, increment, moves_to_go: clock.moves_to_go }
    }
}

impl Session {
    /// Gives each seat in order a fresh clock, or none. Every game of a match begins with full clocks.
    pub fn set_clocks(&mut self, controls: &[Option<TimeControl>]) {
        for (seat, clock) in self.state.clocks.iter_mut().enumerate() {
            *clock = controls.get(seat).copied().flatten().map(RunningClock::new);
        }
    }

    /// Gives the first move its increment too, as other tournament managers do.
    pub(crate) fn add_first_increments(&mut self) {
        for clock in self.state.clocks.iter_mut().flatten() {
            clock.remaining = Duration::from_millis(clock.control.time_ms + clock.control.increment_ms);
        }
    }

    /// Each seat's clock.
    pub fn clocks(&self) -> &[Option<RunningClock>] {
        &self.state.clocks
    }

    /// Takes time off the clock of the player on turn. One who has less than that loses on time, or draws against a
    /// bare king.
    pub fn spend(&mut self, time: Duration) -> Vec<Event> {
        let player = self.engine.turn().player();
        if self.state.outcome.is_some() || self.has_left(player) {
            return Vec::new();
        }
        let Some(clock) = &mut self.state.clocks[player] else { return Vec::new() };
        let has_fallen = time > clock.remaining;
        clock.remaining = clock.remaining.saturating_sub(time);
        if has_fallen { self.depart(player, Reason::Time, self.engine.stake()) } else { Vec::new() }
    }

    /// Whether one of two players is down to a piece that cannot win, as a bare king cannot. The game says so itself,
    /// by calling it a draw when that piece is alone with one of the other's.
    pub(super) fn is_bare(&self, player: Player) -> bool {
        let pieces = self.engine.view(&[]).map(|view| view.pieces).unwrap_or_default();
        let (own, others): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|piece| piece.owner == Some(player));
        let [last] = &own[..] else { return false };
        let is_drawn_with = |other| -> Result<bool, Refusal> {
            let mut board = board_like(self.engine.as_ref())?;
            board.set_position(Some(&self.engine.arrange(&[last.clone(), other], player)?), &[])?;
            Ok(board.scores() == Some(Scores::draw(2)))
        };
        last.count == 1 && others.into_iter().any(|other| is_drawn_with(other).unwrap_or(false))
    }
}
