//! The low levels play as people do.

use std::collections::BTreeMap;

use gamehouse_chess::ENTRY;
use gamehouse_core::Engine;
use gamehouse_core::search::{Limits, Signals};
use gamehouse_testkit::engine_with;

const WEAK: [&str; 6] = ["Level=1", "Level=2", "Level=3", "Level=4", "Level=5", "UCI_LimitStrength=true UCI_Elo=1500"];

fn best(engine: &mut dyn Engine, limits: &Limits) -> String {
    engine.search(limits, &[], &Signals::default(), &|_| ()).unwrap().best.unwrap()
}

/// How often each move is chosen in forty tries.
fn choices(options: &str, moves: &str) -> BTreeMap<String, u32> {
    let (mut engine, mut counts) = (engine_with(&ENTRY, &format!("Hash=1 {options}")), BTreeMap::new());
    engine.set_position(None, &Vec::from_iter(moves.split_whitespace())).unwrap();
    for seed in 1..=40 {
        engine.set("Seed", &seed.to_string()).unwrap();
        *counts.entry(best(engine.as_mut(), &Limits::nodes(5000))).or_default() += 1;
    }
    counts
}

#[test]
fn openings_are_usual_and_varied() {
    for options in WEAK {
        let (first, replies) = (choices(options, ""), choices(options, "e2e4"));
        assert!(first["e2e4"] >= 10 && first["d2d4"] >= 5 && first.len() >= 3, "{options}: {first:?}");
        assert!(replies["e7e5"] >= 8 && replies["c7c5"] >= 4 && replies.len() >= 4, "{options}: {replies:?}");
    }
}

#[test]
fn a_recapture_is_seen() {
    for options in WEAK {
        for (moves, square) in [
            ("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6", "c6"),
            ("d2d4 g8f6 c1g5 d7d5 g5f6", "f6"),
            ("e2e4 e7e5 d2d3 d7d5 e4d5 d8d5 d1f3 d5f3", "f3"),
        ] {
            let counts = choices(options, moves);
            assert!(counts.keys().all(|chosen| chosen.ends_with(square)), "{options} after {moves}: {counts:?}");
        }
    }
}

#[test]
fn every_level_from_the_second_mates_with_a_queen_or_a_rook() {
    for level in [2, 3, 5, 9] {
        for fen in ["8/8/8/3k4/8/8/8/Q6K w", "8/8/3K4/8/8/4k3/8/7r b"] {
            let mut attacker = engine_with(&ENTRY, &format!("Hash=1 Seed={level} Level={level}"));
            let mut defender = engine_with(&ENTRY, "Hash=1");
            let mut engines = [attacker.as_mut(), defender.as_mut()];
            engines.iter_mut().for_each(|engine| engine.set_position(Some(fen), &[]).unwrap());
            let mut ply = 0;
            while engines[0].scores().is_none() {
                let chosen = best(engines[ply % 2], &Limits::nodes([30_000, 2000][ply % 2]));
                engines.iter_mut().for_each(|engine| drop(engine.play(&chosen).unwrap()));
                ply += 1;
            }
            assert!(engines[0].scores().unwrap().winner().is_some(), "level {level} in {fen}");
        }
    }
}
