//! The view, in cases that random games seldom reach.

use gamehouse_chinese_checkers::ENTRY;
use gamehouse_core::Engine;
use gamehouse_core::view::{Effect, Piece};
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

const START: &str = "A/AA/AAA/AAAA/13/12/11/10/9/10/11/12/13/BBBB/BBB/BB/B 1 0";
/// Red needs only n1, where a blue pawn is parked, and has a pawn beside it on m5.
const PARKED: &str = "B/BB/BBB/BBB1/13/12/11/10/9/10/11/12/4A8/BAAA/AAA/AA/A 1 0";
const WALLED_IN: &str = "A/AA/AAA/AAAA/4BBBBB4/3BBBBBC3/11/10/9/10/11/12/13/CCC1/CCC/CC/C 1 0";

#[test]
fn the_board_is_a_star_of_hexagons() {
    let view = engine_with(&ENTRY, "").view(&[]).unwrap();
    let around = |id: &str| -> Vec<&str> {
        let centre = view.place(id).unwrap();
        let near =
            view.places.iter().filter(|place| ((place.x - centre.x).hypot(place.y - centre.y) - 1.0).abs() < 1e-4);
        near.map(|place| place.id.as_str()).collect()
    };
    assert_eq!(view.places.len(), 121);
    assert_eq!(around("d1"), ["c1", "d2", "e5", "e6"]);
    assert_eq!(around("i5"), ["h5", "h6", "i4", "i6", "j5", "j6"]);
    for (id, tint) in
        [("a1", "red"), ("h10", "purple"), ("j10", "green"), ("n1", "blue"), ("m4", "yellow"), ("e1", "orange")]
    {
        assert_eq!(view.place(id).unwrap().tint, tint);
        assert_eq!(view.places.iter().filter(|place| place.tint == tint).count(), 10);
    }
}

#[test]
fn players_have_the_colours_of_their_corners_whatever_the_option() {
    for (players, expected) in [
        (2, "Red Blue"),
        (3, "Red Green Yellow"),
        (4, "Red Purple Blue Yellow"),
        (6, "Red Purple Green Blue Yellow Orange"),
    ] {
        let engine = at("Players=3", &engine_with(&ENTRY, &format!("Players={players}")).position());
        assert_eq!(names(&*engine).join(" "), expected);
        let view = engine.view(&[]).unwrap();
        for piece in &view.pieces {
            assert_eq!(view.place(&piece.place).unwrap().tint, view.players[piece.owner.unwrap()].colour);
        }
    }
}

#[test]
fn a_move_is_the_pawn_and_then_its_last_hole() {
    let mut engine = at("", START);
    assert_eq!(told(&*engine, "d1e6"), ["Red steps from d1 to e6.", "slide d1 e6"]);
    assert_eq!(told(&*engine, "c1e5"), ["Red hops from c1 to e5.", "hop c1 e5"]);
    engine.set_position(None, &["d1e6", "n1m5"]).unwrap();
    let held = engine.view(&["b1"]).unwrap();
    assert_eq!(held.next, ["d1", "f6"]);
    assert_eq!((held.selected.as_deref(), held.token), (Some("b1"), None));
    let whole = engine.view(&["b1", "f6"]).unwrap();
    assert_eq!((whole.selected, whole.token.as_deref()), (None, Some("b1f6")));
    assert_eq!(told(&*engine, "b1f6"), ["Red makes 2 hops from b1 to f6.", "hop b1 d1, hop d1 f6"]);
}

#[test]
fn of_several_routes_a_shortest_is_shown() {
    // The blue pawns make a ring of six hops, so each hole on it can be reached both ways round.
    let mut engine = at("", START);
    let ring = ["i4", "i6", "j7", "k6", "k4", "j3"].map(|hole| pawns(hole, 1, 1));
    let position = engine.arrange(&[&ring[..], &[pawns("i3", 0, 1)]].concat(), 0).unwrap();
    engine.set_position(Some(&position), &[]).unwrap();
    assert_eq!(told(&*engine, "i3k3")[1], "hop i3 k3");
    assert_eq!(told(&*engine, "i3i7")[1], "hop i3 i5, hop i5 i7");
}

