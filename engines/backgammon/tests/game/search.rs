//! The searcher's plays and cube decisions.

use gamehouse_backgammon::ENTRY;
use gamehouse_core::search::{Limits, Line, Score, Signals};
use gamehouse_testkit::engine_with;

fn lines(options: &str, position: &str, depth: u32) -> Vec<Line> {
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(position), &[]).unwrap();
    engine.search(&Limits::depth(depth), &[], &Signals::default(), &|_| ()).unwrap().report.unwrap().lines
}

fn best(position: &str, depth: u32) -> String {
    lines("", position, depth)[0].pv.join(" ")
}

#[test]
fn it_makes_its_five_point_with_an_opening_three_one() {
    for depth in 1..=3 {
        assert_eq!(best("-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10", depth), "8/5,6/5");
    }
}

#[test]
fn it_takes_an_immediate_win() {
    for depth in 1..=3 {
        assert_eq!(best("-A---A------o-------------:0:0:1:51:0:0:0:0:10", depth), "5/off,1/off");
    }
}

#[test]
fn a_last_roll_position_has_its_exact_cube_action() {
    // Checkers on the 5 and 2 points come off with 19 rolls of 36, and the opponent needs one roll.
    let found = lines("MultiPV=2", "--A--A------------------a-:0:0:1:00:0:0:0:0:10", 3);
    assert_eq!((found[0].pv.join(" "), found[0].score), ("double take".to_owned(), Score::Centi(11)));
    assert_eq!((found[1].pv.join(" "), found[1].score), ("nodouble".to_owned(), Score::Centi(6)));
    assert!((found[0].expect.unwrap()[0] - 2.0 * 19.0 / 36.0).abs() < 1e-5);
}

#[test]
fn a_lost_race_is_dropped_and_an_even_game_is_not_doubled() {
    assert_eq!(best("-BB----------------ddd----:0:0:1:D:0:0:0:0:10", 2), "drop");
    assert_eq!(best("-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10", 2), "nodouble");
    assert_eq!(best("-b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:0:10", 2), "take");
}

#[test]
fn a_sure_gammon_is_too_good_to_double_unless_it_would_not_count() {
    assert_eq!(best("-BB---------o-------------:0:0:1:00:0:0:0:0:10", 2), "nodouble");
    let found = lines("", "-BB---------o-------------:0:0:1:00:0:0:1:0:10", 2);
    assert_eq!(found[0].score, Score::Centi(100));
}

#[test]
fn the_trailer_doubles_at_once_after_the_crawford_game() {
    assert_eq!(best("-b----E-C---eE---c-e----B-:0:0:1:00:2:4:0:5:10", 2), "double take");
}

#[test]
fn colours_and_threads_change_no_score() {
    let score = |options, turn| lines(options, &format!("-b----E-C---eE---c-e----B-:0:0:{turn}:43:0:0:0:7:10"), 3);
    let (first, second) = (score("", 1), score("Threads=3", -1));
    assert_eq!((&first[0].pv, first[0].score), (&second[0].pv, second[0].score));
}

#[test]
fn without_gammons_a_win_is_worth_one_point() {
    let closed_out = "cBBBBBC-B----------ddd----:0:0:1:00:0:0:0:0:10";
    let equity = |options| lines(options, closed_out, 1)[0].equity.unwrap();
    assert!(equity("Cube=false") > 1.3 && (0.9..=1.0).contains(&equity("Cube=false Gammons=false")));
}

#[test]
fn a_rollout_of_a_short_bear_off_has_no_luck_left() {
    let position = "--A-AA--------------aa-a--:0:0:1:00:0:0:0:0:10";
    let (exact, rolled) = (lines("MultiPV=2", position, 1), lines("MultiPV=2 Rollouts=40 Seed=1", position, 1));
    for (exact, rolled) in exact.iter().zip(&rolled) {
        assert_eq!(exact.pv, rolled.pv);
        assert!(
            (exact.equity.unwrap() - rolled.equity.unwrap()).abs() < 1e-4 && rolled.stderr.unwrap() < 1e-4,
            "{rolled:?}"
        );
    }
}

#[test]
fn a_rollout_of_a_race_is_close_to_its_known_equity() {
    let position = "---BBCCBB-A-----a-cbcbbb--:0:0:1:00:0:0:0:0:10";
    let rolled = lines("Cube=false Rollouts=72 Seed=1 Threads=2", position, 1).remove(0);
    // Counting wins alone, so few games would have an error of 0.1.
    assert!((1e-5..0.01).contains(&rolled.stderr.unwrap()), "{rolled:?}");
    // GNU Backgammon's 2-ply figure.
    assert!((rolled.equity.unwrap() + 0.306).abs() < 0.01, "{rolled:?}");
}

#[test]
fn a_rollout_stops_once_its_choice_is_clear() {
    let position = "---BBCCBB-A-----a-cbcbbb--:0:0:1:00:0:0:0:0:10";
    let games =
        |options: &str| lines(&format!("MultiPV=2 Rollouts=216 Seed=1 {options}"), position, 1)[0].odds.unwrap().games;
    assert_eq!([games(""), games("StopWhenClear=false")], [144, 216]);
}

#[test]
fn a_move_with_time_in_hand_ends_in_truncated_rollouts() {
    let mut engine = engine_with(&ENTRY, "MultiPV=2 Seed=1");
    engine.set_position(Some("-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"), &[]).unwrap();
    let limits = Limits::movetime(std::time::Duration::from_secs(3600));
    let report = engine.search(&limits, &[], &Signals::default(), &|_| ()).unwrap().report.unwrap();
    let best = &report.lines[0];
    assert_eq!((report.depth, best.pv[0].as_str(), best.odds.unwrap().games), (4, "8/5,6/5", 144));
    let searched = lines("", &engine.position(), 3)[0].equity.unwrap();
    assert!((best.equity.unwrap() - searched).abs() < 0.015 && best.stderr.unwrap() < 0.01, "{best:?}");
}

#[test]
fn the_nets_cube_is_worth_most_to_its_owner() {
    let equity =
        |cube: &str| lines("", &format!("-b----E-C---eE---c-e----B-:{cube}:1:31:0:0:0:0:10"), 1)[0].equity.unwrap();
    let [owned, centred, given] = ["1:1", "0:0", "1:-1"].map(equity);
    assert!(owned > centred + 0.08 && centred > given + 0.12, "{owned} {centred} {given}");
}

#[test]
fn a_trailers_strong_redouble_makes_it_a_take() {
    // GNU Backgammon's rollout gives -0.908. A table that overrates trailers gives -1.12.
    let found = lines("MultiPV=2", "-BB-CAB--AA----bA--d-cbBd-:0:0:-1:D:0:4:0:7:10", 3);
    let take = found.iter().find(|line| line.pv == ["take"]).unwrap();
    assert!((take.equity.unwrap() + 0.908).abs() < 0.05, "{take:?}");
}
