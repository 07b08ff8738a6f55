//! What a front end is shown, in the cases that random games seldom reach.

use gamehouse_backgammon::ENTRY;
use gamehouse_core::Engine;
use gamehouse_core::view::{Piece, Shape};
use gamehouse_testkit::engine_with;

const START: &str = "-b----E-C---eE---c-e----B-";

/// An XGID's board, from its letters and their indexes.
fn board(letters: &[(usize, char)]) -> String {
    (0..26).map(|index| letters.iter().find(|letter| letter.0 == index).map_or('-', |letter| letter.1)).collect()
}

fn at(options: &str, board: &str, fields: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(&format!("{board}:{fields}")), &[]).unwrap();
    engine
}

/// A money game with White to play `dice`.
fn rolled(board: &str, dice: &str) -> Box<dyn Engine> {
    at("", board, &format!("0:0:1:{dice}:0:0:0:0:10"))
}

fn words(picks: &str) -> Vec<&str> {
    picks.split_whitespace().collect()
}

fn next(engine: &dyn Engine, picks: &str) -> String {
    engine.view(&words(picks)).unwrap().next.join(" ")
}

fn token(engine: &dyn Engine, picks: &str) -> String {
    engine.view(&words(picks)).unwrap().token.unwrap()
}

#[track_caller]
fn assert_refused(engine: &dyn Engine, picks: &str, why: &str) {
    let cause = engine.view(&words(picks)).unwrap_err().to_string();
    assert!(cause.contains(why), "{cause}");
}

/// A move's effects as `kind from>to`.
fn effects(engine: &dyn Engine, token: &str) -> Vec<String> {
    let effects = engine.effects(token).unwrap().effects.into_iter();
    effects.map(|effect| format!("{} {}>{}", effect.kind, effect.from.unwrap(), effect.to.unwrap())).collect()
}

fn narration(engine: &dyn Engine, token: &str) -> String {
    engine.effects(token).unwrap().narration
}

#[test]
fn whites_home_is_at_the_bottom_right() {
    let view = engine_with(&ENTRY, "").view(&[]).unwrap();
    let place = |id| view.place(id).unwrap();
    assert!(["12", "7", "bar1", "6", "1", "off1"].map(|id| place(id).x).is_sorted_by(|a, b| a < b));
    for (bottom, top) in [("1", "24"), ("12", "13"), ("off1", "off2"), ("bar2", "bar1")] {
        let (bottom, top) = (place(bottom), place(top));
        assert!(bottom.x == top.x && bottom.y > top.y && bottom.tint != top.tint, "{bottom:?}");
    }
    assert_eq!((place("1").shape, place("24").shape), (Shape::TriangleUp, Shape::TriangleDown));
    assert_ne!(place("1").tint, place("2").tint);
}

#[test]
fn the_opening_roll_says_who_starts() {
    let told = engine_with(&ENTRY, "").effects("r25").unwrap();
    assert_eq!((told.dice, told.narration.as_str()), (vec![2, 5], "White rolls 2 and Black rolls 5, so Black starts."));
}

#[test]
fn black_picks_by_whites_numbers_and_is_narrated_in_its_own() {
    let engine = &*at("", START, "0:0:-1:31:0:0:0:0:10");
    assert_eq!(next(engine, "17"), "20 18");
    assert_eq!(token(engine, "19 20 17 20"), "8/5,6/5");
    assert_eq!(effects(engine, "8/5,6/5"), ["slide 17>20", "slide 19>20"]);
    assert_eq!(narration(engine, "8/5,6/5"), "Black moves a checker from 8 to 5, then moves a checker from 6 to 5.");
}

#[test]
fn a_double_is_shown_step_by_step() {
    let engine = &*rolled(START, "33");
    assert_eq!(engine.view(&[]).unwrap().unused_dice, [3; 4]);
    let view = engine.view(&words("6 3 8")).unwrap();
    assert_eq!((view.dice, view.unused_dice, view.selected), (vec![3; 2], vec![3; 3], Some("8".to_owned())));
    assert!(view.pieces.contains(&Piece::one("3", "checker", Some(0))) && view.token.is_none());
    assert_eq!(token(engine, "6 3 8 5 6 3 8 5"), "8/5,8/5,6/3,6/3");
    let expected = "White moves two checkers from 8 to 5, then moves two checkers from 6 to 3.";
    assert_eq!(narration(engine, "8/5(2),6/3(2)"), expected);
}

