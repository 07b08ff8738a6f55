//! `engine analyse`: reviews, problems and honest figures.

use std::fs;
use std::path::Path;

use gamehouse::analysis::{Judge, Summary, Verdict, annotate};
use gamehouse::records::{Leg, Ply, Variation};
use gamehouse::{Limits, Signals, find_game};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::driver::{PROGRAM, run, run_in};

const SCHOLAR: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
const FOOL: &str = "[White \"Bob\"]\n[Black \"Ann\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/1Q3PPP/R5K1 w - -";
const QUICK: &str = "--depth 3 --threads 1 --json";

fn folder_with(name: &str, text: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    folder
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap().replace('\n', " ")
}

fn leg(start: Option<&str>, tokens: &str) -> Leg {
    let plies = tokens.split_whitespace().map(|token| Ply::new(token, 0)).collect();
    Leg { start: start.map(str::to_owned), plies, ..Leg::default() }
}

fn judged(game: &str, leg: &Leg, depth: u32) -> Vec<Verdict> {
    let mut engine = find_game(game).unwrap().engine();
    engine.set("Seed", "1").unwrap();
    Judge { engine: engine.as_mut(), limits: &Limits::depth(depth), interrupt: &Signals::default() }
        .game(leg, || ())
        .unwrap()
}

