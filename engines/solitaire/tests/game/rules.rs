//! The rules, the refusals and the searcher.

use gamehouse_core::search::{Limits, Line, Score, Signals};
use gamehouse_core::{Engine, Game};
use gamehouse_solitaire::{ENTRY, Error, Solitaire};
use gamehouse_testkit::{engine_with, game_with};

const TWO_PEGS: &str = ".../.../......./.oo..../......./.../...";

fn engine_at(options: &str, position: &str, jumps: &[&str]) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(position), jumps).unwrap();
    engine
}

fn search(engine: &mut dyn Engine, limits: &Limits) -> Vec<Line> {
    engine.search(limits, &[], &Signals::default(), &|_| ()).unwrap().report.unwrap().lines
}

#[test]
fn the_last_peg_wins_only_in_the_goal() {
    let score = |jump| engine_at("", &format!("{TWO_PEGS} 1 D4"), &[jump]).scores().unwrap()[0];
    assert_eq!((score("B4D4"), score("c4a4")), (1.0, 0.0));
}

#[test]
fn of_two_players_the_last_to_jump_wins() {
    assert_eq!(*engine_at("", &format!("{TWO_PEGS} 2 -"), &["c4a4"]).scores().unwrap(), [0.0, 1.0]);
}

#[test]
fn no_jump_wraps_around_an_edge_or_cuts_a_corner() {
    assert_eq!(engine_at("", ".../.../......./.....oo/oo...../o../... 1 d4", &[]).moves(), ["a3c3", "g4e4"]);
}

#[test]
fn an_illegal_jump_says_why() {
    let game = game_with::<Solitaire>("");
    let refusal = |token| game.parse_move(&game.start(), token).unwrap_err();
    assert!(matches!(refusal("d2"), Error::JumpShape(_)));
    assert!(matches!(refusal("b2d2"), Error::Hole(_)));
    assert!(matches!(refusal("c3e5"), Error::NotAJump(_)));
    assert_eq!(refusal("d4d2").to_string(), "there is no peg in d4 to move");
    assert_eq!(refusal("d3d5").to_string(), "there is no peg in d4 to jump over");
    assert_eq!(refusal("d1d3").to_string(), "d3 is not empty");
}

#[test]
fn a_bad_position_or_hole_is_refused_with_its_cause() {
    let refusal = |text: &str| game_with::<Solitaire>("").parse_position(text).unwrap_err();
    assert!(matches!(refusal(TWO_PEGS), Error::Fields(_)));
    assert!(matches!(refusal("ooo/ooo 1 d4"), Error::RowCount(_)));
    assert!(matches!(refusal(".../..../......./.oo..../......./.../... 1 d4"), Error::RowLength { row: 6, .. }));
    assert_eq!(refusal(&format!("{} 1 d4", TWO_PEGS.replace('o', "x"))), Error::Peg('x'));
    assert_eq!(refusal(&format!("{} 1 d4", TWO_PEGS.replace('o', "."))), Error::EmptyBoard);
    assert_eq!(refusal(&format!("{} 1 d4", TWO_PEGS.replace('.', "o"))), Error::FullBoard);
    assert!(matches!(refusal(&format!("{TWO_PEGS} 2 d4")), Error::Turn(_)));
    assert!(matches!(refusal(&format!("{TWO_PEGS} 1 a1")), Error::Hole(_)));
    assert!(engine_with(&ENTRY, "").set_option(Solitaire::ABOUT.option("Hole").unwrap(), "g7").is_err());
}

#[test]
fn every_start_is_solved() {
    let holes = ('a'..='g').flat_map(|column| (1..=7).map(move |row| (column, row)));
    for (column, row) in holes.filter(|(column, row)| ('c'..='e').contains(column) || (3..=5).contains(row)) {
        let mut engine = engine_with(&ENTRY, &format!("Hole={column}{row}"));
        let line = search(&mut *engine, &Limits::default()).remove(0);
        assert_eq!(line.score, Score::Mate(31), "{column}{row}");
        line.pv.iter().for_each(|jump| drop(engine.play(jump).unwrap()));
        assert_eq!(engine.scores().unwrap()[0], 1.0);
    }
}

#[test]
fn a_solution_once_found_is_followed_with_no_more_search() {
    let mut engine = engine_with(&ENTRY, "");
    search(&mut *engine, &Limits::default());
    while engine.scores().is_none() {
        let line = search(&mut *engine, &Limits::nodes(1)).remove(0);
        engine.play(&line.pv[0]).unwrap();
    }
    assert_eq!(engine.scores().unwrap()[0], 1.0);
}

#[test]
fn a_goal_out_of_reach_still_gets_the_fewest_pegs() {
    let mut engine = engine_at("", "ooo/ooo/ooooooo/ooo.ooo/ooooooo/ooo/ooo 1 c4", &[]);
    assert_eq!(search(&mut *engine, &Limits::depth(12))[0].score, Score::Centi(-100));
}

#[test]
fn each_first_jump_gets_a_line_of_its_own() {
    let lines = search(&mut *engine_with(&ENTRY, "MultiPV=4"), &Limits::default());
    let mut firsts: Vec<_> = lines.iter().map(|line| (line.pv[0].as_str(), line.score)).collect();
    firsts.sort_by_key(|&(first, _)| first);
    assert_eq!(firsts, ["b4d4", "d2d4", "d6d4", "f4d4"].map(|first| (first, Score::Mate(31))));
}

#[test]
fn of_two_players_the_searcher_takes_an_immediate_win() {
    let mut engine = engine_at("", ".../.../......./.oo.o../......./.../... 1 -", &[]);
    let line = search(&mut *engine, &Limits::depth(3)).remove(0);
    assert_eq!((line.pv[0].as_str(), line.score), ("c4a4", Score::Mate(1)));
}
