//! Hosting one scheduled game: the dice are the tournament's, and the moves come from other programs.

use std::fmt::Write;
use std::time::Duration;

use gamehouse_core::search::Score;
use gamehouse_core::{Engine, Player as Seat, Random, Refusal, Scores};

use super::adjudication::Adjudicator;
use super::conduct::Conduct;
use super::dice::{Purpose, Stream};
use super::effort::Effort;
use super::line_check::LineChecker;
use super::played::{self, BY_TABLES, Played};
use super::player::Player;
use super::schedule::Fixture;
use super::tables::Tables;
use crate::games::chess_text::Fen;
use crate::protocol::hub::words::read_move;
use crate::records::Opening;
use crate::records::tournament::{Fault, FaultKind, Forfeit, GameRecord, Settings, StoredLeg};
use crate::session::{Awaiting, Ending, Event, Host, Session};

/// An engine that errs in every search would otherwise bury all else.
const MAX_WARNINGS: usize = 10;

/// The endgame tables and the checker of lines, which a referee keeps from game to game.
pub struct Checks {
    tables: Option<Tables>,
    checker: Option<LineChecker>,
}

impl Checks {
    pub fn new(settings: &Settings, conduct: &Conduct, board: &dyn Engine) -> Result<Self, Refusal> {
        let tables = settings.adjudication.tables.map(|rule| Tables::open(board, rule, &conduct.table_folders));
        let checker = conduct.checks_lines.then(|| LineChecker::new(board, conduct.checks_mates));
        Ok(Self { tables: tables.transpose()?, checker: checker.transpose()? })
    }
}

