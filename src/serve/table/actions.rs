//! What people do at a table, and who may do it.

use std::time::Duration;

use gamehouse::session::{Awaiting, Event};
use gamehouse::{Limits, Player, Refusal, Turn};
use serde_json::{Value, json};

use super::{Opener, Table, Watcher, game};
use crate::serve::access::{Role, Secret};
use crate::serve::outbox::{Asker, Problem, Reply};
use crate::serve::pool::{Bench, Ticket};
use crate::serve::request::Action;
use crate::serve::spot::Spot;
use crate::serve::study::{lines, review};

const HINT_TIME: Duration = Duration::from_millis(700);

/// What is left to do once an action is allowed.
enum Deed {
    Done(Value),
    Hint,
    Luck,
    AskTutor(String),
}

impl Table {
    pub(super) fn act(&mut self, action: Action, asker: Asker, open: Opener<'_>) {
        let Some(page) = self.watchers.iter().position(|own| own.outbox.is_for_same_page(&asker.outbox)) else {
            return;
        };
        match self.try_action(action, page, open) {
            Err(problem) => asker.reply(Err(problem)),
            Ok(Deed::Done(value)) => asker.reply(Ok(value)),
            Ok(Deed::AskTutor(token)) => self.ask_tutor(token, asker),
            Ok(Deed::Hint) => {
                let spot = Spot::of(&self.game.session);
                let work = move |bench: &mut Bench, ticket: &Ticket| {
                    let engine = bench.engine(&spot)?;
                    let best = lines::best(engine, &Limits::movetime(HINT_TIME), ticket)?;
                    Ok(lines::line(engine, &best))
                };
                let job = self.services.play.run(work, |found| asker.reply(found.map_err(Into::into)));
                self.watchers[page].hint = Some(job);
            }
            Ok(Deed::Luck) => {
                let work = review::luck(Spot::of(&self.game.session));
                let job = self.services.study.run(work, |found| asker.reply(found.map_err(Into::into)));
                self.watchers[page].luck = Some(job);
            }
        }
    }

    fn try_action(&mut self, action: Action, page: usize, open: Opener<'_>) -> Reply<Deed> {
        if let Action::Pick { state, .. }
        | Action::Move { state, .. }
        | Action::Roll { state }
        | Action::NextGame { state }
        | Action::Hint { state } = action
            && state != self.state
        {
            return Err(Problem::stale());
        }
        let is_host = self.watchers[page].role == Role::Host;
        let events = match action {
            Action::Pick { picks, .. } => {
                let picks: Vec<&str> = picks.iter().map(String::as_str).collect();
                return Ok(Deed::Done(json!(self.game.session.board().view(&picks)?)));
            }
            Action::Sit { player } => return self.sit(page, player).map(Deed::Done),
            Action::Stand { player } => {
                let player = if is_host { self.person(player)? } else { self.own_seat(page, player)? };
                self.game.guests[player] = None;
                self.publish(&[]);
                return Ok(Deed::Done(Value::Null));
            }
            Action::Luck => return Ok(Deed::Luck),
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
            _ if !is_host => return Err(Problem::forbidden("only the host can do that")),
            Action::NextGame { .. } => self.game.session.next_game()?,
            Action::Undo => self.game.session.undo()?,
            Action::Redo => self.game.session.redo()?,
            Action::Hint { .. } => {
                return match self.game.session.awaiting() {
                    Awaiting::NextGame | Awaiting::Nothing => Err("the game is over".into()),
                    _ => Ok(Deed::Hint),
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
                return Ok(Deed::Done(Value::Null));
            }
            Action::Rematch => {
                if self.rematch.is_none() {
                    self.rematch = Some(open(self.game.rematch(&self.services)?)?);
                    self.publish(&[]);
                }
                return Ok(Deed::Done(json!({"table": self.rematch})));
            }
        };
        self.commit(&events);
        Ok(Deed::Done(Value::Null))
    }

    pub(super) fn answer(&mut self, player: Player, accepts: bool) -> Result<Vec<Event>, Refusal> {
        if accepts { self.game.session.accept(player) } else { self.game.session.decline(player) }
    }

    fn play(&mut self, page: usize, text: &str, is_sure: bool) -> Reply<Deed> {
        self.check_turn(page)?;
        let board = self.game.session.board();
        let is_roll = matches!(board.turn(), Turn::Chance(_));
        if is_roll && !self.game.real_dice {
            return Err("the dice come first, and in this game the computer rolls them".into());
        }
        let token = lines::read_move(board, text)?;
        if self.game.tutor && !is_sure && !is_roll && board.moves().len() > 1 {
            return Ok(Deed::AskTutor(token));
        }
        let events = self.game.session.play_token(&token)?;
        self.commit(&events);
        Ok(Deed::Done(json!({"warning": null})))
    }

    fn sit(&mut self, page: usize, number: usize) -> Reply {
        let player = self.person(number)?;
        if self.watchers[page].role == Role::Host {
            return Err("the host has every seat that no guest has taken".into());
        }
        if self.game.guests[player].is_some() {
            return Err("that seat is taken".into());
        }
        let secret = Secret::new()?;
        let reply = json!({"secret": secret.text()});
        let secrets = &mut self.watchers[page].secrets;
        secrets.retain(|own| self.game.guests.iter().flatten().any(|secret| secret.is(own)));
        secrets.push(secret.text().to_owned());
        self.game.guests[player] = Some(secret);
        self.publish(&[]);
        Ok(reply)
    }

    /// The person's seat with a number from 1.
    fn person(&self, number: usize) -> Reply<Player> {
        let is_person = |&player: &Player| self.game.session.seats().get(player).is_some_and(|seat| seat.is_person());
        number.checked_sub(1).filter(is_person).ok_or_else(|| format!("player {number} is not a person").into())
    }

    fn own_seat(&self, page: usize, number: usize) -> Reply<Player> {
        let player = self.person(number)?;
        if self.holds(&self.watchers[page], player) {
            Ok(player)
        } else {
            Err(Problem::forbidden("that is not your seat"))
        }
    }

    fn check_turn(&self, page: usize) -> Reply<()> {
        if self.game.session.outcome().is_some() {
            return Err("the game is over".into());
        }
        if self.plays_next(&self.watchers[page]) { Ok(()) } else { Err(Problem::forbidden("it is not your turn")) }
    }

    /// Whether a page acts for a seat.
    pub(super) fn holds(&self, watcher: &Watcher, player: Player) -> bool {
        match &self.game.guests[player] {
            Some(secret) => watcher.secrets.iter().any(|own| secret.is(own)),
            None => watcher.role == Role::Host && self.game.session.seats()[player].is_person(),
        }
    }

    /// Whether a page is more than an onlooker.
    pub(super) fn has_say(&self, watcher: &Watcher) -> bool {
        watcher.role == Role::Host || (0..self.game.guests.len()).any(|player| self.holds(watcher, player))
    }

    /// Whether a page may give the next ply. Real dice are rolled for the computers too.
    pub(super) fn plays_next(&self, watcher: &Watcher) -> bool {
        match self.game.session.board().turn() {
            Turn::Chance(player) if self.game.real_dice && !self.game.session.seats()[player].is_person() => {
                self.has_say(watcher)
            }
            turn => self.holds(watcher, turn.player()),
        }
    }
}
