//! Playing at tables.

use gamehouse::Random;
use serde_json::{Value, json};

use super::page::{Server, items, level, person, two_people};
use crate::driver::game_names;

#[test]
fn every_game_is_played_to_its_end() {
    let server = Server::new("-o Seed=5");
    let mut page = server.host();
    let games = items(&page.welcome["games"]).to_vec();
    assert!(games.iter().map(|game| game["name"].as_str().unwrap()).eq(game_names()));
    for game in games {
        let name = game["name"].as_str().unwrap();
        let options = match name {
            "backgammon" => json!({"MatchLength": "3"}),
            "chinese-checkers" => json!({"MoveLimit": "20"}),
            _ => json!({}),
        };
        let mut seats = vec![level(1); items(&game["view"]["players"]).len()];
        seats[0] = person("Ann");
        page.begin(json!({"spot": {"game": name, "options": options}, "seats": seats}));
        page.play_out(&mut Random::new(1));

        let spot = json!({"game": name, "options": options, "start": page.table["start"], "moves": page.log});
        let end = page.ask("look", json!({"spot": spot}));
        assert_eq!((&end["position"], &end["scores"]), (&page.table["position"], &page.table["outcome"]["scores"]));
        assert_eq!(end["view"]["ending"], page.table["outcome"]["why"], "{name}");
        let rolls: u64 =
            items(&page.table["seats"]).iter().flat_map(|seat| items(&seat["tally"])).flat_map(Value::as_u64).sum();
        assert_eq!(game["has_dice"], rolls > 0, "{name}");

        let record = page.ask("record", json!({"table": page.table["id"]}));
        for format in items(&game["formats"]) {
            let file = page.ask("export", json!({"record": record, "format": format}));
            let again = page.ask("open", file)["records"][0].take();
            let scores =
                |record: &Value| items(&record["legs"]).iter().map(|leg| leg["scores"].clone()).collect::<Value>();
            assert_eq!((&again["game"], scores(&again)), (&game["name"], scores(&record)), "{format}");
        }
    }
    let saved = page.ask("list", json!({}));
    assert_eq!(items(&saved["games"]).iter().filter(|game| game["over"] == true).count(), game_names().count());
}

#[test]
fn moves_are_numbered_explained_and_taken_back() {
    let server = Server::new("");
    let mut page = server.host();
    page.begin(two_people("chess"));
    let first = page.at_state(json!({"move": "e5"}));
    page.refused("pick", page.at_state(json!({"picks": ["e7"]})), "refused");
    page.refused("move", page.at_state(json!({"move": "e2e5"})), "e2e5");
    page.play("e4");
    let event = &page.push(|push| push["events"][0]["kind"] == "ply")["events"][0];
    assert_eq!((&event["text"], &event["effects"]["effects"][0]["to"]), (&json!("e4"), &json!("e4")));
    assert_eq!(event["pieces"], page.table["view"]["pieces"]);
    page.refused("move", first, "stale");

    page.play("e5 Bc4 Nc6 Qh5 Nf6");
    assert_eq!(page.ask("hint", page.at_state(json!({})))["arrows"], json!([{"from": "h5", "to": "f7"}]));
    page.ask("undo", json!({}));
    assert_eq!(page.log.len(), 5);
    page.ask("tutor", json!({"on": true}));
    let warning = page.ask("move", page.at_state(json!({"move": "Nf6"})))["warning"].take();
    assert_eq!((&warning["mark"], &warning["worth"]["standing"], page.log.len()), (&json!("??"), &json!(1.0), 5));
    page.ask("redo", json!({}));
    page.play("Qxf7#");
    assert_eq!(page.table["result"], json!([1.0, 0.0]));

    let rematch = page.ask("rematch", json!({}));
    page.ask("join", rematch);
    page.ask("offer-draw", json!({"player": 1}));
    page.ask("answer", json!({"player": 2, "accept": true}));
    let scores: Value = items(&page.table["seats"]).iter().map(|seat| json!([seat["name"], seat["series"]])).collect();
    assert_eq!(scores, json!([["Bo", 0.5], ["Ann", 1.5]]));
}

#[test]
fn an_undo_cancels_the_search_and_a_flag_falls_by_itself() {
    let server = Server::new("");
    let mut page = server.host();
    page.begin(json!({"spot": {"game": "chess"}, "seats": [person("Ann"), level(10)], "clock": "9000"}));
    page.play("e4");
    assert_eq!((&page.table["thinking"], &page.table["seats"][1]["clock"]["running"]), (&json!(true), &json!(true)));
    page.refused("move", page.at_state(json!({"move": "e5"})), "forbidden");
    page.ask("undo", json!({}));
    assert_eq!((&page.table["my_turn"], page.log.len()), (&json!(true), 0));

    page.begin(json!({"spot": {"game": "chess"}, "seats": [person("Ann"), level(1)], "clock": "0.05"}));
    page.until(|table| table["awaiting"] == "nothing");
    assert_eq!(page.table["outcome"], json!({"scores": [0.0, 1.0], "why": "Ann runs out of time."}));
}

