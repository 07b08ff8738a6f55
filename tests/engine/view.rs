//! The view, over the protocol.

#[path = "../../examples/picks.rs"]
#[allow(dead_code)]
mod picks;

use serde_json::{Value, json};

use crate::driver::{PROGRAM, Pipe, game_names};

fn ask(engine: &mut Pipe, query: &str) -> Value {
    serde_json::from_str(&engine.query(query)).unwrap()
}

#[test]
fn a_client_that_knows_no_rules_plays_every_game_to_its_end() {
    for game in game_names() {
        let mut told = Vec::new();
        // Random clicks never bring pawns home, so that game ends at its limit.
        let limit = (game == "chinese-checkers").then(|| "MoveLimit=20".to_owned());
        let options = Vec::from_iter(limit.into_iter().chain(["Seed=1".to_owned()]));
        assert_eq!(picks::play(PROGRAM, game, &options, &mut told).unwrap(), 1, "{game}");
        assert!(String::from_utf8(told).unwrap().lines().count() > 5, "{game}");
    }
}

#[test]
fn the_client_plays_a_match_to_its_end() {
    let options = ["MatchLength=7", "Cube=false", "Seed=1"].map(str::to_owned);
    let games = picks::play(PROGRAM, "backgammon", &options, &mut Vec::new()).unwrap();
    assert!((3..=13).contains(&games), "{games}");
}

#[test]
fn a_view_has_the_documented_fields_and_counts_players_from_one() {
    let mut engine = Pipe::to("tictactoe");
    engine.send("position startpos moves b2");
    let view = ask(&mut engine, "view");
    assert_eq!(
        view["places"][0],
        json!({ "id": "a1", "name": "a1", "x": 0.5, "y": 2.5, "w": 1.0, "h": 1.0, "shape": "rectangle", "tint": "light" })
    );
    assert_eq!(view["pieces"], json!([{ "place": "b2", "kind": "cross", "owner": 1, "count": 1 }]));
    assert_eq!(view["players"][1], json!({ "name": "O", "colour": "blue" }));
    assert_eq!([&view["size"], &view["turn"], &view["mover"]], [&json!([3.0, 3.0]), &json!("2"), &json!(2)]);
    for field in ["links", "dice", "facts", "buttons"] {
        assert_eq!(view[field], json!([]), "{field}");
    }
    assert_eq!([view.get("move"), view.get("ending")], [Some(&Value::Null); 2]);
    assert_eq!(ask(&mut engine, "view a1")["move"], "a1");
    let effects = ask(&mut engine, "effects a1");
    assert_eq!(effects["effects"], json!([{ "kind": "place", "to": "a1", "piece": "nought", "owner": 2, "count": 1 }]));
    assert_eq!([&effects["text"], &effects["narration"]], ["a1", "O marks a1."]);
}

#[test]
fn a_wrong_query_gets_an_error_or_none_and_changes_nothing() {
    let mut engine = Pipe::to("chess");
    let start = engine.query("position");
    for (line, cause) in [
        ("query view e2 e5", "\"e5\" cannot be picked"),
        ("query view z9", "no place"),
        ("query view e2 e4 e5", "already whole"),
        ("query effects e2e5", "illegal"),
        ("query effects", "query effects MOVE"),
        ("query roll 2", "unknown query"),
    ] {
        let errors = engine.errors(line);
        assert!(errors.len() == 1 && errors[0].contains(cause), "{line}: {errors:?}");
    }
    assert_eq!([engine.query("roll"), engine.query("next-game"), engine.query("position")], ["none", "none", &start]);

    engine.send("position startpos moves f2f3 e7e5 g2g4 d8h4");
    let view = ask(&mut engine, "view");
    assert_eq!([&view["turn"], &view["mover"], &view["next"]], [&json!("none"), &Value::Null, &json!([])]);
    for line in ["query view e2", "query effects e2e4"] {
        assert!(engine.errors(line)[0].contains("the game is over"), "{line}");
    }
    assert_eq!([engine.query("roll"), engine.query("next-game")], ["none"; 2]);
}

#[test]
fn a_third_repetition_is_named_as_the_ending() {
    let mut engine = Pipe::to("chess");
    engine.send("position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8");
    assert!(ask(&mut engine, "view")["ending"].as_str().unwrap().contains("three times"));
}

#[test]
fn rolls_are_fair_and_seeded_and_leave_the_position_alone() {
    let rolls = |count: usize| {
        let mut engine = Pipe::to("ludo");
        engine.send("setoption name Seed value 5");
        let rolls: Vec<String> = (0..count).map(|_| engine.query("roll")).collect();
        assert_eq!(engine.query("turn"), "chance");
        assert!(engine.errors("query view yard1")[0].contains("rolled first"));
        rolls
    };
    let many = rolls(1200);
    assert_eq!(many[..20], rolls(20));
    for face in 1..=6 {
        // Four standard deviations each way.
        assert!((148..=252).contains(&many.iter().filter(|roll| **roll == format!("r{face}")).count()), "{face}");
    }
}

#[test]
fn the_next_game_has_the_score_and_the_crawford_rule() {
    let mut engine = Pipe::to("backgammon");
    let last_roll = |score: &str| format!("position fen XGID=-A----------------------a-:0:0:1:21:{score}:0:3:10");
    engine.send(last_roll("1:0"));
    assert_eq!(engine.query("next-game"), "none");
    engine.send(format!("{} moves 1/off", last_roll("1:0")));
    assert!(engine.query("next-game").ends_with(":2:0:1:3:10 opening"), "{}", engine.query("next-game"));
    engine.send(format!("{} moves 1/off", last_roll("2:0")));
    assert_eq!([engine.query("gameover"), engine.query("next-game")], ["true", "none"]);
}
