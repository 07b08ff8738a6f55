//! What the shared alpha-beta needs to know.

use std::sync::Arc;
use std::time::Duration;

use gamehouse_core::options::{OptionSpec, Options};
use gamehouse_core::platform::files::cache_folder;
use gamehouse_core::search::value::{TABLE_WIN, Value};
use gamehouse_core::search::{Handicap, Line, OWN_BOOK, Purpose, Report, Score};
use gamehouse_core::{Game, Job, Refusal};
use gamehouse_nn::{Chosen, EVAL_FILE};
use gamehouse_search::alphabeta::{Hooks, NOISY, Pruning, Reductions, Tuning};
use gamehouse_search::book::Book;

use crate::Checkers;
use crate::book::{BOOK_FILE, ChosenBook};
use crate::eval::{CheckersNet, Scratch};
use crate::moves::{Move, Moves};
use crate::position::Position;
use crate::squares::Squares;
use crate::tables::{Tables, store};

pub const SETTINGS: &[OptionSpec] = &[EVAL_FILE, OWN_BOOK, BOOK_FILE];

const TABLE_LINE_PLIES: usize = 16;
/// A search with less time does not stop to read tables.
const TIME_TO_READ_TABLES: Duration = Duration::from_millis(500);

const CAPTURED_PIECE_PRIORITY: i32 = 2;
const CROWNING_PRIORITY: i32 = 460;
/// Of a step after which the other side can jump.
const OFFERING_PRIORITY: i32 = -438;

#[derive(Default)]
pub struct Knowledge {
    net: Chosen<CheckersNet>,
    tables: Option<Arc<Tables>>,
    book: ChosenBook,
}

impl Knowledge {
    pub fn for_practice(net: Chosen<CheckersNet>, tables: &Arc<Tables>) -> Self {
        Self { net, tables: Some(Arc::clone(tables)), book: ChosenBook::default() }
    }

    /// In a won or lost ending, the tables' own move. A search would see only the result, and might not progress.
    /// A draw is played by the search, which sets problems, but an analysis is told that it is one.
    fn by_tables(&self, job: &Job<'_, Checkers>) -> Option<Report<Move>> {
        let (tables, Job { game, position, .. }) = (self.tables.as_ref()?, job);
        let analyses = job.control.purpose() == Purpose::Analyse;
        let ranked = tables.rank(game, position, job.moves).filter(|ranked| analyses || ranked[0].0 != 0)?;
        // The tables know no history, so a third repetition is left to the search.
        let times_seen = |key: u64| job.earlier.iter().filter(|earlier| earlier.key() == key).count();
        if job.moves.iter().any(|&legal| times_seen(game.after(position, legal).key()) >= 2) {
            return None;
        }
        let line = |&(sign, first): &(i32, Move)| {
            let pv = [vec![first], tables.line(game, game.after(position, first), TABLE_LINE_PLIES)].concat();
            let is_over = !pv.iter().fold(**position, |position, &legal| game.after(&position, legal)).can_move();
            // Only a game that ends at once is known to end no sooner.
            let score =
                if is_over && sign != 0 && pv.len() <= 2 { Score::Mate(sign) } else { Score::Centi(sign * TABLE_WIN) };
            Line { is_proven: true, ..Line::new(score, pv) }
        };
        Some(Report {
            nodes: job.moves.len() as u64,
            ..job.control.report(1, ranked.iter().take(job.lines).map(line).collect())
        })
    }
}

impl Hooks for Checkers {
    type Knowledge = Knowledge;
    type Scratch = Scratch;

    const LEVELS: [Handicap; 9] = [
        Handicap::new(1, 2_000, 12, 150.0),
        Handicap::new(1, 2_000, 10, 70.0),
        Handicap::new(2, 4_000, 8, 40.0),
        Handicap::new(3, 8_000, 6, 25.0),
        Handicap::new(4, 15_000, 5, 15.0),
        Handicap::new(6, 30_000, 4, 10.0),
        Handicap::new(8, 60_000, 3, 6.0),
        Handicap::new(11, 150_000, 2, 4.0),
        Handicap::new(15, 500_000, 2, 2.0),
    ];
    const MOVES_AHEAD: u32 = 22;
    const PRUNING: Pruning = Pruning {
        reductions: Some(Reductions { step: 1, spared_moves: 1, log_product_per_ply: 2, adjust_by_history: true }),
        reverse_futility_margin: Some(20),
        probcut_margin: Some(1),
        razoring_margin: Some(20),
        skips_late_moves: true,
    };
    const TUNING: Tuning = Tuning {
        probcut_min_depth: 5,
        probcut_base_plies: 5,
        probcut_depth_percent: 36,
        shortfall_per_ply: Some(13),
        iir_min_depth: Some(6),
        reduction_relief: 1,
        ..Tuning::PLAIN
    };

    fn configure(knowledge: &mut Knowledge, options: &Options) -> Result<bool, Refusal> {
        // Only one option changes at a time, so an error in either leaves both as they were.
        knowledge.book.configure(options)?;
        let is_new = knowledge.net.configure(options)?;
        knowledge.tables.get_or_insert_with(|| Arc::new(store::all_in(&cache_folder(Self::ABOUT.name))));
        Ok(is_new)
    }

    fn book<'a>(&self, knowledge: &'a Knowledge) -> Option<&'a Book> {
        knowledge.book.get(self)
    }

    fn short_cut(knowledge: &mut Knowledge, job: &Job<'_, Self>) -> Option<Report<Move>> {
        if let Some(tables) = knowledge.tables.as_mut().and_then(Arc::get_mut) {
            tables.trim();
            if job.control.allowance().is_none_or(|time| time >= TIME_TO_READ_TABLES) {
                store::load_if_new(tables, &cache_folder(Self::ABOUT.name), job.position);
            }
        }
        job.game.forced_capture.then(|| knowledge.by_tables(job)).flatten()
    }

    #[inline(always)]
    fn evaluate(&self, knowledge: &Knowledge, scratch: &mut Scratch, position: &Position) -> Value {
        knowledge.net.get().evaluate(scratch, position, self.forced_capture)
    }

    #[inline(always)]
    fn known_value(&self, knowledge: &Knowledge, position: &Position, ply: usize) -> Option<Value> {
        let verdict = knowledge.tables.as_ref().filter(|_| self.forced_capture)?.probe(position)?;
        Some(verdict.sign() * (TABLE_WIN - ply as Value))
    }

    #[inline(always)]
    fn code(legal: Move) -> u16 {
        u16::from_le_bytes([legal.from().bit(), legal.to().bit()]) + 1
    }

    #[inline(always)]
    fn priority(&self, position: &Position, legal: Move) -> i32 {
        let captured = legal.captured();
        if captured.any() {
            let kings = (captured & position.kings).count() as i32;
            return NOISY + CAPTURED_PIECE_PRIORITY * captured.count() as i32 + kings;
        }
        let reaches_far_row = legal.to().intersects(Squares::BLACK_BACK_ROW | Squares::WHITE_BACK_ROW);
        CROWNING_PRIORITY * i32::from(reaches_far_row && !position.kings.intersects(legal.from()))
            + OFFERING_PRIORITY * i32::from(position.after(legal.ends(), captured).jumps().any())
    }

    /// A compulsory jump must be played out. The net itself judges the threat of one.
    #[inline(always)]
    fn may_stand_pat(&self, position: &Position, _quiescence_plies: u32) -> bool {
        !(self.forced_capture && position.jumps().any())
    }

    #[inline(always)]
    fn noisy_moves(&self, position: &Position, moves: &mut Moves) {
        position.complete(position.jumps(), moves);
    }
}
