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