#[test]
fn the_bar_comes_first_and_two_routes_differ_by_a_hit() {
    let engine = &*rolled(&board(&[(25, 'A'), (22, 'a'), (8, 'B'), (1, 'b')]), "63");
    assert_eq!((next(engine, ""), next(engine, "bar1")), ("bar1".to_owned(), "19 22".to_owned()));
    assert_refused(engine, "8", "must enter before");
    assert_eq!(token(engine, "bar1 19 19 16"), "bar/19,19/16");
    assert_eq!(token(engine, "bar1 22 22 16"), "bar/22,22/16");
    assert!(engine.view(&["bar1", "22"]).unwrap().pieces.contains(&Piece::one("bar2", "checker", Some(1))));
    assert_eq!(effects(engine, "bar/22/16"), ["hit 22>bar2", "enter bar1>22", "slide 22>16"]);
    let expected = "White brings a checker in from the bar to 22 and hits, then moves a checker from 22 to 16.";
    assert_eq!(narration(engine, "bar/22/16"), expected);
}

#[test]
fn a_player_who_cannot_enter_passes() {
    let engine = &*rolled(&board(&[(25, 'A'), (22, 'b'), (19, 'b'), (8, 'B')]), "63");
    assert_eq!((next(engine, ""), token(engine, "pass")), ("pass".to_owned(), "pass".to_owned()));
    assert_refused(engine, "bar1", "the only move is to pass");
    assert_eq!(narration(engine, "pass"), "White cannot move, and passes.");
}

#[test]
fn if_only_one_die_can_be_played_only_the_larger_is_offered() {
    let engine = &*rolled(&board(&[(13, 'A'), (4, 'b')]), "63");
    assert_eq!((next(engine, "13"), token(engine, "13 7")), ("7".to_owned(), "13/7".to_owned()));
    assert_refused(engine, "13 10", "it must be the larger");
}

#[test]
fn a_step_that_would_strand_the_other_die_is_not_offered() {
    // Only the checker on 13 has a 6, and after 13/10 it has none.
    let engine = &*rolled(&board(&[(13, 'A'), (6, 'A'), (4, 'b')]), "63");
    assert_eq!(next(engine, "13"), "7");
    assert_refused(engine, "13 10", "both dice must be played");
    assert_eq!(token(engine, "6 3 13 7"), "13/7,6/3");
    // The checker on 24 can play the 3, but then no checker has a 6.
    let engine = &*rolled(&board(&[(24, 'A'), (18, 'b'), (15, 'b'), (12, 'A'), (6, 'b')]), "63");
    assert_refused(engine, "24", "both dice must be played");
}

#[test]
fn either_die_may_bear_off() {
    let engine = &*rolled(&board(&[(4, 'B'), (2, 'A'), (24, 'b')]), "64");
    assert_eq!((next(engine, "4"), token(engine, "4 off1 4 off1")), ("off1".to_owned(), "4/off,4/off".to_owned()));
    assert_eq!(effects(engine, "4/off(2)"), ["bear-off 4>off1"; 2]);
    assert_eq!(narration(engine, "4/off(2)"), "White bears off two checkers from 4.");
    let last = &*rolled(&board(&[(2, 'A'), (1, 'a')]), "61");
    assert_eq!((next(last, "2"), token(last, "2 1 1 off1")), ("1".to_owned(), "2/1,1/off".to_owned()));
}

#[test]
fn a_wrong_pick_is_told_its_rule() {
    let start = &*rolled(START, "51");
    for picks in ["5", "12", "bar1", "bar2"] {
        assert_refused(start, picks, "no checker there");
    }
    assert_refused(start, "off1", "stays off");
    assert_refused(start, "8 8", "already picked up");
    assert_refused(start, "8 9", "only move forward");
    assert_refused(start, "8 off2", "the other player's checkers");
    assert_refused(start, "13 12", "hold that point");
    assert_refused(start, "8 2", "one die at a time");
    assert_refused(start, "6 off1", "until all are home");
    assert_refused(start, "8 7 24", "cannot move with the dice that are left");
    assert_refused(&*rolled(&board(&[(5, 'B'), (3, 'A'), (24, 'b')]), "61"), "3 off1", "only from the highest point");
    assert_refused(&*rolled(START, "00"), "8", "first roll the dice, or double");
    assert_refused(&*rolled(START, "D"), "12", "first take the double");
}

#[test]
fn the_cube_is_worked_by_buttons() {
    let buttons =
        |dice| Vec::from_iter(rolled(START, dice).view(&[]).unwrap().buttons.iter().map(|it| (it.id, it.label)));
    assert_eq!(buttons("00"), [("nodouble", "Roll"), ("double", "Double")]);
    assert_eq!(buttons("D"), [("take", "Take"), ("drop", "Drop")]);
    assert_eq!(narration(&*rolled(START, "00"), "double"), "White offers to double the stake to 2.");
    assert_eq!(narration(&*rolled(START, "D"), "take"), "Black takes the double, and now has the cube at 2.");
}

