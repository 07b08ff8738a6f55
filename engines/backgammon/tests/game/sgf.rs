//! GNU Backgammon's SGF.

use crate::records::{outcome, read, tokens, write};

const ROOT: &str = "(;FF[4]GM[6]MI[length:5][game:0][ws:0][bs:0]PW[Ann]PB[Bob]RU[Crawford]";

#[test]
fn a_resigned_game_has_its_players_its_plays_and_its_result() {
    let found = read(include_str!("../records/gnubg.sgf")).remove(0);
    assert_eq!(found.names, ["Ann", "Bob"]);
    assert_eq!(found.tags, [("EventDate".to_owned(), "2026.12.26".to_owned())]);
    let plies = "r31 8/5,6/5 nodouble r42 8/4,6/4 nodouble r61 13/7,8/7 nodouble r53 8/3,6/3";
    assert_eq!([tokens(&found.legs[0].plies), outcome(&found.legs[0])], [plies, "1 0"]);
}

#[test]
fn marks_comments_and_the_analysis_of_others_are_kept() {
    let node = ";B[42qusu]DC[]BM[2]A[0][qusu E ver 3 0.5]LU[-0.1]C[Why \\] not?]";
    let found = read(&format!("{ROOT}\n;W[31hefe]\n{node})")).remove(0);
    let plies = &found.legs[0].plies;
    assert_eq!([plies[2].mark(), plies[4].mark()], ["?!", "??"]);
    assert!(plies[4].comment.starts_with("Why ] not? [%sgf "), "{}", plies[4].comment);
    assert!(write("sgf", &found).contains(node));
}

#[test]
fn a_saved_position_has_its_cube_its_turn_and_its_dice() {
    let leg =
        read(&format!("{ROOT};CV[2];CP[w];PL[W]AE[a:y]AW[a][a][y]AB[x][w];PL[B]DI[21])")).remove(0).legs.remove(0);
    assert_eq!(leg.start.as_deref(), Some("XGID=-B---------------------aaA:1:1:-1:21:0:0:0:5:10"));
    assert_eq!(leg.plies, []);
}

#[test]
fn a_match_has_the_crawford_rule_only_if_it_names_it() {
    let first = "(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]RE[W+2R];W[31hefe])";
    let second = "(;FF[4]GM[6]MI[length:3][game:1][ws:2][bs:0];W[31hefe];B[double];W[drop])";
    let found = read(&format!("{first}{second}")).remove(0);
    assert_eq!(outcome(&found.legs[1]), "0 1");
    assert!(!write("sgf", &found).contains("RU["));
    assert_eq!(outcome(&read(&write("mat", &found))[0].legs[1]), "0 1");
    assert_eq!(read(&first.replace("length:3", "length:1"))[0].tags, []);
}

#[test]
fn a_variation_begins_where_it_differs() {
    let plies =
        read(&format!("{ROOT};W[31hefe](;B[42qusu])(;B[42lpln])(;B[double];W[take]))")).remove(0).legs.remove(0).plies;
    assert_eq!(tokens(&plies[2].variations[0].plies), "double take");
    assert_eq!(tokens(&plies[4].variations[0].plies), "13/9,13/11");
}

#[test]
fn a_damaged_game_is_named_and_the_next_is_read() {
    let nested = "(;W[31hefe])(;".repeat(70) + "W[31hefe]" + &")".repeat(71);
    for (nodes, fault) in [
        (";W[31hefb])", "2: \"8/5 6/2\" cannot be played with 3-1"),
        (";W[31h])", "2: a move is"),
        (";W[31hefe]", "3: the game is cut short"),
        (";W[31hefe]];B[42qusu])", "2: ']' stands outside"),
        (";W[31hefe];W[42hdfd])", "2: player 1 moves out of turn"),
        (&nested, "2: variations are nested 64 deep at most"),
    ] {
        let next = ROOT.replace("game:0", "game:1");
        let legs = read(&format!("{ROOT}\n{nodes}\n{next}RE[B+2R];W[31hefe])")).remove(0).legs;
        assert!(outcome(&legs[0]).starts_with(fault), "{}", outcome(&legs[0]));
        assert_eq!(outcome(&legs[1]), "0 2");
    }
    assert!(outcome(&read("(;FF[4]GM[1]SZ[19];B[pd])")[0].legs[0]).contains("not a game of backgammon"));
}

#[test]
fn a_main_line_may_be_any_number_of_brackets_deep() {
    let text = format!("{ROOT}{};W[31hefe]{})", "(;".repeat(50_000), ")".repeat(50_000));
    assert_eq!(tokens(&read(&text)[0].legs[0].plies), "r31 8/5,6/5");
}