/// A game, or a whole match if the rules ask for one.
pub struct Sitting<'a, 'b> {
    settings: &'a Settings,
    conduct: &'a Conduct,
    checks: &'b mut Checks,
    fixture: &'b Fixture,
    /// The opening of the game on the board.
    opening: Opening,
    /// None once a seat has forfeited. Its process is killed then, so that nothing of this game reaches the next.
    players: Vec<Option<Player<'a>>>,
    dice: Vec<Stream>,
    seeds: Vec<Stream>,
    stand_in: Random,
    forfeits: Vec<Forfeit>,
    efforts: Vec<Effort>,
    warnings: Vec<String>,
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
            _ if let Some((scores, why)) = self.verdict(session)? => session.adjudicate(scores, why)?,
            Awaiting::Answer(seat, _) => session.decline(seat)?,
            Awaiting::Move(seat) if self.players[seat].is_some() => self.ask(session, seat)?,
            Awaiting::Move(_) => {
                let token = session.board().random_move(&mut self.stand_in).ok_or("an unfinished game has a move")?;
                self.play(session, &token, "", "")?
            }
            Awaiting::Roll(seat) => {
                let roll = session.board().random_move(&mut self.dice[seat].next()).ok_or("a chance ply has a roll")?;
                self.play(session, &roll, "", "")?
            }
        };
        Ok(Some(events))
    }

    fn hear(&mut self, session: &Session, event: Event) {
        match event {
            Event::GameBegun => {
                if let [_, .., last] = session.legs() {
                    self.opening = Opening { start: last.start.clone(), moves: String::new() };
                }
                let opening = self.opening.clone();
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

impl<'a, 'b> Sitting<'a, 'b> {
    pub fn new(
        settings: &'a Settings,
        conduct: &'a Conduct,
        checks: &'b mut Checks,
        fixture: &'b Fixture,
        opening: &Opening,
        players: Vec<Option<Player<'a>>>,
    ) -> Self {
        let (seats, game) = (0..settings.seats, fixture.game);
        let stream = |purpose| Stream::new(settings.seed, purpose);
        Self {
            settings,
            conduct,
            checks,
            fixture,
            opening: opening.clone(),
            players,
            dice: seats.clone().map(|seat| stream(Purpose::Rolls { round: fixture.round, seat })).collect(),
            seeds: seats.map(|seat| stream(Purpose::EngineSeed { game, seat })).collect(),
            stand_in: stream(Purpose::StandIn { game }).next(),
            forfeits: Vec::new(),
            efforts: vec![Effort::default(); settings.seats],
            warnings: Vec::new(),
            legs: Vec::new(),
            are_ready: false,
            adjudicator: Adjudicator::new(settings.adjudication, settings.seats),
            position: String::new(),
            plies: 0,
        }
    }

    /// The finished game, and the engines that are still sound.
    pub fn close(self, session: &Session) -> Result<(Played, Vec<Option<Player<'a>>>), Refusal> {
        let record = GameRecord {
            game: self.fixture.game,
            round: self.fixture.round,
            seats: self.fixture.seats.clone(),
            scores: session.result().ok_or("the game is not over")?.to_vec(),
            forfeits: self.forfeits,
            legs: self.legs.into_iter().map(StoredLeg::tidied).collect(),
            luck: None,
        };
        let reason = if self.conduct.narrates { played::reason(&record, session.board()) } else { String::new() };
        let position = played::last_position(session.board());
        Ok((Played { record, efforts: self.efforts, warnings: self.warnings, position, reason }, self.players))
    }

    fn leg(&mut self) -> &mut StoredLeg {
        self.legs.last_mut().expect("a session begins with a game")
    }

    fn ready_engines(&mut self, session: &mut Session) -> Result<Vec<Event>, Refusal> {
        self.are_ready = true;
        if !self.settings.is_first_edition() {
            session.add_first_increments();
        }
        self.checks.checker.iter_mut().try_for_each(|checker| checker.begin(&self.opening))?;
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
        let (choice, spent) = match answer {
            Ok(answer) => answer,
            Err(fault) => return self.forfeit(session, seat, fault),
        };
        let token = match &player.hub {
            Some(game) => read_move(session.board(), game.hub, &choice.token),
            None => Ok(choice.token.clone()),
        };
        self.efforts[seat].add(&choice, spent);
        if let Some(fault) = self.checks.checker.as_mut().and_then(|checker| checker.fault(&choice))
            && self.warnings.len() < MAX_WARNINGS
        {
            let name = &self.settings.engines[self.fixture.seats[seat]].name;
            self.warnings.push(format!("{fault} from engine {name} :: {}", self.position));
        }
        // A move within the margin has come in time, though it may have taken more than the clock had.
        session.spend(session.clocks()[seat].map_or(spent, |clock| spent.min(clock.remaining)));
        let left =
            session.clocks()[seat].map(|clock| clock.remaining + Duration::from_millis(clock.control.increment_ms));
        let score = choice.lines.first().map(|line| line.score);
        let note = self.note(seat, score, choice.depth, spent);
        let details = self.conduct.details.spell(&choice, spent, left.unwrap_or_default());
        let events = match token.and_then(|token| self.play(session, &token, &note, &details)) {
            Ok(events) => events,
            Err(cause) => {
                let why = format!("bestmove {:?}: {cause}", choice.token);
                return self.forfeit(session, seat, Fault { kind: FaultKind::Illegal, why });
            }
        };
        let is_progress =
            || !self.settings.is_first_edition() && Fen::of(session.board()).is_some_and(|fen| fen.quiet_plies() == 0);
        self.adjudicator.add_move(seat, score, is_progress);
        Ok(events)
    }

    /// The scores and the reason, if the game is to end before its next ply. Tables come first, since they are exact.
    fn verdict(&mut self, session: &Session) -> Result<Option<(Scores, &'static str)>, Refusal> {
        let board = session.board();
        let by_tables = self.checks.tables.as_mut().map(|tables| tables.verdict(board)).transpose()?.flatten();
        let verdict =
            by_tables.map(|scores| (scores, BY_TABLES)).or_else(|| self.adjudicator.verdict(|| board.move_number()));
        Ok(match verdict {
            Some((scores, why)) if scores == Scores::draw(scores.len()) => Some((session.undecided_scores(), why)),
            None if self.plies >= board.about().max_plies => Some((session.undecided_scores(), "stopped by length")),
            verdict => verdict,
        })
    }

    /// Plays a ply, and adds its canonical token to the record and to the line that the engines are sent.
    fn play(&mut self, session: &mut Session, token: &str, note: &str, details: &str) -> Result<Vec<Event>, Refusal> {
        let events = session.play_token(token)?;
        if let Some(Event::Moved { token, .. } | Event::Rolled { token, .. }) = events.first() {
            if session.plies() == 1 {
                self.position.push_str(" moves");
            }
            self.position.extend([" ", token]);
            self.leg().add(token, note, details);
            self.checks.checker.iter_mut().try_for_each(|checker| checker.play(token))?;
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
        let mut note = String::with_capacity(24);
        // Whole numbers are spelt several times as fast as fractions.
        let _ = match score {
            Some(Score::Centi(centi)) => {
                let sign = if centi < 0 { '-' } else { '+' };
                write!(note, "{sign}{}.{:02}", centi.abs() / 100, centi.abs() % 100)
            }
            Some(Score::Mate(moves)) if moves > 0 => write!(note, "+M{}", 2 * moves - 1),
            Some(Score::Mate(moves)) => write!(note, "-M{}", -2 * moves),
            None => Ok(()),
        };
        note.push('/');
        if let Some(depth) = depth {
            let _ = write!(note, "{depth}");
        }
        if self.settings.engines[self.fixture.seats[seat]].is_timed() || self.conduct.details.time {
            let milliseconds = (spent.as_micros() + 500) / 1000;
            let _ = write!(note, "/{}.{:03}", milliseconds / 1000, milliseconds % 1000);
        }
        note.truncate(note.trim_end_matches('/').len());
        note
    }
}
