//! One open game, with the pages that follow it.

mod actions;
mod autosave;
mod computer;
mod game;
mod log;
mod news;
mod seats;
mod state;

use std::collections::HashMap;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

pub use autosave::{Snapshot, Summary};
pub use game::Game;
use gamehouse::session::Event;
use gamehouse::{Player, Refusal};
use serde_json::{Value, json};

use self::autosave::Autosave;
use self::computer::{Found, Work};
use self::log::Log;
use super::access::Role;
use super::outbox::{Outbox, Responder};
use super::pool::{Job, lock};
use super::programs::Running;
use super::request::Action;
use super::services::Services;

/// How long a table stays in memory for a guest who has a seat there, since phones sleep.
const LINGER_FOR_GUESTS: Duration = Duration::from_secs(3600);
const BETWEEN_TRIES_TO_SAVE: Duration = Duration::from_secs(10);
const MAX_SECRETS: usize = 100;

pub enum Input {
    Join(Watcher, Responder),
    Leave(Outbox),
    Action(Action, Responder),
    Delete(Responder),
    /// The end of the work with this number.
    Found(u64, Result<Found, Refusal>),
}

/// A page that follows the table.
pub struct Watcher {
    outbox: Outbox,
    pub role: Role,
    secrets: Vec<String>,
    pace: Duration,
    /// The plies of the log that it has.
    known_plies: usize,
    /// The search for a hint or for the chances, which the next ply cancels.
    hint: Option<Job>,
    luck: Option<Job>,
}

impl Watcher {
    pub fn new(outbox: Outbox, role: Role, mut secrets: Vec<String>, pace: Duration) -> Self {
        secrets.truncate(MAX_SECRETS);
        Self { outbox, role, secrets, pace, known_plies: 0, hint: None, luck: None }
    }
}

/// Opens a table for a game, and gives its id.
type Opener<'a> = &'a dyn Fn(Game) -> Result<String, Refusal>;

pub struct Table {
    id: String,
    game: Game,
    log: Log,
    autosave: Autosave,
    services: Services,
    inbox: Sender<Input>,
    watchers: Vec<Watcher>,
    /// The position's version. It starts from the current time, so that a reopened table never repeats one.
    state: u64,
    work: Option<Work>,
    works_begun: u64,
    programs: HashMap<Player, Running>,
    trouble: Option<String>,
    rematch: Option<String>,
    /// Since when the mover's clock has been running, if it is.
    ticking: Option<Instant>,
    /// The last time that a ply was played, or that a page came or went.
    last_active: Instant,
    is_closed: bool,
}

impl Table {
    pub fn new(
        id: String,
        game: Game,
        saved: Option<Vec<u8>>,
        services: Services,
        inbox: Sender<Input>,
    ) -> Result<Self, Refusal> {
        Ok(Self {
            log: Log::new(&game.session)?,
            autosave: Autosave::new(id.clone(), services.store.clone(), &game, saved)?,
            id,
            game,
            services,
            inbox,
            watchers: Vec::new(),
            state: autosave::milliseconds(SystemTime::now()),
            work: None,
            works_begun: 0,
            programs: HashMap::new(),
            trouble: None,
            rematch: None,
            ticking: None,
            last_active: Instant::now(),
            is_closed: false,
        })
    }

