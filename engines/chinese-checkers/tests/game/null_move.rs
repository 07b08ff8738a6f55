//! Skipping the turns of a player who has left.

use gamehouse_chinese_checkers::ENTRY;
use gamehouse_core::search::{Limits, Signals};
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
fn a_skip_is_a_pass_unless_the_pawns_would_block_a_target() {
    for options in ["Players=2 Swap=false", "Players=3 Swap=false", "Players=4", "Players=6", "Players=6 Swap=false"] {
        let start = engine_with(&ENTRY, options).position();
        assert_eq!(skipped(options, &start), start.replace(" 1 0", " 2 1"), "{options}");
    }
}

#[test]
fn without_swaps_a_leaver_makes_room_for_a_player_who_comes_near() {
    let options = "Swap=false";
    let near = "A/AA/AAA/AAAA/9BBBB/9BBB/9BB/4C4B/9/D9/DD9/DDD9/DDDD9/1CCC/CCC/CC/C 1 0";
    assert_eq!(skipped("Swap=true", near), near.replace(" 1 0", " 2 1"));
    let once = skipped(options, near);
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(&once), &[]).unwrap();
    let view = engine.view(&[]).unwrap();
    for piece in view.pieces.iter().filter(|piece| piece.owner == Some(0)) {
        assert!(["light", "green", "orange"].contains(&view.place(&piece.place).unwrap().tint), "{once}");
    }
    assert_eq!(skipped(options, &once.replace(" 2 1", " 1 0")), once);
}

#[test]
fn searchers_win_among_the_pawns_of_those_who_left() {
    for (options, seats) in [
        ("Players=3", &[0, 2][..]),
        ("Players=4", &[2]),
        ("Players=4 Swap=false", &[2]),
        ("Players=6", &[3]),
        ("Players=6 Swap=false", &[3]),
        ("Players=6 Swap=false", &[0, 3]),
        ("Players=6", &[1, 2]),
    ] {
        let mut engine = engine_with(&ENTRY, &format!("Hash=1 {options}"));
        while engine.scores().is_none() {
            if seats.contains(&engine.turn().player()) {
                let answer = engine.search(&Limits::nodes(3000), &[], &Signals::default(), &|_| ()).unwrap();
                engine.play(&answer.best.unwrap()).unwrap();
            } else {
                engine.play_null_move().unwrap();
            }
        }
        let winner = engine.scores().unwrap().winner();
        assert!(winner.is_some_and(|winner| seats.contains(&winner)), "{options}: {}", engine.position());
    }
}
