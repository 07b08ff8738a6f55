//! Skipping the turns of a player who has left.

use gamehouse_core::search::{Limits, Signals};
use gamehouse_ludo::ENTRY;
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
fn a_leaver_keeps_only_finished_pawns_before_or_after_the_roll() {
    for rest in ["3 - 0", "3 4 0", "3 6 1", "3 6 2"] {
        let position = format!("0,0,0,9/0,0,0,3/5,5,53,57 {rest}");
        assert_eq!(skipped("Blockades=true ThreeSixes=true", &position), "0,0,0,9/0,0,0,3/0,0,0,57 1 - 0");
    }
}

#[test]
fn with_two_players_only_the_turn_passes() {
    assert_eq!(skipped("", "0,5,5,57/0,0,0,3 1 6 0"), "0,5,5,57/0,0,0,3 2 - 0");
}

#[test]
fn searchers_get_past_the_blockade_of_a_leaver_and_win() {
    let mut engine = engine_with(&ENTRY, "Seed=1 Hash=1 Blockades=true");
    engine.set_position(Some("20,21,57,57/9,11,57,57/5,5,57,57 1 - 0"), &[]).unwrap();
    for _ in 0..2000 {
        if engine.scores().is_some() {
            break;
        } else if engine.turn().player() == 2 {
            engine.play_null_move().unwrap();
        } else {
            let answer = engine.search(&Limits::nodes(4), &[], &Signals::default(), &|_| ()).unwrap();
            engine.play(&answer.best.unwrap()).unwrap();
        }
    }
    assert!(matches!(engine.scores().and_then(|scores| scores.winner()), Some(0 | 1)), "{}", engine.position());
}