fn figure(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn a_review_is_from_one_side_and_totals_follow_a_player_from_seat_to_seat() {
    let folder = folder_with("a.pgn", &[SCHOLAR, FOOL].concat());
    let shown = run_in(folder.path(), &format!("analyse a.pgn {QUICK}"));
    let result = shown.json();
    let [scholar, fool] = [0, 1].map(|game| &result["results"][game]);
    assert_eq!(
        (&scholar["moves"][5]["evaluation"]["mate"], &fool["moves"][2]["evaluation"]["mate"]),
        (&json!(1), &json!(-1))
    );
    assert_eq!(fool["moves"][3]["evaluation"]["text"], "Black wins");
    let blunder = scholar["marks"].as_array().unwrap().last().unwrap();
    assert_eq!([&blunder["mark"], &blunder["flaw"], &blunder["refutation"][0]], ["??", "allowed_mate", "h5f7"]);
    assert!(figure(&scholar["players"][0]["accuracy"]) > figure(&scholar["players"][1]["accuracy"]) + 20.0);

    let bob = &result["totals"][1];
    assert_eq!(
        [&bob["name"], &bob["games"], &bob["choices"], &bob["allowed_mates"]],
        [&json!("Bob"), &json!(2), &json!(5), &json!(2)]
    );
    let lost =
        3.0 * figure(&scholar["players"][1]["mean_centi_loss"]) + 2.0 * figure(&fool["players"][0]["mean_centi_loss"]);
    assert!((figure(&bob["mean_centi_loss"]) - lost / 5.0).abs() < 1e-9);
    assert!(shown.out.contains("Bob, in 2 games") && shown.out.contains("Refutation: Qxf7#"), "{}", shown.out);
}

#[test]
fn a_missed_mate_is_marked_however_well_the_game_stands() {
    let verdicts = judged("chess", &leg(Some(&format!("{BACK_RANK} 0 1")), "h2h3 g8h8 g2g3"), 4);
    assert_eq!(Summary::new("White", 0, &verdicts, false).missed_mates, 2);
    assert!(verdicts[0].choice.as_ref().unwrap().remark.contains("Missed mate in 1."));
}

#[test]
fn sound_openings_get_no_mark_at_any_small_depth() {
    for moves in ["e2e4 e7e5 g1f3 b8c6 f1b5 a7a6", "d2d4 d7d5 c2c4 e7e6 b1c3 g8f6", "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4"] {
        for depth in 1..=5 {
            for verdict in judged("chess", &leg(None, moves), depth) {
                assert_eq!(verdict.choice.unwrap().mark, "", "{} in {moves} at depth {depth}", verdict.written);
            }
        }
    }
}

#[test]
fn every_game_gives_each_move_an_evaluation() {
    for game in gamehouse::GAMES {
        let (mut board, mut random) = (game.engine(), gamehouse::Random::new(3));
        let tokens: Vec<String> =
            (0..8).map_while(|_| board.random_move(&mut random).inspect(|token| drop(board.play(token)))).collect();
        for verdict in judged(game.about.name, &leg(None, &tokens.join(" ")), 1) {
            assert_eq!(
                verdict.evaluation.is_some(),
                !verdict.is_roll || !game.about.has_choices,
                "{}",
                game.about.name
            );
            let text = serde_json::to_string(&verdict).unwrap();
            assert_eq!(serde_json::to_string(&serde_json::from_str::<Verdict>(&text).unwrap()).unwrap(), text);
        }
    }
}

#[test]
fn a_long_game_keeps_its_move_numbers() {
    let verdicts = judged("chess", &leg(None, &"g1f3 g8f6 f3g1 f6g8 ".repeat(160)), 1);
    assert_eq!((verdicts.len(), verdicts[639].number, verdicts[639].written.as_str()), (640, 320, "Ng8"));
}

#[test]
fn notes_are_added_beside_a_persons_own_and_a_later_analysis_replaces_only_ours() {
    let about = find_game("chess").unwrap().about;
    let mut game = leg(None, "f2f3 e7e5 g2g4 d8h4");
    game.plies[2].comment = "[%clk 0:01:00] Blunder. I saw it at once.".to_owned();
    game.plies[2].variations.push(Variation { plies: vec![Ply::new("h2h4", 0)], ..Variation::default() });
    let (plain, verdicts) = (game.clone(), judged("chess", &game, 3));
    annotate(&about, &mut game, &verdicts);
    let ply = &game.plies[2];
    assert!(
        ply.comment.starts_with("[%eval #-1] [%clk 0:01:00] Blunder. I saw it at once. Blunder."),
        "{}",
        ply.comment
    );
    assert_eq!((ply.mark(), ply.variations.len()), ("??", 2));

    let once = game.clone();
    annotate(&about, &mut game, &verdicts);
    assert_eq!(game, once);
    let mut milder = verdicts;
    milder[2].choice = None;
    annotate(&about, &mut game, &milder);
    assert_eq!(
        game.plies[2],
        Ply { comment: format!("[%eval #-1] {}", plain.plies[2].comment), ..plain.plies[2].clone() }
    );
}

#[test]
fn analysing_our_own_output_changes_nothing() {
    let folder = folder_with("a.pgn", &SCHOLAR.replace("e4 ", "e4! {mine} (1. d4) "));
    run_in(folder.path(), &format!("analyse a.pgn {QUICK} --out b.pgn")).json();
    run_in(folder.path(), &format!("analyse b.pgn {QUICK} --out c.pgn")).json();
    let written = read(folder.path(), "b.pgn");
    assert_eq!(written, read(folder.path(), "c.pgn"));
    assert!(["mine", "d4", "$1", "Nf6 $4", "[%eval #1]"].iter().all(|part| written.contains(part)), "{written}");
    assert!(!folder.path().join("b.pgn.resume").exists());
}

#[test]
fn an_evaluation_in_pdn_is_whites_too() {
    let folder = folder_with("a.pdn", "[FEN \"B:W21,22,25,26,29,30,31,32:B1,2,3\"]\n1. 1-5 *");
    let result = run_in(folder.path(), &format!("analyse a.pdn {QUICK} --out b.pdn")).json();
    assert!(figure(&result["results"][0]["moves"][0]["evaluation"]["standing"]) < 0.2);
    let written = read(folder.path(), "b.pdn");
    assert!(written.contains("[%eval ") && !written.contains("[%eval -") && !written.contains("#-"), "{written}");
}

#[test]
fn a_position_is_written_with_its_moves() {
    let folder = folder_with("notes.pgn", "My shopping list");
    run_in(folder.path(), &format!("analyse --moves e2e4 {QUICK} --out p.pgn")).json();
    assert!(read(folder.path(), "p.pgn").contains("1. e4 {[%eval "));
    run_in(folder.path(), "analyse --moves e2e4 --out notes.pgn").fails(2, "would be overwritten");
}

#[cfg(unix)]
#[test]
fn an_interrupted_analysis_keeps_its_finished_games_and_goes_on() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let line = format!("analyse - {QUICK} --out b.pgn");
    let mut command = Command::new(PROGRAM);
    command.args(line.split(' ')).current_dir(folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    // Its input stays open, so it cannot finish before the signal.
    let (mut input, games) = (child.stdin.take().unwrap(), [SCHOLAR, &FOOL.repeat(200)].concat());
    input.write_all(games.as_bytes()).unwrap();
    let padding = std::thread::spawn(move || while input.write_all(FOOL.as_bytes()).is_ok() {});
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    assert!(lines.any(|line| line.starts_with("Game 1")));
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    lines.for_each(drop);
    assert_eq!(child.wait().unwrap().code(), Some(1));
    padding.join().unwrap();
    assert!(read(folder.path(), "b.pgn").contains("Nf6 $4"));

    // A remark that no search makes shows that the first game is not searched again.
    let journal = folder.path().join("b.pgn.resume");
    fs::write(&journal, fs::read_to_string(&journal).unwrap().replace("Allows mate", "Remembered mate")).unwrap();
    let again = crate::driver::type_in(folder.path(), &line, [SCHOLAR, FOOL].concat());
    assert_eq!(again.json()["totals"][0]["games"], 2);
    assert!(read(folder.path(), "b.pgn").contains("Remembered") && !journal.exists());
}

#[test]
fn an_outside_engine_judges_over_each_protocol() {
    let folder = folder_with("a.pgn", SCHOLAR);
    let result = run_in(folder.path(), &format!("analyse a.pgn --json --engine cmd='{PROGRAM}' depth=4")).json();
    assert_eq!(result["results"][0]["moves"][5]["flaw"], "allowed_mate");
    run_in(folder.path(), "analyse a.pgn --engine cmd=./nosuch").fails(2, "did not start");
    run_in(folder.path(), "analyse a.pgn --engine tc=10").fails(2, "no clock");

    // Hub cannot keep a search to one move.
    fs::write(folder.path().join("b.pdn"), "1. 9-13 24-20 2. 11-16 *").unwrap();
    for proto in ["hub", "ugi"] {
        let result = run_in(folder.path(), &format!("analyse b.pdn --depth 6 --json --engine proto={proto}")).json();
        assert!(result["results"][0]["moves"][2]["evaluation"]["centi"].is_i64(), "{proto}");
    }
}

#[test]
fn a_match_has_backgammons_own_figures() {
    let shown = run("analyse tests/formats/error-rate.mat --depth 1 --threads 1 --json");
    let result = shown.json();
    let (first, total) = (&result["results"][0], &result["matches"][0]["players"][1]);
    let moves = first["moves"].as_array().unwrap();
    let rolled_on = |is_decision: bool| {
        moves.iter().filter(move |ply| ply["move"] == "nodouble" && ply["is_decision"] == is_decision)
    };
    assert!(rolled_on(false).count() > 15 && rolled_on(true).count() > 2);
    let beta = &first["players"][1];
    let lost = figure(&beta["play"]["loss"]) + figure(&beta["cube"]["loss"]);
    let decisions = figure(&beta["play"]["decisions"]) + figure(&beta["cube"]["decisions"]);
    assert!((figure(&beta["error_rate"]) - 500.0 * lost / decisions).abs() < 1e-9);
    assert!(figure(&beta["error_rate"]) > 1.5 * figure(&first["players"][0]["error_rate"]));
    assert_eq!(total["games"], result["games"]);
    assert!(figure(&moves[1]["evaluation"]["match_chance"]) > 0.4 && figure(&total["match_loss"]) > 0.0);
    assert!(first["marks"][0]["position"].as_str().unwrap().contains(':') && shown.out.contains("XGID="));

    let second = run("analyse tests/formats/error-rate.mat --depth 1 --threads 1 --json --only 2").json();
    assert_eq!((&second["games"], &second["results"][0]["scores"]), (&json!(1), &result["results"][1]["scores"]));
    run("analyse tests/formats/error-rate.mat --only 99").fails(2, "it has only");
}

#[test]
fn a_positions_text_names_its_game_and_a_pass_shows_all_three_equities() {
    let play = run("analyse 'XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:0:10' --depth 1 --lines 2 --json").json();
    assert!((0.45..0.56).contains(&figure(&play["lines"][1]["chances"]["win"])) && play["cube"].is_null());
    let shown = run("analyse 'XGID=--BBBBB---------bbbbb-----:0:0:1:00:0:0:0:0:10' --depth 2 --json");
    let cube = &shown.json()["cube"];
    assert!(figure(&cube["double_take"]) > 1.5 && cube["double_pass"] == 1.0, "{cube}");
    assert!(cube["verdict"].as_str().unwrap().ends_with("pass") && shown.out.contains("Verdict"));
    run("analyse 'XGID=-b----E-C:0:0'").fails(2, "backgammon");
}

#[test]
fn proofs_are_called_proofs_and_scores_have_their_units() {
    for (arguments, wanted, is_proven) in [
        ("-g checkers --position W:WK19,K23:B12,K28", "wins", true),
        ("-g checkers --position W:WK1:BK32", "draw", true),
        ("-g tictactoe", "draw", true),
        ("-g mancala -o Stones=1", "wins by 2 stones", true),
        ("-g mancala", "stones", false),
        ("-g solitaire --moves 'd2d4 d5d3 b4d4 d3d5'", "pegs left", false),
    ] {
        let line = &run(&format!("analyse {arguments} {QUICK}")).json()["lines"][0];
        assert!(
            line["text"].as_str().unwrap().ends_with(wanted) && line["is_proven"] == is_proven,
            "{arguments}: {line}"
        );
    }
}

#[test]
fn every_line_in_ludo_has_an_error_bar_that_other_seeds_stay_within() {
    let lines = |seed: u32| {
        let line = format!(
            "analyse -g ludo --position '0,5,9,30/0,3,3,41 1 6 0' --lines 4 --nodes 400 --threads 1 --json -o Seed={seed}"
        );
        run(&line).json()["lines"].as_array().unwrap().clone()
    };
    let others = lines(2);
    for line in lines(1) {
        let (other, error) =
            (others.iter().find(|other| other["move"] == line["move"]).unwrap(), figure(&line["stderr"]));
        assert!(
            error < 0.02 && (figure(&line["expect"][0]) - figure(&other["expect"][0])).abs() < 3.0 * error,
            "{line}"
        );
    }
}

#[test]
fn book_moves_are_shown_with_their_weights_beside_a_search() {
    const START_KEY: u64 = 0x463b_9618_1691_fc9c;
    let entry = |from: u16, to: u16, weight: u16| {
        [&START_KEY.to_be_bytes()[..], &(from << 6 | to).to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
    };
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("b.bin"), [entry(11, 27, 1), entry(12, 28, 3)].concat()).unwrap();
    let shown = run_in(folder.path(), &format!("analyse -o OwnBook=true -o BookFile=b.bin {QUICK}"));
    assert!(shown.out.contains("Book moves: e4 (weight 3, 75%), d4 (weight 1, 25%)"), "{}", shown.out);
    assert_eq!(shown.json()["lines"].as_array().unwrap().len(), 3);
    assert!(run(&format!("analyse -g mancala -o OwnBook=true {QUICK}")).out.contains("Book moves: 3"));
}

#[test]
fn a_suite_is_scored_for_our_engine_and_for_another() {
    let operations = ["bm Ra8# Qb8#; id \"a; one\";", "am Ra8+ Qb8; id \"two\";", "dm 1;", "bm h3;", "id “op;en”;"];
    let suite: String = operations.iter().map(|operations| format!("{BACK_RANK} {operations}\r\n")).collect();
    let folder = folder_with("suite.txt", &format!("# A title\r\n\r\n{suite}"));
    for engine in ["", "--engine name=ours"] {
        let result = run_in(folder.path(), &format!("analyse suite.txt {QUICK} {engine}")).json();
        assert_eq!(
            [&result["scored"], &result["solved"], &result["failed"]],
            [&json!(4), &json!(2), &json!(["two", "4"])]
        );
        assert!(result["problems"][0]["id"] == "a; one" && result["problems"][0]["seconds_to_solution"].is_f64());
        assert_eq!(result["problems"][4]["id"], "op;en");
    }
    fs::write(folder.path().join("bad.epd"), format!("{BACK_RANK} bm Ke8;\nnonsense\n{BACK_RANK} dm 1;")).unwrap();
    let result = run_in(folder.path(), &format!("analyse bad.epd {QUICK}"));
    result.fails(1, "bad.epd:2");
    assert!(result.err.contains("bad.epd:1") && result.out.contains("Solved 1 of 1"), "{}{}", result.out, result.err);
}

#[test]
fn a_file_of_any_games_positions_is_solved() {
    for game in gamehouse::GAMES {
        let folder = folder_with("a.txt", &format!("{0}\n{0} id \"b\";\n", game.engine().position()));
        let result = run_in(folder.path(), "analyse a.txt --depth 1 --threads 1 --json").json();
        assert_eq!(result["problems"][1]["id"], "b", "{}", game.about.name);
    }
    let folder = folder_with("a.pdn", "[Result \"0-1\"]\n[FEN \"W:WK19,K23:B12,K28\"]\n0-1");
    let result = run_in(folder.path(), "analyse a.pdn --depth 10 --threads 1 --json --out b.pdn").json();
    assert_eq!(result["problems"][0]["evaluation"]["text"], "White wins");
    assert!(read(folder.path(), "b.pdn").contains("Best line:"));
}

/// The review of a game of our own format.
fn review_of(game: &str, leg: &str) -> serde_json::Value {
    let record = format!(r#"{{"format":"gamehouse-game","version":1,"game":"{game}","legs":[{leg}]}}"#);
    let folder = folder_with("a.game", &record);
    run_in(folder.path(), "analyse a.game --depth 1 --threads 1 --json").json()["results"][0].take()
}

#[test]
fn every_game_with_dice_has_its_luck() {
    for (game, leg) in [
        ("snakes", r#"{"start":"99/97 1","moves":"r2 r3"}"#),
        ("ludo", r#"{"start":"56,57,57,57/56,57,57,57 1 - 0","moves":"r2 pass r1 m56"}"#),
    ] {
        // The second player wins, having begun with less than an even chance.
        let review = review_of(game, leg);
        let [first, second] = [0, 1].map(|player| review["players"][player]["luck"].as_f64().unwrap());
        assert!((0.48..0.9).contains(&second) && (first + second).abs() < 1e-6, "{game}: {first} {second}");
        assert_eq!(review["moves"].as_array().unwrap().last().unwrap()["evaluation"]["standing"], 0.0);
    }
}

#[test]
fn a_lone_players_moves_are_numbered() {
    assert_eq!(review_of("solitaire", r#"{"moves":"d2d4 d5d3"}"#)["moves"][1]["number"], 2);
}
