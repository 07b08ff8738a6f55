//! Skipping the turns of a player who has left.

use gamehouse_core::search::{Limits, Signals};
use gamehouse_snakes::ENTRY;
use gamehouse_testkit::engine_with;

/// The position after a skipped turn, which must read back as it is spelled.
fn skipped(options: &str, position: &str) -> String {
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(position), &[]).unwrap();
    engine.play_null_move().unwrap();
    let text = engine.position();
    engine.set_position(Some(&text), &[]).unwrap();
    assert_eq!(engine.position(), text);
    text
}

#[test]
fn a_leaver_goes_back_to_the_start() {
    assert_eq!(skipped("", "5/97/14 2"), "5/0/14 3");
    assert_eq!(skipped("BumpSquare=0", "0/5/14/97 4"), "0/5/14/0 1");
}

#[test]
fn with_two_players_only_the_turn_passes() {
    assert_eq!(skipped("", "97/5 1"), "97/5 2");
}

#[test]
fn a_search_no_longer_favours_a_leaver_who_was_ahead() {
    let mut engine = engine_with(&ENTRY, "Seed=1 Hash=1");
    engine.set_position(Some("99/82/84 1"), &[]).unwrap();
    engine.play_null_move().unwrap();
    let answer = engine.search(&Limits::nodes(2000), &[], &Signals::default(), &|_| ()).unwrap();
    let chances = answer.report.unwrap().lines[0].expect.unwrap();
    assert!(chances[0] < chances[1].min(chances[2]), "{chances}");
}
