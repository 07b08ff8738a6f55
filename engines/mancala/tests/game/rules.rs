use gamehouse_core::search::{Limits, Score, Signals};
use gamehouse_core::{Engine, Game, Random};
use gamehouse_mancala::{ENTRY, Mancala};
use gamehouse_testkit::{engine_with, game_with};

fn at(options: &str, position: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, &format!("Hash=1 {options}"));
    engine.set_position(Some(position), &[]).unwrap();
    engine
}

fn after(options: &str, position: &str, pit: &str) -> String {
    let mut engine = at(options, position);
    engine.play(pit).unwrap();
    engine.position()
}

#[test]
fn a_last_stone_in_the_store_keeps_the_turn() {
    assert_eq!(after("", "1,0,0,0,0,0,0/3,0,0,0,2,0,0 2", "5"), "1,0,0,0,0,0,0/3,0,0,0,0,1,1 2");
}

#[test]
fn every_lap_skips_the_other_store() {
    assert_eq!(after("", "27,0,0,0,0,0,0/1,0,0,0,0,0,5 1", "1"), "2,3,2,2,2,2,2/3,2,2,2,2,2,5 2");
    assert_eq!(after("", "1,0,0,0,0,0,5/27,0,0,0,0,0,0 2", "1"), "3,2,2,2,2,2,5/2,3,2,2,2,2,2 1");
}

#[test]
fn a_full_lap_captures_from_the_pit_that_it_left() {
    assert_eq!(after("", "0,13,0,0,0,0,0/0,0,0,0,3,0,0 1", "2"), "1,0,1,1,1,1,6/1,1,1,1,0,1,0 2");
}

#[test]
fn an_empty_facing_pit_is_a_capture_only_by_the_house_rule() {
    let position = "2,0,0,0,0,1,0/5,0,0,0,0,0,0 1";
    assert_eq!(after("", position, "1"), "0,1,1,0,0,1,0/5,0,0,0,0,0,0 2");
    assert_eq!(after("EmptyCapture=true", position, "1"), "0,1,0,0,0,1,1/5,0,0,0,0,0,0 2");
}

#[test]
fn the_sweep_comes_before_the_winner_is_named() {
    let position = "0,0,0,0,0,0,10/0,4,0,0,0,0,8 1";
    assert_eq!(at("", position).position(), "0,0,0,0,0,0,10/0,0,0,0,0,0,12 1");
    assert_eq!(at("", position).scores().unwrap().to_string(), "0 1");
    assert_eq!(at("Sweep=false", position).scores().unwrap().to_string(), "1 0");
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("4,4,4,4,4,4,0 1", "two sides and the player"),
        ("4,4,4,4,4,4/4,4,4,4,4,4,0 1", "seven counts"),
        ("4,4,4,4,4,-4,0/4,4,4,4,4,4,0 1", "from 0 to 72"),
        ("72,72,72,72,0,0,0/0,0,0,0,0,0,1 1", "not 289"),
        ("4,4,4,4,4,4,0/4,4,4,4,4,4,0 0", "1 or 2"),
    ] {
        let error = game_with::<Mancala>("").parse_position(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_bad_move_is_refused_with_its_cause() {
    let mut engine = at("", " 1, 0,0,0,0,0,0 / 1,1,0,0,0,0,0  1");
    assert_eq!(engine.play("2").unwrap_err().to_string(), "pit 2 is empty");
    assert!(engine.play("7").unwrap_err().to_string().contains("from 1 to 6"));
}

/// The mover's final margin by plain minimax.
fn margin(game: &Mancala, position: &<Mancala as Game>::Position) -> i32 {
    let worth = |pit| {
        let next = game.after(position, pit);
        if game.mover(&next) == game.mover(position) { margin(game, &next) } else { -margin(game, &next) }
    };
    game.moves(position).into_iter().map(worth).max().unwrap_or_else(|| position.lead())
}

#[test]
fn the_search_finds_the_exact_margin_of_an_ending_through_extra_turns() {
    let mut random = Random::new(1);
    for options in ["", "Sweep=false", "EmptyCapture=true"] {
        let game = game_with::<Mancala>(options);
        for _ in 0..20 {
            let mut pits = [[0; 6]; 2];
            (0..8).for_each(|stone| pits[stone % 2][random.below(6)] += 1);
            let [first, second] = pits.map(|side| side.map(|stones| stones.to_string()).join(","));
            let text = format!("{first},3/{second},1 {}", 1 + random.below(2));
            let answer = at(options, &text).search(&Limits::default(), &[], &Signals::default(), &|_| ()).unwrap();
            let exact = margin(&game, &game.parse_position(&text).unwrap());
            assert_eq!(answer.report.unwrap().lines[0].score, Score::Centi(100 * exact), "{text} under {options}");
        }
    }
}
