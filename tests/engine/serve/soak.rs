//! Damaged requests, careless pages and kills. `GAMEHOUSE_FUZZ=N` does N times as much.

use std::time::Duration;

use gamehouse::GAMES;
use gamehouse_core::Random;
use gamehouse_testkit::fuzz::{damage, rounds};
use serde_json::{Value, json};

use super::page::{Page, Server, items, level, person};

/// Replaces or damages one value somewhere inside.
fn spoil(value: &mut Value, random: &mut Random) {
    let odd = json!([null, true, -1, 0, 1, 7, 1e300, u64::MAX, "", "chess", [], [[]], {}]);
    let is_deeper = random.below(8) > 0;
    match value {
        Value::Array(all) if is_deeper && !all.is_empty() => {
            let place = random.below(all.len());
            spoil(&mut all[place], random);
        }
        Value::Object(all) if is_deeper && !all.is_empty() => {
            let place = random.below(all.len());
            spoil(all.values_mut().nth(place).unwrap(), random);
        }
        Value::String(text) if is_deeper => *text = String::from_utf8_lossy(&damage(text.as_bytes(), random)).into(),
        _ => *value = odd[random.below(items(&odd).len())].clone(),
    }
}

/// One sound request of each kind that carries data, about a game that the page has just sat down to.
fn requests(page: &mut Page, game: &str, random: &mut Random) -> Vec<(&'static str, Value)> {
    let mut board = gamehouse::find_game(game).unwrap().engine();
    let (start, mut moves) = (board.position(), Vec::new());
    for _ in 0..4 {
        moves.push(board.play(&board.random_move(random).unwrap()).unwrap());
    }
    let (spot, token) =
        (json!({"game": game, "start": start, "options": {}, "moves": moves}), board.random_move(random));
    let plan =
        json!({"spot": spot, "seats": vec![person("Ann"); board.players()], "clock": "9000+1", "real_dice": true});
    let table = page.begin(plan.clone());
    let (record, view) = (page.ask("record", table.clone()), page.table["view"].clone());
    let picks = Vec::from_iter(items(&view["next"]).first());
    let text = page.ask("export", json!({"record": record, "format": "game"}));
    vec![
        ("create", plan),
        ("look", json!({"spot": spot, "picks": picks})),
        ("step", json!({"spot": spot, "move": token})),
        ("write", json!({"spot": spot})),
        ("arrange", json!({"spot": spot, "pieces": view["pieces"], "mover": 1})),
        ("open", text),
        ("export", json!({"record": record, "format": "game"})),
        ("analyse", json!({"spot": spot, "lines": 2, "seconds": 1})),
        ("review", json!({"record": record, "leg": 0, "ms": 10})),
        ("pick", page.at_state(json!({"picks": picks}))),
        ("effects", page.at_state(json!({"move": token}))),
        ("move", page.at_state(json!({"move": token, "sure": true}))),
        ("answer", json!({"player": 1, "accept": true})),
        ("resign", json!({"player": 1, "stake": "game"})),
    ]
}

#[test]
fn every_damaged_request_gets_an_answer() {
    let server = Server::new("-o Hash=1");
    for (seed, game) in rounds(1).flat_map(|seed| GAMES.iter().map(move |game| (seed, game.about.name))) {
        let (mut page, mut random) = (server.host(), Random::new(seed));
        for (kind, sound) in requests(&mut page, game, &mut random) {
            for _ in 0..3 {
                let (mut request, place) = (sound.clone(), random.below(sound.as_object().unwrap().len()));
                spoil(request.as_object_mut().unwrap().values_mut().nth(place).unwrap(), &mut random);
                let id = page.send(kind, request.clone());
                // That is the answer of a thread that has panicked.
                assert_ne!(page.reply_to(id)["kind"], "stopped", "{kind}: {request}");
            }
        }
    }
}

#[test]
fn no_move_that_a_page_has_seen_is_lost_to_a_kill() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(1));
    let (mut table, mut seen) = (Value::Null, Vec::new());
    for _ in rounds(6) {
        let server = Server::in_folder(folder.path(), "-o Hash=1");
        let mut page = server.host();
        if !table.is_null() {
            page.ask("join", table.clone());
            assert!(page.log.starts_with(&seen), "{:?} lacks some of {seen:?}", page.log);
        }
        if table.is_null() || page.table["awaiting"] == "nothing" {
            table = page.begin(json!({"spot": {"game": "ludo"}, "seats": [level(0), level(0)]}));
        }
        // One page never speaks, one never reads, and one vanishes.
        let (_silent, mut stalled, mut gone) = (server.connect(), server.host(), server.host());
        stalled.send("join", table.clone());
        gone.send("join", table.clone());
        drop(gone);
        let plies = page.log.len() + random.below(20);
        while page.log.len() < plies && page.table["awaiting"] != "nothing" {
            page.hear().unwrap();
        }
        std::thread::sleep(Duration::from_micros(random.below(3000) as u64));
        drop(server);
        while page.hear().is_some() {}
        seen = page.log;
    }
    assert!(!seen.is_empty());
}