#[test]
fn dice_are_the_servers_unless_they_are_real() {
    let server = Server::new("");
    let mut page = server.host();
    page.begin(two_people("backgammon"));
    page.refused("move", page.at_state(json!({"move": "r31"})), "the computer rolls");

    page.begin(json!({"spot": {"game": "backgammon"}, "seats": [person("Ann"), level(3)], "real_dice": true}));
    page.ask("move", page.at_state(json!({"move": "3 1"})));
    assert_eq!(page.table["seats"][0]["tally"], json!([1, 0, 1, 0, 0, 0]));
    let luck = page.ask("luck", json!({}));
    assert!(luck["luck"][0].as_f64().unwrap() > 0.05 && luck["luck"][1].as_f64().unwrap() < -0.05, "{luck}");
    page.ask("resign", json!({"player": 1, "stake": "gammon"}));
    page.until(|table| table["offer"].is_null());
    assert_eq!(page.table["outcome"]["scores"], json!([0.0, 2.0]));
}

#[test]
fn a_guest_plays_one_seat_and_nothing_else() {
    let server = Server::new("--lan=127.0.0.1");
    let (mut host, mut guest) = (server.host(), server.guest());
    assert!(items(&host.welcome["lan"]["qr"])[0].as_str().unwrap().starts_with("11111110"));
    assert_eq!((&guest.welcome["role"], &guest.welcome["lan"]), (&json!("guest"), &Value::Null));
    let table = host.begin(two_people("tictactoe"));
    guest.ask("join", table.clone());
    for (kind, request) in [
        ("create", two_people("chess")),
        ("delete", table.clone()),
        ("analyse", json!({"spot": {"game": "chess"}})),
        ("move", guest.at_state(json!({"move": "b2"}))),
        ("resign", json!({"player": 1})),
        ("undo", json!({})),
    ] {
        guest.refused(kind, request, "forbidden");
    }
    let secret = guest.ask("sit", json!({"player": 2}))["secret"].take();
    host.play("b2");
    host.refused("move", host.at_state(json!({"move": "a1"})), "forbidden");
    drop(guest);

    let mut guest = server.guest();
    guest.ask("join", json!({"table": table["table"], "secrets": ["0".repeat(32)]}));
    guest.refused("sit", json!({"player": 2}), "taken");
    guest.refused("stand", json!({"player": 2}), "forbidden");
    guest.refused("move", guest.at_state(json!({"move": "a1"})), "forbidden");
    guest.ask("join", json!({"table": table["table"], "secrets": [secret]}));
    assert_eq!(guest.ask("effects", guest.at_state(json!({"move": "a1"})))["effects"][0]["to"], "a1");
    guest.refused("chances", guest.at_state(json!({})), "cannot help");
    guest.play("a1");
    host.until(|table| table["my_turn"] == true);
    assert_eq!(host.log, ["b2", "a1"]);
}

#[test]
fn other_engines_take_seats_and_analyse() {
    let server = Server::new("--engine name=ugi proto=ugi depth=2 --engine name=hub proto=hub depth=2");
    let mut page = server.host();
    assert_eq!(page.welcome["games"][0]["engines"], json!(["ugi"]));
    let seats = ["ugi", "hub"].map(|name| json!({"kind": "engine", "name": name}));
    page.begin(json!({"spot": {"game": "checkers"}, "seats": seats}));
    page.play_out(&mut Random::new(1));
    assert!(page.log.len() > 10);

    let spot = json!({"game": "chess", "moves": ["f2f3", "e7e5", "g2g4"]});
    page.ask("analyse", json!({"spot": spot, "engine": "ugi", "seconds": 1}));
    let best = &page.push(|push| push["done"] == true)["lines"][0];
    assert_eq!((&best["text"], &best["worth"]["text"]), (&json!("Qh4#"), &json!("#-1")));

    // There are more of these than threads, so each must have ended the one before. None keeps to `depth=2`.
    for (engine, lines) in [("ugi", 2), ("hub", 1), ("ugi", 3), ("hub", 1), ("ugi", 1)] {
        let spot = json!({"game": "checkers", "start": "B:W18,21,24,26,27,30,31,32:B1,2,3,5,6,7,9,12"});
        let id = page.send("analyse", json!({"spot": spot, "engine": engine, "lines": lines, "seconds": 300}));
        let push = page
            .push(|push| push["id"] == id && push["depth"].as_u64() > Some(2) && items(&push["lines"]).len() == lines);
        assert_eq!((&push["done"], items(&push["lines"][0]["arrows"]).is_empty()), (&json!(false), false), "{push}");
    }
}

#[test]
fn a_game_without_choices_has_a_computer_and_tells_the_chances() {
    let server = Server::new("");
    let mut page = server.host();
    page.begin(json!({"spot": {"game": "snakes", "start": "97/2 1"}, "seats": [person("Ann"), level(2)]}));
    assert_eq!(page.table["seats"][1]["name"], "Computer");
    let chances = page.ask("chances", page.at_state(json!({})))["chances"].take();
    assert!(chances[0].as_f64().unwrap() > 0.8 && chances[1].as_f64().unwrap() < 0.2, "{chances}");
}

#[test]
fn fifty_games_go_on_at_once() {
    let server = Server::new("");
    let mut pages: Vec<_> = (0..50).map(|_| server.host()).collect();
    for page in &mut pages {
        page.begin(json!({"spot": {"game": "tictactoe"}, "seats": [person("Ann"), level(10)]}));
    }
    pages.iter_mut().for_each(|page| page.play("a1"));
    for page in &mut pages {
        page.until(|table| table["my_turn"] == true);
        assert_eq!(page.log, ["a1", "b2"]);
    }
}
