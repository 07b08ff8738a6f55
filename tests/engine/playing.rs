//! `engine play`

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::driver::{PROGRAM, Pipe, game_names, run_in, type_in};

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
    run_in(folder.path(), "play chess-1.game --seats Ann,Bob,3").fails(2, "3 seats for 2 players");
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
fn moves_are_read_as_people_type_them() {
    for (game, before, typed, token) in [
        ("ludo", "", "6", "r6"),
        ("ludo", "r6 m0 r2 m1 r1 pass r4", "3", "m3"),
        ("ludo", "r6 m0 r2 m1 r1 pass r4", "a3-7", "m3"),
        ("solitaire", "", "D2 d4", "d2d4"),
        ("solitaire", "d2d4", "d5-d3", "d5d3"),
        ("solitaire", "", "d2 to d4", "d2d4"),
        ("chinese-checkers", "", "c1-e5", "c1e5"),
        ("dicerace", "", "52", "r52"),
        ("dicerace", "", "2-5", "r52"),
        ("snakes", "", "4", "r4"),
    ] {
        let mut board = gamehouse::find_game(game).unwrap().engine();
        board.set_position(None, &before.split_whitespace().collect::<Vec<_>>()).unwrap();
        assert_eq!(board.read_written(typed).unwrap(), token, "{game}");
    }
}

#[test]
fn a_refusal_lists_the_moves_that_would_do() {
    let folder = tempfile::tempdir().unwrap();
    let result = type_in(folder.path(), "play solitaire", "a1 a3\n");
    assert!(result.out.replace('\n', " ").contains("You can play: b4d4 d2d4 d6d4 f4d4"), "{}", result.out);
    let result = type_in(folder.path(), "play backgammon --seats Ann,Bob", "5-2\n");
    assert!(result.out.contains("rolls 5-2"), "{}", result.out);
}

#[test]
fn the_ludo_board_has_the_players_names_and_stays_put() {
    let result = type_in(tempfile::tempdir().unwrap().path(), "play ludo --seats Mum,Kid,1,1 --moves r1", "");
    for legend in ["A Mum (Red):", "B Kid (Green):", "C Level 1 #1 (Yellow):", "D Level 1 #2 (Blue):"] {
        assert!(result.out.contains(legend), "{}", result.out);
    }
    let mut board = gamehouse::find_game("ludo").unwrap().engine();
    let before = board.picture();
    board.set_position(None, &["r1", "pass"]).unwrap();
    assert_eq!(board.picture(), before);
}

#[test]
fn the_rules_are_those_in_force() {
    let folder = tempfile::tempdir().unwrap();
    let rules = |options: &str| type_in(folder.path(), &format!("play {options}"), "rules\n").out.replace('\n', " ");
    let unswept = rules("mancala -o Sweep=false");
    assert!(unswept.contains("count for nobody") && !unswept.contains("their side's store"), "{unswept}");
    assert!(rules("mancala").contains("their side's store"));
    assert!(!rules("checkers -o ForcedCapture=false").contains("can jump must"));
}

#[test]
fn the_board_can_be_turned() {
    let result = type_in(tempfile::tempdir().unwrap().path(), "play checkers", "flip\n");
    let rows = result.out.lines().filter(|line| line.starts_with('|'));
    let owners: String = rows.filter_map(|line| line.chars().take(41).find(|glyph| "bw".contains(*glyph))).collect();
    assert_eq!(owners, "bbbwwwwwwbbb", "{}", result.out);
}

#[test]
fn an_engine_is_named_by_its_rating_and_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    type_in(folder.path(), "play chess --nodes 50 -o UCI_LimitStrength=true -o UCI_Elo=2800", "e4\nsave a.pgn\n");
    let saved = std::fs::read_to_string(folder.path().join("a.pgn")).unwrap();
    assert!(saved.contains("[Black \"Elo 2800\"]"), "{saved}");
    let (_, record) = gamehouse::records::Reader::new(saved.as_bytes(), "a.pgn".as_ref(), None)
        .unwrap()
        .next_record()
        .unwrap()
        .unwrap();
    let session = gamehouse::session::Session::resume(gamehouse::GAMES[0].engine(), record.unwrap(), None).unwrap();
    let board = session.board();
    assert_eq!(board.options().text(board.about().option("UCI_Elo").unwrap()), "2800");
}

