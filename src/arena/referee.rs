//! Playing one scheduled game: the rules, the dice and the clocks are all ours.

use std::time::Duration;

use gamehouse::{Engine, Refusal, Score, Scores, Turn};
use gamehouse_core::{Match, Player as Seat, Random};

use super::adjudication::Adjudicator;
use super::dice::{Purpose, Stream};
use super::hub_lines::HubGame;
use super::openings::Opening;
use super::player::{Patience, Player};
use super::record::{Fault, FaultKind, Forfeit, GameRecord, Leg};
use super::replies::Choice;
use super::schedule::Fixture;
use super::settings::Settings;
use super::time_control::RunningClock;
use crate::hub;

/// How many engines are kept running between games, besides those that are playing.
const MAX_IDLE_PLAYERS: usize = 6;
/// A match of games that score nothing must end too.
const MAX_LEGS: usize = 1000;

/// One board, and the engines that play on it game after game.
pub struct Referee<'a> {
    settings: &'a Settings,
    patience: Patience,
    board: Box<dyn Engine>,
    /// Each with its engine's number, the longest idle first.
    idle: Vec<(usize, Player<'a>)>,
}

impl<'a> Referee<'a> {
    pub fn new(settings: &'a Settings, patience: Patience, board: Box<dyn Engine>) -> Self {
        Self { settings, patience, board, idle: Vec::new() }
    }

    /// A running process of an engine.
    pub fn hire(&mut self, engine: usize) -> Result<Player<'a>, Refusal> {
        match self.idle.iter().position(|(idle, _)| *idle == engine) {
            Some(index) => Ok(self.idle.remove(index).1),
            None => Ok(Player::start(&self.settings.engines[engine], self.settings, self.patience)?),
        }
    }

    /// Keeps a sound process for a later game.
    pub fn release(&mut self, engine: usize, player: Player<'a>) {
        if self.settings.engines[engine].restart {
            return Player::dismiss(vec![player], self.patience);
        }
        self.idle.push((engine, player));
        if self.idle.len() > MAX_IDLE_PLAYERS + self.settings.seats {
            Player::dismiss(vec![self.idle.remove(0).1], self.patience);
        }
    }

    /// Plays a game, or a whole match if the rules ask for one. Only an engine that cannot start is an error.
    pub fn play(&mut self, fixture: &Fixture, opening: &Opening) -> Result<GameRecord, Refusal> {
        let players = fixture.seats.iter().map(|&engine| self.hire(engine).map(Some)).collect::<Result<_, _>>()?;
        let Settings { seed, seats, .. } = *self.settings;
        let mut sitting = Sitting {
            settings: self.settings,
            fixture,
            board: self.board.as_mut(),
            players,
            dice: (0..seats).map(|seat| Stream::new(seed, Purpose::Rolls { round: fixture.round, seat })).collect(),
            stand_in: Stream::new(seed, Purpose::StandIn { game: fixture.game }).next(),
            forfeits: Vec::new(),
        };
        let record = sitting.play(opening)?;
        let sound = fixture.seats.iter().zip(sitting.players).filter_map(|(&engine, player)| Some((engine, player?)));
        sound.collect::<Vec<_>>().into_iter().for_each(|(engine, player)| self.release(engine, player));
        Ok(record)
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        Player::dismiss(self.idle.drain(..).map(|(_, player)| player).collect(), self.patience);
    }
}

/// A game in progress.
struct Sitting<'a, 'b> {
    settings: &'a Settings,
    fixture: &'b Fixture,
    board: &'b mut dyn Engine,
    /// None once a seat has forfeited. Its process is killed then, so that nothing of this game reaches the next.
    players: Vec<Option<Player<'a>>>,
    dice: Vec<Stream>,
    stand_in: Random,
    forfeits: Vec<Forfeit>,
}

impl Sitting<'_, '_> {
    fn play(&mut self, opening: &Opening) -> Result<GameRecord, Refusal> {
        let seats = self.settings.seats;
        let mut seeds: Vec<_> = (0..seats)
            .map(|seat| Stream::new(self.settings.seed, Purpose::EngineSeed { game: self.fixture.game, seat }))
            .collect();
        let mut legs = vec![self.play_leg(opening, &mut seeds)?];
        let scores = loop {
            let scores: Scores = legs[legs.len() - 1].scores.iter().copied().collect();
            match self.board.match_after(scores).filter(|_| self.forfeits.is_empty()) {
                None => break scores,
                Some(Match::Won(winner)) => break Scores::win(winner, seats),
                Some(Match::Next(_)) if legs.len() == MAX_LEGS => break Scores::draw(seats),
                Some(Match::Next(start)) => {
                    legs.push(self.play_leg(&Opening { start: Some(start), moves: String::new() }, &mut seeds)?)
                }
            }
        };
        Ok(GameRecord {
            game: self.fixture.game,
            round: self.fixture.round,
            seats: self.fixture.seats.clone(),
            scores: scores.to_vec(),
            forfeits: std::mem::take(&mut self.forfeits),
            legs,
        })
    }

