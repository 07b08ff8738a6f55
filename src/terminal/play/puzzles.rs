//! Problems as puzzles, one after another.

use gamehouse::analysis::Problem;
use gamehouse::session::{Seat, Session};
use gamehouse::text::harmless;
use gamehouse::{FileError, Refusal, Signals};

use super::Terminal;
use crate::terminal::console::{complain, say};

/// A file that gives so many errors in a row is no file of puzzles, or can no longer be read.
const MAX_FAULTS_IN_A_ROW: usize = 20;

impl Terminal<'_> {
    /// Sets each puzzle in turn, until the person leaves. One that cannot be read is named and passed over.
    pub fn set_puzzles(
        mut self,
        puzzles: impl Iterator<Item = Result<(Problem, Session), FileError>>,
        interrupt: &'static Signals,
    ) -> Result<(), Refusal> {
        self.autosave.guard(interrupt)?;
        let (mut tried, mut solved, mut faults) = (0, 0, 0);
        for (number, puzzle) in (1..).zip(puzzles) {
            let (problem, mut session) = match puzzle {
                Ok(puzzle) => puzzle,
                Err(cause) if faults == MAX_FAULTS_IN_A_ROW => return Err(cause.into()),
                Err(cause) => {
                    complain(harmless(&cause.to_string()));
                    faults += 1;
                    continue;
                }
            };
            faults = 0;
            self.autosave.begin(None, None);
            self.news.add(task(number, &problem));
            (self.puzzle, self.puzzle_outcome) = (Some(problem), None);
            session.run(&mut self)?;
            let Some(is_solved) = self.puzzle_outcome else {
                self.autosave.leave()?;
                break;
            };
            say(if is_solved { "Solved." } else { "Not solved." });
            (tried, solved) = (tried + 1, solved + usize::from(is_solved));
        }
        say(format_args!("You solved {solved} of {tried}."));
        if faults > 0 && tried == 0 { Err("there is no puzzle that can be played".into()) } else { Ok(()) }
    }

    /// A puzzle that was played to the end is solved by a win, in time if it asks for a mate.
    pub(super) fn end_puzzle(&mut self, session: &Session) {
        let most_moves = self.puzzle.as_ref().and_then(|puzzle| puzzle.mate).unwrap_or(u32::MAX);
        let winner = session.outcome().and_then(|(scores, _)| scores.winner());
        let has_won = winner.is_some_and(|winner| matches!(session.seats()[winner], Seat::Person(_)));
        let moves = session.plies().div_ceil(session.seats().len());
        self.puzzle_outcome = Some(has_won && moves <= most_moves as usize);
    }
}

fn task(number: u64, problem: &Problem) -> String {
    let id = problem.id.as_ref().map_or_else(String::new, |id| format!(" ({id})"));
    let aim = match problem.mate {
        Some(moves) => format!("mate in {moves}"),
        None if problem.best.is_empty() && problem.avoid.is_empty() => "play it out".to_owned(),
        None => "find the best move".to_owned(),
    };
    format!("Puzzle {number}{id}: {aim}. Type a move, `hint`, `next` or `help`.")
}