#[test]
fn the_menu_takes_seats_and_house_rules_and_offers_saved_games() {
    let folder = tempfile::tempdir().unwrap();
    let first = type_in(folder.path(), "play", "mancala a,b,c\nmancala Mum,0 Sweep=false\n1\n");
    assert!(first.out.contains("not played by 3") && first.out.contains("Level 0 (North)"), "{}", first.out);
    let second = type_in(folder.path(), "play", format!("{}\nrules\n", gamehouse::GAMES.len() + 1));
    assert!(["mancala-1.game", "Mum>", "Sweep=false"].iter().all(|part| second.out.contains(part)), "{}", second.out);
}

#[test]
fn a_game_is_played_by_one_run_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    type_in(folder.path(), "play chess --seats Ann,Bob", "e4\n");
    let mut first = Pipe::start(Command::new(PROGRAM).args(["play", "chess-1.game"]).current_dir(folder.path()));
    for (lines, answer) in [("e5", "Bob (Black): e5"), ("save\nNf3", "Ann (White): Nf3")] {
        first.until(lines, answer);
        run_in(folder.path(), "play chess-1.game").fails(2, "another run is playing");
    }
    first.finish();
    assert_eq!(run_in(folder.path(), "play chess-1.game").status, 0);
}

#[test]
fn a_game_is_saved_when_nobody_reads_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(PROGRAM);
    command.args(["play", "chess", "--seats", "Ann,Bob"]).current_dir(folder.path()).stderr(Stdio::null());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"e4\n").unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().any(|line| line.unwrap().ends_with(": e4")));
    // It may have left already.
    let _ = input.write_all(b"board\n");
    child.wait().unwrap();
    assert!(std::fs::read_to_string(folder.path().join("chess-1.game")).unwrap().contains("e2e4"));
}

#[test]
fn a_file_of_positions_is_played_as_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let puzzles = ["bm Ra8#; id \"first\";", "dm 1;", "bm Qb8#;"]
        .map(|task| format!("6k1/5ppp/8/8/8/8/1Q3PPP/R5K1 w - - {task}\n"));
    std::fs::write(folder.path().join("a.epd"), puzzles.concat()).unwrap();
    let result = type_in(folder.path(), "play a.epd", "h3\nRa8\nQb8\nnext\n");
    for told in ["Puzzle 1 (first)", "That is not it", "Puzzle 2: mate in 1", "You solved 2 of 3."] {
        assert!(result.out.contains(told), "{}", result.out);
    }
    std::fs::write(folder.path().join("a.pdn"), "[Result \"0-1\"]\n[FEN \"W:W21,26,27,31:B9,10,12,14\"]\n0-1").unwrap();
    assert!(type_in(folder.path(), "play a.pdn --depth 2", "21-17\n").out.contains("You (White): 21-17"));
}

#[test]
fn a_ballot_is_drawn_by_the_seed_and_saved_with_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let ballot = |seed: u64| {
        let line = format!("play checkers --ballot --seats Ann,Bo -o Seed={seed}");
        let out = type_in(folder.path(), &line, format!("save {seed}.pdn\n")).out;
        out.lines().find_map(|line| line.strip_prefix("The ballot is ")).unwrap().trim_end_matches('.').to_owned()
    };
    let (first, second) = (ballot(1), ballot(2));
    assert!(first != second && first == ballot(1), "{first}");
    let saved = std::fs::read_to_string(folder.path().join("1.pdn")).unwrap();
    assert!(first.split(' ').filter(|token| saved.contains(token)).count() == 3, "{saved}");
    run_in(folder.path(), "play chess --ballot").fails(2, "chess has no ballots");
}

#[test]
fn a_missing_table_is_offered_built_and_then_used() {
    let line = "play checkers --seats Ann,Bo --nodes 1 --position B:WK1:BK29,K30,K31,K32";
    let out = type_in(tempfile::tempdir().unwrap().path(), line, "hint\ntables\nhint\ntables\n").out;
    let (before, after) = out.split_once("The tables are built").expect(&out);
    assert!(before.contains("Type `tables`") && !before.contains("win"), "{out}");
    assert!(after.contains("win") && after.contains("no table to build"), "{out}");
}
