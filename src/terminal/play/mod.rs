//! A game in the terminal: a thin front end on a session.

mod autosave;
mod board;
mod commands;
mod input;
mod menu;
mod news;
mod puzzles;
mod rules;
mod tables;
mod typing;

use std::path::PathBuf;

use autosave::Autosave;
pub use autosave::Lock;
use gamehouse::analysis::Problem;
use gamehouse::session::{Awaiting, Event, Host, Seat, Session};
use gamehouse::{Limits, Refusal, Signals};
pub use input::Input;
pub use menu::{MenuChoice, run_menu};
use news::News;

/// The people at the keyboard, and the engine that plays the other seats.
pub struct Terminal<'a> {
    input: &'a mut Input,
    limits: Limits,
    autosave: Autosave,
    news: News,
    /// The problem on the board, if it is one.
    puzzle: Option<Problem>,
    /// Whether the puzzle was solved, once the person is done with it.
    puzzle_outcome: Option<bool>,
    has_offered_tables: bool,
}

impl<'a> Terminal<'a> {
    pub fn new(input: &'a mut Input, limits: Limits) -> Self {
        let (autosave, news) = Default::default();
        Self { input, limits, autosave, news, puzzle: None, puzzle_outcome: None, has_offered_tables: false }
    }

    /// Lets a die say who takes the first seat.
    pub fn roll_for_start(&mut self, session: &mut Session) -> Result<(), Refusal> {
        for event in session.roll_for_start()? {
            self.news.hear(session, event);
        }
        Ok(())
    }

    /// Plays until the game ends or the people leave. `file` is where it was saved before.
    pub fn run(
        mut self,
        mut session: Session,
        file: Option<PathBuf>,
        lock: Option<Lock>,
        interrupt: &'static Signals,
    ) -> Result<(), Refusal> {
        self.autosave.begin(file, lock);
        self.autosave.guard(interrupt)?;
        if has_people(&session) {
            self.news.add("Type a move, or `help`.".to_owned());
        }
        session.run(&mut self)?;
        self.autosave.leave()
    }
}

fn has_people(session: &Session) -> bool {
    session.seats().iter().any(Seat::is_person)
}

impl Host for Terminal<'_> {
    fn act(&mut self, session: &mut Session, awaiting: Awaiting) -> Result<Option<Vec<Event>>, Refusal> {
        self.autosave.note(session);
        let is_watched =
            (0..session.seats().len()).any(|seat| session.seats()[seat].is_person() && !session.has_left(seat));
        let max_plies = session.board().about().max_plies;
        match awaiting {
            Awaiting::Nothing if self.puzzle.is_some() => {
                self.end_puzzle(session);
                Ok(None)
            }
            Awaiting::NextGame | Awaiting::Nothing if has_people(session) => Ok(self.read_commands(session)),
            Awaiting::NextGame | Awaiting::Nothing => Ok(None),
            _ if session.needs_person() => {
                if !self.has_offered_tables
                    && let Some(offer) = tables::offer(session.board())
                {
                    self.news.add(offer);
                    self.has_offered_tables = true;
                }
                self.news.show(session);
                Ok(self.read_commands(session))
            }
            Awaiting::Answer(..) => session.engine_answer(&self.limits).map(Some),
            _ if !is_watched && session.plies() >= max_plies => {
                // Some rules allow a game of billions of plies, so it stops where a referee would stop it.
                self.news.add(format!("The game is stopped unfinished, at the limit of {max_plies} plies."));
                self.news.show(session);
                Ok(None)
            }
            Awaiting::Roll(player) | Awaiting::Move(player) => {
                if !self.news.has_shown() || !has_people(session) && awaiting == Awaiting::Move(player) {
                    self.news.show(session);
                }
                if session.seats()[player].is_person() {
                    session.play_at_random().map(Some)
                } else {
                    session.engine_move(&self.limits).map(Some)
                }
            }
        }
    }

    fn hear(&mut self, session: &Session, event: Event) {
        self.autosave.note(session);
        self.news.hear(session, event);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_without_people_stops_at_the_limit_of_plies() {
        let mut engine = gamehouse::find_game("snakes").unwrap().engine();
        // Nine walls of five snakes, each of which only a six from the square before it can pass.
        let heads = (1..=9).flat_map(|wall| 10 * wall + 1..=10 * wall + 5);
        let tails = (1..=10).chain(16..=20).flat_map(|square| [square; 3]);
        let snakes = heads.zip(tails).map(|(head, tail)| format!("{head}-{tail}"));
        engine.set("Board", &snakes.collect::<Vec<_>>().join(",")).unwrap();
        engine.set("Seed", "1").unwrap();
        let max_plies = engine.about().max_plies;
        let mut session = Session::new(engine, vec![Seat::Engine(1); 2]).unwrap();
        // The terminal would draw and tell every one of these.
        while session.plies() < max_plies - 3 {
            session.play_at_random().unwrap();
        }
        session.run(&mut Terminal::new(&mut Input::new(), Limits::nodes(1))).unwrap();
        assert_eq!((session.plies(), session.outcome()), (max_plies, None));
    }
}
