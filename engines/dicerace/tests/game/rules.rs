//! The rules, the refusals and the estimates.

use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::{Engine, Game, Scores};
use gamehouse_dicerace::{DiceRace, ENTRY, Error};
use gamehouse_testkit::engine_with;

fn played(position: &str, rolls: &[&str]) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, "");
    engine.set_position(Some(position), rolls).unwrap();
    engine
}

#[test]
fn a_taken_space_stays_taken_and_the_turn_passes() {
    let engine = played("./../.../..../...../...... 1", &["R13", "r66", "r66"]);
    assert_eq!(engine.position(), "./../x../..../...../.....o 2");
}

#[test]
fn a_player_with_no_marker_left_places_none() {
    assert_eq!(played("x/xx/xxx/xxxx/xxxxx/...... 1", &["r61"]).position(), "x/xx/xxx/xxxx/xxxxx/...... 2");
}

#[test]
fn only_a_full_board_ends_the_game() {
    let position = "x/xx/xxx/xxxx/xoooo/ooooo. 2";
    assert_eq!(played(position, &[]).scores(), None);
    assert_eq!(played(position, &["r66"]).scores(), Some(Scores::win(0, 2)));
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    let refusal = |text| DiceRace.parse_position(text).unwrap_err();
    assert!(matches!(refusal("./../.../..../...../......"), Error::Fields(_)));
    assert!(matches!(refusal("./../... 1"), Error::RowCount(_)));
    assert!(matches!(refusal("./../../..../...../...... 1"), Error::RowLength { row: 3, .. }));
    assert_eq!(refusal("z/../.../..../...../...... 1"), Error::Marker('z'));
    assert!(matches!(refusal("./../.../..../...../...... 3"), Error::Turn(_)));
    assert_eq!(refusal("o/oo/ooo/oooo/ooooo/o..... 1"), Error::TooManyMarkers { player: 2, placed: 16 });
    assert!(matches!(DiceRace.parse_move(&DiceRace.start(), "r71"), Err(Error::Roll(_))));
}

#[test]
fn the_exact_chance_is_within_one_standard_error_two_times_in_three() {
    const FIRST_PLAYER_WINS: f64 = 0.562_250_653;
    let is_covered = |seed: &u32| {
        let mut engine = engine_with(&ENTRY, &format!("Seed={seed} Threads=2"));
        let report = engine.search(&Limits::depth(1), &[], &Signals::default(), &|_| ()).unwrap().report.unwrap();
        assert_eq!(report.nodes, 1000);
        let line = &report.lines[0];
        (line.expect.unwrap()[0] - FIRST_PLAYER_WINS).abs() <= line.stderr.unwrap()
    };
    let covered = (1..=300).filter(is_covered).count();
    assert!((180..=230).contains(&covered), "{covered} of 300");
}
