//! What people do at a table.

use std::time::Duration;

use gamehouse::session::{Awaiting, Event};
use gamehouse::{Limits, Player, Refusal, Turn};
use serde_json::{Value, json};

use super::{Opener, Table, game};
use crate::serve::access::Role;
use crate::serve::outbox::{Reply, RequestError, Responder};
use crate::serve::pool::{Ticket, Worker};
use crate::serve::request::Action;
use crate::serve::spot::Spot;
use crate::serve::study::{lines, review};

const HINT_TIME: Duration = Duration::from_millis(700);
/// This many playouts give the chances to about one percent.
const GAMES_FOR_CHANCES: u64 = 10_000;

/// What is left to do once an action is allowed.
enum Followup {
    Done(Value),
    Hint,
    Luck,
    Chances,
    AskTutor(String),
}

impl Table {
    pub(super) fn act(&mut self, action: Action, responder: Responder, open: Opener<'_>) {
        let Some(page) = self.watchers.iter().position(|own| own.outbox.is_for_same_page(&responder.outbox)) else {
            return;
        };
        match self.try_action(action, page, open) {
            Err(problem) => responder.reply(Err(problem)),
            Ok(Followup::Done(value)) => responder.reply(Ok(value)),
            Ok(Followup::AskTutor(token)) => self.ask_tutor(token, responder),
            Ok(Followup::Hint) => {
                let spot = Spot::of(&self.game.session);
                let work = move |worker: &mut Worker, ticket: &Ticket| {
                    let engine = worker.engine(&spot)?;
                    let best = lines::best(engine, &Limits::movetime(HINT_TIME), ticket)?;
                    Ok(lines::line(engine, &best))
                };
                self.watchers[page].hint = Some(self.services.play.answer(responder, work));
            }
            Ok(Followup::Chances) => {
                let spot = Spot::of(&self.game.session);
                let work = move |worker: &mut Worker, ticket: &Ticket| {
                    let limits = Limits { movetime: Some(HINT_TIME), ..Limits::nodes(GAMES_FOR_CHANCES) };
                    let expect = lines::best(worker.engine(&spot)?, &limits, ticket)?.expect;
                    Ok(json!({"chances": expect.map(|expect| expect.to_vec())}))
                };
                self.watchers[page].hint = Some(self.services.play.answer(responder, work));
            }
            Ok(Followup::Luck) => {
                let work = review::luck(Spot::of(&self.game.session));
                self.watchers[page].luck = Some(self.services.study.answer(responder, work));
            }
        }
    }

    fn try_action(&mut self, action: Action, page: usize, open: Opener<'_>) -> Reply<Followup> {
        if let Action::Pick { state, .. }
        | Action::Effects { state, .. }
        | Action::Move { state, .. }
        | Action::Roll { state }
        | Action::NextGame { state }
        | Action::Chances { state }
        | Action::Hint { state } = action
            && state != self.state
        {
            return Err(RequestError::stale());
        }
        let is_host = self.watchers[page].role == Role::Host;
        let events = match action {
            Action::Pick { picks, .. } => {
                let picks: Vec<&str> = picks.iter().map(String::as_str).collect();
                return Ok(Followup::Done(json!(self.game.session.board().view(&picks)?)));
            }
            Action::Effects { r#move, .. } => {
                return Ok(Followup::Done(json!(self.game.session.board().effects(&r#move)?)));
            }
            Action::Sit { player } => return self.sit(page, player).map(Followup::Done),
            Action::Stand { player } => {
                let player = if is_host { self.person(player)? } else { self.own_seat(page, player)? };
                self.game.guests[player] = None;
                self.publish(&[]);
                return Ok(Followup::Done(Value::Null));
            }
            Action::Luck => return Ok(Followup::Luck),
            Action::Chances { .. } if self.game.session.board().about().has_choices => {
                return Err("the chances are told only in a game where they cannot help".into());
            }
            Action::Chances { .. } => return Ok(Followup::Chances),
            Action::Move { r#move, sure, .. } => return self.play(page, &r#move, sure.unwrap_or(false)),
            Action::Roll { .. } => {
                self.check_turn(page)?;
                self.game.session.roll()?
            }
            Action::Resign { player, stake } => {
                let player = self.own_seat(page, player)?;
                self.game.session.resign(player, stake.as_deref())?
            }
            Action::OfferDraw { player } => {
                let player = self.own_seat(page, player)?;
                self.game.session.offer_draw(player)?
            }
            Action::Answer { player, accept } => {
                let player = self.own_seat(page, player)?;
                self.answer(player, accept)?
            }
            Action::NextGame { .. } if self.has_say(&self.watchers[page]) => self.game.session.next_game()?,
            _ if !is_host => return Err(RequestError::forbidden("only the host can do that")),
            Action::NextGame { .. } => self.game.session.next_game()?,
            Action::Undo => self.game.session.undo()?,
            Action::Redo => self.game.session.redo()?,
            Action::Hint { .. } => {
                return match self.game.session.awaiting() {
                    Awaiting::NextGame | Awaiting::Nothing => Err("the game is over".into()),
                    _ => Ok(Followup::Hint),
                };
            }
            Action::Retry { level } => {
                if self.trouble.is_none() {
                    return Err("no computer has failed".into());
                }
                if let (Some(level), Awaiting::Move(player)) = (level, self.game.session.awaiting()) {
                    self.game.session.reseat(player, game::level(level)?)?;
                }
                self.trouble = None;
                Vec::new()
            }
            Action::Tutor { on } => {
                self.game.tutor = on;
                self.save();
                self.publish(&[]);
                return Ok(Followup::Done(Value::Null));
            }
            Action::Rematch => {
                if self.rematch.is_none() {
                    self.rematch = Some(open(self.game.rematch(&self.services)?)?);
                    self.publish(&[]);
                }
                return Ok(Followup::Done(json!({"table": self.rematch})));
            }
        };
        self.commit(&events);
        Ok(Followup::Done(Value::Null))
    }

    pub(super) fn answer(&mut self, player: Player, accepts: bool) -> Result<Vec<Event>, Refusal> {
        if accepts { self.game.session.accept(player) } else { self.game.session.decline(player) }
    }

    fn play(&mut self, page: usize, text: &str, is_sure: bool) -> Reply<Followup> {
        self.check_turn(page)?;
        let board = self.game.session.board();
        let is_roll = matches!(board.turn(), Turn::Chance(_));
        if is_roll && !self.game.real_dice {
            return Err("the dice come first, and in this game the computer rolls them".into());
        }
        let token = lines::read_move(board, text)?;
        if self.game.tutor && !is_sure && !is_roll && board.moves().len() > 1 {
            return Ok(Followup::AskTutor(token));
        }
        let events = self.game.session.play_token(&token)?;
        self.commit(&events);
        Ok(Followup::Done(json!({"warning": null})))
    }
}
