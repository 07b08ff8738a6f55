//! All that happens at a table without a person: rolls, forced moves, searches and the tutor.

use std::thread;
use std::time::{Duration, Instant};

use gamehouse::session::{Awaiting, Event, Offer, Seat};
use gamehouse::{Clock, Limits, Line, Player, Refusal};
use gamehouse_core::options::LEVEL;
use gamehouse_core::platform::threads::STACK_BYTES;
use serde_json::{Value, json};

use super::{Input, Table};
use crate::serve::outbox::Responder;
use crate::serve::pool::{Job, Ticket, Worker};
use crate::serve::programs::Running;
use crate::serve::spot::{MAX_PLIES, Spot};
use crate::serve::study::{lines, review};

/// The time for a move without a clock. The lower levels stop sooner.
const MOVE_TIME: Duration = Duration::from_secs(1);
const ANSWER_TIME: Duration = Duration::from_millis(300);
/// How long to wait for a page that has not read what it was sent.
const CATCH_UP: Duration = Duration::from_millis(20);
/// The marks that the tutor speaks up for.
const WARNED: [&str; 2] = ["?", "??"];

/// What is due next.
#[derive(Clone, Copy, PartialEq)]
pub enum Duty {
    /// The game is over, or stands still.
    Rest,
    Person,
    /// A roll, or the only move.
    Forced,
    Search(Player),
    Answer(Player, Offer),
}

/// A search that the table waits for. Dropping it cancels it.
pub struct Work {
    number: u64,
    /// Another program cannot be cancelled, so it has none. Its late answer is dropped.
    _job: Option<Job>,
    /// The move that the tutor is looking at, and the request to play it.
    tutored: Option<(String, Responder)>,
}

pub enum Found {
    Move(String, Option<Box<Running>>),
    Line(Box<Line>),
    Judgement(Value),
}

impl Table {
    pub(super) fn duty(&self) -> Duty {
        let session = &self.game.session;
        match session.awaiting() {
            Awaiting::NextGame | Awaiting::Nothing => Duty::Rest,
            _ if self.watchers.is_empty() || self.trouble.is_some() => Duty::Rest,
            Awaiting::Roll(_) if self.game.real_dice => Duty::Person,
            _ if session.needs_person() => Duty::Person,
            Awaiting::Answer(player, offer) => Duty::Answer(player, offer),
            Awaiting::Move(player) if session.board().moves().len() > 1 => Duty::Search(player),
            Awaiting::Move(_) | Awaiting::Roll(_) => Duty::Forced,
        }
    }

    fn is_tutoring(&self) -> bool {
        self.work.as_ref().is_some_and(|work| work.tutored.is_some())
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.is_tutoring() || matches!(self.duty(), Duty::Search(_) | Duty::Answer(..))
    }

    /// Nobody pays for the time of the tutor, of another's answer, or of a pause for the animation.
    pub(super) fn is_clock_running(&self) -> bool {
        let (session, mover) = (&self.game.session, self.mover());
        session.clocks()[mover].is_some()
            && match self.duty() {
                Duty::Person => session.seats()[mover].is_person() && !self.is_tutoring(),
                Duty::Search(_) => true,
                Duty::Rest | Duty::Forced | Duty::Answer(..) => false,
            }
    }

    /// How long until the table does something by itself, if it is going to.
    pub(super) fn pause(&self) -> Option<Duration> {
        if self.work.is_some() || matches!(self.duty(), Duty::Rest | Duty::Person) {
            return None;
        }
        if self.is_clock_running() {
            return Some(Duration::ZERO);
        }
        if self.watchers.iter().all(|watcher| watcher.outbox.is_behind()) {
            return Some(CATCH_UP);
        }
        let pace = self.watchers.iter().map(|watcher| watcher.pace).max()?;
        Some(pace.saturating_sub(self.last_active.elapsed()))
    }

    pub(super) fn do_duty(&mut self) {
        let duty = self.duty();
        let session = &mut self.game.session;
        let outcome = match duty {
            Duty::Rest | Duty::Person => return,
            _ if session.plies() >= MAX_PLIES.min(session.board().about().max_plies) => {
                session.adjudicate(session.undecided_scores(), "stopped by its length")
            }
            Duty::Forced => session.play_at_random(),
            Duty::Search(player) => match session.seats()[player].clone() {
                Seat::Program(name) => return self.ask_program(player, name),
                Seat::Engine(level) => return self.search(player, level),
                _ => return,
            },
            Duty::Answer(..) => {
                let spot = Spot::of(session);
                return self.begin(None, move |worker, ticket| {
                    let line = lines::best(worker.engine(&spot)?, &Limits::movetime(ANSWER_TIME), ticket)?;
                    Ok(Found::Line(Box::new(line)))
                });
            }
        };
        self.conclude(outcome);
    }

