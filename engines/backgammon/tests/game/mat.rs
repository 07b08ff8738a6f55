//! `.mat` files as programs and servers write them.

use gamehouse_core::formats::transcript::Leg;

use crate::records::{outcome, read, tokens, write};

const FIRST_ROW: &str = "  1) 31: 8/5 6/5                 42: 8/4 6/4\n";
const FIRST_PLIES: &str = "r31 8/5,6/5 nodouble r42 8/4,6/4";

fn only_game(text: &str) -> Leg {
    let mut matches = read(text);
    assert_eq!((matches.len(), matches[0].legs.len()), (1, 1));
    matches.remove(0).legs.remove(0)
}

/// A game whose rows begin on line 4.
fn game(length: u8, rows: &str) -> String {
    format!("{length} point match\n Game 1\n Ann : 0                        Bob : 0\n{rows}\n")
}

#[test]
fn the_files_of_other_programs_have_their_results() {
    for (text, plies, scores) in [
        (include_str!("../records/as-txt.txt"), 13, "1 0"),
        (include_str!("../records/loser-cell.mat"), 14, "1 0"),
        (include_str!("../records/wins-too-many.mat"), 17, "6 0"),
        (include_str!("../records/set-position.mat"), 6, "1 0"),
        (include_str!("../records/illegal-play.mat"), 5, ""),
        (include_str!("../records/half-play.mat"), 13, "0 1"),
        (include_str!("../records/post-crawford.mat"), 6, "0 2"),
        (include_str!("../records/zero-step.mat"), 137, "1 0"),
        (include_str!("../records/beaver.mat"), 19, "0 4"),
    ] {
        let leg = only_game(text);
        assert_eq!((outcome(&leg).as_str(), leg.plies.len()), (scores, plies), "{text}");
    }
}

#[test]
fn a_game_starts_from_the_position_that_is_set_up() {
    let start = |text: &str| only_game(text).start.unwrap();
    let set_up = include_str!("../records/set-position.mat");
    assert_eq!(start(set_up), "XGID=-b--B-D-B---eE---c-e----B-:0:0:1:00:0:0:0:5:10");
    assert_eq!(start(&set_up.replace("B-/0", "B-/-1")), "XGID=-b--B-D-B---eE---c-e----B-:1:1:1:00:0:0:0:5:10");
    let nackgammon = "XGID=-bb---D-C---dD---c-d---BB-:0:0:1:00:0:0:0:3:10 opening";
    assert_eq!(start(include_str!("../records/illegal-play.mat")), nackgammon);
    assert_eq!(start(&format!("; [Variation \"NackGammon\"]\n{}", game(3, "  1) 31: 23/20 24/23"))), nackgammon);
}

#[test]
fn after_an_illegal_play_the_game_goes_on_in_a_new_leg() {
    let after = "0;-2;0;0;0;2;4;0;2;0;0;0;-5;5;0;0;0;-3;0;-4;0;0;-1;0;2;0";
    let rows = format!(
        "  1) 31: 8/5 6/5   42: Illegal play (5;0;1;0;1;Ann;Bob;0;0;0;1;0;{after};6;1;)\n  2) 61: 13/7 8/7\n      Wins 1 point"
    );
    let legs = read(&game(5, &rows)).remove(0).legs;
    assert_eq!([tokens(&legs[0].plies), outcome(&legs[0])], ["r31 8/5,6/5 nodouble r42", ""]);
    assert_eq!(legs[1].start.as_deref(), Some("XGID=-b---BD-B---eE---c-d--a-B-:0:0:1:00:0:0:0:5:10"));
    assert_eq!([tokens(&legs[1].plies), outcome(&legs[1])], ["nodouble r61 13/7,8/7", "1 0"]);
}

#[test]
fn every_way_to_end_a_game_is_read() {
    for (rows, plies, scores) in [
        ("  2)  Losses 2 points             Wins 2 points and the match", "", "0 2"),
        ("  2)  Losses 1 point", "", "0 1"),
        ("  2)  Resigned Game               Wins 1 point", "", "0 1"),
        ("  2) 00: ????                     Wins 1 point", "", "0 1"),
        ("  2) 65: ???                      Wins 99999999999 point", " nodouble r65", "0 3"),
        ("  2) 44: 24/20(2)                 Wins 1 point", " nodouble r44", "0 1"),
        ("  2) 65:       Wins 7 points", " nodouble r65", "7 0"),
        ("  2)  Doubles ==> 2\tPasses\n      Wins 1 point", " double drop", "1 0"),
        ("  2)  Doubles => 2                Drops", " double drop", "1 0"),
    ] {
        let leg = only_game(&game(7, &format!("{FIRST_ROW}{rows}")));
        assert_eq!([tokens(&leg.plies), outcome(&leg)], [format!("{FIRST_PLIES}{plies}"), scores.to_owned()]);
    }
}