#[test]
fn a_swap_sends_the_other_pawn_to_where_the_move_began() {
    assert_eq!(
        told(&*at("", PARKED), "m5n1"),
        ["Red steps from m5 to n1 and swaps places with Blue's pawn. Red wins!", "slide m5 n1, swap n1 m5"]
    );
    let behind = at("", "B/BB/BBB/BB2/13/12/11/10/9/10/11/3A8/4B8/BAAA/AAA/AA/A 1 0");
    assert_eq!(told(&*behind, "l4n1")[1], "hop l4 n1, swap n1 l4");
}

#[test]
fn a_player_who_is_walled_in_has_the_pass_button() {
    let engine = at("", WALLED_IN);
    let view = engine.view(&[]).unwrap();
    assert_eq!((view.next, view.buttons[0].id), (vec!["pass".to_owned()], "pass"));
    assert_eq!(engine.view(&["pass"]).unwrap().token.unwrap(), "pass");
    assert_eq!(told(&*engine, "pass"), ["Red cannot move and passes.", ""]);
}

#[test]
fn the_game_ends_with_a_full_target_or_at_the_limit() {
    for (token, ending, arrived) in [
        ("m5n1", "Red wins with all ten pawns in the opposite corner.", "Red 10, Blue 9"),
        ("m5m4", "Nobody has won by move 150, so the game is a draw.", "Red 9, Blue 9"),
    ] {
        let mut engine = at("", &PARKED.replace(" 1 0", " 1 299"));
        engine.play(token).unwrap();
        let view = engine.view(&[]).unwrap();
        assert_eq!(view.ending.unwrap(), ending);
        assert_eq!(view.facts, [("In target", arrived.into()), ("Move", "150 of 150".into())]);
    }
}

#[test]
fn a_wrong_pick_is_refused_with_the_rule() {
    for (options, position, picks, cause) in [
        ("", START, "i5", "Red has no pawn there"),
        ("", START, "n1", "that pawn is Blue's, and it is Red's turn"),
        ("", START, "a1", "nowhere to step or hop"),
        ("", PARKED, "n4", "must stay in its target"),
        ("", START, "d1 d1", "may not end where it began"),
        ("", START, "d1 d2", "d2 is occupied"),
        ("", START, "d1 f5", "no step or chain of hops leads from d1 to f5"),
        ("", PARKED, "n2 m6", "is in its target, and must stay there"),
        ("Swap=false", PARKED, "m5 n1", "n1 is occupied"),
    ] {
        let error = at(options, position).view(&Vec::from_iter(picks.split(' '))).unwrap_err().to_string();
        assert!(error.contains(cause), "{picks}: {error}");
    }
}

#[test]
fn an_arrangement_is_completed_or_refused_with_its_cause() {
    let engine = at("", &START.replace(" 1 0", " 1 8"));
    let expected = "A/AA/AAA/AAA1/13/12/11/10/4A4/10/11/12/13/BBBB/BBB/BB/B 2 8";
    assert_eq!(engine.arrange(&[pawns("i5", 0, 1)], 1).unwrap(), expected);
    assert_eq!(at("", &START.replace(" 1 0", " 1 300")).arrange(&[], 0).unwrap(), START);
    for (pieces, cause) in [
        (vec![pawns("i5", 0, 2)], "i5 has room for one pawn"),
        (vec![pawns("i5", 0, 1), pawns("i5", 1, 1)], "i5 has room for one pawn"),
        ((1..=11).map(|hole| pawns(&format!("g{hole}"), 1, 1)).collect(), "Blue has only 10 pawns, not 11"),
        (vec![pawns("a1", 1, 1)], "Red lacks 10 of 10 pawns"),
    ] {
        let error = engine.arrange(&pieces, 0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