    /// Numbers the next piece of work, and returns a callback that posts its result to the table.
    fn result_sender(&mut self) -> impl FnOnce(Result<Found, Refusal>) + use<> {
        self.works_begun += 1;
        let (inbox, number) = (self.inbox.clone(), self.works_begun);
        move |found| drop(inbox.send(Input::Found(number, found)))
    }

    fn begin(
        &mut self,
        tutored: Option<(String, Responder)>,
        work: impl FnOnce(&mut Worker, &Ticket) -> Result<Found, Refusal> + Send + 'static,
    ) {
        let done = self.result_sender();
        self.work = Some(Work { number: self.works_begun, _job: Some(self.services.play.run(work, done)), tutored });
    }

    fn search(&mut self, player: Player, level: u8) {
        let (spot, asked) = (Spot::of(&self.game.session), Instant::now());
        let clock = self.game.session.clocks()[player].map(Clock::from);
        self.begin(None, move |worker, ticket| {
            let engine = worker.engine(&spot)?;
            engine.set_option(&LEVEL, &level.to_string())?;
            let clock =
                clock.map(|clock| Clock { remaining: clock.remaining.saturating_sub(asked.elapsed()), ..clock });
            // Other games wait for this thread, so even a long clock buys only so much.
            let movetime = Some(if clock.is_some() { 10 * MOVE_TIME } else { MOVE_TIME });
            let limits = Limits { clock, movetime, ..Limits::default() };
            let answer = engine.search(&limits, &[], &ticket.signals(), &|_| ())?;
            Ok(Found::Move(answer.best.ok_or("the search gave no move")?, None))
        });
    }

    fn ask_program(&mut self, player: Player, name: String) {
        let (spot, clocks) = (Spot::of(&self.game.session), self.game.session.clocks().to_vec());
        let (running, programs, done) =
            (self.programs.remove(&player), self.services.programs.clone(), self.result_sender());
        let ask = move || {
            let running = running.map_or_else(|| programs.start(&name, &spot), Ok)?;
            let token = running.search(&spot, &clocks)?.best.ok_or("the engine gave no move")?;
            Ok(Found::Move(token, Some(Box::new(running))))
        };
        match thread::Builder::new().stack_size(STACK_BYTES).spawn(move || done(ask())) {
            Ok(_) => self.work = Some(Work { number: self.works_begun, _job: None, tutored: None }),
            Err(cause) => self.conclude(Err(cause.into())),
        }
    }

    pub(super) fn ask_tutor(&mut self, token: String, responder: Responder) {
        let judge = review::judging(Spot::of(&self.game.session), token.clone(), review::QUICK_LOOK);
        self.begin(Some((token, responder)), |worker, ticket| judge(worker, ticket).map(Found::Judgement));
        self.publish(&[]);
    }

    pub(super) fn finish_work(&mut self, number: u64, found: Result<Found, Refusal>) {
        let Some(work) = self.work.take_if(|work| work.number == number) else { return };
        if let Some((token, responder)) = work.tutored {
            // A tutor that fails must not keep a move from being played.
            let warning = match found {
                Ok(Found::Judgement(judged)) if WARNED.iter().any(|&mark| judged["mark"] == mark) => Some(judged),
                _ => None,
            };
            if warning.is_some() {
                self.publish(&[]);
            } else {
                let outcome = self.game.session.play_token(&token);
                self.conclude(outcome);
            }
            return responder.reply(Ok(json!({"warning": warning})));
        }
        let outcome = match (found, self.duty()) {
            (Ok(Found::Move(token, running)), Duty::Search(player)) => {
                self.programs.extend(running.map(|running| (player, *running)));
                self.game.session.play_token(&token)
            }
            (Ok(Found::Line(line)), Duty::Answer(player, offer)) => {
                self.answer(player, self.game.session.is_worth_accepting(offer, player, &line))
            }
            (Ok(_), _) => return,
            (Err(cause), _) => Err(cause),
        };
        self.conclude(outcome);
    }

    /// After a failure the game stands still, as it was, until somebody asks to try again.
    fn conclude(&mut self, outcome: Result<Vec<Event>, Refusal>) {
        match outcome {
            Ok(events) => self.commit(&events),
            Err(cause) => {
                self.trouble = Some(cause.to_string());
                self.publish(&[]);
            }
        }
    }
}
