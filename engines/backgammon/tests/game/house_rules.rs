//! Beavers, raccoons and Nackgammon.

use gamehouse_backgammon::ENTRY;
use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::{Engine, Match, Scores, Turn};
use gamehouse_testkit::engine_with;

const START: &str = "XGID=-b----E-C---eE---c-e----B-";
const NACKGAMMON: &str = "XGID=-bb---D-C---dD---c-d---BB-";

fn after(options: &str, fields: &str, moves: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(&format!("{START}:{fields}")), &Vec::from_iter(moves.split_whitespace())).unwrap();
    engine
}

#[test]
fn only_the_option_allows_a_beaver_and_only_for_money() {
    let answers = |options, fields| after(options, fields, "double").moves().join(" ");
    assert_eq!(answers("Beavers=true", "0:0:1:00:0:0:0:0:10"), "beaver drop take");
    assert_eq!(answers("", "0:0:1:00:0:0:2:0:10"), "drop take");
    assert_eq!(answers("Beavers=true", "0:0:1:00:0:0:0:7:10"), "drop take");
    assert_eq!(answers("Beavers=true", "0:0:1:00:0:0:2:0:1"), "drop take", "the cube's maximum");
    assert_eq!(after("Beavers=true", "0:0:1:B:0:0:2:0:10", "").moves(), ["drop", "take"]);
    assert_eq!(after("Raccoons=true", "0:0:1:B:0:0:2:0:10", "").moves(), ["drop", "raccoon", "take"]);
    assert!(after("", "0:0:1:D:0:0:2:0:10", "").play("beaver").unwrap_err().to_string().contains("option Beavers"));
}

#[test]
fn whoever_beavers_keeps_the_cube() {
    for (moves, fields, turn, stake) in [
        ("double beaver", "0:0:1:B", Turn::Choice(0), 2.0),
        ("double beaver take", "2:-1:1:00", Turn::Chance(0), 4.0),
        ("double beaver raccoon", "0:0:1:R", Turn::Choice(1), 4.0),
        ("double beaver raccoon take", "3:-1:1:00", Turn::Chance(0), 8.0),
    ] {
        let engine = after("Raccoons=true", "0:0:1:00:0:0:2:0:10", moves);
        assert_eq!(engine.position(), format!("{START}:{fields}:0:0:2:0:10"));
        assert_eq!((engine.turn(), engine.stake()), (turn, stake), "{moves}");
    }
}

#[test]
fn a_dropped_beaver_or_raccoon_pays_the_double_before_it() {
    let scores = |moves| after("Raccoons=true", "0:0:1:00:0:0:2:0:10", moves).scores().unwrap().to_string();
    assert_eq!(scores("double beaver drop"), "0 2");
    assert_eq!(scores("double beaver raccoon drop"), "4 0");
}

#[test]
fn the_search_beavers_just_when_it_is_the_favourite() {
    // The doubler needs a double to come off in one roll, or else needs any of 19 rolls.
    for (board, dice, best, equity) in [
        ("-D----------------------a-", "D", "beaver drop", 2.0),
        ("-D----------------------a-", "B", "drop", -2.0),
        ("--A--A------------------a-", "D", "take", -4.0 / 36.0),
        ("--A--A------------------a-", "B", "raccoon take", 16.0 / 36.0),
    ] {
        let mut engine = engine_with(&ENTRY, "Raccoons=true");
        engine.set_position(Some(&format!("{board}:0:0:1:{dice}:0:0:2:0:10")), &[]).unwrap();
        let report = engine.search(&Limits::depth(2), &[], &Signals::default(), &|_| ()).unwrap().report.unwrap();
        assert_eq!(report.lines[0].pv.join(" "), best);
        assert!((report.lines[0].equity.unwrap() - equity).abs() < 1e-4, "{report:?}");
    }
}

#[test]
fn every_game_of_a_nackgammon_match_starts_with_four_back_checkers() {
    let engine = engine_with(&ENTRY, "Nackgammon=true MatchLength=5");
    assert_eq!(engine.position(), format!("{NACKGAMMON}:0:0:1:00:0:0:0:5:10 opening"));
    let next = format!("{NACKGAMMON}:0:0:1:00:2:0:0:5:10 opening");
    assert_eq!(engine.match_after(Scores::points(0, 2.0, 2)), Some(Match::Next(next)));
}
