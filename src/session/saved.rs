//! A session as a record, and back. What the moves do not tell goes into tags.

use std::time::Duration;

use gamehouse_core::{Engine, ErrorKind, Quoted, Refusal, Scores, number};

use super::ending::Departure;
use super::{Ending, Reason, RunningClock, Seat, Session, seat};
use crate::records::{self, Record, TimeControl};

/// Who sits where, such as `human,3`.
const SEATS_TAG: &str = "Seats";
/// For each seat `-`, or its control, the milliseconds left and any moves to go: `40/60 51200 38`.
const CLOCKS_TAG: &str = "Clocks";
/// For each player who has left the last game, the number, the reason and the plies before it: `2 resigned 31`.
const DEPARTURES_TAG: &str = "Departures";
/// Present if the last game was drawn by agreement.
const AGREED_TAG: &str = "Agreed";
const OWN_TAGS: [&str; 4] = [SEATS_TAG, CLOCKS_TAG, DEPARTURES_TAG, AGREED_TAG];

const REASONS: [(Reason, &str); 3] =
    [(Reason::Resigned, "resigned"), (Reason::Time, "time"), (Reason::Forfeit, "forfeit")];

impl Session {
    /// All that has been played, with all that [`Session::resume`] needs.
    pub fn record(&self) -> Record {
        let mut record = self.record.clone();
        record.transcript.tags = self.tags();
        record
    }

    /// The tags of [`Session::record`].
    pub fn tags(&self) -> Vec<(String, String)> {
        let mut tags = self.record.transcript.tags.clone();
        let mut add = |name: &str, items: Vec<String>| tags.push((name.to_owned(), items.join(",")));
        add(SEATS_TAG, self.seats.iter().map(Seat::spell).collect());
        if self.state.clocks.iter().any(Option::is_some) {
            add(CLOCKS_TAG, self.state.clocks.iter().map(spell_clock).collect());
        }
        if !self.state.departures.is_empty() {
            add(DEPARTURES_TAG, self.state.departures.iter().map(spell_departure).collect());
        }
        if matches!(self.state.outcome, Some((_, Ending::Agreement))) {
            add(AGREED_TAG, vec!["draw".to_owned()]);
        }
        tags
    }

    /// Goes on with a record, on an engine of its game. Without `seats` they are those that it was saved with, or
    /// else all people.
    pub fn resume(mut engine: Box<dyn Engine>, mut record: Record, seats: Option<Vec<Seat>>) -> Result<Self, Refusal> {
        if engine.about().name != record.game.about.name {
            return Err(ErrorKind::Content.because(format!("it is a game of {}", record.game.about.name)));
        }
        record.set_rules(engine.as_mut())?;
        // The turns of the last game are kept, so that its moves can be taken back.
        let mut turns = Vec::new();
        for leg in &mut record.transcript.legs {
            turns.clear();
            let on_line =
                |(line, cause): (usize, Refusal)| ErrorKind::of(&cause).because(format!("line {line}: {cause}"));
            records::replay_with(engine.as_mut(), leg, 1, |board| turns.push(board.turn())).map_err(on_line)?;
            leg.scores = leg.scores.filter(|scores| scores.len() == engine.players());
        }
        let players = engine.players();
        let keeps_seats = seats.is_none();
        let mut seats = match seats {
            Some(seats) => seats,
            None => read_tag(&record, SEATS_TAG, Seat::from_saved)?,
        };
        seats.resize(players, seats.last().cloned().unwrap_or(Seat::Person(None)));
        let mut clocks = read_tag(&record, CLOCKS_TAG, read_clock)?;
        clocks.resize(players, None);
        let departures = read_tag(&record, DEPARTURES_TAG, |text| read_departure(text, players))?;
        let was_agreed = record.transcript.tags.iter().any(|(name, _)| name == AGREED_TAG);
        record.transcript.tags.retain(|(name, _)| !OWN_TAGS.contains(&name.as_str()));

        if keeps_seats {
            seat::restore_elo(engine.as_mut(), &seats, &record.transcript.names);
        }
        record.transcript.names =
            seat::resumed_names(&mut seats, &record.transcript.names, keeps_seats, engine.as_ref());
        let last =
            record.transcript.legs.last_mut().ok_or_else(|| ErrorKind::Content.because("there is no game in it"))?;
        let (plies, scores) = (std::mem::take(&mut last.plies), last.scores.take());

        let mut session = Self::from_parts(engine, record, seats)?;
        for (turn, ply) in turns.into_iter().zip(plies) {
            session.retrace_departures(&departures);
            session.note(turn, ply);
        }
        session.retrace_departures(&departures);
        session.state.clocks = clocks;
        session.history.set_clocks(&session.state.clocks);
        session.take_up_result(scores, was_agreed);
        Ok(session)
    }

