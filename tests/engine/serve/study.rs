//! Analysis, review and watching.

use std::fs;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::page::{Server, items};
use crate::driver::run_in;

const MATED: &str = "[White \"<img src=x>\"]\n[Black \"Bo\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n";

#[test]
fn analysis_runs_until_it_is_replaced() {
    let server = Server::new("");
    let mut page = server.host();
    let endless = page.send("analyse", json!({"spot": {"game": "chess", "moves": ["e2e4"]}, "seconds": 300}));
    page.push(|push| push["id"] == endless && push["lines"].as_array().is_some_and(|lines| lines.len() == 3));
    // There are more of these than threads, so each must have ended the one before.
    for _ in 0..6 {
        let id = page.send("analyse", json!({"spot": {"game": "chess"}, "seconds": 300, "lines": 1}));
        let push = page.push(|push| push["id"] == id && push["type"] == "lines");
        assert_eq!(push["lines"][0]["plies"][0]["player"], 1);
    }

    let id =
        page.send("analyse", json!({"spot": {"game": "tictactoe", "moves": ["a1", "b2", "a2", "c3"]}, "seconds": 1}));
    let end = page.push(|push| push["id"] == id && push["done"] == true);
    assert_eq!((&end["exact"]["values"], &end["exact"]["best"][0]["token"]), (&json!([1.0, 0.0]), &json!("a3")));
    assert_eq!(end["lines"][0]["arrows"], json!([{"from": null, "to": "a3"}]));

    let id = page.send("analyse", json!({"spot": {"game": "backgammon", "moves": ["r31"]}, "seconds": 1}));
    let best = &page.push(|push| push["id"] == id && push["done"] == true)["lines"][0];
    assert_eq!((&best["text"], items(&best["arrows"]).len()), (&json!("8/5 6/5"), 2));
    assert!((0.5..0.6).contains(&best["worth"]["odds"]["chances"]["win"].as_f64().unwrap()), "{best}");

    let id = page.send("analyse", json!({"spot": {"game": "chess", "moves": ["e2e5"]}}));
    assert!(page.push(|push| push["id"] == id && push["done"] == true)["error"].as_str().unwrap().contains("e2e5"));
}

#[test]
fn chosen_plays_are_rolled_out() {
    let server = Server::new("");
    let mut page = server.host();
    let mut finish = |request: Value| {
        let id = page.send("analyse", request);
        page.push(|push| push["id"] == id && push["done"] == true)
    };
    let spot = json!({"game": "backgammon", "start": "XGID=--AAB-A-------------a-bab-:0:0:1:21:0:0:0:0:10"});
    let searched = finish(json!({"spot": spot, "seconds": 1, "lines": 8}));
    let tokens: Vec<&Value> = items(&searched["lines"]).iter().map(|line| &line["plies"][0]["token"]).collect();
    let chosen = [tokens[0], tokens[tokens.len() - 1]];

    let rolled = finish(json!({"spot": spot, "seconds": 300, "rollout": chosen}));
    assert!(rolled["games"].as_u64() >= Some(144), "{rolled}");
    assert_eq!(Vec::from_iter(items(&rolled["lines"]).iter().map(|line| &line["plies"][0]["token"])), chosen);
    assert!(rolled["lines"][1]["worth"]["stderr"].as_f64().is_some_and(|error| error < 0.05), "{rolled}");
    assert_eq!(finish(json!({"spot": spot, "seconds": 1}))["games"], 0);

    for (request, cause) in [
        (json!({"spot": spot, "rollout": []}), "from 1 to 8, not 0"),
        (json!({"spot": spot, "rollout": ["24/23,24/22"]}), "too few checkers"),
        (json!({"spot": {"game": "chess"}, "rollout": ["e2e4"]}), "chess has no rollouts"),
    ] {
        let end = finish(request);
        assert!(end["error"].as_str().is_some_and(|error| error.contains(cause)), "{end}");
    }
}

#[test]
fn positions_are_edited_pasted_and_walked() {
    let server = Server::new("");
    let mut page = server.host();
    let piece = |place: &str, kind: &str, owner: u8| json!({"place": place, "kind": kind, "owner": owner, "count": 1});
    let pieces = [piece("a1", "king", 1), piece("h8", "king", 2), piece("b1", "rook", 1)];
    page.refused("arrange", json!({"spot": {"game": "chess"}, "pieces": pieces[1..], "mover": 1}), "king");
    page.refused("arrange", json!({"spot": {"game": "chess"}, "pieces": pieces, "mover": 3}), "refused");
    let position =
        page.ask("arrange", json!({"spot": {"game": "chess"}, "pieces": pieces, "mover": 2}))["position"].take();
    assert!(position.as_str().unwrap().starts_with("7k/8/8/8/8/8/8/KR6 b"), "{position}");

    let mut spot = page.ask("open", json!({"text": position, "game": "mancala"}))["spot"].take();
    assert_eq!(spot["game"], "chess");
    assert_eq!(page.ask("step", json!({"spot": spot, "move": "Kg7"}))["last"]["token"], "h8g7");
    spot["moves"] = json!(["h8g7", "b1b7"]);
    assert_eq!(page.ask("write", json!({"spot": spot}))["plies"][1]["text"], "Rb7+");
    assert_eq!(page.ask("step", json!({"spot": {"game": "snakes"}}))["last"]["roll"], true);
    page.refused("open", json!({"text": "neither a game nor a position"}), "refused");
}

