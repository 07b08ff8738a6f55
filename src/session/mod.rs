//! A game in progress: seats, dice, clocks, undo, offers and match play.
//!
//! A [`Session`] does no I/O and reads no clock. Each action returns the [`Event`]s that it caused, and one that is
//! refused changes nothing.
//!
//! ```
//! use gamehouse::Limits;
//! use gamehouse::session::{Awaiting, Seat, Session};
//!
//! let engine = gamehouse::find_game("tictactoe")?.engine();
//! let mut session = Session::new(engine, vec![Seat::Person(None), Seat::Engine(10)])?;
//! session.play("b2")?;
//! session.engine_move(&Limits::depth(4))?;
//! assert_eq!((session.plies(), session.awaiting()), (2, Awaiting::Move(0)));
//! session.undo()?;
//! assert_eq!(session.plies(), 0);
//! session.resign(0, None)?;
//! assert_eq!(session.result().and_then(|scores| scores.winner()), Some(1));
//! # Ok::<(), gamehouse::Refusal>(())
//! ```

mod clock;
mod computer;
mod ending;
mod event;
mod host;
mod offer;
mod play;
mod saved;
mod seat;
mod undo;

use std::collections::VecDeque;

pub use clock::RunningClock;
pub use event::{Awaiting, Ending, Event, Offer, Reason};
use gamehouse_core::{Draws, Engine, ErrorKind, PASS, Player, Random, Refusal, Scores, Turn};
pub use host::Host;
pub use seat::{FULL_STRENGTH, Seat};

use self::ending::Departure;
use self::offer::Pending;
use self::undo::History;
use crate::games::{changed_rules, find_game};
use crate::records::tournament::today;
use crate::records::{Leg, Record, Transcript};

/// One game, or a match of several, between some seats.
pub struct Session {
    /// It stands at the end of the record's last leg.
    engine: Box<dyn Engine>,
    record: Record,
    seats: Vec<Seat>,
    state: State,
    history: History,
    offer: Option<Pending>,
    dice: Random,
    /// Rolls that were taken back. They come again, so that an undo is no way to roll twice.
    undone_rolls: VecDeque<String>,
    describes_moves: bool,
}

/// All that an undo puts back, besides the plies.
#[derive(Clone, Debug, Default)]
struct State {
    /// One for each seat.
    clocks: Vec<Option<RunningClock>>,
    departures: Vec<Departure>,
    outcome: Option<(Scores, Ending)>,
    /// Who chose the last ply, if it was a choice.
    last_chooser: Option<Player>,
}

fn not_allowed(why: impl Into<Refusal>) -> Refusal {
    ErrorKind::NotAllowed.because(why)
}

impl Session {
    /// A game from the engine's position and under its options, with a seat for each player. The dice follow `Seed`.
    pub fn new(mut engine: Box<dyn Engine>, seats: Vec<Seat>) -> Result<Self, Refusal> {
        let (game, position) = (find_game(engine.about().name)?, engine.position());
        engine.set_position(None, &[])?;
        let start = (position != engine.position()).then_some(position);
        engine.set_position(start.as_deref(), &[])?;
        let transcript = Transcript {
            names: seat::names(&seats, engine.as_ref()),
            tags: vec![("Date".to_owned(), today())],
            options: changed_rules(engine.as_ref()),
            legs: vec![Leg { start, ..Leg::default() }],
        };
        let mut session = Self::from_parts(engine, Record { game, transcript }, seats)?;
        session.end_by_rules();
        Ok(session)
    }

    fn from_parts(mut engine: Box<dyn Engine>, record: Record, seats: Vec<Seat>) -> Result<Self, Refusal> {
        if seats.len() != engine.players() {
            return Err(not_allowed(format!("there are {} seats for {} players", seats.len(), engine.players())));
        }
        engine.judge_draws(Draws::ByRule);
        let seed = engine.options().seed();
        Ok(Self {
            engine,
            record,
            state: State { clocks: vec![None; seats.len()], ..State::default() },
            seats,
            history: History::default(),
            offer: None,
            dice: Random::new(seed),
            undone_rolls: VecDeque::new(),
            describes_moves: true,
        })
    }

    /// Leaves the [`Effects`] of every event empty, which saves time where nobody watches.
    pub(crate) fn without_effects(self) -> Self {
        Self { describes_moves: false, ..self }
    }

    /// The position, its view and its moves.
    pub fn board(&self) -> &dyn Engine {
        self.engine.as_ref()
    }

    /// Who plays each side.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// Gives a seat to another player, as when a program has failed.
    pub fn reseat(&mut self, player: Player, seat: Seat) -> Result<(), Refusal> {
        self.check_seated(player)?;
        self.seats[player] = seat;
        self.record.transcript.names[player] = seat::names(&self.seats, self.engine.as_ref()).swap_remove(player);
        Ok(())
    }

    /// What each seat is called.
    pub fn names(&self) -> &[String] {
        &self.record.transcript.names
    }

    /// The games so far. The last is the one on the board.
    pub fn legs(&self) -> &[Leg] {
        &self.record.transcript.legs
    }

    /// The plies of the game on the board.
    pub fn plies(&self) -> usize {
        self.legs().last().map_or(0, |leg| leg.plies.len())
    }

    fn leg(&mut self) -> &mut Leg {
        self.record.transcript.legs.last_mut().expect("a session has a game")
    }

    /// What must happen next.
    pub fn awaiting(&self) -> Awaiting {
        if self.state.outcome.is_some() {
            return if self.result().is_some() { Awaiting::Nothing } else { Awaiting::NextGame };
        }
        if let Some(pending) = &self.offer {
            return Awaiting::Answer(pending.unanswered[0], pending.offer);
        }
        match self.engine.turn() {
            Turn::Chance(player) => Awaiting::Roll(player),
            turn => Awaiting::Move(turn.player()),
        }
    }

    /// Whether to wait for a person. Nobody need be asked to pass, or to roll straight after a choice of their own.
    pub fn needs_person(&self) -> bool {
        match self.awaiting() {
            Awaiting::Roll(player) => self.seats[player].is_person() && self.state.last_chooser != Some(player),
            Awaiting::Move(player) => self.seats[player].is_person() && self.engine.moves() != [PASS],
            Awaiting::Answer(player, _) => self.seats[player].is_person(),
            Awaiting::NextGame | Awaiting::Nothing => false,
        }
    }

    /// Before the first ply, each seat rolls a die. The highest takes the first seat, and the rest keep their order.
    pub fn roll_for_start(&mut self) -> Result<Vec<Event>, Refusal> {
        if self.legs().len() > 1 || self.plies() > 0 || !self.state.departures.is_empty() {
            return Err(not_allowed("the game has begun"));
        }
        let (mut tied, mut events): (Vec<Player>, _) = ((0..self.seats.len()).collect(), Vec::new());
        while tied.len() > 1 {
            let faces: Vec<u8> = tied.iter().map(|_| 1 + self.dice.below(6) as u8).collect();
            let names = tied.iter().map(|&player| self.names()[player].clone());
            events.push(Event::RolledToStart { rolls: names.zip(faces.iter().copied()).collect() });
            let highest = faces.iter().max();
            tied = tied.into_iter().zip(&faces).filter(|&(_, face)| Some(face) == highest).map(|tie| tie.0).collect();
        }
        self.seats.rotate_left(tied[0]);
        self.record.transcript.names.rotate_left(tied[0]);
        self.state.clocks.rotate_left(tied[0]);
        Ok(events)
    }
}
