//! The parts of the view that random games seldom reach.

use gamehouse_core::Engine;
use gamehouse_core::view::{Effect, Piece};
use gamehouse_solitaire::ENTRY;
use gamehouse_testkit::engine_with;

/// A board with pegs in the middle row alone.
fn at(row: &str, turn_and_goal: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, "");
    engine.set_position(Some(&format!(".../.../......./{row}/......./.../... {turn_and_goal}")), &[]).unwrap();
    engine
}

#[test]
fn the_goal_is_marked_for_one_player() {
    for (options, expected) in
        [("", vec![("d4", 3.5, 3.5)]), ("Hole=c1", vec![("c1", 2.5, 6.5)]), ("Players=2", vec![])]
    {
        let places = engine_with(&ENTRY, options).view(&[]).unwrap().places;
        let marked = places.iter().filter(|place| place.tint == "marked");
        assert_eq!(marked.map(|place| (place.id.as_str(), place.x, place.y)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_facts_and_the_seats_follow_the_position() {
    let (alone, two) = (at(".oo....", "1 a4").view(&[]).unwrap(), at(".oo....", "2 -").view(&[]).unwrap());
    assert_eq!(alone.facts, [("Pegs left", "2".to_owned()), ("Goal", "a4".to_owned())]);
    assert_eq!(two.facts, alone.facts[..1]);
    assert_eq!((alone.players.len(), two.players.len()), (1, 2));
}

#[test]
fn a_jump_is_a_hop_and_a_capture() {
    let told = at(".oo....", "1 d4").effects("b4d4").unwrap();
    let hop = Effect::new("hop", "peg", None).from("b4").to("d4");
    assert_eq!(told.effects, [hop, Effect::new("capture", "peg", None).from("c4")]);
    assert_eq!(told.narration, "A peg jumps from b4 over c4 to d4. One peg is left.");
    let told = at(".oo...o", "2 -").effects("b4d4").unwrap();
    assert_eq!(told.narration, "Player 2 jumps a peg from b4 over c4 to d4. 2 pegs are left.");
}

#[test]
fn each_ending_is_named() {
    for (row, turn_and_goal, ending) in [
        ("...o...", "1 d4", "The last peg is in d4, so the puzzle is solved."),
        ("o......", "1 d4", "One peg is left, but it is not in the goal, d4."),
        ("o..o...", "1 d4", "2 pegs are left, and none of them can jump."),
        ("o..o...", "1 -", "Player 1 has no jump, so Player 2 wins."),
    ] {
        assert_eq!(at(row, turn_and_goal).view(&[]).unwrap().ending.unwrap(), ending);
    }
}

#[test]
fn a_wrong_pick_is_refused_with_its_rule() {
    for (picks, rule) in [
        ("d1", "the hole is empty"),
        ("b4", "no neighbour with an empty hole behind it"),
        ("d4 e5", "two holes along a row or a column"),
        ("d4 d2", "no peg in d3 to jump over"),
        ("d4 b4", "b4 is not empty"),
    ] {
        let cause = at(".oooo..", "1 d4").view(&picks.split(' ').collect::<Vec<_>>()).unwrap_err().to_string();
        assert!(cause.contains(rule), "{picks}: {cause}");
    }
}

#[test]
fn an_arrangement_keeps_the_goal_or_is_refused_with_its_cause() {
    let (engine, peg) = (at(".oo....", "1 a4"), |place: &str| Piece::one(place, "peg", None));
    assert_eq!(engine.arrange(&[peg("c7")], 0).unwrap(), "o../.../......./......./......./.../... 1 a4");
    for (pieces, words) in [
        (vec![Piece::stack("d4", "peg", None, 2)], "d4 has room for one peg"),
        (vec![peg("d4"), peg("d4")], "d4 has room for one peg"),
        (engine.view(&[]).unwrap().places.iter().map(|place| peg(&place.id)).collect(), "no empty hole"),
        (vec![], "no peg"),
    ] {
        let cause = engine.arrange(&pieces, 0).unwrap_err().to_string();
        assert!(cause.contains(words), "{cause}");
    }
}
