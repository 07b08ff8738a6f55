//! Which page acts for which seat.

use gamehouse::{Player, Turn};
use serde_json::json;

use super::{Table, Watcher};
use crate::serve::access::{Role, Secret};
use crate::serve::outbox::{Reply, RequestError};

impl Table {
    pub(super) fn sit(&mut self, page: usize, number: usize) -> Reply {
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
    pub(super) fn person(&self, number: usize) -> Reply<Player> {
        let is_person = |&player: &Player| self.game.session.seats().get(player).is_some_and(|seat| seat.is_person());
        number.checked_sub(1).filter(is_person).ok_or_else(|| format!("player {number} is not a person").into())
    }

    pub(super) fn own_seat(&self, page: usize, number: usize) -> Reply<Player> {
        let player = self.person(number)?;
        if self.holds(&self.watchers[page], player) {
            Ok(player)
        } else {
            Err(RequestError::forbidden("that is not your seat"))
        }
    }

    pub(super) fn check_turn(&self, page: usize) -> Reply<()> {
        if self.game.session.outcome().is_some() {
            return Err("the game is over".into());
        }
        if self.plays_next(&self.watchers[page]) { Ok(()) } else { Err(RequestError::forbidden("it is not your turn")) }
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
