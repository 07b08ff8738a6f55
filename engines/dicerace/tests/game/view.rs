//! What a front end is shown.

use gamehouse_core::Engine;
use gamehouse_core::view::{Effect, Piece};
use gamehouse_dicerace::ENTRY;
use gamehouse_testkit::engine_with;

fn at(position: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, "");
    engine.set_position(Some(position), &[]).unwrap();
    engine
}

#[test]
fn the_board_has_a_row_for_each_higher_die() {
    let view = engine_with(&ENTRY, "").view(&[]).unwrap();
    let centres = ["11", "61", "66"].map(|id| view.place(id).map(|place| (place.x, place.y)).unwrap());
    assert_eq!((view.places.len(), centres), (21, [(0.5, 0.5), (0.5, 5.5), (5.5, 5.5)]));
}

#[test]
fn a_roll_claims_a_free_space_and_is_wasted_on_a_taken_one() {
    let engine = at("./../x../..../...../...... 2");
    let claim = engine.effects("r25").unwrap();
    assert_eq!(claim.narration, "Light rolls 5 and 2, and claims that space.");
    assert_eq!((claim.dice, claim.effects), (vec![5, 2], vec![Effect::new("place", "marker", Some(1)).to("52")]));
    let waste = engine.effects("r31").unwrap();
    assert_eq!(waste.narration, "Light rolls 3 and 1, but Dark already has that space.");
    assert_eq!(waste.effects, [Effect::new("wasted", "marker", Some(0)).from("31").to("31")]);
}

#[test]
fn a_player_with_no_markers_left_claims_nothing() {
    let engine = at("x/xx/xxx/xxxx/xxxxx/o..... 1");
    let told = engine.effects("r66").unwrap();
    assert_eq!((told.narration.as_str(), told.effects), ("Dark rolls 6 and 6, but has no markers left.", vec![]));
    let facts =
        [("Dark spaces", "15"), ("Light spaces", "1"), ("Dark markers left", "0"), ("Light markers left", "14")];
    assert_eq!(engine.view(&[]).unwrap().facts, facts.map(|(label, value)| (label, value.to_owned())));
}

#[test]
fn the_ending_names_the_winner_and_the_count() {
    let ending = |position| at(position).view(&[]).unwrap().ending.unwrap();
    assert_eq!(ending("x/xx/xxx/xxxx/xxxxx/oooooo 1"), "Every space is taken, and Dark wins by 15 spaces to 6.");
    assert_eq!(ending("x/xx/xxx/xxxx/ooooo/oooooo 1"), "Every space is taken, and Light wins by 11 spaces to 10.");
}

#[test]
fn an_editor_is_told_of_too_many_markers() {
    let engine = engine_with(&ENTRY, "");
    let refusal = |pieces: &[Piece]| engine.arrange(pieces, 0).unwrap_err().to_string();
    assert!(refusal(&[0, 1].map(|owner| Piece::one("43", "marker", Some(owner)))).contains("room for one marker"));
    let places = engine.view(&[]).unwrap().places;
    let sixteen: Vec<Piece> = places[..16].iter().map(|place| Piece::one(&place.id, "marker", Some(1))).collect();
    assert!(refusal(&sixteen).contains("player 2 has 16 markers"));
}
