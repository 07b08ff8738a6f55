use std::time::Duration;

use gamehouse_core::search::{Clock, Limits, Signals};
use gamehouse_ludo::ENTRY;
use gamehouse_testkit::engine_with;

#[test]
fn a_move_whose_time_is_spent_makes_one_simulation() {
    let mut engine = engine_with(&ENTRY, "Players=4");
    engine.set_position(None, &["r6", "m0", "r6"]).unwrap();
    assert_eq!(engine.moves().len(), 2);
    engine.prepare().unwrap();

    // Pondering uses up the move's share of the clock, and leaves its deadline untouched.
    let signals = Signals::new(true);
    std::thread::sleep(Duration::from_millis(30));
    signals.ponderhit();
    let clock = Clock { remaining: Duration::from_secs(2), ..Clock::default() };
    let answer = engine.search(&Limits { clock: Some(clock), ..Limits::default() }, &[], &signals, &|_| ()).unwrap();
    assert_eq!(answer.report.unwrap().nodes, 1);
}
