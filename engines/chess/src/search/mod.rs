//! The chess searcher: alpha-beta under the shared iterative deepening.

mod depth;
mod endgame;
mod forcing;
mod history;
mod learning;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod scoring;
mod state;
mod strength;
mod thread;
mod wide;

use gamehouse_core::deepening::deepen;
use gamehouse_core::options::{HASH, OptionSpec, Options, THREADS};
use gamehouse_core::search::table::Table;
use gamehouse_core::search::{Handicap, Line, Purpose, Report};
use gamehouse_core::{Job, Mapped, Refusal, Searcher, with_cpu};
use gamehouse_nn::{Chosen, EVAL_FILE};
use history::History;
use scoring::Scoring;
use strength::{STRONGEST_ELO, WEAKEST_ELO};
use thread::{Shared, Thread};

use crate::book::Book;
use crate::eval::{self, Accumulators, ChessNet};
use crate::tablebase::Tables;
use crate::types::Move;
use crate::{Chess, Position};

const SYZYGY_PATH: OptionSpec = OptionSpec::text("SyzygyPath", "", "folders of Syzygy tablebases, listed as in PATH");
const OWN_BOOK: OptionSpec = OptionSpec::flag("OwnBook", false, "play from BookFile");
const BOOK_FILE: OptionSpec = OptionSpec::text("BookFile", "", "a Polyglot opening book");
const WIDE_ANALYSIS: OptionSpec =
    OptionSpec::flag("WideAnalysis", true, "prune less when analysing, to find combinations");
const SHOW_WDL: OptionSpec = OptionSpec::flag("UCI_ShowWDL", false, "report the chances to win, draw and lose");
const LIMIT_STRENGTH: OptionSpec = OptionSpec::flag("UCI_LimitStrength", false, "play at UCI_Elo, whatever Level says");
const ELO: OptionSpec =
    OptionSpec::number("UCI_Elo", 1500, WEAKEST_ELO as i64, STRONGEST_ELO as i64, "the rough rating to play at");

pub const SETTINGS: &[OptionSpec] =
    &[EVAL_FILE, SYZYGY_PATH, OWN_BOOK, BOOK_FILE, WIDE_ANALYSIS, SHOW_WDL, LIMIT_STRENGTH, ELO];

#[derive(Default)]
pub struct ChessSearcher {
    table: Option<Table>,
    /// One for each thread.
    histories: Vec<Mapped<History>>,
    net: Chosen<ChessNet>,
    tables: Option<Tables>,
    book: Option<Book>,
    uses_book: bool,
    widens_analysis: bool,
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
        let plays = job.control.purpose() == Purpose::Play && job.control.is_limited();
        self.book.as_ref().filter(|_| self.uses_book && plays)?.choose(job)
    }
}

impl Searcher<Chess> for ChessSearcher {
    const MOVES_AHEAD: u32 = 22;
    const LEVELS: [Handicap; 9] = strength::LEVELS;

    fn configure(&mut self, options: &Options) -> Result<(), Refusal> {
        if self.net.configure(options)? {
            // The table holds the old net's evaluations.
            self.forget();
        }
        self.set_threads(options.number(&THREADS) as usize)?;
        self.set_book(&options.text(&BOOK_FILE))?;
        Tables::load(&mut self.tables, &options.text(&SYZYGY_PATH))?;
        self.uses_book = options.flag(&OWN_BOOK);
        self.widens_analysis = options.flag(&WIDE_ANALYSIS);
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
        let is_wide = self.widens_analysis && job.control.purpose() == Purpose::Analyse && job.control.is_open_ended();
        let table = self.table.as_mut().expect("a searcher is configured before it searches");
        table.begin_search();
        self.tables.iter_mut().for_each(|tables| *tables.hits.get_mut() = 0);
        // When several lines are wanted, the worse moves are wanted too.
        let known = self.tables.as_ref().filter(|_| job.lines == 1).and_then(|tables| tables.best_moves(job));
        let (moves, root_result) = known.unzip();
        let shared = Shared {
            table,
            net: self.net.get(),
            // Among moves that all keep the result, probing would only make the search give away what it can spare.
            tables: self.tables.as_ref().filter(|_| root_result.is_none()),
            table_hits: self.tables.as_ref().map(|tables| &tables.hits),
            scoring: Scoring { root_result, ..self.scoring },
            is_wide,
        };
        // Until the first iteration ranks them, captures of the most valuable pieces come first.
        let mut moves = moves.unwrap_or_else(|| job.moves.to_vec());
        moves.sort_by_key(|&legal| -crate::exchange::gain(&job.position.board, legal));
        let histories = self.histories.iter_mut().take(job.threads);
        with_cpu!(|cpu| {
            let mut threads: Vec<_> =
                histories.map(|history| Thread::new(cpu, job, &shared, history.get_mut())).collect();
            deepen(job, &moves, table, &mut threads)
        })
    }

    fn handicap(&self, level: usize) -> Option<Handicap> {
        self.elo.map(strength::for_elo).or_else(|| Self::LEVELS.get(level - 1).copied())
    }

    fn evaluate(&mut self, _game: &Chess, position: &Position) -> Line<Move> {
        let board = &position.board;
        self.scoring.line(board, eval::evaluate(&mut Accumulators::new(self.net.get(), board), board), Vec::new())
    }
}
