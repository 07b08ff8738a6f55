//! A table as each of its pages sees it.

use gamehouse::Player;
use gamehouse::session::{Awaiting, Offer, Seat};
use serde_json::{Value, json};

use super::computer::Duty;
use super::{Table, Watcher, news};
use crate::serve::access::Role;
use crate::serve::spot::rules_of;

impl Table {
    /// Sends every page the table, with the events that led to it.
    pub(super) fn publish(&mut self, events: &[Value]) {
        if self.watchers.is_empty() {
            return;
        }
        let mut push = json!({"type": "table", "events": events});
        push["table"] = self.common_state();
        for watcher in &self.watchers {
            self.personalise(&mut push["table"], watcher);
            watcher.outbox.send(&push);
        }
        self.watchers.iter_mut().for_each(|watcher| watcher.known_plies = self.log.plies.len());
    }

    fn common_state(&self) -> Value {
        let (session, board) = (&self.game.session, self.game.session.board());
        let (awaiting, player) = match session.awaiting() {
            Awaiting::Roll(player) => ("roll", Some(player + 1)),
            Awaiting::Move(player) => ("move", Some(player + 1)),
            Awaiting::Answer(player, _) => ("answer", Some(player + 1)),
            Awaiting::NextGame => ("next-game", None),
            Awaiting::Nothing => ("nothing", None),
        };
        let offer = session.open_offer().map(|(from, offer)| match offer {
            Offer::Resignation(stake) => {
                json!({"kind": "resignation", "from": from + 1, "stake": stake.name, "points": stake.points})
            }
            _ => json!({"kind": "draw", "from": from + 1}),
        });
        let outcome = session.outcome();
        let players = session.seats().len();
        json!({
            "id": self.id, "state": self.state, "game": board.about().name, "options": rules_of(board),
            "start": session.legs().last().map(|leg| &leg.start), "leg": session.legs().len() - 1,
            "position": board.position(), "view": board.view(&[]).ok(), "last": self.log.last,
            "seats": (0..players).map(|player| self.seat(player)).collect::<Value>(),
            "awaiting": awaiting, "player": player, "thinking": self.is_thinking(), "offer": offer,
            "outcome": outcome.map(|(scores, end)| json!({"scores": scores.to_vec(), "why": news::why(session, end)})),
            "result": session.result().map(|scores| scores.to_vec()),
            "can_draw": outcome.is_none() && players > 1 && !board.about().counts_points,
            "real_dice": self.game.real_dice, "tutor": self.game.tutor, "rematch": self.rematch,
        })
    }

    fn seat(&self, player: Player) -> Value {
        let session = &self.game.session;
        let (kind, level) = match session.seats()[player] {
            Seat::Person(_) => ("person", None),
            Seat::Engine(level) => ("level", Some(level)),
            _ => ("engine", None),
        };
        let is_running = player == self.mover() && self.is_clock_running();
        let clock = session.clocks()[player].map(|clock| clock.remaining.as_millis() as u64);
        let stakes = session.board().stakes(player).into_iter();
        json!({
            "kind": kind, "name": session.names()[player], "level": level,
            "taken": self.game.guests[player].is_some(), "has_left": session.has_left(player),
            "clock": clock.map(|ms| json!({"ms": ms, "running": is_running})),
            "stakes": stakes.map(|stake| json!({"name": stake.name, "points": stake.points})).collect::<Value>(),
            "tally": self.log.tally(player), "series": self.game.series(player),
        })
    }

    fn personalise(&self, state: &mut Value, watcher: &Watcher) {
        let (session, is_host) = (&self.game.session, watcher.role == Role::Host);
        for player in 0..session.seats().len() {
            state["seats"][player]["mine"] = self.holds(watcher, player).into();
        }
        state["my_turn"] = Value::Bool(match (self.duty(), session.awaiting()) {
            (_, Awaiting::NextGame) => self.has_say(watcher),
            (Duty::Person, Awaiting::Answer(player, _)) => self.holds(watcher, player),
            (Duty::Person, _) => self.plays_next(watcher),
            _ => false,
        });
        state["log"] = json!({"kept": watcher.known_plies, "plies": self.log.plies[watcher.known_plies..]});
        state["can_undo"] = (is_host && session.can_undo()).into();
        state["can_redo"] = (is_host && session.can_redo()).into();
        // The causes name the host's files and programs.
        let for_role = |cause: String, plain: &str| if is_host { cause } else { plain.to_owned() };
        state["trouble"] = self.trouble.clone().map(|cause| for_role(cause, "A computer player has failed.")).into();
        state["save_problem"] = self.autosave.problem().map(|cause| for_role(cause, "This game is not saved.")).into();
    }
}