#[test]
fn a_record_is_reviewed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mated.pgn"), MATED).unwrap();
    let server = Server::in_folder(folder.path(), "mated.pgn");
    let mut page = server.host();
    assert_eq!(page.welcome["file"], json!({"name": "mated.pgn", "kind": "text"}));
    let record = page.ask("file", json!({}))["records"][0].take();
    let review = page.ask("review", json!({"record": record, "ms": 50}));
    assert_eq!(page.push(|push| push["type"] == "progress")["total"], 7);
    let blunder = &review["plies"][5]["judgement"];
    assert_eq!((&blunder["text"], &blunder["mark"]), (&json!("Nf6"), &json!("??")));
    assert!(!items(&blunder["better"]["arrows"]).is_empty());
    assert_eq!((&review["plies"][6]["standing"], &review["players"][0]["name"]), (&json!(1.0), &json!("<img src=x>")));
    assert!(review["players"][0]["accuracy"].as_f64().unwrap() > review["players"][1]["accuracy"].as_f64().unwrap());

    let slow = page.send("review", json!({"record": record, "ms": 5000}));
    page.send("stop", json!({"what": "review"}));
    assert_eq!(page.reply_to(slow)["kind"], "stopped");
}

#[test]
fn a_tournament_is_watched_while_it_grows() {
    let folder = tempfile::tempdir().unwrap();
    let command = "tournament --game tictactoe --engine name=weak option.Level=0 --engine name=strong --each depth=9 \
        --rounds 3 --seed 1 --sprt elo0=0 elo1=5 --out whole.jsonl --json";
    let result = run_in(folder.path(), command).json();
    let whole = fs::read_to_string(folder.path().join("whole.jsonl")).unwrap();
    let (head, tail) = whole.split_at(whole.len() - 20);
    let mut growing = fs::File::create(folder.path().join("growing.jsonl")).unwrap();
    growing.write_all(head.as_bytes()).unwrap();

    let server = Server::in_folder(folder.path(), "growing.jsonl");
    let mut page = server.host();
    page.ask("watch", json!({}));
    assert_eq!(page.push(|push| push["type"] == "tournament")["tournament"]["games"], 5);
    growing.write_all(tail.as_bytes()).unwrap();
    let standings = page.push(|push| push["tournament"]["games"] == 6)["tournament"].take();
    assert_eq!((&standings["engines"][0], &standings["sprt"]["llr"]), (&result["engines"][1], &result["llr"]));

    let games = page.ask("tournament-games", json!({"from": 4, "count": 100}))["games"].take();
    assert_eq!(items(&games).iter().map(|game| game["index"].clone()).collect::<Value>(), json!([4, 5]));
    let record = page.ask("tournament-game", json!({"index": 5}));
    assert_eq!((&record["names"], &record["legs"][0]["scores"]), (&games[1]["names"], &games[1]["scores"]));
    page.refused("tournament-game", json!({"index": 6}), "6 games so far");
}

#[test]
fn a_tree_goes_out_as_it_came_in() {
    let server = Server::new("");
    let mut page = server.host();
    let text = "1. e4! {<b>best</b>} e5 (1... c5 2. Nf3 (2. c3) d6) 2. Nf3 *";
    let record = page.ask("open", json!({"text": text}))["records"][0].take();
    let plies = &record["legs"][0]["plies"];
    assert_eq!((&plies[0]["glyphs"], &plies[0]["comment"]), (&json!([1]), &json!("<b>best</b>")));
    assert_eq!(plies[1]["variations"][0]["plies"][1]["variations"][0]["plies"][0]["token"], "c2c3");
    for format in ["pgn", "game"] {
        let file = page.ask("export", json!({"record": record, "format": format}));
        assert_eq!(page.ask("open", file)["records"][0]["legs"], record["legs"], "{format}");
    }
    page.refused("export", json!({"record": record, "format": "../x"}), "game or pgn");
}

#[test]
fn a_chosen_file_is_decoded_as_any_other() {
    let server = Server::new("");
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let name = "Карпов, Анатолий Евгеньевич";
    packed.write_all(&encoding_rs::WINDOWS_1251.encode(&MATED.replace("Bo", name)).0).unwrap();
    let file = json!({"text": BASE64_STANDARD.encode(packed.finish().unwrap()), "base64": true});
    assert_eq!(server.host().ask("open", file)["records"][0]["names"][1], name);
}

#[test]
fn a_file_of_positions_gives_puzzles() {
    let server = Server::new("");
    let mut page = server.host();
    let text = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"back rank\";\n6k1/5ppp/8/8/8/8/8/1R2K3 w - -\n";
    let puzzles = page.ask("open", json!({"text": text, "name": "mates.epd"}))["puzzles"].take();
    assert_eq!((&puzzles[0]["title"], &puzzles[0]["best"]), (&json!("back rank"), &json!(["a1a8"])));
    assert_eq!(puzzles[1]["best"], json!([]));
    let judged = page.ask("judge", json!({"spot": puzzles[1]["spot"], "move": "Kd2"}));
    assert_eq!(judged["better"]["text"], "Rb8#");
}
