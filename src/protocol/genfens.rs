//! `genfens`, by which OpenBench gets openings for making data.

use std::path::Path;

use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::{Engine, Random, Refusal};

use super::sink::Sink;
use crate::records::{Book, Opening, Reading};

const PLIES_FROM_START: usize = 8;
const PLIES_FROM_BOOK: usize = 3;
const JUDGING_NODES: u64 = 2000;
/// An opening with a greater lead than this is already decided.
const MAX_LEAD: i32 = 300;
const MAX_FAILURES_IN_A_ROW: u32 = 1000;

/// Works on an engine of its own under the same rules, so that the position and the hash table stay as they are.
pub fn run(
    model: &dyn Engine,
    count: u32,
    seed: u64,
    book: Option<&str>,
    signals: &Signals,
    sink: &Sink<'_>,
) -> Result<(), Refusal> {
    let mut engine = crate::games::board_like(model)?;
    // OpenBench does not say that a book is of Chess960.
    let book = book.map(|path| Book::open_with_variant(Path::new(path), engine.as_mut(), &Reading::default()));
    let book = book.transpose()?.map(|(book, _)| book);
    let mut random = Random::new(seed);
    let (mut made, mut failures) = (0, 0);
    while made < count && !signals.is_stopped() {
        book.as_ref().map_or_else(Opening::default, |book| book.for_round(random.bits())).set_up(engine.as_mut())?;
        // One ply more half of the time gives each side the move.
        for _ in 0..if book.is_some() { PLIES_FROM_BOOK } else { PLIES_FROM_START } + random.below(2) {
            engine.random_move(&mut random).map(|token| engine.play(&token)).transpose()?;
        }
        let report = engine.search(&Limits::nodes(JUDGING_NODES), &[], &Signals::default(), &|_| ())?.report;
        if report.is_some_and(|report| report.lines[0].score.rank().abs() <= MAX_LEAD) {
            sink.say(format_args!("info string genfens {}", engine.position()));
            sink.check()?;
            (made, failures) = (made + 1, 0);
        } else if failures == MAX_FAILURES_IN_A_ROW {
            return Err("random moves give no opening that is still undecided".into());
        } else {
            failures += 1;
        }
    }
    Ok(())
}