    fn play_leg(&mut self, opening: &Opening, seeds: &mut [Stream]) -> Result<Leg, Refusal> {
        opening.set_up(self.board)?;
        for (seat, seeds) in seeds.iter_mut().enumerate() {
            // Any engine's `Seed` holds 31 bits, and 0 would mean none.
            let seed = 1 + seeds.next().below(i32::MAX as usize) as u32;
            if let Some(Err(fault)) = self.players[seat].as_ref().map(|player| player.new_game(seed)) {
                self.forfeit(seat, fault);
            }
        }
        let contestants = self.fixture.seats.iter().map(|&engine| &self.settings.engines[engine]);
        let mut clocks: Vec<_> = contestants.map(|contestant| contestant.tc.map(RunningClock::new)).collect();
        let mut adjudicator = Adjudicator::new(self.settings.adjudication, self.settings.seats);
        let mut leg = Leg { start: opening.start.clone(), opening: opening.moves.clone(), ..Leg::default() };
        let mut position = opening.position_line();
        let (mut plies, mut adjudicated) = (0, None);

        let (scores, end) = loop {
            if let Some(ending) = self.ending(plies, adjudicated.take()) {
                break ending;
            }
            let (token, note) = match self.board.turn() {
                Turn::Choice(seat) if self.players[seat].is_some() => {
                    let Some((choice, spent)) = self.ask(seat, &position, &mut clocks) else { continue };
                    let score = choice.lines.first().map(|line| line.score);
                    adjudicated = adjudicator.after_move(seat, score, || self.board.move_number());
                    let note = self.note(seat, score, choice.depth, spent);
                    (choice.token, note)
                }
                turn => {
                    let random =
                        if let Turn::Chance(seat) = turn { &mut self.dice[seat].next() } else { &mut self.stand_in };
                    let token = self.board.random_move(random).ok_or("an unfinished game has a move")?;
                    (self.board.play(&token)?, String::new())
                }
            };
            if plies == 0 && opening.moves.is_empty() {
                position.push_str(" moves");
            }
            position.extend([" ", &token]);
            leg.add(&token, &note);
            plies += 1;
        };
        Ok(Leg { scores: self.without_forfeiters(scores).to_vec(), end: end.to_owned(), ..leg.tidied() })
    }

    /// The scores and the reason, if the game is over.
    fn ending(&self, plies: usize, adjudicated: Option<(Scores, &'static str)>) -> Option<(Scores, &'static str)> {
        let seats = self.settings.seats;
        let plays_for_points = self.board.about().counts_points;
        let undecided = if plays_for_points { Scores::zero(seats) } else { Scores::draw(seats) };
        if !self.forfeits.is_empty() && seats - self.forfeits.len() <= 1 {
            return Some((Scores::zero(seats), "forfeit"));
        }
        let is_too_long = plies >= self.board.about().max_plies;
        let adjudicated =
            adjudicated.map(|(scores, why)| (if scores == Scores::draw(seats) { undecided } else { scores }, why));
        self.board
            .scores()
            .map(|scores| (scores, "rules"))
            .or(adjudicated)
            .or(is_too_long.then_some((undecided, "stopped by length")))
    }

    /// A seat that forfeited scores nothing, and the others share what it would have had.
    fn without_forfeiters(&self, scores: Scores) -> Scores {
        if self.forfeits.is_empty() {
            return scores;
        }
        let is_playing = |seat: Seat| self.players[seat].is_some();
        let playing = || (0..scores.len()).filter(|&seat| is_playing(seat));
        let share = (1.0 - playing().map(|seat| scores[seat]).sum::<f64>()) / playing().count().max(1) as f64;
        (0..scores.len()).map(|seat| if is_playing(seat) { scores[seat] + share } else { 0.0 }).collect()
    }

    /// Gets a move from a seat and plays it, or makes the seat forfeit. The token is then the canonical one.
    fn ask(&mut self, seat: Seat, position: &str, clocks: &mut [Option<RunningClock>]) -> Option<(Choice, Duration)> {
        let player = self.players[seat].as_ref()?;
        let answer = player.choose(position, clocks, seat).and_then(|(choice, spent)| {
            let illegal =
                |cause| Fault { kind: FaultKind::Illegal, why: format!("bestmove {:?}: {cause}", choice.token) };
            let read = |game: &HubGame| hub::read_move(self.board, game.hub, &choice.token);
            let token = player.hub.as_ref().map_or_else(|| Ok(choice.token.clone()), read);
            let token = token.and_then(|token| self.board.play(&token)).map_err(illegal)?;
            clocks[seat].iter_mut().for_each(|clock| clock.charge(spent));
            Ok((Choice { token, ..choice }, spent))
        });
        answer.map_err(|fault| self.forfeit(seat, fault)).ok()
    }

    fn forfeit(&mut self, seat: Seat, fault: Fault) {
        self.players[seat] = None;
        self.forfeits.push(Forfeit { seat: seat + 1, fault });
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