#[test]
fn beavers_are_read_with_or_without_their_take() {
    for (answer, plies, option) in [
        ("", "beaver take", "Beavers"),
        ("  3)  Takes\n", "beaver take", "Beavers"),
        ("  3)  Beavers => 8\n", "beaver raccoon take", "Raccoons"),
        ("  3)  Raccoons => 8   Takes\n", "beaver raccoon take", "Raccoons"),
    ] {
        let found =
            read(&game(0, &format!("{FIRST_ROW}  2)  Doubles => 2   Beavers => 4\n{answer}  4) 65: 24/13"))).remove(0);
        assert_eq!(tokens(&found.legs[0].plies), format!("{FIRST_PLIES} double {plies} r65 24/18,18/13"));
        assert_eq!(found.options.last().unwrap().0, option);
    }
}

#[test]
fn a_redouble_of_a_raccoon_is_refused_by_name() {
    let rows = format!("{FIRST_ROW}  2)  Doubles => 2   Beavers => 4\n  3)  Beavers => 8   Beavers => 16");
    assert_eq!(outcome(&only_game(&game(0, &rows))), "6: a raccoon cannot be redoubled");
}

#[test]
fn a_hit_on_the_only_route_need_not_be_written() {
    let rows = "; Set Pos=------E-----------ab----A-/0\n  1) 65: 24/13";
    assert_eq!(tokens(&only_game(&game(1, rows)).plies), "r65 24/18,18/13");
}

#[test]
fn only_a_game_that_is_known_to_be_the_crawford_game_refuses_a_double() {
    let doubled = " Game 2\n Ann : 2   Bob : 0\n  1) 31: 8/5 6/5   Doubles => 2\n  2) Drops   Wins 1 point\n";
    let text = game(3, "      Wins 2 points") + doubled;
    assert_eq!(outcome(&read(&text)[0].legs[1]), "7: nobody may double in the Crawford game");
    for text in [text.replace("Game 2", "Game 3"), format!("; [Crawford \"Off\"]\n{text}")] {
        assert_eq!(outcome(&read(&text)[0].legs[1]), "0 1");
    }
}

#[test]
fn a_damaged_game_is_named_and_the_next_is_read() {
    for (row, fault) in [
        ("  2) 64: 24/16 13/9", "5: \"24/16 13/9\" cannot be played with 6-4"),
        ("  2) 64: 24/18", "5: \"24/18\" leaves dice unplayed"),
        ("  2) 64: ???   21: 13/10", "5: the play of 6-4 is missing"),
        ("  2) 24/18 13/9", "5: a play begins with its dice"),
        ("  2)  Doubles => 2   Beavers => 4", "5: a beaver needs money play"),
        ("  2) 65: 24/13\n  3) 21: 13/10   21: 13/10", "6: player 1 moves out of turn"),
        ("; Set Pos=-b--/0", "5: an XGID's board has 26 characters"),
    ] {
        let next = format!(" Game 2\n Ann : 1  Bob : 0\n{FIRST_ROW}      Wins 1 point");
        let legs = read(&(game(5, &format!("{FIRST_ROW}{row}")) + &next)).remove(0).legs;
        assert!(outcome(&legs[0]).starts_with(fault), "{}", outcome(&legs[0]));
        assert_eq!(outcome(&legs[1]), "1 0");
    }
}

#[test]
fn names_may_hold_colons_or_touch() {
    for (line, names) in
        [(" Team:1a : 0\tBob: 0", ["Team:1a", "Bob"]), (" Ann, 1650 : 0Bob Jr : 0", ["Ann, 1650", "Bob Jr"])]
    {
        assert_eq!(read(&format!("3 Point Match\nGame 1\n{line}"))[0].names, names);
    }
}

#[test]
fn matches_in_one_file_stay_apart() {
    let (first, second) = (include_str!("../records/as-txt.txt"), include_str!("../records/wins-too-many.mat"));
    let matches = read(&format!("{first}\u{feff}{second}"));
    assert_eq!([&matches[0].tags[0].1, &matches[1].tags[0].1], ["BackgammonGalaxy", "Backgammon Studio"]);
    assert_eq!(read(&format!("{first}{}", &first[first.find(" Game 1").unwrap()..])).len(), 2);
}

#[test]
fn comments_among_the_rows_are_written_in_the_header() {
    let text = game(5, &format!("; Nervous\n{FIRST_ROW}; Both points made\n  2) 65: 24/13?!"));
    let written = write("mat", &read(&format!("; [Odd Tag \"a: b\"]\n; A final\n{text}"))[0]);
    let header = "; [Odd Tag \"a: b\"]\n; A final\n; Note on game 1: Nervous\n\
        ; Note on game 1, ply 5 (8/4 6/4): Both points made\n; Note on game 1, ply 8 (24/13?!):\n\n 5 point match";
    assert!(written.starts_with(header), "{written}");
}
