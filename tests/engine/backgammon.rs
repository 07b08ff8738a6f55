//! Backgammon's match files and house rules, through the program.

use std::fs;

use crate::driver::{Pipe, run_in};

const BEAVERED: &str = "; [Site \"Club\"]\n\n 0 point match\n\n Game 1\n Ann : 0   Bob : 0\n  1) 31: 8/5 6/5   42: 8/4 6/4\n\
    ; Too soon\n  2) Doubles => 2   Beavers => 4\n  3) 64: 24/18 13/9\n                                  Wins 4 points\n";

#[test]
fn a_match_keeps_its_rules_and_comments_through_every_format() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pasted.txt"), BEAVERED).unwrap();
    for (from, to) in [("pasted.txt", "a.sgf"), ("a.sgf", "a.game"), ("a.game", "a.mat")] {
        let result = run_in(folder.path(), &format!("analyse {from} --check --out {to} --json")).json();
        assert_eq!((result["games"].as_u64(), result["plies"].as_u64()), (Some(1), Some(10)), "{from}");
    }
    let written = fs::read_to_string(folder.path().join("a.mat")).unwrap();
    for kept in ["[Site \"Club\"]", "[Beaver \"On\"]", "ply 5 (8/4 6/4): Too soon", "Beavers => 4", "Wins 4 points"] {
        assert!(written.contains(kept), "{kept} in {written}");
    }
}

#[test]
fn a_beaver_is_played_over_the_protocol() {
    let mut engine = Pipe::to("backgammon");
    engine.send("setoption name Beavers value true\nposition startpos moves r31 8/5,6/5 double");
    assert_eq!(engine.query("moves"), "beaver drop take");
    engine.send("position fen XGID=-D----------------------a-:0:0:1:D:0:0:2:0:10");
    assert!(engine.ask("go depth 2", "bestmove").starts_with("beaver"));
}

#[test]
fn the_match_equity_table_is_shown() {
    let shown = crate::driver::run("match-equity -o MatchLength=3 --json");
    assert!(shown.out.contains("       2  32.16  50.00"), "{}", shown.out);
    assert_eq!(shown.json()["before_crawford"].as_array().unwrap().len(), 3);
    crate::driver::run("match-equity -o MatchEquityFile=no.xml").fails(2, "no.xml");
    crate::driver::run("match-equity --game ludo").fails(2, "ludo has no match equity table");
}

#[test]
fn chosen_plays_are_rolled_out() {
    let race = "analyse XGID=---BBCCBB-A-----a-cbcbbb--:0:0:1:21:0:0:0:0:10 --rollouts 8 --json";
    let lines = crate::driver::run(&format!("{race} --try '4/2 3/2' --try '8/6 7/6'")).json()["lines"].clone();
    let found =
        Vec::from_iter(lines.as_array().unwrap().iter().map(|line| (line["move"].as_str(), line["games"].as_u64())));
    assert_eq!(found, [(Some("8/6,7/6"), Some(8)), (Some("4/2,3/2"), Some(8))]);
    crate::driver::run(&format!("{race} --try 24/21")).fails(2, "to move from 24");
}
