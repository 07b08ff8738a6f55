//! Choosing a move: from the book, by a proof if there is time for one, and otherwise by alpha-beta.

mod hooks;

use std::time::Duration;

use gamehouse_core::options::{HASH, OptionSpec, Options};
use gamehouse_core::search::{Handicap, Line, OWN_BOOK, Report, Score};
use gamehouse_core::{Job, Refusal, Searcher};
use gamehouse_nn::EVAL_FILE;
use gamehouse_search::alphabeta::{AlphaBeta, Hooks};
use gamehouse_search::book;

use crate::Mancala;
use crate::eval::STONE;
use crate::position::{Pit, Position};
use crate::solve::{Effort, Solver};

pub const SETTINGS: &[OptionSpec] = &[EVAL_FILE, OWN_BOOK];

const BOOK: &str = include_str!("../../data/book.txt");

/// The shares of a move's time by which the endings, the proof of the margin and the proofs of a win must be done.
const ENDINGS_SHARE: f64 = 0.25;
const MARGIN_SHARE: f64 = 0.6;
const WIN_SHARE: f64 = 0.8;
/// The margin is proved with about this many stones in play in a millisecond, and this many more each time that
/// doubles. A mere win is proved with more again.
const STONES_SOLVED_AT_ONCE: f64 = 18.0;
const STONES_PER_DOUBLING: f64 = 2.0;
const MORE_STONES_FOR_A_WIN: f64 = 7.0;
const MAX_ENDING_STONES: u8 = 15;
const TIME_PER_ENDING: Duration = Duration::from_nanos(45);

#[derive(Default)]
pub struct Sower {
    search: AlphaBeta<Mancala>,
    uses_book: bool,
    /// For the solver's bounds, beside the search's own table.
    megabytes: usize,
    solver: Option<Solver>,
}

enum Proof {
    Margin(i32, Pit),
    Wins(Vec<Pit>),
}

impl Sower {
    /// What there is time to prove, if anything.
    fn prove(&mut self, job: &Job<'_, Mancala>) -> Option<Proof> {
        let Job { game, position, control, threads, .. } = *job;
        let is_plain = job.lines == 1 && job.moves.len() == position.own.filled_count() as usize;
        let allowance = control.allowance().filter(|_| is_plain)?;
        let reach = STONES_SOLVED_AT_ONCE + STONES_PER_DOUBLING * (allowance.as_secs_f64() * 1000.0).log2();
        let excess = Some(f64::from(position.in_play()) - reach).filter(|&excess| excess <= MORE_STONES_FOR_A_WIN)?;
        if !self.solver.as_ref().is_some_and(|solver| solver.game.has_rules_of(game)) {
            self.solver = Solver::new(game, MAX_ENDING_STONES, self.megabytes).ok();
        }
        let until = |share: f64| {
            let must_stop = move |nodes| {
                control.add_nodes(nodes);
                control.is_over() || control.elapsed() > allowance.mul_f64(share)
            };
            Effort { threads, must_stop: Box::new(must_stop) }
        };
        let solver = self.solver.as_mut()?;
        let useful_stones = MAX_ENDING_STONES.min(position.in_play() as u8 * 2 / 5);
        while let (stones, positions) = solver.next_endings()
            && stones <= useful_stones
            && control.elapsed() + TIME_PER_ENDING * positions as u32 <= allowance.mul_f64(ENDINGS_SHARE)
        {
            solver.grow(&until(MARGIN_SHARE))?;
        }
        if excess <= 0.0
            && let Some((margin, best)) = solver.best(position, &until(MARGIN_SHARE))
        {
            return Some(Proof::Margin(margin, best));
        }
        let share = if excess <= 0.0 { WIN_SHARE } else { MARGIN_SHARE };
        Some(solver.winners(position, &until(share))).filter(|winners| !winners.is_empty()).map(Proof::Wins)
    }
}

impl Searcher<Mancala> for Sower {
    const MOVES_AHEAD: u32 = <Mancala as Hooks>::MOVES_AHEAD;
    const LEVELS: [Handicap; 9] = <Mancala as Hooks>::LEVELS;

    fn configure(&mut self, options: &Options) -> Result<(), Refusal> {
        self.search.configure(options)?;
        let megabytes = options.number(&HASH) as usize;
        self.solver.take_if(|_| megabytes != self.megabytes);
        (self.megabytes, self.uses_book) = (megabytes, options.flag(&OWN_BOOK));
        Ok(())
    }

    /// What is proved stays true, so only the search forgets.
    fn forget(&mut self) {
        self.search.forget();
    }

    fn search(&mut self, job: &Job<'_, Mancala>) -> Report<Pit> {
        let has_book = self.uses_book && job.game.has_rules_of(&Mancala::STANDARD);
        if let Some(report) = has_book.then(|| book::answer(BOOK, job)).flatten() {
            return report;
        }
        match self.prove(job) {
            Some(Proof::Margin(margin, best)) => {
                job.control.add_nodes(1);
                job.control
                    .report(job.position.in_play() as u32, vec![Line::new(Score::Centi(STONE * margin), vec![best])])
            }
            Some(Proof::Wins(winners)) => self.search.search(&Job { moves: &winners, ..*job }),
            None => self.search.search(job),
        }
    }

    fn evaluate(&mut self, game: &Mancala, position: &Position) -> Line<Pit> {
        self.search.evaluate(game, position)
    }
}
