//! The searcher's endings.

use gamehouse_checkers::ENTRY;
use gamehouse_core::search::{Limits, Signals};
use gamehouse_testkit::engine_with;

#[test]
fn every_won_ending_is_converted_against_the_best_defence() {
    for (position, winner) in
        [("B:WK1:BK22,K31", 0), ("B:WK13,27:B23,K32", 2), ("W:WK7,K32:B10,K31", 1), ("B:WK4,K23:B2,K27", 0)]
    {
        let mut engine = engine_with(&ENTRY, "");
        engine.set_position(Some(position), &[]).unwrap();
        while let Some(best) = engine.search(&Limits::depth(2), &[], &Signals::default(), &|_| ()).unwrap().best {
            engine.play(&best).unwrap();
        }
        assert_eq!(engine.scores().unwrap().winner().unwrap_or(2), winner, "{position}");
    }
}
