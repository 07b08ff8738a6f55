//! The rules, the refusals and the searcher.

use gamehouse_core::Game;
use gamehouse_core::search::{Limits, Report, Score, Signals};
use gamehouse_ludo::{ENTRY, Error, Ludo};
use gamehouse_testkit::{engine_with, game_with};

fn after(options: &str, position: &str, token: &str) -> Result<String, Error> {
    let game = game_with::<Ludo>(options);
    let position = game.parse_position(position)?;
    Ok(game.spell_position(&game.after(&position, game.parse_move(&position, token)?)))
}

fn search(options: &str, position: &str, limits: &Limits) -> Report {
    let mut engine = engine_with(&ENTRY, &format!("Seed=1 {options}"));
    engine.set_position(Some(position), &[]).unwrap();
    engine.search(limits, &[], &Signals::default(), &|_| ()).unwrap().report.unwrap()
}

#[test]
fn entering_captures_every_pawn_on_the_start_square() {
    assert_eq!(after("", "0,0,0,0/27,5,27,0 1 6 0", "M0").unwrap(), "0,0,0,1/0,0,0,5 1 - 0");
}

#[test]
fn every_seat_captures_and_is_safe_on_the_same_squares() {
    for mover in 0..4 {
        let position = |own: u8, next: u8, rest: &str| {
            let mut groups = vec!["0,0,0,0".to_owned(); 4];
            (groups[mover], groups[(mover + 1) % 4]) = (format!("0,0,0,{own}"), format!("0,0,0,{next}"));
            format!("{} {} {rest}", groups.join("/"), mover + 1)
        };
        assert_eq!(after("", &position(16, 9, "6 0"), "m16").unwrap(), position(22, 0, "- 0"));
        assert_eq!(after("SafeSquares=true", &position(16, 9, "6 0"), "m16").unwrap(), position(22, 9, "- 0"));
    }
}

#[test]
fn nothing_is_captured_from_a_home_column() {
    assert_eq!(after("", "0,0,0,50/0,0,0,26 1 2 0", "m50").unwrap(), "0,0,0,52/0,0,0,26 2 - 0");
}

#[test]
fn a_blockade_bars_landing_passing_and_entering() {
    let play = |position, token| after("Blockades=true", position, token);
    assert_eq!(play("0,0,0,27/0,0,4,4 1 3 0", "m27"), Err(Error::Blockade(27)));
    assert_eq!(play("0,0,0,27/0,0,4,4 1 5 0", "m27"), Err(Error::Blockade(27)));
    assert_eq!(play("0,0,0,9/0,0,27,27 1 6 0", "m0"), Err(Error::Blockade(0)));
    assert!(play("0,0,0,27/0,0,4,4 1 2 0", "m27").is_ok());
}

#[test]
fn a_third_six_is_lost() {
    let play = |token| after("ThreeSixes=true", "0,0,0,7/0,0,0,0 1 6 2", token);
    assert_eq!(play("m7"), Err(Error::ThirdSix));
    assert_eq!(play("pass").unwrap(), "0,0,0,7/0,0,0,0 2 - 0");
}

#[test]
fn an_illegal_move_says_why() {
    let refusal = |token| after("", "0,0,10,55/0,0,0,0 1 3 0", token).unwrap_err();
    assert_eq!(refusal("m55"), Error::Overshoot { square: 55, die: 3 });
    assert_eq!(refusal("m0"), Error::NeedsSix(3));
    assert_eq!(refusal("m11"), Error::NoPawn(11));
    assert_eq!(refusal("pass"), Error::MustMove(10));
    assert!(matches!(refusal("r3"), Error::MoveExpected(_)));
    assert!(matches!(after("", "0,0,0,0/0,0,0,0 1 - 0", "m0"), Err(Error::RollExpected(_))));
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    let refusal = |text| game_with::<Ludo>("").parse_position(text).unwrap_err();
    assert!(matches!(refusal("0,0,0,0/0,0,0,0 1 -"), Error::Fields(_)));
    assert!(matches!(refusal("0,0,0,0 1 - 0"), Error::PlayerCount(_)));
    assert!(matches!(refusal("0,0,0/0,0,0,0 1 - 0"), Error::PawnCount(_)));
    assert!(matches!(refusal("0,0,0,58/0,0,0,0 1 - 0"), Error::Square(_)));
    assert!(matches!(refusal("0,0,0,0/0,0,0,0 3 - 0"), Error::Turn { .. }));
    assert!(matches!(refusal("0,0,0,0/0,0,0,0 1 7 0"), Error::Die(_)));
    assert!(matches!(refusal("0,0,0,0/0,0,0,0 1 - 1"), Error::Sixes(_)));
    assert_eq!(refusal("0,0,0,30/0,0,0,4 1 - 0"), Error::SharedSquare { player: 1, square: 30 });
    assert_eq!(refusal("57,57,57,57/57,57,57,57 1 - 0"), Error::TwoWinners);
    assert_eq!(refusal("57,57,57,57/0,0,0,0 2 3 0"), Error::DieAfterEnd);
}

#[test]
fn the_searcher_sees_an_immediate_win() {
    assert_eq!(search("", "54,57,57,57/56,57,57,57 1 3 0", &Limits::nodes(1)).lines[0].score, Score::Mate(1));
}

#[test]
fn the_searcher_captures_a_pawn_that_is_nearly_home() {
    let report = search("MultiPV=3 Threads=2", "45,57,57,57/5,20,40,57 2 2 0", &Limits::nodes(1));
    assert_eq!(report.lines.len(), 3);
    let report = search("MultiPV=3 Threads=2", "48,57,57,57/5,20,40,57 2 2 0", &Limits::depth(2));
    assert_eq!((report.lines[0].pv[0].as_str(), report.nodes), ("m20", 4000));
    assert!(report.lines.is_sorted_by_key(|line| -line.score.rank()));
}

#[test]
fn a_race_for_the_last_square_has_its_exact_chance() {
    // The roller needs a 1 before the other does, and a six rolls again: each turn succeeds one time in five.
    let line = search("", "56,57,57,57/56,57,57,57 1 - 0", &Limits::depth(5)).lines.remove(0);
    assert!((line.expect.unwrap()[0] - 5.0 / 9.0).abs() < 3.0 * line.stderr.unwrap());
}

#[test]
fn a_full_tree_does_not_end_the_search() {
    let report = search("Hash=1 Threads=32", "3,20,40,50/5,20,40,57 2 2 0", &Limits::depth(12));
    assert_eq!(report.nodes, 144_000);
    assert!(report.hashfull.unwrap() > 990);
}
