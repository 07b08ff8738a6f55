//! Moves and rolls.

use gamehouse_core::view::Effects;
use gamehouse_core::{ErrorKind, Refusal, Turn};

use super::{Event, Session, not_allowed};
use crate::records::{NULL_MOVE, Ply, is_roll, roller};
use crate::text::typed_move;

impl Session {
    /// Plays a move, or a roll of real dice, in the protocol's spelling or as people type it.
    pub fn play(&mut self, text: &str) -> Result<Vec<Event>, Refusal> {
        self.check_unfinished()?;
        let token = typed_move(self.engine.as_ref(), text)?;
        self.play_token(&token)
    }

    /// Plays a move or a roll in the protocol's spelling, and no other.
    pub fn play_token(&mut self, token: &str) -> Result<Vec<Event>, Refusal> {
        self.check_unfinished()?;
        let turn = self.engine.turn();
        let mut events = vec![self.advance(token)?];
        self.history.forget_redo();
        events.extend(self.lapse_offer(turn));
        events.extend(self.go_on());
        Ok(events)
    }

    /// Rolls the session's dice.
    pub fn roll(&mut self) -> Result<Vec<Event>, Refusal> {
        self.check_unfinished()?;
        if !matches!(self.engine.turn(), Turn::Chance(_)) {
            return Err(not_allowed("there is nothing to roll for"));
        }
        self.play_at_random()
    }

    /// Rolls, or plays any legal move, which is the only one where a move is forced.
    pub fn play_at_random(&mut self) -> Result<Vec<Event>, Refusal> {
        self.check_unfinished()?;
        let token = self.random_token();
        self.play_token(&token)
    }

    fn random_token(&mut self) -> String {
        match self.undone_rolls.front() {
            Some(roll) if self.engine.chances().iter().any(|(own, _)| own == roll) => roll.clone(),
            _ => self.engine.random_move(&mut self.dice).expect("an unfinished game has a move"),
        }
    }

    pub(super) fn check_unfinished(&self) -> Result<(), Refusal> {
        if self.state.outcome.is_some() { Err(ErrorKind::GameOver.because("the game is over")) } else { Ok(()) }
    }

    /// Plays one ply, with no thought for what follows from it.
    fn advance(&mut self, token: &str) -> Result<Event, Refusal> {
        let turn = self.engine.turn();
        let player = turn.player();
        if token == NULL_MOVE && self.has_left(player) {
            self.engine.play_null_move()?;
            self.note(turn, Ply::new(token, 0));
            return Ok(Event::Skipped { player });
        }
        let (effects, remark) = if self.describes_moves {
            (self.engine.effects(token)?, self.engine.narrate(token))
        } else {
            (Effects::default(), None)
        };
        let token = self.engine.play(token)?;
        self.note(turn, Ply::new(&token, 0));
        Ok(match turn {
            Turn::Chance(_) => Event::Rolled { player: roller(turn, self.engine.turn()), token, effects, remark },
            _ => Event::Moved { player, token, effects, remark },
        })
    }

    /// Keeps the account of a ply that the engine has played at a turn.
    pub(super) fn note(&mut self, turn: Turn, ply: Ply) {
        let (player, is_roll, is_skipped) = (turn.player(), is_roll(turn, &ply.token), ply.token == NULL_MOVE);
        if !is_skipped {
            self.mark_undo_point_before(turn, &ply.token);
        }
        self.leg().plies.push(ply);
        self.state.last_chooser = None;
        if is_roll {
            self.undone_rolls.pop_front();
        } else if !is_skipped {
            self.state.last_chooser = Some(player);
            if let Some(clock) = &mut self.state.clocks[player] {
                clock.finish_move();
            }
        }
    }

    /// Ends the game if the rules do, and lets the turns go by of players who have left it.
    pub(super) fn go_on(&mut self) -> Vec<Event> {
        let mut events = self.end_by_rules();
        while self.state.outcome.is_none() && self.is_skipped(self.engine.turn().player()) {
            let stand_in = self.advance(NULL_MOVE).or_else(|_| {
                // A game that cannot skip a turn has it played at random.
                let token = self.random_token();
                self.advance(&token)
            });
            events.push(stand_in.expect("a random move is legal"));
            events.extend(self.end_by_rules());
        }
        events
    }
}
