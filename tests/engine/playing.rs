//! `engine play`

use crate::driver::{game_names, run_in, type_in};

#[test]
fn every_game_draws_a_board_that_fits_and_tells_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    for game in game_names() {
        let result = type_in(
            folder.path(),
            &format!("play {game} --nodes 50 -o Seed=1"),
            "rules\nhelp\nmoves\nhint\n\nundo\nnonsense\nresign\n",
        );
        assert!(result.status == 0 && result.out.contains("resigns"), "{game}: {}{}", result.out, result.err);
        assert!(
            result.out.lines().all(|line| line.chars().count() <= 80 && !line.contains('\u{1b}')),
            "{}",
            result.out
        );
    }
}

#[test]
fn the_menu_leads_to_a_game() {
    let result = type_in(tempfile::tempdir().unwrap().path(), "play", "poker\n5\nquit\n");
    assert!(result.out.contains("Type a game's name") && result.out.contains("You>"), "{}", result.out);
}

#[test]
fn a_game_that_is_left_is_saved_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let first = type_in(folder.path(), "play chess --seats human,human", "f3\nKe7\ne5\ne4\nundo\n");
    assert!(first.out.contains("Ke7") && first.err.contains("engine play chess-1.game"), "{}{}", first.out, first.err);
    let second = type_in(folder.path(), "play chess-1.game", "g4\nQh4\nsave chess-1.game\nsave end.pgn\n");
    assert!(second.out.contains("Person 2 (Black) wins."), "{}", second.out);
    assert!(std::fs::read_to_string(folder.path().join("end.pgn")).unwrap().contains("1. f3 e5 2. g4 Qh4# 0-1"));
    assert!(type_in(folder.path(), "play chess", "save end.pgn\n").out.contains("such a file already"));
}

#[test]
fn engines_play_a_whole_match_by_themselves() {
    let result = run_in(tempfile::tempdir().unwrap().path(), "play backgammon --seats 1,5 -o MatchLength=2 -o Seed=1");
    assert!(result.status == 0 && result.out.contains("wins the match"), "{}", result.err);
}

#[test]
fn a_resignation_that_is_too_small_is_declined() {
    let line =
        "play backgammon --seats human,10 --depth 2 --position XGID=------N-----------------aA:1:-1:1:00:0:0:0:7:10";
    let result = type_in(tempfile::tempdir().unwrap().path(), line, "resign\nresign backgammon\n");
    assert!(result.out.contains("declines") && result.out.contains("wins, for 6."), "{}", result.out);
}

#[test]
fn two_people_agree_on_a_draw_and_take_it_back() {
    let result =
        type_in(tempfile::tempdir().unwrap().path(), "play chess --seats Ann,Bob", "draw\nno\ndraw\nyes\nundo\ne4\n");
    for told in ["Bob (Black) declines.", "The game is a draw.", "Ann (White): e4"] {
        assert!(result.out.contains(told), "{}", result.out);
    }
}

#[test]
fn a_game_of_three_is_played_out_after_one_resigns() {
    let result = type_in(tempfile::tempdir().unwrap().path(), "play ludo --seats Ann,0,0 -o Seed=1", "resign\n");
    assert!(result.out.lines().any(|line| line.starts_with("Level 0") && line.ends_with("wins.")), "{}", result.out);
}

#[test]
fn completions_name_the_commands() {
    assert!(crate::driver::run("completions bash").out.contains("analyse"));
}
