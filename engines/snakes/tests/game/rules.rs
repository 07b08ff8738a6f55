//! The rules, the refusals and the estimates.

use gamehouse_core::options::Options;
use gamehouse_core::search::{Limits, Line, Signals};
use gamehouse_core::{Game, Scores};
use gamehouse_snakes::{ENTRY, Error, Snakes};
use gamehouse_testkit::{engine_with, game_with};

fn after(options: &str, position: &str, roll: &str) -> String {
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(position), &[roll]).unwrap();
    engine.position()
}

fn estimate(options: &str, simulations: u64) -> Line {
    let mut engine = engine_with(&ENTRY, &format!("Seed=1 {options}"));
    let answer = engine.search(&Limits::nodes(simulations), &[], &Signals::default(), &|_| ()).unwrap();
    answer.report.unwrap().lines.remove(0)
}

#[test]
fn too_high_a_roll_is_no_finish_but_a_six_still_rolls_again() {
    assert_eq!(after("", "97/5 1", "r4"), "97/5 2");
    assert_eq!(after("", "97/5 1", "r6"), "97/5 1");
    assert_eq!(after("SixAgain=false", "97/5 1", "r6"), "97/5 2");
}

#[test]
fn a_ladder_to_100_wins() {
    let mut engine = engine_with(&ENTRY, "");
    engine.set_position(Some("5/79/3 2"), &["R1"]).unwrap();
    assert_eq!(engine.scores(), Some(Scores::win(1, 3)));
}

#[test]
fn a_bumped_piece_takes_no_ladder_and_bumps_nobody() {
    assert_eq!(after("", "2/14/1 1", "r2"), "14/1/1 2");
    assert_eq!(after("BumpSquare=0", "2/14/0 1", "r2"), "14/0/0 2");
    assert_eq!(after("Bumping=false", "2/14/1 1", "r2"), "14/14/1 2");
}

#[test]
fn a_bad_board_is_refused_with_its_cause() {
    let refusal = |board| {
        let mut options = Options::default();
        options.set(Snakes::ABOUT.option("Board").unwrap(), board).unwrap();
        Snakes::new(&options).unwrap_err()
    };
    assert!(matches!(refusal("3-22,"), Error::JumpShape(_)));
    for board in ["0-5", "100-5", "5-5", "5-101", "5-0"] {
        assert!(matches!(refusal(board), Error::JumpRange(_)), "{board}");
    }
    assert_eq!(refusal("3-22,3-40"), Error::SharedBeginning(3));
    assert_eq!(refusal("3-22,22-40"), Error::ChainedJumps(22));
    assert_eq!(refusal("3-22,4-22,5-22,6-22"), Error::CrowdedEnd(22));
    assert_eq!(refusal("50-2,51-2,52-2,53-3,54-3,55-3"), Error::DeadEnd(0));
    assert_eq!(refusal("1-60,50-2,51-2,52-2,53-3,54-3,55-3"), Error::DeadEnd(1));
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    let game = game_with::<Snakes>("");
    let refusal = |text| game.parse_position(text).unwrap_err();
    assert!(matches!(refusal("0/0"), Error::Fields(_)));
    assert!(matches!(refusal("0/0/0/0/0 1"), Error::PlayerCount(_)));
    assert!(matches!(refusal("0/101 1"), Error::Square(_)));
    assert!(matches!(refusal("0/0 3"), Error::Turn { players: 2, .. }));
    assert_eq!(refusal("100/100 1"), Error::TwoWinners);
    assert_eq!(refusal("16/0 1"), Error::OnJump(16));
    assert_eq!(refusal("5/5 1"), Error::SharedSquare(5));
    assert_eq!(game_with::<Snakes>("BumpSquare=0").parse_position("1/0 1"), Err(Error::OnJump(1)));
    assert!(matches!(game.parse_move(&game.start(), "r7"), Err(Error::Roll(_))));
}

#[test]
fn the_estimate_agrees_with_the_exact_chance() {
    let line = estimate("Bumping=false", 200_000);
    assert!((line.expect.unwrap()[0] - 0.509_326_537).abs() < 3.0 * line.stderr.unwrap());
}

#[test]
fn a_board_that_takes_ages_to_finish_is_still_estimated() {
    // Only every sixth square from 36 on is free of snakes, so eleven sixes in a row are needed.
    let heads = (37..100).filter(|square| square % 6 != 0);
    let snakes: Vec<String> = heads.enumerate().map(|(index, head)| format!("{head}-{}", 2 + index / 3)).collect();
    assert_eq!(estimate(&format!("Board={}", snakes.join(",")), 5).expect, Some(Scores::draw(2)));
}
