//! What a front end is shown.

use gamehouse_core::Engine;
use gamehouse_core::view::Piece;
use gamehouse_mancala::ENTRY;
use gamehouse_testkit::engine_with;

fn at(options: &str, position: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(position), &[]).unwrap();
    engine
}

/// A move's narration, and its effects as `kind count from>to`.
fn told(options: &str, position: &str, pit: &str) -> (String, Vec<String>) {
    let told = at(options, position).effects(pit).unwrap();
    let effects = told.effects.into_iter();
    let lines = effects.map(|it| format!("{} {} {}>{}", it.kind, it.count, it.from.unwrap(), it.to.unwrap()));
    (told.narration, lines.collect())
}

#[test]
fn south_sows_to_the_right_along_the_bottom() {
    let view = engine_with(&ENTRY, "").view(&[]).unwrap();
    let [s1, s6, store1, n1, n6, store2] =
        ["s1", "s6", "store1", "n1", "n6", "store2"].map(|id| view.place(id).unwrap());
    assert!(store2.x < s1.x && s1.x < s6.x && s6.x < store1.x && s1.y > n6.y);
    assert_eq!((s1.x, s6.x), (n6.x, n1.x));
}

#[test]
fn one_pick_makes_a_move_and_a_wrong_one_is_told_why() {
    let engine = at("", "1,0,0,0,0,0,3/0,2,0,0,4,0,0 2");
    assert_eq!(engine.view(&[]).unwrap().next, ["n2", "n5"]);
    assert_eq!(engine.view(&["n5"]).unwrap().token.unwrap(), "5");
    for (pick, why) in [("n1", "that pit is empty"), ("s1", "that pit is South's"), ("store2", "stay there")] {
        assert!(engine.view(&[pick]).unwrap_err().to_string().ends_with(why), "{pick}");
    }
}

#[test]
fn a_lap_skips_the_other_store_and_captures_from_its_own_pit() {
    let (narration, effects) = told("", "13,0,0,0,0,0,15/0,0,0,0,0,2,18 1", "1");
    assert_eq!(narration, "South sows 13 stones from pit 1 and captures 4 stones.");
    let sown = "s2 s3 s4 s5 s6 store1 n1 n2 n3 n4 n5 n6 s1".split(' ').map(|hole| format!("sow 1 s1>{hole}"));
    assert_eq!(effects[..13], sown.collect::<Vec<_>>());
    assert_eq!(effects[13..], ["capture 1 s1>store1", "capture 3 n6>store1"]);
}

#[test]
fn a_stone_that_faces_none_is_captured_only_by_option() {
    let position = "1,0,0,4,0,0,20/1,0,0,0,0,2,20 2";
    assert_eq!(told("", position, "1").1, ["sow 1 n1>n2"]);
    let (narration, effects) = told("EmptyCapture=true", position, "1");
    assert_eq!(narration, "North sows 1 stone from pit 1 and captures 1 stone.");
    assert_eq!(effects, ["sow 1 n1>n2", "capture 1 n2>store2"]);
}

#[test]
fn an_extra_turn_is_told() {
    let (narration, _) = told("", "4,4,4,4,4,4,0/4,4,4,4,4,4,0 1", "3");
    assert_eq!(narration, "South sows 4 stones from pit 3, ends in the store and goes again.");
}

#[test]
fn the_last_move_sweeps_if_the_rules_do_and_earns_no_extra_turn() {
    let position = "0,0,0,0,0,1,22/0,3,0,0,2,0,20 1";
    let (narration, effects) = told("", position, "6");
    assert_eq!(narration, "South sows 1 stone from pit 6. North sweeps the last 5 stones into the store.");
    assert_eq!(effects, ["sow 1 s6>store1", "sweep 3 n2>store2", "sweep 2 n5>store2"]);
    let (narration, effects) = told("Sweep=false", position, "6");
    assert_eq!((narration.as_str(), effects.len()), ("South sows 1 stone from pit 6.", 1));
}

#[test]
fn the_ending_counts_the_stores() {
    let ending = |options, position| at(options, position).view(&[]).unwrap().ending.unwrap();
    assert!(ending("", "0,0,0,0,0,0,23/0,3,0,0,2,0,20 1").ends_with("North wins by 25 stones to 23."));
    assert!(ending("Sweep=false", "0,0,0,0,0,0,23/0,3,0,0,2,0,20 1").ends_with("South wins by 23 stones to 20."));
    assert!(ending("", "0,0,0,0,0,0,24/0,0,0,0,0,0,24 2").ends_with("it is a draw, with 24 stones each."));
}

#[test]
fn an_editor_is_told_of_too_many_stones_and_of_an_empty_row() {
    let engine = engine_with(&ENTRY, "");
    let arrange = |stacks: &[(&str, u32)]| {
        let pieces: Vec<Piece> = stacks.iter().map(|&(hole, count)| Piece::stack(hole, "stone", None, count)).collect();
        engine.arrange(&pieces, 1).unwrap_or_else(|cause| cause.to_string())
    };
    assert_eq!(arrange(&[("s2", 70), ("n6", 1), ("n6", 1)]), "0,70,0,0,0,0,0/0,0,0,0,0,2,0 2");
    assert!(arrange(&[("s2", 256), ("n6", 1)]).contains("72 stones at most, not 257"));
    assert!(arrange(&[("s2", 3), ("store2", 1)]).contains("one row of pits is empty"));
}
