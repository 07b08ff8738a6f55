//! Choosing a move: from the book, by a proof if there is time for one, and otherwise by alpha-beta.

mod hooks;

use std::cmp::Reverse;
use std::sync::LazyLock;
use std::time::Duration;

use gamehouse_core::options::{HASH, OptionSpec, Options};
use gamehouse_core::search::{Handicap, Line, OWN_BOOK, Purpose, Report, Score};
use gamehouse_core::{Game, Job, Refusal, Searcher};
use gamehouse_nn::EVAL_FILE;
use gamehouse_search::alphabeta::{AlphaBeta, Hooks};
use gamehouse_search::book::Book;

use crate::Mancala;
use crate::eval::STONE;
use crate::position::{Pit, Position};
use crate::solve::{Effort, Solver};

pub const SETTINGS: &[OptionSpec] = &[EVAL_FILE, OWN_BOOK];

static BOOK: LazyLock<Book> = LazyLock::new(|| Book::new(include_str!("../../data/book.txt")));

/// The shares of a move's time by which the endings, the proof of the margin and the proofs of a win must be done.
const ENDINGS_SHARE: f64 = 0.25;
const MARGIN_SHARE: f64 = 0.6;
const WIN_SHARE: f64 = 0.8;
/// The margin is proved with about this many stones in play in a millisecond, and this many more each time that
/// doubles. A mere win is proved with more again.
const STONES_SOLVED_IN_A_MILLISECOND: f64 = 22.0;
const STONES_PER_DOUBLING: f64 = 2.0;
const MORE_STONES_FOR_A_WIN: f64 = 4.0;
/// What an analysis with no limit of time is taken to have.
const AT_ONCE: Duration = Duration::from_micros(250);
const MAX_ENDING_STONES: u8 = 15;
const TIME_PER_ENDING: Duration = Duration::from_nanos(15);

#[derive(Default)]
pub struct Sower {
    search: AlphaBeta<Mancala>,
    uses_book: bool,
    /// For the solver's bounds, beside the search's own table.
    megabytes: usize,
    solver: Option<Solver>,
}

enum Proof {
    /// The best moves with their final margins, the best first.
    Margins(Vec<(i32, Pit)>),
    Wins(Vec<Pit>),
}

impl Sower {
    fn book(&self, game: &Mancala) -> Option<&'static Book> {
        (self.uses_book && game.has_rules_of(&Mancala::STANDARD)).then(|| &*BOOK)
    }

    /// What there is time to prove, if anything.
    fn prove(&mut self, job: &Job<'_, Mancala>) -> Option<Proof> {
        let Job { game, position, control, threads, .. } = *job;
        let is_plain = job.lines == 1 && job.moves.len() == position.own.filled_count() as usize;
        let analyses = control.purpose() == Purpose::Analyse;
        // An analysis that is not timed proves only the smallest endings, and whatever they take, so that it repeats.
        let is_timed = control.allowance().is_some();
        let allowance = control.allowance().or(analyses.then_some(AT_ONCE)).filter(|_| is_plain || analyses)?;
        let reach = STONES_SOLVED_IN_A_MILLISECOND + STONES_PER_DOUBLING * (allowance.as_secs_f64() * 1000.0).log2();
        let excess = Some(f64::from(position.in_play()) - reach).filter(|&excess| excess <= MORE_STONES_FOR_A_WIN)?;
        if !self.solver.as_ref().is_some_and(|solver| solver.game.has_rules_of(game)) {
            self.solver = Solver::new(game, MAX_ENDING_STONES, self.megabytes).ok();
        }
        let until = |share: f64| {
            let must_stop = move |nodes| {
                control.add_nodes(nodes);
                is_timed && (control.is_over() || control.elapsed() > allowance.mul_f64(share))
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
        if excess <= 0.0 {
            let effort = until(MARGIN_SHARE);
            let margins = if is_plain {
                solver.best(position, &effort).map(|best| vec![best])
            } else {
                margins(solver, job, &effort)
            };
            if let Some(margins) = margins {
                return Some(Proof::Margins(margins));
            }
        }
        if !is_plain || !is_timed {
            return None;
        }
        let share = if excess <= 0.0 { WIN_SHARE } else { MARGIN_SHARE };
        Some(solver.winners(position, &until(share))).filter(|winners| !winners.is_empty()).map(Proof::Wins)
    }
}

/// The final margin after each of the job's moves, the best first. None if it is stopped.
fn margins(solver: &Solver, job: &Job<'_, Mancala>, effort: &Effort<'_>) -> Option<Vec<(i32, Pit)>> {
    let Job { game, position, .. } = *job;
    let mut margins = Vec::new();
    for &pit in job.moves {
        let next = game.after(position, pit);
        let margin = if next.is_over() { next.lead() } else { solver.best(&next, effort)?.0 };
        margins.push((if game.mover(&next) == game.mover(position) { margin } else { -margin }, pit));
    }
    margins.sort_by_key(|&(margin, _)| Reverse(margin));
    margins.truncate(job.lines);
    Some(margins)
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
        if let Some(report) = self.book(job.game).and_then(|book| book.answer(job)) {
            return report;
        }
        match self.prove(job) {
            Some(Proof::Margins(margins)) => {
                job.control.add_nodes(1);
                let line =
                    |(margin, pit)| Line { is_proven: true, ..Line::new(Score::Centi(STONE * margin), vec![pit]) };
                job.control.report(job.position.in_play() as u32, margins.into_iter().map(line).collect())
            }
            Some(Proof::Wins(winners)) => self.search.search(&Job { moves: &winners, ..*job }),
            None => self.search.search(job),
        }
    }

    fn book_moves(&self, game: &Mancala, _earlier: &[Position], position: &Position) -> Vec<(Pit, Option<u16>)> {
        self.book(game).map_or_else(Vec::new, |book| book.moves(game, position))
    }

    fn evaluate(&mut self, game: &Mancala, position: &Position) -> Line<Pit> {
        self.search.evaluate(game, position)
    }
}
