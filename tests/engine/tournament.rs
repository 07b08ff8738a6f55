use std::collections::BTreeSet;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::driver::{PROGRAM, Run, game_names, run_in};

/// A folder to hold tournaments in.
pub struct Hall(pub TempDir);

impl Hall {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn run(&self, line: &str) -> Run {
        run_in(self.0.path(), line)
    }

    pub fn play(&self, flags: &str) -> Run {
        self.run(&format!("tournament {flags} --json"))
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn games(&self, name: &str) -> Vec<Value> {
        self.read(name).lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

const PAIR: &str = "-engine name=a -engine name=b option.Level=0 -each nodes=30 option.Hash=1 -seed 1";

#[test]
fn every_game_beats_random_play_or_is_pure_chance() {
    let hall = Hall::new();
    for game in game_names() {
        let nodes = match game {
            "ludo" => 300,
            "solitaire" => 200_000,
            _ => 1000,
        };
        let result = hall.play(&format!("--game {game} {PAIR} -each nodes={nodes} -rounds 6 -concurrency 2")).json();
        let [first, second] = [0, 1].map(|engine| result["engines"][engine]["wins"].as_u64().unwrap());
        assert!(
            result["games"] == 12 && result["engines"][0]["forfeits"] == 0 && result["engines"][1]["forfeits"] == 0,
            "{game}: {result}"
        );
        assert!(
            if ["snakes", "dicerace"].contains(&game) { first == second } else { first > 2 * second },
            "{game}: {result}"
        );
    }
}

#[test]
fn an_engine_against_itself_scores_a_half_in_every_round() {
    for game in ["checkers", "backgammon"] {
        let result =
            Hall::new().play(&format!("--game {game} -engine name=x -engine name=x -each depth=1 -rounds 10")).json();
        assert_eq!(result["penta"], serde_json::json!([0, 0, 10, 0, 0]));
        assert_eq!(result["engines"][1]["name"], "x (2)");
    }
}

#[test]
fn concurrency_shards_and_cuts_at_any_byte_leave_the_same_games() {
    let (hall, flags) = (Hall::new(), format!("--game ludo -o Players=3 {PAIR} -each nodes=2 -rounds 3"));
    let whole = hall.play(&format!("{flags} --out whole")).json();
    let record = hall.read("whole");
    for cut in [0, 20, record.find('\n').unwrap(), record.len() / 2, record.len() - 1, record.len()] {
        hall.write("cut", &record[..cut]);
        assert_eq!(hall.play(&format!("{flags} --out cut -concurrency 3")).json(), whole);
        assert_eq!(hall.games("cut"), hall.games("whole"), "cut at {cut}");
    }
    for shard in 1..=2 {
        hall.play(&format!("{flags} --out shard{shard} --shard {shard}/2")).json();
    }
    let mut merged = [hall.games("shard1"), hall.games("shard2")].concat();
    merged.sort_by_key(|game| game["game"].as_u64());
    assert_eq!(merged, hall.games("whole"));
    assert_eq!(hall.run("rate shard2 shard1 shard1 --json").json()["engines"], whole["engines"]);
}

#[test]
fn a_record_with_carriage_returns_keeps_its_games_when_it_is_mended_or_extended() {
    let (hall, flags) = (Hall::new(), format!("--game tictactoe {PAIR}"));
    hall.play(&format!("{flags} -rounds 2 --out whole")).json();
    // A game that was played again would lose this mark.
    let marked = hall.read("whole").replace(r#""end":"rules""#, r#""end":"kept""#).replace('\n', "\r");
    for (tail, rounds) in [(r#"{"game":"#, 2), ("", 3)] {
        hall.write("record", format!("{marked}{tail}"));
        hall.play(&format!("{flags} -rounds {rounds} --out record")).json();
        assert_eq!(hall.read("record").matches("kept").count(), 4);
        assert_eq!(hall.run("rate record --json").json()["games"], 2 * rounds);
    }
}

#[test]
fn a_killed_run_resumes_to_the_same_record_and_pgn() {
    let (hall, flags) = (Hall::new(), format!("{PAIR} -rounds 40 -maxmoves 20"));
    hall.play(&format!("{flags} --out whole -pgnout file=whole.pgn")).json();
    let again = format!("{flags} --out killed -pgnout file=killed.pgn");
    let mut command = Command::new(PROGRAM);
    let mut child = command
        .arg("tournament")
        .args(again.split(' '))
        .current_dir(hall.0.path())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while hall.read("killed").lines().count() < 6 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    // The PGN is torn as well, and further back than the record.
    hall.write("killed.pgn", &hall.read("killed.pgn")[..1500]);
    hall.play(&again).json();
    assert_eq!(hall.games("killed"), hall.games("whole"));
    let undated =
        |name: &str| hall.read(name).lines().filter(|line| !line.starts_with("[Date")).collect::<Vec<_>>().join("\n");
    assert_eq!(undated("killed.pgn"), undated("whole.pgn"));
    assert_eq!(hall.run("rate killed.pgn --json").json()["penta"], hall.run("rate whole --json").json()["penta"]);
}

#[test]
fn a_record_is_resumed_only_under_its_own_settings_and_no_other_file_is_touched() {
    let hall = Hall::new();
    let flags = "--game tictactoe -engine name=a -engine name=b -each nodes=5 --out record";
    let first = hall.play(flags).json();
    assert_eq!(hall.play(flags).json(), first, "the seed comes from the record");
    hall.play(&format!("{flags} -rounds 1")).fails(2, "rounds was 2 and is now 1");
    hall.play(&format!("{flags} -each nodes=6")).fails(2, "engines.1.nodes was 5 and is now 6");
    for text in ["my notes", "my notes\n", "{\"format\":\"gamehouse-tournament\",\"version\":99}\n"] {
        hall.write("record", text);
        hall.play(flags).fails(2, "record:1: ");
        assert_eq!(hall.read("record"), text);
    }
}

#[test]
fn seats_rotate_and_the_order_varies() {
    let hall = Hall::new();
    let engines = |count: usize| "-engine nodes=1 ".repeat(count);
    let seatings = |flags: String| {
        hall.write("record", "");
        hall.play(&format!("--game snakes {flags} -seed 1 --out record")).json();
        hall.games("record").iter().map(|game| game["seats"].to_string()).collect::<Vec<_>>()
    };
    assert_eq!(seatings(format!("{} -o Players=3 -rounds 1", engines(2))), ["[0,1,1]", "[1,0,1]", "[1,1,0]"]);
    assert_eq!(
        seatings(format!("{} -o Players=3 -rounds 10", engines(3))).into_iter().collect::<BTreeSet<_>>().len(),
        6
    );
    assert_eq!(seatings(format!("{} -rounds 1", engines(4))).into_iter().collect::<BTreeSet<_>>().len(), 12);
    assert_eq!(
        seatings(format!("{} -rounds 1 -tournament gauntlet", engines(3))),
        ["[0,1]", "[1,0]", "[0,2]", "[2,0]"]
    );
    assert_eq!(seatings(format!("{} -rounds 2 -games 1", engines(2))), ["[0,1]", "[1,0]"]);
    assert_eq!(seatings(format!("{} -repeat -games 4", engines(2))).len(), 8);
}

#[test]
fn a_backgammon_match_runs_to_its_length_with_one_crawford_game() {
    let hall = Hall::new();
    hall.play("--game backgammon -o MatchLength=3 -o Cube=false -o Gammons=false -engine depth=1 -engine depth=1 -rounds 5 -seed 1 --out record").json();
    for game in hall.games("record") {
        let legs = game["legs"].as_array().unwrap();
        let points = |seat: usize| legs.iter().map(|leg| leg["scores"][seat].as_f64().unwrap()).sum::<f64>();
        assert!((0..2).all(|seat| (points(seat) == 3.0) == (game["scores"][seat] == 1.0)), "{game}");
        assert_eq!(
            legs.iter().filter(|leg| leg["start"].as_str().is_some_and(|start| start.contains(":1:3:10"))).count(),
            1
        );
    }
}

#[test]
fn the_sprt_stops_at_the_same_game_at_any_concurrency() {
    let play = |boards: u32| {
        Hall::new().play(&format!("--game mancala {PAIR} -rounds 5000 -sprt elo1=50 -concurrency {boards}")).json()
    };
    let result = play(1);
    assert!(result["accepted"] == "H1" && result["games"].as_u64() < Some(200), "{result}");
    assert_eq!(play(3), result);
}

#[test]
fn opening_files_read_as_people_save_them() {
    const FEN: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -";
    let hall = Hall::new();
    let openings = |name: &str, text: &str, keys: &str| {
        hall.write(name, text);
        hall.write("record", "");
        hall.play(&format!("{PAIR} -games 1 -maxmoves 1 --out record -openings file={name} {keys}"))
    };
    let firsts = |field: &str| {
        hall.games("record")
            .iter()
            .map(|game| game["legs"][0][field].as_str().unwrap_or("").to_owned())
            .collect::<Vec<_>>()
    };
    openings("a.epd", &format!("\u{feff}# two\r\n\r\n{FEN} bm e5; id \"x\";\r\n{FEN} 0 1 moves e7e5 Nf3\r\n"), "")
        .json();
    assert_eq!(
        (firsts("start"), firsts("opening")),
        (vec![format!("{FEN} 0 1"); 2], vec![String::new(), "e7e5 g1f3".to_owned()])
    );
    openings("a.pgn", "[Event \"a\"]\n1. e4 {best} e5 2. Nf3 *\n\n1. d4 (1. c4) d5 *", "plies=2 start=2").json();
    assert_eq!(firsts("opening"), ["d2d4 d7d5", "e2e4 e7e5"]);
    openings("b.epd", &format!("{FEN}\n\n{FEN} 0 1 moves e2e4"), "").fails(2, "b.epd:3: \"e2e4\" is illegal");
    openings("b.pgn", "1. e4 *\n1. e4\n1... Ke2 *", "").fails(2, "b.pgn:3: game 2: ");
    openings("c.epd", "# nothing", "").fails(2, "no opening");
}

#[test]
fn names_stay_text_in_pgn() {
    let hall = Hall::new();
    hall.play("-engine 'name=a\"]\\\n[b' -engine name=Zoë -each nodes=1 -rounds 1 -maxmoves 1 -variant fischerandom -pgnout games.pgn").json();
    let pgn = hall.read("games.pgn");
    assert!(
        pgn.contains("[White \"a\\\"]\\\\ [b\"]\n[Black \"Zoë\"]") && pgn.contains("[Variant \"Chess960\"]"),
        "{pgn}"
    );
    assert_eq!(hall.run("rate games.pgn --json").json()["engines"][0]["name"], "a\"]\\ [b");
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (flags, cause) in [
        ("-debug", "-debug is not supported"),
        ("-tb nosuch", "-tb: nosuch"),
        ("--game ludo -tb", "ludo has no endgame tables"),
        ("-log file=x level=loud", "level=loud is not supported"),
        ("-use-affinity 2-1", "such as 3,5,7-11"),
        ("-output format=xml", "format=xml is not supported"),
        ("-each ponder", "\"ponder\" is not supported"),
        ("-each proto=xboard", "\"xboard\""),
        ("-each tc=fast", "a time control such as"),
        ("-sprt elo0=0 elo1=5 model=glicko", "model=glicko is not supported"),
        ("-sprt elo0=0 elo1=500", "bounds"),
        ("-pgnout file=x nodes=many", "\"many\" is no value for nodes="),
        ("-variant atomic", "-variant atomic is not supported"),
        ("-tournament knockout", "knockout"),
        ("--game ludo -pgnout x", "not supported for ludo"),
        ("--game ludo -o Players=3 -resign movecount=3", "two players"),
    ] {
        Hall::new().play(&format!("{PAIR} {flags}")).fails(2, cause);
    }
    Hall::new().play("-engine name=a -engine name=b").fails(2, "needs a limit");
}
