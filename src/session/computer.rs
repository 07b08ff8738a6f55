//! The engine's own moves, hints and answers.

use gamehouse_core::options::LEVEL;
use gamehouse_core::search::{Clock, Limits, Line, Signals};
use gamehouse_core::{Answer, Player, Refusal, Turn};

use super::{Awaiting, Event, FULL_STRENGTH, Offer, Seat, Session, not_allowed};

/// A resignation is accepted though playing on would gain this share of it more, which is within a search's noise.
const RESIGNATION_SLACK: f64 = 0.005;

impl Session {
    /// Rolls or moves for the player on turn, at that seat's level or else at full strength. A clock of the seat's
    /// limits the search too, and it is for the caller to [`Session::spend`] the time.
    pub fn engine_move(&mut self, limits: &Limits) -> Result<Vec<Event>, Refusal> {
        self.check_unfinished()?;
        let Turn::Choice(player) = self.engine.turn() else { return self.roll() };
        let level = if let Seat::Engine(level) = self.seats[player] { level } else { FULL_STRENGTH };
        let clock = self.state.clocks[player].map(Clock::from).or(limits.clock);
        let answer = self.search(level, &Limits { clock, ..limits.clone() })?;
        self.play_token(&answer.best.ok_or("the game is over")?)
    }

    /// The best line at full strength.
    pub fn hint(&mut self, limits: &Limits) -> Result<Line, Refusal> {
        self.check_unfinished()?;
        let report = self.search(FULL_STRENGTH, limits)?.report.ok_or("the game is over")?;
        report.lines.into_iter().next().ok_or_else(|| "the search gave no line".into())
    }

    /// Answers the open offer for the player who is asked: accepts it unless playing on is worth more.
    pub fn engine_answer(&mut self, limits: &Limits) -> Result<Vec<Event>, Refusal> {
        let Awaiting::Answer(player, offer) = self.awaiting() else {
            return Err(not_allowed("there is no offer to answer"));
        };
        let line = self.hint(limits)?;
        if self.is_worth_accepting(offer, player, &line) { self.accept(player) } else { self.decline(player) }
    }

    /// Whether an offer gives a player as much as the best line from the position does.
    pub fn is_worth_accepting(&self, offer: Offer, player: Player, line: &Line) -> bool {
        let remaining = self.remaining_players();
        match (offer, line.expect) {
            (Offer::Resignation(stake), Some(expect)) => {
                let lead = 2.0 * expect[player] - expect.iter().sum::<f64>();
                lead <= stake.points * (1.0 + RESIGNATION_SLACK)
            }
            (Offer::Resignation(_), None) => true,
            (Offer::Draw, Some(expect)) => {
                expect[player] * remaining.len() as f64 <= remaining.iter().map(|&other| expect[other]).sum()
            }
            (Offer::Draw, None) if player == self.engine.turn().player() => line.score.rank() <= 0,
            (Offer::Draw, None) => line.score.rank() >= 0,
        }
    }

    fn search(&mut self, level: u8, limits: &Limits) -> Result<Answer, Refusal> {
        self.engine.set_option(&LEVEL, &level.to_string())?;
        self.engine.prepare()?;
        self.engine.search(limits, &[], &Signals::default(), &|_| ())
    }
}
