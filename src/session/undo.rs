//! Taking play back, and putting it back again.

use gamehouse_core::{Draws, PASS, Refusal, Turn};

use super::{Event, RunningClock, Seat, Session, State, not_allowed};
use crate::records::{Ply, is_roll, play_ply};

/// The moments of the game on the board that play can go back or forward to.
#[derive(Default)]
pub(super) struct History {
    /// The states to undo to, each with the number of plies that had been played.
    earlier: Vec<(usize, State)>,
    /// The states to redo to, each with the plies that lead to it from the one before. The nearest is the last.
    later: Vec<(Vec<Ply>, State)>,
}

impl History {
    pub fn forget_redo(&mut self) {
        self.later.clear();
    }

    /// A record has the clocks only as they stood at its end.
    pub fn set_clocks(&mut self, clocks: &[Option<RunningClock>]) {
        for (_, state) in &mut self.earlier {
            state.clocks = clocks.to_vec();
        }
    }
}

impl Session {
    pub(super) fn mark_undo_point(&mut self) {
        if self.seats.iter().any(Seat::is_person) {
            self.history.earlier.push((self.plies(), self.state.clone()));
        }
    }

    /// An undo goes back to a person's choice, or to their roll in a game that has nothing else.
    pub(super) fn mark_undo_point_before(&mut self, turn: Turn, token: &str) {
        let has_say = if matches!(turn, Turn::Choice(_)) { token != PASS } else { !self.engine.about().has_choices };
        if has_say && self.seats[turn.player()].is_person() && !self.has_left(turn.player()) {
            self.mark_undo_point();
        }
    }

    /// Whether [`Session::undo`] has anything to take back.
    pub fn can_undo(&self) -> bool {
        !self.history.earlier.is_empty()
    }

    /// Whether [`Session::redo`] has anything to put back.
    pub fn can_redo(&self) -> bool {
        !self.history.later.is_empty()
    }

    /// Goes back to before the last thing that a person did in this game. The same dice will come again.
    pub fn undo(&mut self) -> Result<Vec<Event>, Refusal> {
        let (plies, state) =
            self.history.earlier.pop().ok_or_else(|| not_allowed("there is no move of yours to take back"))?;
        let taken_back = self.leg().plies.split_off(plies);
        for ply in taken_back.iter().rev() {
            self.engine.undo();
            if is_roll(self.engine.turn(), &ply.token) {
                self.undone_rolls.push_front(ply.token.clone());
            }
        }
        let later = self.restore(state);
        self.history.later.push((taken_back, later));
        Ok(vec![Event::Jumped { plies }])
    }

    /// Puts back what the last undo took, unless something else has been played since.
    pub fn redo(&mut self) -> Result<Vec<Event>, Refusal> {
        let (plies, state) = self.history.later.pop().ok_or_else(|| not_allowed("there is nothing to put back"))?;
        self.mark_undo_point();
        // A game that was resumed from a record may run past a draw that nobody claimed.
        self.engine.judge_draws(Draws::ByGui);
        for ply in plies {
            if play_ply(self.engine.as_mut(), &ply.token).expect("it has been played before").is_roll {
                self.undone_rolls.pop_front();
            }
            self.leg().plies.push(ply);
        }
        self.engine.judge_draws(Draws::ByRule);
        self.restore(state);
        let mut events = vec![Event::Jumped { plies: self.plies() }];
        events.extend(self.outcome_events());
        Ok(events)
    }

    /// Returns the state that it replaces.
    fn restore(&mut self, state: State) -> State {
        self.leg().scores = state.outcome.map(|(scores, _)| scores);
        self.offer = None;
        std::mem::replace(&mut self.state, state)
    }
}