    pub fn snapshot(&self) -> Arc<Mutex<Snapshot>> {
        Arc::clone(&self.autosave.snapshot)
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Whether it can be unloaded. A game that could not be saved never is.
    pub fn is_abandoned(&self) -> bool {
        self.watchers.is_empty() && self.autosave.problem().is_none() && self.last_active.elapsed() >= self.linger()
    }

    fn linger(&self) -> Duration {
        if self.game.guests.iter().any(Option::is_some) { LINGER_FOR_GUESTS } else { self.services.linger }
    }

    /// How long it can sleep if no input comes.
    pub fn timeout(&self) -> Duration {
        let housekeeping = match self.autosave.problem() {
            Some(_) => Some(BETWEEN_TRIES_TO_SAVE),
            None => self.watchers.is_empty().then(|| self.linger().saturating_sub(self.last_active.elapsed())),
        };
        let flag = self.ticking.and_then(|since| {
            let clock = self.game.session.clocks()[self.mover()]?;
            Some(clock.remaining.saturating_sub(since.elapsed()) + Duration::from_millis(1))
        });
        [housekeeping, flag, self.pause()].into_iter().flatten().min().unwrap_or(Duration::MAX)
    }

    /// Takes an input, or none after a timeout, and then does what is due.
    pub fn step(&mut self, input: Option<Input>, open: Opener<'_>) {
        self.charge_clock();
        match input {
            Some(Input::Join(watcher, responder)) => self.admit(watcher, responder),
            Some(Input::Leave(outbox)) => self.dismiss(&outbox),
            Some(Input::Action(action, responder)) => self.act(action, responder, open),
            Some(Input::Delete(responder)) => {
                let deleted = self.services.store.delete(&self.id);
                if deleted.is_ok() {
                    self.close("This game was deleted.");
                }
                responder.reply(deleted.map(|()| Value::Null).map_err(Into::into));
            }
            Some(Input::Found(number, found)) => self.finish_work(number, found),
            None if self.autosave.problem().is_some() => {
                self.save();
                if self.autosave.problem().is_none() {
                    self.publish(&[]);
                }
            }
            None => {}
        }
        if self.pause() == Some(Duration::ZERO) {
            self.do_duty();
        }
        self.ticking = self.is_clock_running().then(|| self.ticking.unwrap_or_else(Instant::now));
    }

    fn mover(&self) -> Player {
        self.game.session.board().turn().player()
    }

    fn charge_clock(&mut self) {
        if let Some(since) = self.ticking.take() {
            self.ticking = Some(Instant::now());
            let events = self.game.session.spend(since.elapsed());
            if !events.is_empty() {
                self.commit(&events);
            }
        }
    }

    fn admit(&mut self, watcher: Watcher, responder: Responder) {
        self.watchers.push(watcher);
        self.last_active = Instant::now();
        let unsent_events = std::mem::take(&mut self.game.unsent_events);
        let events: Vec<Value> = unsent_events.iter().filter_map(|event| self.in_words(event)).collect();
        self.publish(&events);
        responder.done();
    }

    fn dismiss(&mut self, outbox: &Outbox) {
        self.watchers.retain(|watcher| !watcher.outbox.is_for_same_page(outbox));
        if self.watchers.is_empty() {
            self.last_active = Instant::now();
            self.work = None;
            self.programs.clear();
            // The clocks have changed.
            self.save();
        }
    }

    /// Follows up what a session's action did: the log, the file, and then the pages.
    fn commit(&mut self, events: &[Event]) {
        (self.work, self.ticking, self.last_active) = (None, None, Instant::now());
        let has_moved = |event: &Event| !matches!(event, Event::Offered { .. } | Event::Declined { .. });
        if events.iter().any(has_moved) {
            self.state += 1;
            (self.trouble, self.rematch) = (None, None);
            self.watchers.iter_mut().for_each(|watcher| watcher.hint = None);
        }
        if self.game.session.result().is_some() {
            self.programs.clear();
        }
        let told: Result<Vec<Value>, Refusal> =
            events.iter().filter_map(|event| self.note(event).transpose()).collect();
        self.save();
        match told {
            Ok(events) => self.publish(&events),
            Err(cause) => self.close(&cause.to_string()),
        }
    }

    /// Brings the log up to an event, and gives the event as the page has it.
    fn note(&mut self, event: &Event) -> Result<Option<Value>, Refusal> {
        if matches!(event, Event::GameBegun | Event::Jumped { .. }) {
            self.log = Log::new(&self.game.session)?;
            self.watchers.iter_mut().for_each(|watcher| watcher.known_plies = 0);
            return Ok(Some(json!({"kind": "jump"})));
        }
        let Some(token) = event.token() else { return Ok(self.in_words(event)) };
        let mut ply = json!(self.log.play(token)?);
        ply["kind"] = json!("ply");
        Ok(Some(ply))
    }

    fn in_words(&self, event: &Event) -> Option<Value> {
        news::tell(&self.game.session, event).map(|(kind, text)| json!({"kind": kind, "text": text}))
    }

    fn save(&mut self) {
        if !self.is_closed
            && let Err(cause) = self.autosave.save(&self.game)
        {
            self.close(&cause.to_string());
        }
    }

    fn close(&mut self, why: &str) {
        self.is_closed = true;
        lock(&self.autosave.snapshot).summary = None;
        for watcher in self.watchers.drain(..) {
            watcher.outbox.send(&json!({"type": "closed", "table": self.id, "why": why}));
        }
    }
}
