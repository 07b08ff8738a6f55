//! The node counts of `bench`. They change only when a search or a net is meant to.

use std::process::Command;

use serde_json::Value;

use crate::driver::PROGRAM;

const NODES: [(&str, u64); 10] = [
    ("chess", 675_419),
    ("checkers", 659_358),
    ("chinese-checkers", 54_140),
    ("backgammon", 15_041),
    ("tictactoe", 1_645),
    ("mancala", 76_521),
    ("ludo", 48_000),
    ("snakes", 588_000),
    ("solitaire", 685_014),
    ("dicerace", 768_000),
];

fn check(tier: &str) {
    let output = Command::new(PROGRAM).args(["bench", "--all", "--json"]).env("GAMEHOUSE_CPU", tier).output().unwrap();
    let result: Value = serde_json::from_str(str::from_utf8(&output.stdout).unwrap().lines().last().unwrap()).unwrap();
    let counted = NODES.map(|(game, _)| (game, result["games"][game]["nodes"].as_u64().unwrap()));
    assert_eq!(counted, NODES);
}

#[test]
fn the_portable_tier_searches_the_pinned_nodes() {
    check("portable");
}

#[test]
fn the_best_tier_searches_the_pinned_nodes() {
    check("avx512");
}
