//! The chances and equities that go with a line.

use gamehouse_backgammon::ENTRY;
use gamehouse_core::search::{Chances, Limits, Line, Signals};
use gamehouse_testkit::engine_with;

const START: &str = "-b----E-C---eE---c-e----B-";
/// Player 1 is far enough ahead in a race to cash.
const RACE: &str = "---BCCCBB-------bbcbbbb---";

fn analyse(options: &str, position: &str, only: &[&str], depth: u32) -> Vec<Line> {
    let mut engine = engine_with(&ENTRY, &format!("MultiPV=2 Seed=1 {options}"));
    engine.set_position(Some(position), &[]).unwrap();
    let limits = Limits::depth(depth).analysing();
    engine.search(&limits, only, &Signals::default(), &|_| ()).unwrap().report.unwrap().lines
}

fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() < tolerance, "{found} against {expected}");
}

#[test]
fn with_no_cube_the_chances_add_up_to_the_searched_equity() {
    for fields in ["1:43:0:0:0:0", "-1:00:0:0:0:0", "-1:52:1:3:0:5"] {
        for (options, depth) in [("", 1), ("", 2), ("", 3), ("Rollouts=2", 1)] {
            let position = format!("{START}:0:0:{fields}:10");
            for line in analyse(&format!("Cube=false {options}"), &position, &[], depth) {
                let odds = line.odds.unwrap();
                assert_near(odds.cubeless, line.equity.unwrap(), if options.is_empty() { 1e-4 } else { 0.02 });
                assert_eq!((odds.match_chance.is_some(), odds.cube), (fields.ends_with('5'), None));
            }
        }
    }
}

#[test]
fn the_chances_are_the_movers() {
    let Chances { win, win_gammon, lose_gammon, .. } =
        analyse("", &format!("{START}:0:0:-1:31:0:0:0:0:10"), &[], 2)[0].odds.unwrap().chances;
    // Rollouts of the opening 3-1 are well known.
    [(win, 0.552), (win_gammon, 0.173), (lose_gammon, 0.118)].iter().for_each(|&(a, b)| assert_near(a, b, 0.015));
    for line in analyse("", "--A--A------------------a-:0:0:1:D:0:0:0:0:10", &[], 2) {
        assert_near(line.odds.unwrap().chances.win, 17.0 / 36.0, 1e-5);
    }
}

#[test]
fn both_players_see_the_same_three_equities_of_a_pass() {
    let race = RACE.replace("---BCCCBB", "-BBBCCC--");
    for (options, score) in [("", "0:0:0:0"), ("", "1:2:0:7"), ("Rollouts=4", "0:0:0:0")] {
        let lines = |dice, only| analyse(options, &format!("{race}:0:0:1:{dice}:{score}:10"), only, 2);
        let (doubler, taker) = (lines("00", &[]), lines("D", &[]));
        let cube = doubler[0].odds.unwrap().cube.unwrap();
        assert!(cube.double_take > 1.5 && cube.double_pass == 1.0, "{cube:?}");
        assert_eq!(taker[0].pv, ["drop"]);
        assert_near(taker[1].equity.unwrap(), -cube.double_take, 0.01);
        for line in doubler.iter().chain(&taker).chain(&lines("00", &["nodouble"])) {
            let other = line.odds.unwrap().cube.unwrap();
            assert_near(other.no_double, cube.no_double, 0.01);
            assert_near(other.double_take, cube.double_take, 0.01);
        }
    }
}

#[test]
fn a_static_evaluation_has_the_figures_of_depth_one() {
    let (mut engine, position) = (engine_with(&ENTRY, ""), format!("{RACE}:0:0:1:00:2:0:0:7:10"));
    engine.set_position(Some(&position), &[]).unwrap();
    assert_eq!(engine.evaluate().unwrap().unwrap().odds, analyse("", &position, &[], 1)[0].odds);
}

#[test]
fn at_double_match_point_the_match_is_won_with_the_game() {
    let odds = analyse("", &format!("{START}:0:0:-1:61:4:4:0:5:10"), &[], 2)[0].odds.unwrap();
    assert_near(odds.match_chance.unwrap(), odds.chances.win, 1e-5);
}

#[test]
fn only_what_the_two_sided_table_holds_is_proven() {
    let is_proven = |position: &str| analyse("", position, &[], 3).iter().all(|line| line.is_proven);
    assert!(is_proven("--A-AA--------------aa-a--:0:0:1:00:0:0:0:0:10"));
    assert!(is_proven("--A-AA--------------aa-a--:0:0:1:21:0:0:0:1:10"));
    assert!(!is_proven("--A-AA--------------aa-a--:0:0:1:00:0:0:0:7:10"), "a live cube in a match");
    assert!(!is_proven("--C-CC--------------cc-c--:0:0:1:00:0:0:0:0:10"));
}

#[test]
fn the_last_rolls_of_a_match_are_valued_as_a_search_to_the_end_values_them() {
    for board in ["--A--A------------------a-", "-B-A------------------a-b-", "---AA---------------a--a--"] {
        for score in ["0:0", "3:1", "0:4"] {
            let position = format!("{board}:0:0:1:00:{score}:0:7:10");
            let [glance, truth] = [1, 5].map(|depth| analyse("", &position, &[], depth)[0].odds.unwrap().cube.unwrap());
            assert_near(glance.no_double, truth.no_double, 0.06);
            assert_near(glance.double_take, truth.double_take, 0.12);
        }
    }
}
