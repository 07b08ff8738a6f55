//! Hosting one scheduled game: the dice are the tournament's, and the moves come from other programs.

use std::time::Duration;

use gamehouse_core::search::Score;
use gamehouse_core::{Player as Seat, Random, Refusal, Scores};

use super::adjudication::Adjudicator;
use super::dice::{Purpose, Stream};
use super::player::Player;
use super::replies::Choice;
use super::schedule::Fixture;
use crate::protocol::hub::words::read_move;
use crate::records::Opening;
use crate::records::tournament::{Fault, FaultKind, Forfeit, GameRecord, Settings, StoredLeg};
use crate::session::{Awaiting, Ending, Event, Host, Session};

/// A game, or a whole match if the rules ask for one.
pub struct Sitting<'a, 'b> {
    settings: &'a Settings,
    fixture: &'b Fixture,
    opening: &'b Opening,
    /// None once a seat has forfeited. Its process is killed then, so that nothing of this game reaches the next.
    players: Vec<Option<Player<'a>>>,
    dice: Vec<Stream>,
    seeds: Vec<Stream>,
    stand_in: Random,
    forfeits: Vec<Forfeit>,
    legs: Vec<StoredLeg>,
    /// Whether the engines have been told that the last of `legs` has begun.
    are_ready: bool,
    adjudicator: Adjudicator,
    /// The protocol's line for the position, and the plies in it since the opening.
    position: String,
    plies: usize,
}

impl Host for Sitting<'_, '_> {
    fn act(&mut self, session: &mut Session, awaiting: Awaiting) -> Result<Option<Vec<Event>>, Refusal> {
        let events = match awaiting {
            Awaiting::NextGame | Awaiting::Nothing => return Ok(None),
            _ if !self.are_ready => self.ready_engines(session)?,
            _ if self.plies >= session.board().about().max_plies => {
                session.adjudicate(undecided(session), "stopped by length")?
            }
            Awaiting::Answer(seat, _) => session.decline(seat)?,
            Awaiting::Move(seat) if self.players[seat].is_some() => self.ask(session, seat)?,
            Awaiting::Move(_) => {
                let token = session.board().random_move(&mut self.stand_in).ok_or("an unfinished game has a move")?;
                self.play(session, &token, "")?
            }
            Awaiting::Roll(seat) => {
                let roll = session.board().random_move(&mut self.dice[seat].next()).ok_or("a chance ply has a roll")?;
                self.play(session, &roll, "")?
            }
        };
        Ok(Some(events))
    }

    fn hear(&mut self, session: &Session, event: Event) {
        match event {
            Event::GameBegun => {
                let opening = match session.legs() {
                    [_, .., last] => Opening { start: last.start.clone(), moves: String::new() },
                    _ => self.opening.clone(),
                };
                (self.position, self.plies, self.are_ready) = (opening.position_line(), 0, false);
                self.adjudicator = Adjudicator::new(self.settings.adjudication, self.settings.seats);
                self.legs.push(StoredLeg { start: opening.start, opening: opening.moves, ..StoredLeg::default() });
            }
            Event::GameOver { scores, ending } => {
                let end = match ending {
                    Ending::Adjudication(why) => why,
                    Ending::Departure(..) => "forfeit",
                    _ => "rules",
                };
                (self.leg().scores, self.leg().end) = (scores.to_vec(), end.to_owned());
            }
            _ => {}
        }
    }
}

/// The scores of a game that nobody has won.
fn undecided(session: &Session) -> Scores {
    let seats = session.seats().len();
    if session.board().about().counts_points { Scores::zero(seats) } else { Scores::draw(seats) }
}

impl<'a, 'b> Sitting<'a, 'b> {
    pub fn new(
        settings: &'a Settings,
        fixture: &'b Fixture,
        opening: &'b Opening,
        players: Vec<Option<Player<'a>>>,
    ) -> Self {
        let (seats, game) = (0..settings.seats, fixture.game);
        let stream = |purpose| Stream::new(settings.seed, purpose);
        Self {
            settings,
            fixture,
            opening,
            players,
            dice: seats.clone().map(|seat| stream(Purpose::Rolls { round: fixture.round, seat })).collect(),
            seeds: seats.map(|seat| stream(Purpose::EngineSeed { game, seat })).collect(),
            stand_in: stream(Purpose::StandIn { game }).next(),
            forfeits: Vec::new(),
            legs: Vec::new(),
            are_ready: false,
            adjudicator: Adjudicator::new(settings.adjudication, settings.seats),
            position: String::new(),
            plies: 0,
        }
    }

