//! Alpha-beta for any two-player game without dice.
//!
//! A game implements [`Hooks`] and names [`AlphaBeta`] as its searcher.

mod hooks;
mod order;
mod practice;
mod tree;

use std::cmp::Reverse;

use gamehouse_core::deepening::deepen;
use gamehouse_core::options::{HASH, Options};
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::platform::threads::has_room_for_helper;
use gamehouse_core::search::table::Table;
use gamehouse_core::search::{Handicap, Line, Report, value};
use gamehouse_core::{Job, Refusal, Searcher, with_cpu};
pub use hooks::{Hooks, NOISY, Pruning, Reductions, Tuning};
pub use practice::Practice;
use tree::{Memory, Tree};

/// A principal variation search on any number of threads, which share a table.
pub struct AlphaBeta<G: Hooks> {
    knowledge: G::Knowledge,
    table: Option<Table>,
    memories: Vec<Memory<G>>,
}

impl<G: Hooks> Default for AlphaBeta<G> {
    fn default() -> Self {
        Self { knowledge: G::Knowledge::default(), table: None, memories: Vec::new() }
    }
}

impl<G: Hooks> Searcher<G> for AlphaBeta<G> {
    const MOVES_AHEAD: u32 = G::MOVES_AHEAD;
    const LEVELS: [Handicap; 9] = G::LEVELS;

    fn configure(&mut self, options: &Options) -> Result<(), Refusal> {
        if G::configure(&mut self.knowledge, options)? {
            self.forget();
        }
        Ok(Table::resize(&mut self.table, options.number(&HASH) as usize)?)
    }

    fn forget(&mut self) {
        if let Some(table) = &mut self.table {
            table.clear();
        }
        self.memories.clear();
    }

    fn search(&mut self, job: &Job<'_, G>) -> Report<G::Move> {
        let from_book = job.game.book(&self.knowledge).and_then(|book| book.answer(job));
        let known = from_book.or_else(|| G::short_cut(&mut self.knowledge, job));
        known.unwrap_or_else(|| with_cpu!(|cpu| self.search_on(cpu, job)))
    }

    fn book_moves(&self, game: &G, _earlier: &[G::Position], position: &G::Position) -> Vec<(G::Move, Option<u16>)> {
        game.book(&self.knowledge).map_or_else(Vec::new, |book| book.moves(game, position))
    }

    fn evaluate(&mut self, game: &G, position: &G::Position) -> Line<G::Move> {
        Line::new(value::to_score(game.evaluate(&self.knowledge, &mut G::Scratch::default(), position)), Vec::new())
    }
}

impl<G: Hooks> AlphaBeta<G> {
    /// What it holds for the game.
    pub fn knowledge(&self) -> &G::Knowledge {
        &self.knowledge
    }

    /// A helper is left out once memory runs short, since a search is only weaker without it.
    fn set_threads(&mut self, threads: usize) {
        self.memories.truncate(threads);
        while self.memories.len() < threads && (self.memories.is_empty() || has_room_for_helper()) {
            self.memories.push(Memory::default());
        }
    }

    fn search_on<C: Cpu>(&mut self, cpu: C, job: &Job<'_, G>) -> Report<G::Move> {
        self.set_threads(job.threads);
        let table = self.table.as_mut().expect("a searcher is configured before it searches");
        table.begin_search();
        let mut trees: Vec<_> =
            self.memories.iter_mut().map(|memory| Tree::new(cpu, job, &self.knowledge, table, memory)).collect();
        let mut moves = job.moves.to_vec();
        moves.sort_by_key(|&legal| Reverse(job.game.priority(job.position, legal)));
        deepen(job, &moves, table, &mut trees)
    }
}
