//! `engine analyse`, and the formats that it reads and writes.

use std::fs;

use crate::driver::{game_names, run, run_in};

const HOSTILE: &str = "a\"}{<script>\u{1b}[31m:\\";

#[test]
fn a_position_of_every_game_is_analysed() {
    for game in game_names() {
        let result = run(&format!("analyse --game {game} --depth 1 --threads 1 --json")).json();
        assert!(!result["lines"].as_array().unwrap().is_empty(), "{game}");
    }
    let found = run("analyse --moves 'f2f3 e7e5 g2g4' --depth 3 --threads 1");
    assert!(found.out.contains("1. wins in 1  Qh4#"), "{}", found.out);
    assert_eq!(run("analyse --moves 'f2f3 e7e5 g2g4 d8h4' --json").json()["scores"][1], 1.0);
    run("analyse --rollouts 10").fails(2, "chess has no rollouts");
}

#[test]
fn a_blunder_is_marked_and_the_dressing_of_a_file_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let analyse = |bytes: &[u8]| {
        fs::write(folder.path().join("game.pgn"), bytes).unwrap();
        run_in(folder.path(), "analyse game.pgn --depth 4 --threads 1").out
    };
    let clean = analyse("[White \"René\"]\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0".as_bytes());
    assert!(clean.contains("Nf6??") && clean.contains("better was") && clean.contains("René"), "{clean}");
    let dressed =
        "From my club.\r\n\r\n[White \"René\"]\r\n1.e4 {best} e5 $1 (1... c5) 2. Bc4 Nc6 3. Qh5!? Nf6 4. Qxf7#\r\n";
    assert_eq!(analyse(&dressed.chars().map(|glyph| glyph as u8).collect::<Vec<_>>()), clean);
    assert_eq!(
        analyse(&format!("\u{feff}{dressed}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        clean
    );
}

#[test]
fn a_bad_game_is_named_and_the_others_go_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.pdn"),
        "[Event \"1\"]\n1. 11x15 *\n[Event \"2\"]\n1. 11-15\n9-13 *\n[Event \"3\"]\n1. 9-14 *",
    )
    .unwrap();
    let result = run_in(folder.path(), "analyse a.pdn --check");
    result.fails(1, "a.pdn:5: game 2: White has no piece on square 9");
    assert!(result.out.starts_with("2 games"));
    run_in(folder.path(), "analyse a.pdn --check --out a.pdn").fails(2, "another file");
    run_in(folder.path(), "analyse a.pdn --check --out a.pgn").fails(2, "that ending is for chess");
}

#[test]
fn games_go_through_every_format_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line);
    let legs = |name: &str| {
        let record: serde_json::Value = serde_json::from_slice(&fs::read(folder.path().join(name)).unwrap()).unwrap();
        record["legs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|leg| (leg["moves"].clone(), leg["scores"].clone()))
            .collect::<Vec<_>>()
    };
    for (game, ending) in [
        ("chess", "pgn"),
        ("checkers -o ForcedCapture=false", "pdn"),
        ("backgammon -o MatchLength=5", "mat"),
        ("ludo", "game"),
    ] {
        let name = shlex::try_quote(HOSTILE).unwrap();
        run(&format!("tournament --game {game} -engine name={name} -engine name=b -each nodes=1 -rounds 1 --seed 2 --out {ending}.jsonl --json")).json();
        run(&format!("analyse {ending}.jsonl --only 1 --check --out first --json")).json();
        let shown = run(&format!("analyse first --nodes 1 --threads 1 --out middle.{ending}"));
        run(&format!("analyse middle.{ending} --check --out last --json")).json();
        assert_eq!(legs("first"), legs("last"), "{game}");
        assert!(
            !shown.out.contains('\u{1b}')
                && !fs::read(folder.path().join(format!("middle.{ending}"))).unwrap().contains(&0x1b)
        );
    }
}

#[test]
fn a_match_file_is_written_back_as_it_was_read() {
    let folder = tempfile::tempdir().unwrap();
    let sample = include_str!("../formats/match.mat");
    let respelt = sample.replace("25/22", "bar/22").replace("13/8 13/8", "13/8(2)").replace(' ', "\u{a0}");
    fs::write(folder.path().join("in.mat"), respelt).unwrap();
    run_in(folder.path(), "analyse in.mat --check --out out.mat --json").json();
    assert_eq!(fs::read_to_string(folder.path().join("out.mat")).unwrap(), sample);
}

#[test]
fn a_tournament_writes_a_match_file_for_each_game() {
    let folder = tempfile::tempdir().unwrap();
    run_in(
        folder.path(),
        "tournament --game backgammon -engine name=a -engine name=b -each depth=1 -rounds 1 -matout m --json",
    )
    .json();
    let files: Vec<_> = fs::read_dir(folder.path().join("m")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 2);
    assert_eq!(run(&format!("analyse '{}' --check --json", files[0].display())).json()["games"], 1);
}

#[test]
fn the_first_version_of_our_record_opens_whole() {
    let result = run("analyse tests/formats/game-1.game --check --json").json();
    assert_eq!((result["games"].as_u64(), result["plies"].as_u64()), (Some(1), Some(3)));
}
