//! The view, in cases that random games seldom reach.

use gamehouse_core::Engine;
use gamehouse_core::view::{Effect, Piece};
use gamehouse_ludo::ENTRY;
use gamehouse_testkit::engine_with;

fn at(options: &str, position: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(position), &[]).unwrap();
    engine
}

/// A move's narration, and its effects joined by commas.
fn told(engine: &dyn Engine, token: &str) -> [String; 2] {
    let told = engine.effects(token).unwrap();
    let spell =
        |effect: &Effect| format!("{} {} {}", effect.kind, effect.from.as_ref().unwrap(), effect.to.as_ref().unwrap());
    [told.narration, told.effects.iter().map(spell).collect::<Vec<_>>().join(", ")]
}

fn pawns(place: &str, owner: usize, count: u32) -> Piece {
    Piece::stack(place, "pawn", Some(owner), count)
}

fn names(engine: &dyn Engine) -> Vec<&'static str> {
    engine.view(&[]).unwrap().players.iter().map(|side| side.name).collect()
}

#[test]
fn the_board_is_the_cross() {
    let view = engine_with(&ENTRY, "SafeSquares=true").view(&[]).unwrap();
    assert_eq!((view.size, view.places.len()), ([15.0; 2], 52 + 4 * 7));
    for (id, centre, tint) in [
        ("red-yard", [3.0, 3.0], "red"),
        ("green-yard", [12.0, 3.0], "green"),
        ("t1", [1.5, 6.5], "red"),
        ("t9", [6.5, 2.5], "marked"),
        ("t14", [8.5, 1.5], "green"),
        ("t27", [13.5, 8.5], "yellow"),
        ("t52", [0.5, 6.5], "light"),
        ("blue-1", [7.5, 13.5], "blue"),
        ("yellow-finish", [8.5, 7.5], "yellow"),
    ] {
        let place = view.place(id).unwrap();
        assert_eq!(([place.x, place.y], place.tint), (centre, tint), "{id}");
    }
    assert_eq!(view.place("t14").unwrap().name, "track square 14, Green's start, safe");
    assert_eq!(engine_with(&ENTRY, "").view(&[]).unwrap().place("t9").unwrap().tint, "light");
}

#[test]
fn a_position_may_seat_other_players_than_the_option() {
    let (two, four) = (at("Players=4", "0,0,0,0/0,0,0,4 2 3 0"), at("", "0,0,0,0/0,0,0,0/0,0,0,0/0,0,14,53 4 1 0"));
    assert_eq!(names(&*two), ["Red", "Yellow"]);
    assert_eq!(names(&*four), ["Red", "Green", "Yellow", "Blue"]);
    let (two, four) = (two.view(&[]).unwrap(), four.view(&[]).unwrap());
    assert_eq!(two.places, four.places);
    assert_eq!((two.next, two.dice), (vec!["t30".to_owned()], vec![3]));
    assert_eq!(four.next, ["t1", "blue-2"]);
}

#[test]
fn a_pawn_walks_square_by_square_round_the_ring_and_into_its_column() {
    let engine = at("", "0,0,0,0/0,0,25,50 2 3 0");
    assert_eq!(told(&*engine, "m25")[1], "step t51 t52, step t52 t1, step t1 t2");
    assert_eq!(
        told(&*engine, "m50"),
        [
            "Yellow moves a pawn from track square 24 to Yellow's home square 2.",
            "step t24 t25, step t25 yellow-1, step yellow-1 yellow-2"
        ]
    );
}

#[test]
fn entering_captures_a_whole_stack_unless_the_square_is_safe() {
    let position = "0,0,0,0/0,5,27,27 1 6 0";
    assert_eq!(
        told(&*at("", position), "m0"),
        [
            "Red brings a pawn out of the yard to track square 1 and sends 2 of Yellow's pawns back to their yard. Red rolls again.",
            "enter red-yard t1, capture t1 yellow-yard"
        ]
    );
    assert!(at("", position).view(&["red-yard"]).unwrap().pieces.contains(&pawns("yellow-yard", 1, 3)));
    assert_eq!(told(&*at("SafeSquares=true", position), "m0")[1], "enter red-yard t1");
    assert!(told(&*at("", "0,0,0,30/0,0,0,5 1 1 0"), "m30")[0].ends_with("sends Yellow's pawn back to its yard."));
}

