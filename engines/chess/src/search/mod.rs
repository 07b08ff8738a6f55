//! The chess searcher: alpha-beta under the shared iterative deepening.

mod depth;
mod endgame;
mod forced;
mod history;
mod learning;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod scoring;
mod state;
mod thread;

use gamehouse_core::deepening::deepen;
use gamehouse_core::options::{HASH, Options, THREADS};
use gamehouse_core::search::table::Table;
use gamehouse_core::search::{Handicap, Line, Purpose, Report};
use gamehouse_core::{Game, Job, Mapped, Refusal, Searcher, with_cpu};
use gamehouse_nn::Chosen;
use history::History;
use scoring::Scoring;
use thread::{Shared, Thread};

use crate::book::Book;
use crate::eval::{self, Accumulators, ChessNet};
use crate::levels::{self, Strength};
use crate::settings::{BOOK_FILE, ELO, LIMIT_STRENGTH, OWN_BOOK, SHOW_WDL};
use crate::tablebase::Tables;
use crate::types::Move;
use crate::{Chess, Position, tuned};

#[derive(Default)]
pub struct ChessSearcher {
    table: Option<Table>,
    /// One for each thread.
    histories: Vec<Mapped<History>>,
    net: Chosen<ChessNet>,
    tables: Option<Tables>,
    book: Option<Book>,
    uses_book: bool,
    scoring: Scoring,
    /// The rating to play at, if strength is limited.
    elo: Option<u64>,
}

impl ChessSearcher {
    fn set_threads(&mut self, threads: usize) -> Result<(), Refusal> {
        let more: Result<Vec<_>, _> = (self.histories.len()..threads).map(|_| Mapped::new()).collect();
        self.histories.extend(more?);
        self.histories.truncate(threads);
        Ok(())
    }

    fn set_book(&mut self, path: &str) -> Result<(), Refusal> {
        if path != self.book.as_ref().map_or("", |book| &book.path) {
            self.book = (!path.is_empty()).then(|| Book::read(path)).transpose()?;
        }
        Ok(())
    }

    /// The book is for play, and a search that only `stop` can end has no use for an answer at once.
    fn book_move(&self, job: &Job<'_, Chess>) -> Option<Move> {
        if job.control.purpose() != Purpose::Play || !job.control.is_limited() {
            return None;
        }
        match self.book.as_ref().filter(|_| self.uses_book) {
            Some(book) => book.choose(job),
            None => levels::opening_move(job),
        }
    }
}

impl Searcher<Chess> for ChessSearcher {
    const MOVES_AHEAD: u32 = 20;
    const LEVELS: [Handicap; 9] = levels::LEVELS;

    fn configure(&mut self, options: &Options) -> Result<(), Refusal> {
        if self.net.configure(options)? {
            // The table holds the old net's evaluations.
            self.forget();
        }
        self.set_threads(options.number(&THREADS) as usize)?;
        self.set_book(&options.text(&BOOK_FILE))?;
        Tables::configure(&mut self.tables, options)?;
        self.uses_book = options.flag(&OWN_BOOK);
        tuned::configure(options);
        self.scoring.shows_wdl = options.flag(&SHOW_WDL);
        self.elo = options.flag(&LIMIT_STRENGTH).then(|| options.number(&ELO));
        Ok(Table::resize(&mut self.table, options.number(&HASH) as usize)?)
    }

    fn forget(&mut self) {
        self.table.iter_mut().for_each(Table::clear);
        self.histories.iter_mut().for_each(|history| history.get_mut().clear());
    }

    fn search(&mut self, job: &Job<'_, Chess>) -> Report<Move> {
        if let Some(from_book) = self.book_move(job) {
            return job.control.report(1, vec![self.evaluate(job.game, job.position).with_pv(vec![from_book])]);
        }
        let table = self.table.as_mut().expect("a searcher is configured before it searches");
        table.begin_search();
        self.tables.iter_mut().for_each(|tables| *tables.hits.get_mut() = 0);
        let root = self.tables.as_ref().and_then(|tables| tables.rank_root(job));
        let shared = Shared {
            table,
            net: self.net.get(),
            tables: self.tables.as_ref().filter(|_| root.as_ref().is_none_or(|root| root.needs_probes)),
            table_hits: self.tables.as_ref().map(|tables| &tables.hits),
            scoring: self.scoring,
            ranked: root.as_ref().map_or(&[], |root| &root.moves),
        };
        // Until the first iteration ranks them, captures of the most valuable pieces come first.
        let mut moves = job.moves.to_vec();
        moves.sort_by_key(|&legal| -crate::exchange::gain(&job.position.board, legal));
        let histories = self.histories.iter_mut().take(job.threads);
        with_cpu!(|cpu| {
            let mut threads: Vec<_> =
                histories.map(|history| Thread::new(cpu, job, &shared, history.get_mut())).collect();
            deepen(job, &moves, table, &mut threads)
        })
    }

    fn book_moves(&self, game: &Chess, earlier: &[Position], position: &Position) -> Vec<(Move, Option<u16>)> {
        let Some(book) = self.book.as_ref().filter(|_| self.uses_book) else { return Vec::new() };
        let known = book.among(&game.moves(position), earlier.last(), position);
        known.into_iter().map(|(legal, weight)| (legal, Some(weight))).collect()
    }

    fn handicap(&self, level: usize, position: &Position) -> Option<Handicap> {
        let strength = self.elo.map(Strength::of_elo).or_else(|| Strength::of_level(level))?;
        Some(strength.handicap(position))
    }

    fn instincts(&self, job: &Job<'_, Chess>, lines: &[Line<Move>]) -> Vec<f64> {
        lines.iter().map(|line| levels::instinct(job, line.pv[0])).collect()
    }

    fn evaluate(&mut self, _game: &Chess, position: &Position) -> Line<Move> {
        let board = &position.board;
        self.scoring.line(board, eval::evaluate(&mut Accumulators::new(self.net.get(), board), board), None, Vec::new())
    }
}