    fn retrace_departures(&mut self, departures: &[Departure]) {
        for &departure in departures {
            if departure.ply == self.plies() && !self.has_left(departure.player) {
                if departure.reason == Reason::Resigned {
                    self.mark_undo_point();
                }
                self.state.departures.push(departure);
            }
        }
    }

    fn take_up_result(&mut self, recorded: Option<Scores>, was_agreed: bool) {
        let last_departure = self.state.departures.last().copied().filter(|_| self.remaining_players().len() <= 1);
        if let Some(Departure { player, reason, .. }) = last_departure {
            let by_default = (0..self.seats.len()).map(|seat| if self.has_left(seat) { 0.0 } else { 1.0 }).collect();
            self.finish(recorded.unwrap_or(by_default), Ending::Departure(player, reason));
            return;
        }
        match recorded {
            Some(scores) if self.engine.scores().is_some() => self.finish(scores, Ending::Rules),
            Some(scores) => {
                self.mark_undo_point();
                self.finish(scores, if was_agreed { Ending::Agreement } else { Ending::Unknown })
            }
            None => self.go_on(),
        };
    }
}

/// The items of a tag, or none if the record lacks it.
fn read_tag<T>(record: &Record, wanted: &str, read: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, Refusal> {
    let Some((_, value)) = record.transcript.tags.iter().find(|(name, _)| name == wanted) else {
        return Ok(Vec::new());
    };
    let damaged =
        |item: &str| ErrorKind::Content.because(format!("the tag {wanted} cannot hold {}", Quoted::from(item)));
    value.split(',').map(|item| read(item.trim()).ok_or_else(|| damaged(item))).collect()
}

fn spell_clock(clock: &Option<RunningClock>) -> String {
    let Some(clock) = clock else { return "-".to_owned() };
    let moves = clock.moves_to_go.map_or_else(String::new, |moves| format!(" {moves}"));
    format!("{} {}{moves}", clock.control.spell(), clock.remaining.as_millis())
}

fn read_clock(text: &str) -> Option<Option<RunningClock>> {
    if text == "-" {
        return Some(None);
    }
    let mut words = text.split(' ');
    let control = TimeControl::parse(words.next()?)?;
    let remaining = Duration::from_millis(number(words.next()?, ..1 << 48)?);
    let moves_to_go = match control.moves {
        Some(most) => Some(number(words.next()?, 1..=most)?),
        None => None,
    };
    Some(Some(RunningClock { control, remaining, moves_to_go }))
}

fn spell_departure(departure: &Departure) -> String {
    let (_, word) = REASONS.iter().find(|(reason, _)| *reason == departure.reason).expect("every reason has a word");
    format!("{} {word} {}", departure.player + 1, departure.ply)
}

fn read_departure(text: &str, players: usize) -> Option<Departure> {
    let [player, word, ply] = text.split(' ').collect::<Vec<_>>()[..] else { return None };
    let (reason, _) = REASONS.into_iter().find(|&(_, own)| own == word)?;
    Some(Departure { player: number(player, 1..=players)? - 1, reason, ply: number(ply, ..)? })
}