#[test]
fn a_blockade_leaves_only_the_pass() {
    let engine = at("Blockades=true", "0,0,0,29/0,0,5,5 1 4 0");
    assert_eq!(engine.view(&[]).unwrap().buttons[0].id, "pass");
    assert_eq!(engine.view(&["pass"]).unwrap().token.unwrap(), "pass");
    assert_eq!(told(&*engine, "pass"), ["Red cannot move and passes.", ""]);
}

#[test]
fn a_third_six_is_lost() {
    let mut engine = at("ThreeSixes=true", "0,0,0,7/0,0,0,0 1 - 2");
    assert!(engine.view(&[]).unwrap().facts.contains(&("Sixes in a row", "2".into())));
    assert_eq!(told(&*engine, "r5"), ["Red rolls 5.", ""]);
    assert_eq!(told(&*engine, "r6"), ["Red rolls a third 6 in a row.", ""]);
    engine.play("r6").unwrap();
    assert_eq!(engine.view(&[]).unwrap().next, ["pass"]);
    assert_eq!(told(&*engine, "pass"), ["Red may not use a third 6 and passes.", ""]);
}

#[test]
fn the_last_pawn_wins_even_on_a_six() {
    let mut engine = at("", "0,0,0,57/51,57,57,57 2 6 0");
    assert_eq!(told(&*engine, "m51")[0], "Yellow moves a pawn from track square 25 to Yellow's finish. Yellow wins!");
    engine.play("m51").unwrap();
    let view = engine.view(&[]).unwrap();
    assert_eq!(view.ending.unwrap(), "Yellow wins with all four pawns at the finish.");
    assert_eq!(view.facts, [("Finished", "Red 1, Yellow 4".into())]);
}

#[test]
fn a_wrong_pick_is_refused_with_the_rule() {
    let rules = "Blockades=true ThreeSixes=true";
    let (four, six) = (at(rules, "0,29,55,57/0,0,5,5 1 4 0"), at(rules, "0,0,0,7/0,0,0,0 1 6 2"));
    for (engine, place, cause) in [
        (&four, "t31", "Red has no pawn there"),
        (&four, "yellow-yard", "Red has no pawn there"),
        (&four, "red-yard", "only on a six, not on a 4"),
        (&four, "t29", "a blockade is in the way"),
        (&four, "red-4", "a 4 would take the pawn past the finish"),
        (&four, "red-finish", "never moves again"),
        (&six, "t7", "a third six in a row is lost"),
    ] {
        let error = engine.view(&[place]).unwrap_err().to_string();
        assert!(error.contains(cause), "{place}: {error}");
    }
}

#[test]
fn an_arrangement_is_completed_or_refused_with_its_cause() {
    let engine = engine_with(&ENTRY, "");
    let pieces = [pawns("t30", 1, 1), pawns("red-2", 0, 2), pawns("t30", 1, 1)];
    assert_eq!(engine.arrange(&pieces, 1).unwrap(), "0,0,53,53/0,0,4,4 2 - 0");
    for (pieces, cause) in [
        (vec![pawns("t52", 0, 1)], "Red's pawns never stand on t52"),
        (vec![pawns("red-1", 1, 1)], "Yellow's pawns never stand on red-1"),
        (vec![pawns("t3", 0, 4), pawns("red-yard", 0, 1)], "Red has only four pawns"),
        (vec![pawns("t30", 0, 1), pawns("t30", 1, 1)], "two players share track square 30"),
        (vec![pawns("red-finish", 0, 4), pawns("yellow-finish", 1, 4)], "only one player can have finished"),
    ] {
        let error = engine.arrange(&pieces, 0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
