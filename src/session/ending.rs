//! How a game ends, and how its match goes on.

use gamehouse_core::{Match, Player, Refusal, Scores};

use super::undo::History;
use super::{Ending, Event, Reason, RunningClock, Session, State, not_allowed};
use crate::records::Leg;

/// A match of games that score nothing must end too.
const MAX_LEGS: usize = 1000;

/// A player's leaving the game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Departure {
    pub player: Player,
    pub reason: Reason,
    /// The plies that had been played.
    pub ply: usize,
}

impl Session {
    /// Whether a player has resigned, lost on time or been put out of the game on the board.
    pub fn has_left(&self, player: Player) -> bool {
        self.state.departures.iter().any(|departure| departure.player == player)
    }

    /// A referee plays on for a seat that has forfeited. The turns of the others who have left go by.
    pub(super) fn is_skipped(&self, player: Player) -> bool {
        self.state.departures.iter().any(|gone| gone.player == player && gone.reason != Reason::Forfeit)
    }

    pub(super) fn remaining_players(&self) -> Vec<Player> {
        (0..self.seats.len()).filter(|&player| !self.has_left(player)).collect()
    }

    pub(super) fn check_seated(&self, player: Player) -> Result<(), Refusal> {
        if player < self.seats.len() && !self.has_left(player) {
            Ok(())
        } else {
            Err(not_allowed(format!("player {} is not in the game", player.saturating_add(1))))
        }
    }

    /// The scores of the game on the board, and what ended it.
    pub fn outcome(&self) -> Option<(Scores, Ending)> {
        self.state.outcome
    }

    /// The scores of the whole session, once it is over. A match counts as one win.
    pub fn result(&self) -> Option<Scores> {
        let (scores, _) = self.state.outcome?;
        match self.standing() {
            None => Some(scores),
            Some(Match::Won(winner)) => Some(Scores::win(winner, scores.len())),
            Some(Match::Next(_)) => (self.legs().len() >= MAX_LEGS).then(|| Scores::draw(scores.len())),
        }
    }

    /// How the match stands after the game on the board. To lose on time or by forfeit is to lose all of it.
    fn standing(&self) -> Option<Match> {
        let (scores, ending) = self.state.outcome?;
        let standing = self.engine.match_after(scores)?;
        match ending {
            Ending::Departure(_, Reason::Forfeit) => None,
            Ending::Departure(_, Reason::Time) => scores.winner().map(Match::Won),
            _ => Some(standing),
        }
    }

    /// Begins the next game of the match.
    pub fn next_game(&mut self) -> Result<Vec<Event>, Refusal> {
        let (None, Some(Match::Next(start))) = (self.result(), self.standing()) else {
            return Err(not_allowed("no game of a match is due"));
        };
        self.engine.set_position(Some(&start), &[])?;
        self.record.transcript.legs.push(Leg { start: Some(start), ..Leg::default() });
        let clocks = self.state.clocks.iter().map(|clock| clock.map(|clock| RunningClock::new(clock.control)));
        self.state = State { clocks: clocks.collect(), ..State::default() };
        self.history = History::default();
        self.undone_rolls.clear();
        Ok(vec![Event::GameBegun])
    }

    /// The scores of a game that is stopped with no winner: equal shares, or no points.
    pub fn undecided_scores(&self) -> Scores {
        let seats = self.seats.len();
        if self.engine.about().counts_points { Scores::zero(seats) } else { Scores::draw(seats) }
    }

    /// Ends the game with the scores that a referee gives it.
    pub fn adjudicate(&mut self, scores: Scores, why: &'static str) -> Result<Vec<Event>, Refusal> {
        self.check_unfinished()?;
        if scores.len() != self.seats.len() {
            return Err(not_allowed(format!("there are {} scores for {} players", scores.len(), self.seats.len())));
        }
        self.history.forget_redo();
        Ok(self.finish(self.without_leavers(scores), Ending::Adjudication(why)))
    }

    /// Puts a player out, to score nothing. While others play on, the session still awaits that seat's moves.
    pub fn forfeit(&mut self, player: Player) -> Result<Vec<Event>, Refusal> {
        // The last opponent of a player who has forfeited may have failed at the same moment.
        if !matches!(self.state.outcome, Some((_, Ending::Departure(_, Reason::Forfeit)))) {
            self.check_unfinished()?;
        }
        self.check_seated(player)?;
        Ok(self.depart(player, Reason::Forfeit, 1.0))
    }

    /// Takes a player out of the game. If only one is left, that one wins `stake`.
    pub(super) fn depart(&mut self, player: Player, reason: Reason, stake: f64) -> Vec<Event> {
        self.state.departures.push(Departure { player, reason, ply: self.plies() });
        self.history.forget_redo();
        self.offer = None;
        let (mut events, players) = (vec![Event::Left { player, reason }], self.seats.len());
        events.extend(match self.remaining_players()[..] {
            [] => self.finish(Scores::zero(players), Ending::Departure(player, reason)),
            [other] if reason == Reason::Time && self.is_bare(other) => {
                self.finish(Scores::draw(players), Ending::Departure(player, reason))
            }
            [winner] => self.finish(Scores::points(winner, stake, players), Ending::Departure(player, reason)),
            _ => self.go_on(),
        });
        events
    }

    pub(super) fn end_by_rules(&mut self) -> Vec<Event> {
        match self.engine.scores() {
            Some(scores) => self.finish(self.without_leavers(scores), Ending::Rules),
            None => Vec::new(),
        }
    }

    /// A player who has left scores nothing, and the others share what that seat would have had.
    pub(super) fn without_leavers(&self, mut scores: Scores) -> Scores {
        if self.state.departures.is_empty() {
            return scores;
        }
        let remaining = self.remaining_players();
        let share = (1.0 - remaining.iter().map(|&player| scores[player]).sum::<f64>()) / remaining.len() as f64;
        for (player, score) in scores.iter_mut().enumerate() {
            *score = if remaining.contains(&player) { *score + share } else { 0.0 };
        }
        scores
    }

    pub(super) fn finish(&mut self, scores: Scores, ending: Ending) -> Vec<Event> {
        self.state.outcome = Some((scores, ending));
        self.leg().scores = Some(scores);
        self.offer = None;
        self.outcome_events()
    }

    /// The events that tell of the game's end, if it has ended.
    pub(super) fn outcome_events(&self) -> Vec<Event> {
        let Some((scores, ending)) = self.state.outcome else { return Vec::new() };
        let mut events = vec![Event::GameOver { scores, ending }];
        if let Some(Match::Won(winner)) = self.standing() {
            events.push(Event::MatchOver { winner });
        }
        events
    }
}