    /// The finished game, and the engines that are still sound.
    pub fn close(self, session: &Session) -> Result<(GameRecord, Vec<Option<Player<'a>>>), Refusal> {
        let record = GameRecord {
            game: self.fixture.game,
            round: self.fixture.round,
            seats: self.fixture.seats.clone(),
            scores: session.result().ok_or("the game is not over")?.to_vec(),
            forfeits: self.forfeits,
            legs: self.legs.into_iter().map(StoredLeg::tidied).collect(),
        };
        Ok((record, self.players))
    }

    fn leg(&mut self) -> &mut StoredLeg {
        self.legs.last_mut().expect("a session begins with a game")
    }

    fn ready_engines(&mut self, session: &mut Session) -> Result<Vec<Event>, Refusal> {
        self.are_ready = true;
        let mut events = Vec::new();
        for seat in 0..self.settings.seats {
            // Any engine's `Seed` holds 31 bits, and 0 would mean none.
            let seed = 1 + self.seeds[seat].next().below(i32::MAX as usize) as u32;
            let Some(player) = &self.players[seat] else { continue };
            let options = self.fixture.options.get(self.fixture.seats[seat]);
            let readied = player.new_game(seed, options.map_or(&[], Vec::as_slice));
            player.check_complaint()?;
            if let Err(fault) = readied {
                events.extend(self.forfeit(session, seat, fault)?);
            }
        }
        Ok(events)
    }

    /// Gets a move from a seat and plays it, or makes the seat forfeit.
    fn ask(&mut self, session: &mut Session, seat: Seat) -> Result<Vec<Event>, Refusal> {
        let player = self.players[seat].as_ref().ok_or("the seat has forfeited")?;
        let answer = player.choose(&self.position, session.clocks(), seat);
        player.check_complaint()?;
        let (Choice { token: given, lines, depth, .. }, spent) = match answer {
            Ok(answer) => answer,
            Err(fault) => return self.forfeit(session, seat, fault),
        };
        let token = match &player.hub {
            Some(game) => read_move(session.board(), game.hub, &given),
            None => Ok(given.clone()),
        };
        // A move within the margin has come in time, though it may have taken more than the clock had.
        session.spend(session.clocks()[seat].map_or(spent, |clock| spent.min(clock.remaining)));
        let score = lines.first().map(|line| line.score);
        let note = self.note(seat, score, depth, spent);
        let mut events = match token.and_then(|token| self.play(session, &token, &note)) {
            Ok(events) => events,
            Err(cause) => {
                let why = format!("bestmove {given:?}: {cause}");
                return self.forfeit(session, seat, Fault { kind: FaultKind::Illegal, why });
            }
        };
        if session.outcome().is_none()
            && let Some((scores, why)) = self.adjudicator.after_move(seat, score, || session.board().move_number())
        {
            let is_draw = scores == Scores::draw(scores.len());
            events.extend(session.adjudicate(if is_draw { undecided(session) } else { scores }, why)?);
        }
        Ok(events)
    }

    /// Plays a ply, and adds its canonical token to the record and to the line that the engines are sent.
    fn play(&mut self, session: &mut Session, token: &str, note: &str) -> Result<Vec<Event>, Refusal> {
        let events = session.play_token(token)?;
        if let Some(Event::Moved { token, .. } | Event::Rolled { token, .. }) = events.first() {
            if session.plies() == 1 {
                self.position.push_str(" moves");
            }
            self.position.extend([" ", token]);
            self.leg().add(token, note);
            self.plies += 1;
        }
        Ok(events)
    }

    fn forfeit(&mut self, session: &mut Session, seat: Seat, fault: Fault) -> Result<Vec<Event>, Refusal> {
        self.players[seat] = None;
        self.forfeits.push(Forfeit { seat: seat + 1, fault });
        session.forfeit(seat)
    }

    /// `SCORE/DEPTH`, and `/SECONDS` if time limits the engine: elsewhere it would keep equal games from being equal.
    fn note(&self, seat: Seat, score: Option<Score>, depth: Option<u32>, spent: Duration) -> String {
        let score = match score {
            Some(Score::Centi(centi)) => format!("{:+.2}", f64::from(centi) / 100.0),
            Some(Score::Mate(moves)) if moves > 0 => format!("+M{}", 2 * moves - 1),
            Some(Score::Mate(moves)) => format!("-M{}", -2 * moves),
            None => String::new(),
        };
        let depth = depth.map_or_else(String::new, |depth| depth.to_string());
        let is_timed = self.settings.engines[self.fixture.seats[seat]].is_timed();
        let time = if is_timed { format!("/{:.3}", spent.as_secs_f64()) } else { String::new() };
        format!("{score}/{depth}{time}").trim_end_matches('/').to_owned()
    }
}