#[test]
fn the_facts_tell_the_cube_the_pips_and_the_match() {
    let facts = |options, fields| {
        let facts = at(options, &board(&[(6, 'B'), (20, 'a')]), fields).view(&[]).unwrap().facts;
        Vec::from_iter(facts.iter().map(|(label, value)| format!("{label}={value}"))).join(", ")
    };
    let pips = "White pips=12, Black pips=5";
    assert_eq!(
        facts("", "1:-1:-1:D:0:0:0:0:10"),
        format!("Cube=2, Cube owner=Black, Double offered=4, {pips}, Race=yes")
    );
    assert_eq!(facts("Cube=false", "0:0:1:00:0:0:1:0:10"), format!("{pips}, Jacoby=yes, Race=yes"));
    let score = "Match length=5, White score=4, Black score=2, Crawford=yes";
    assert_eq!(facts("", "0:0:1:00:4:2:1:5:10"), format!("Cube=1, Cube owner=centre, {pips}, {score}, Race=yes"));
    let contact = at("", &board(&[(6, 'B'), (5, 'a')]), "0:0:1:00:0:0:0:0:10").view(&[]).unwrap().facts;
    assert!(contact.iter().all(|(label, _)| *label != "Race"));
}

#[test]
fn each_ending_is_told() {
    let ending = |options, board: &str, fields| at(options, board, fields).view(&[]).unwrap().ending.unwrap();
    let (money, gammoned) = ("1:1:1:00:0:0:0:0:10", &board(&[(6, 'O')]));
    assert_eq!(ending("", &board(&[(6, 'N')]), money), "Black has borne off every checker, and wins 2 points.");
    assert!(ending("", gammoned, money).ends_with("Black wins a gammon: 4 points."));
    assert!(ending("Gammons=false", gammoned, money).ends_with("and wins 2 points."));
    assert!(ending("", gammoned, "0:0:1:00:0:1:0:3:10").ends_with("a gammon: 2 points and the match."));
    assert!(ending("", &board(&[(0, 'a'), (20, 'n')]), money).ends_with("White wins a backgammon: 6 points."));
    assert_eq!(ending("", START, "0:0:1:D:0:0:0:0:10 dropped"), "Black dropped the double, so White wins 1 point.");
}

#[test]
fn a_player_may_resign_only_what_can_still_be_lost() {
    let stakes = |options, board: &str, fields, loser| {
        let stakes = at(options, board, fields).stakes(loser);
        Vec::from_iter(stakes.iter().map(|stake| format!("{} {}", stake.name, stake.points))).join(", ")
    };
    let (money, all) = ("1:1:1:00:0:0:0:0:10", "single 2, gammon 4, backgammon 6");
    assert_eq!(stakes("", START, money, 0), all);
    assert_eq!(stakes("Gammons=false", START, money, 0), "single 2");
    assert_eq!(stakes("", START, "0:0:1:00:0:0:1:0:10", 0), "single 1");
    assert_eq!(stakes("", START, "1:1:1:00:0:0:1:0:10", 0), all);
    assert_eq!(stakes("", START, "0:0:1:00:0:3:0:5:10", 0), "single 1, gammon 2");
    assert_eq!(stakes("", START, "0:0:1:00:0:3:0:5:10", 1), "single 1, gammon 2, backgammon 3");

    let race = &board(&[(18, 'O'), (24, 'b')]);
    assert_eq!(stakes("", race, money, 0), "single 2, gammon 4");
    assert_eq!(stakes("", race, money, 1), "single 2");
    assert_eq!(stakes("", &board(&[(19, 'O'), (24, 'b')]), money, 0), all);
    assert_eq!(stakes("", &board(&[(6, 'O'), (1, 'a')]), money, 0), all);
}

#[test]
fn an_editor_keeps_the_cube_and_the_score_and_is_told_its_mistakes() {
    let engine = at("", START, "1:-1:1:52:1:2:0:7:10");
    let arrange = |stacks: &[(&str, usize, u32)]| {
        let piece = |&(place, owner, count): &(&str, usize, u32)| Piece::stack(place, "checker", Some(owner), count);
        engine.arrange(&Vec::from_iter(stacks.iter().map(piece)), 1).unwrap_or_else(|cause| cause.to_string())
    };
    let expected = format!("XGID={}:1:-1:-1:00:1:2:0:7:10", board(&[(0, 'a'), (3, 'C')]));
    assert_eq!(arrange(&[("3", 0, 2), ("3", 0, 1), ("off1", 0, 4), ("bar2", 1, 1)]), expected);
    assert!(arrange(&[("3", 0, 1), ("3", 1, 1)]).contains("both players have checkers on player 1's point 3"));
    assert!(arrange(&[("3", 0, 1), ("off1", 0, 15)]).contains("player 1 has more than 15"));
    assert!(arrange(&[("bar1", 1, 1)]).contains("Black's checkers cannot be on bar1"));
    assert!(arrange(&[("off2", 0, 1)]).contains("White's checkers cannot be on off2"));
    assert!(arrange(&[]).contains("both players have borne off"));
}
