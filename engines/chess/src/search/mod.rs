//! The chess searcher: alpha-beta under the shared iterative deepening.

mod depth;
mod history;
mod learning;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod scoring;
mod state;
mod thread;

use std::path::Path;

use gamehouse_core::options::{HASH, OptionSpec, Options, THREADS};
use gamehouse_core::search::deepening::deepen;
use gamehouse_core::search::table::Table;
use gamehouse_core::search::{Handicap, Job, Line, Report, Searcher};
use gamehouse_core::{Refusal, with_cpu};

use crate::eval::{self, Accumulators, ChessNet};
use crate::types::Move;
use crate::{Chess, Position};
use history::History;
use scoring::Scoring;
use thread::{Shared, Thread};

const EVAL_FILE: OptionSpec = OptionSpec::text("EvalFile", "", "a net to use in place of the embedded one");

pub const SETTINGS: &[OptionSpec] = &[EVAL_FILE];

#[derive(Default)]
pub struct ChessSearcher {
    table: Option<Table>,
    /// One for each thread.
    #[expect(clippy::vec_box, reason = "a history is too large to pass through the stack")]
    histories: Vec<Box<History>>,
    /// The net from `EvalFile`, with the path that it came from.
    loaded_net: Option<(String, ChessNet)>,
    scoring: Scoring,
}

fn net(loaded: &Option<(String, ChessNet)>) -> &ChessNet {
    loaded.as_ref().map_or_else(|| eval::embedded_net(), |(_, net)| net)
}

impl ChessSearcher {
    fn set_threads(&mut self, threads: usize) -> Result<(), Refusal> {
        let more = (self.histories.len()..threads).map(|_| bytemuck::try_zeroed_box());
        let more: Result<Vec<_>, ()> = more.collect();
        self.histories.extend(more.map_err(|()| format!("cannot get the memory for {threads} threads"))?);
        self.histories.truncate(threads);
        Ok(())
    }

    fn set_net(&mut self, path: String) -> Result<(), Refusal> {
        if path != self.loaded_net.as_ref().map_or("", |(loaded, _)| loaded) {
            let net = (!path.is_empty()).then(|| eval::read_net(Path::new(&path))).transpose()?;
            self.loaded_net = net.map(|net| (path, net));
            // The table holds the old net's evaluations.
            self.forget();
        }
        // The embedded net is unpacked now, off the clock.
        net(&self.loaded_net);
        Ok(())
    }
}

impl Searcher<Chess> for ChessSearcher {
    const MOVES_AHEAD: u32 = 22;
    const LEVELS: [Handicap; 9] = [
        Handicap::new(1, 2000, 40, 160.0),
        Handicap::new(1, 2000, 20, 80.0),
        Handicap::new(2, 3000, 12, 50.0),
        Handicap::new(3, 5000, 8, 32.0),
        Handicap::new(4, 8000, 6, 22.0),
        Handicap::new(5, 12_000, 4, 15.0),
        Handicap::new(7, 25_000, 4, 10.0),
        Handicap::new(9, 50_000, 3, 6.0),
        Handicap::new(12, 120_000, 2, 3.0),
    ];

    fn configure(&mut self, options: &Options) -> Result<(), Refusal> {
        self.set_net(options.text(&EVAL_FILE))?;
        self.set_threads(options.number(&THREADS) as usize)?;
        Ok(Table::resize(&mut self.table, options.number(&HASH) as usize)?)
    }

    fn forget(&mut self) {
        self.table.iter_mut().for_each(Table::clear);
        self.histories.iter_mut().for_each(|history| history.clear());
    }

    fn search(&mut self, job: &Job<'_, Chess>) -> Report<Move> {
        let table = self.table.as_mut().expect("a searcher is configured before it searches");
        table.begin_search();
        let shared = Shared { table, net: net(&self.loaded_net), scoring: self.scoring };
        // Until the first iteration ranks them, captures of the most valuable pieces come first.
        let mut moves = job.moves.to_vec();
        moves.sort_by_key(|&legal| -crate::exchange::gain(&job.position.board, legal));
        let histories = self.histories.iter_mut().take(job.threads);
        with_cpu!(|cpu| {
            let mut threads: Vec<_> = histories.map(|history| Thread::new(cpu, job, &shared, history)).collect();
            deepen(job, &moves, table, &mut threads)
        })
    }

    fn evaluate(&mut self, _game: &Chess, position: &Position) -> Line<Move> {
        let board = &position.board;
        self.scoring.line(
            board,
            eval::evaluate(&mut Accumulators::new(net(&self.loaded_net), board), board),
            Vec::new(),
        )
    }
}
