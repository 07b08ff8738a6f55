//! No game is lost.

use std::fs;

use serde_json::{Value, json};

use super::page::{Server, items, person, two_people};

#[test]
fn a_game_survives_a_killed_server() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::in_folder(folder.path(), "");
    let mut page = server.host();
    let seats = [person("<b>Ann</b>"), person("Bo")];
    let spot = json!({"game": "mancala", "options": {"Stones": "3"}, "moves": ["1"]});
    let table = page.begin(json!({"spot": spot, "seats": seats, "clock": "9000+1"}));
    page.play("2 3");
    let before = page.table.clone();
    drop(server);

    let server = Server::in_folder(folder.path(), "");
    let mut page = server.host();
    let listed = page.ask("list", json!({}))["games"][0].take();
    assert_eq!((&listed["table"], &listed["names"]), (&table["table"], &json!(["<b>Ann</b>", "Bo"])));
    page.ask("join", table.clone());
    assert_eq!((&page.table["view"], &page.table["start"]), (&before["view"], &before["start"]));
    assert_eq!(page.table["seats"][0]["clock"], before["seats"][0]["clock"]);
    page.refused("move", json!({"state": before["state"], "move": "1"}), "stale");
    page.ask("undo", json!({}));
    assert_eq!(page.log, ["2"]);

    page.ask("delete", table.clone());
    page.push(|push| push["type"] == "closed");
    assert_eq!(page.ask("list", json!({})), json!({"games": []}));
}

#[test]
fn a_game_that_cannot_be_saved_goes_on_and_is_saved_later() {
    let folder = tempfile::tempdir().unwrap();
    let blocker = folder.path().join("games");
    fs::write(&blocker, "a file where the folder should be").unwrap();
    let server = Server::in_folder(folder.path(), "");
    let mut page = server.host();
    assert!(page.welcome["warnings"][0].as_str().unwrap().starts_with("games cannot be saved in games"));
    let table = page.begin(two_people("chess"));
    page.play("e4");
    assert!(page.table["save_problem"].as_str().unwrap().starts_with("This game is not saved"));
    assert_eq!(page.ask("list", json!({}))["games"][0]["plies"], 1);
    let record = page.ask("record", table.clone());
    assert!(page.ask("export", json!({"record": record, "format": "pgn"}))["text"].as_str().unwrap().contains("1. e4"));

    fs::remove_file(&blocker).unwrap();
    page.play("e5");
    assert_eq!(page.table["save_problem"], Value::Null);
    let file = blocker.join(format!("{}.game", table["table"].as_str().unwrap()));
    assert!(fs::read_to_string(file).unwrap().contains("e2e4 e7e5"));
}

#[test]
fn a_damaged_game_is_listed_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games");
    fs::create_dir(&games).unwrap();
    let head = r#"{"format":"gamehouse-game","version":1,"game":"chess","legs":[{"moves":"e2e4"#;
    let files = [("cut", head.to_owned(), "damaged"), ("illegal", format!(r#"{head} e2e4"}}]}}"#), "e2e4")];
    for (name, text, _) in &files {
        fs::write(games.join(format!("{name}.game")), text).unwrap();
    }
    let server = Server::in_folder(folder.path(), "");
    let mut page = server.host();
    page.begin(two_people("chess"));
    let listed = page.ask("list", json!({}));
    assert_eq!(items(&listed["games"]).len(), 3);
    for (name, text, cause) in files {
        let entry = items(&listed["games"]).iter().find(|game| game["table"] == name).unwrap();
        assert!(entry["damage"].as_str().unwrap().contains(cause), "{entry}");
        page.refused("join", json!({"table": name}), cause);
        assert_eq!(fs::read_to_string(games.join(format!("{name}.game"))).unwrap(), text);
    }
}

#[test]
fn two_servers_keep_each_others_moves() {
    let folder = tempfile::tempdir().unwrap();
    let servers = [(); 2].map(|()| Server::in_folder(folder.path(), ""));
    let [mut first, mut second] = [0, 1].map(|index| servers[index].host());
    let table = first.begin(two_people("chess"));
    second.ask("join", table);
    first.play("e4");
    second.play("d4");
    assert!(second.push(|push| push["type"] == "closed")["why"].as_str().unwrap().contains("Both versions"));
    first.play("e5");
    let mut lines = Vec::new();
    for game in items(&second.ask("list", json!({}))["games"]) {
        second.ask("join", json!({"table": game["table"]}));
        lines.push(second.log.join(" "));
    }
    lines.sort();
    assert_eq!(lines, ["d2d4", "e2e4 e7e5"]);
}

#[cfg(unix)]
#[test]
fn a_game_outlives_an_engine_that_dies() {
    let folder = tempfile::tempdir().unwrap();
    let script = "while read word rest; do case $word in \
        uci) echo uciok;; isready) echo readyok;; go) echo 'out of cheese' >&2; exit 1;; esac; done";
    fs::write(folder.path().join("frail.sh"), script).unwrap();
    let server = Server::in_folder(folder.path(), "--engine name=Frail cmd=sh arg=frail.sh");
    let mut page = server.host();
    page.begin(json!({"spot": {"game": "chess"}, "seats": [person("Ann"), {"kind": "engine", "name": "Frail"}]}));
    page.play("e4");
    page.until(|table| table["trouble"].is_string());
    let trouble = page.table["trouble"].as_str().unwrap();
    assert!(trouble.contains("Frail") && trouble.contains("exited"), "{trouble}");
    assert_eq!((&page.table["outcome"], page.log.len()), (&Value::Null, 1));

    page.ask("retry", json!({"level": 1}));
    page.until(|table| table["my_turn"] == true);
    assert_eq!((&page.table["seats"][1]["name"], page.log.len()), (&json!("Level 1"), 2));
}
