//! The backgammon searcher: expectiminimax over a net, and rollouts.

mod candidate;
mod figures;
mod lookahead;
mod rollout;
mod root;
mod worth;

use gamehouse_core::options::{HASH, OptionSpec, Options, THREADS};
use gamehouse_core::search::{Control, Handicap, Limits, Line, ROLLOUTS, Report, Signals};
use gamehouse_core::{Job, Refusal, Searcher, with_cpu};
use gamehouse_nn::{Chosen, EVAL_FILE};

use self::lookahead::Lookahead;
use self::rollout::Rollouts;
pub use self::rollout::{Tally, play_out};
use self::root::Root;
use crate::cube::{ChosenTable, MATCH_EQUITY_FILE, Valuer};
use crate::eval::{Cache, Evaluator, Nets, Room};
use crate::{Backgammon, Move, Position, bearoff};

const STOP_WHEN_CLEAR: OptionSpec =
    OptionSpec::flag("StopWhenClear", true, "end a rollout early once its best move is beyond doubt");

pub const SETTINGS: &[OptionSpec] = &[EVAL_FILE, MATCH_EQUITY_FILE, ROLLOUTS, STOP_WHEN_CLEAR];

/// Each depth costs over twenty times the last, so no search gets this far.
const MAX_DEPTH: u32 = 10;
/// Positions recur soon or never, so a larger cache would only be slower.
const MAX_CACHE_MEGABYTES: u64 = 64;

/// The searcher. A node is one position shown to the judging net or the bear-off tables.
#[derive(Default)]
pub struct Expectiminimax {
    nets: Chosen<Nets>,
    /// One for each thread.
    caches: Vec<Cache>,
    table: ChosenTable,
    rollouts: Rollouts,
}

impl Searcher<Backgammon> for Expectiminimax {
    const MOVES_AHEAD: u32 = 40;
    const LEVELS: [Handicap; 9] = [
        Handicap::new(1, u64::MAX, 32, 42.0),
        Handicap::new(1, u64::MAX, 24, 30.0),
        Handicap::new(1, u64::MAX, 20, 22.0),
        Handicap::new(1, u64::MAX, 16, 16.5),
        Handicap::new(1, u64::MAX, 16, 12.5),
        Handicap::new(1, u64::MAX, 12, 9.5),
        Handicap::new(1, u64::MAX, 12, 7.0),
        Handicap::new(1, u64::MAX, 8, 4.5),
        Handicap::new(2, u64::MAX, 4, 2.0),
    ];

    fn configure(&mut self, options: &Options) -> Result<(), Refusal> {
        let threads = options.number(&THREADS);
        let bytes = (options.number(&HASH).min(MAX_CACHE_MEGABYTES) << 20) / threads;
        let rooms: Vec<Room> = (0..threads).map(|_| Room::reserve(bytes as usize)).collect::<Result<_, _>>()?;
        self.nets.configure(options)?;
        self.table.configure(options)?;
        self.caches.clear();
        self.caches.extend(rooms.into_iter().map(Cache::new));
        self.rollouts = Rollouts {
            games: options.number(&ROLLOUTS),
            stops_when_clear: options.flag(&STOP_WHEN_CLEAR),
            horizon: None,
        };
        // They are worked out now, off the clock.
        bearoff::tables();
        Ok(())
    }

    fn search(&mut self, job: &Job<'_, Backgammon>) -> Report<Move> {
        let (valuer, nets) = (Valuer::new(job.game, job.position.terms, &self.table), self.nets.get());
        with_cpu!(|cpu| {
            let walker = |cache| Lookahead::new(Evaluator::new(cpu, nets, cache), &valuer, job.control);
            Root::new(job, &valuer, self.caches.iter_mut().take(job.threads).map(walker).collect())
                .search(self.rollouts)
        })
    }

    fn evaluate(&mut self, game: &Backgammon, position: &Position) -> Line<Move> {
        let (valuer, signals, cache) =
            (Valuer::new(game, position.terms, &self.table), Signals::default(), &mut Cache::default());
        let (control, nets) = (Control::untimed(&Limits::default(), &signals), self.nets.get());
        with_cpu!(|cpu| {
            let mut walker = Lookahead::new(Evaluator::new(cpu, nets, cache), &valuer, &control);
            let verdict = walker.judge(position);
            let choices = figures::cube_choices(position).map(|choices| choices.map(|next| walker.judge(&next).worth));
            let line = figures::line(&valuer, position, &verdict, choices, Vec::new());
            Line { is_proven: figures::is_exact(&valuer, position), ..line }
        })
    }
}
