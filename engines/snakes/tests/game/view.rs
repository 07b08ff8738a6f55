//! The view, in cases that random games seldom reach.

use gamehouse_core::Engine;
use gamehouse_core::view::{Effect, Piece};
use gamehouse_snakes::ENTRY;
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
fn the_board_winds_up_from_the_bottom_left() {
    let view = engine_with(&ENTRY, "").view(&[]).unwrap();
    assert_eq!((view.size, view.places.len()), ([10.0, 11.0], 101));
    for (id, centre) in
        [("start", [1.0, 10.5]), ("1", [0.5, 9.5]), ("10", [9.5, 9.5]), ("11", [9.5, 8.5]), ("100", [0.5, 0.5])]
    {
        let place = view.place(id).unwrap();
        assert_eq!([place.x, place.y], centre, "{id}");
    }
    assert_eq!(view.place("16").unwrap().name, "square 16, snake to 6");
}

#[test]
fn the_links_are_the_jumps_of_the_board() {
    let links = |options| -> Vec<String> {
        let view = engine_with(&ENTRY, options).view(&[]).unwrap();
        view.links.iter().map(|link| format!("{} {} {}", link.kind, link.from, link.to)).collect()
    };
    assert_eq!(links("Board=27-5,3-22"), ["ladder 3 22", "snake 27 5"]);
    assert_eq!((links("").len(), links("Board=none").len()), (19, 0));
}

#[test]
fn a_position_may_seat_other_players_than_the_option() {
    let (two, four) = (at("Players=4", "0/0 1"), at("", "2/0/1/5 4"));
    assert_eq!(names(&*two), ["Red", "Blue"]);
    assert_eq!(names(&*four), ["Red", "Blue", "Green", "Yellow"]);
    assert_eq!(told(&*four, "r1"), ["Yellow rolls 1 and moves to 6.", "step 5 6"]);
    assert_eq!(four.view(&[]).unwrap().facts, [("Squares", "Red 2, Blue 0, Green 1, Yellow 5".into())]);
}

#[test]
fn a_pawn_walks_and_then_takes_the_ladder() {
    assert_eq!(
        told(&*at("", "24/0 1"), "r4"),
        [
            "Red rolls 4, moves to 28 and climbs the ladder to 84.",
            "step 24 25, step 25 26, step 26 27, step 27 28, ladder 28 84"
        ]
    );
}

#[test]
fn a_snake_may_lead_back_to_where_the_pawn_stood() {
    assert_eq!(
        told(&*at("", "0/53 2"), "r3"),
        [
            "Blue rolls 3, moves to 56 and slides down the snake to 53.",
            "step 53 54, step 54 55, step 55 56, snake 56 53"
        ]
    );
}

#[test]
fn a_pawn_is_bumped_as_the_options_say() {
    for (options, words, effect) in [
        ("", " Blue is bumped back to 1.", ", bump 38 1"),
        ("BumpSquare=0", " Blue is bumped back to the start.", ", bump 38 start"),
        ("Bumping=false", "", ""),
    ] {
        assert_eq!(
            told(&*at(options, "0/38 1"), "r1"),
            [
                format!("Red rolls 1, moves to 1 and climbs the ladder to 38.{words}"),
                format!("step start 1, ladder 1 38{effect}")
            ]
        );
    }
}

#[test]
fn too_high_a_roll_moves_nothing() {
    let stays = "Red rolls 6, which is too many, and stays on 97.";
    assert_eq!(told(&*at("SixAgain=false", "97/5 1"), "r6"), [stays, ""]);
    assert_eq!(told(&*at("", "97/5 1"), "r6")[0], format!("{stays} Red rolls again."));
}

#[test]
fn a_win_on_a_six_earns_no_roll() {
    let mut engine = at("", "5/74 2");
    assert_eq!(told(&*engine, "r6")[0], "Blue rolls 6, moves to 80 and climbs the ladder to 100. Blue wins!");
    engine.play("r6").unwrap();
    assert_eq!(engine.view(&[]).unwrap().ending.unwrap(), "Blue wins by reaching 100.");
}

#[test]
fn an_arrangement_is_completed_or_refused_with_its_cause() {
    let engine = engine_with(&ENTRY, "Players=3");
    assert_eq!(engine.arrange(&[pawns("14", 1, 1), pawns("start", 0, 1)], 2).unwrap(), "0/14/0 3");
    for (pieces, cause) in [
        (vec![pawns("5", 0, 2)], "Red has only one pawn"),
        (vec![pawns("5", 1, 1), pawns("start", 1, 1)], "Blue has only one pawn"),
        (vec![pawns("16", 0, 1)], "where a jump begins"),
        (vec![pawns("5", 0, 1), pawns("5", 2, 1)], "would have been bumped"),
        (vec![pawns("100", 0, 1), pawns("100", 2, 1)], "only one piece can be on square 100"),
    ] {
        let error = engine.arrange(&pieces, 0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
