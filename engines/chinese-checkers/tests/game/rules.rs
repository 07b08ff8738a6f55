use gamehouse_chinese_checkers::{ChineseCheckers, ENTRY};
use gamehouse_core::search::{Limits, Score, Signals};
use gamehouse_core::{Answer, Engine, Game, Random};
use gamehouse_testkit::{engine_with, game_with};

/// Player 1 needs only n1, where a pawn of player 2 is parked, and has a pawn beside it on m5.
const PARKED: &str = "B/BB/BBB/BBB1/13/12/11/10/9/10/11/12/4A8/BAAA/AAA/AA/A 1 0";

fn at(options: &str, position: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, &format!("Hash=1 {options}"));
    engine.set_position(Some(position), &[]).unwrap();
    engine
}

fn result_after(options: &str, position: &str, token: &str) -> String {
    let mut engine = at(options, position);
    engine.play(token).unwrap();
    engine.scores().map_or("none".into(), |scores| scores.to_string())
}

fn search(engine: &mut dyn Engine, limits: Limits) -> Answer {
    engine.search(&limits, &[], &Signals::default(), &|_| ()).unwrap()
}

#[test]
fn a_chain_of_hops_is_given_by_its_ends() {
    let mut engine = engine_with(&ENTRY, "");
    engine.set_position(None, &["d1e6", "n1m5"]).unwrap();
    assert_eq!(engine.play("B1F6").unwrap(), "b1f6");
}

#[test]
fn a_parked_pawn_denies_a_win_only_without_swaps() {
    assert_eq!(result_after("", PARKED, "m5n1"), "1 0");
    assert_eq!(at("Swap=false", PARKED).play("m5n1").unwrap_err().to_string(), "n1 is occupied");
}

#[test]
fn a_pawn_leaves_its_target_only_by_the_house_rule() {
    assert!(at("", PARKED).play("n4m9").unwrap_err().to_string().contains("must stay there"));
    assert_eq!(result_after("StayInTarget=false", PARKED, "n4m9"), "none");
}

#[test]
fn a_win_on_the_last_move_stands() {
    let last_move = PARKED.replace(" 1 0", " 1 299");
    assert_eq!(result_after("", &last_move, "m5n1"), "1 0");
    assert_eq!(result_after("", &last_move, "m5m4"), "0.5 0.5");
}

#[test]
fn of_two_full_targets_the_last_mover_wins() {
    let board = "B/BB/BBB/BBBB/13/12/11/10/9/10/11/12/13/AAAA/AAA/AA/A";
    assert_eq!(at("", &format!("{board} 2 0")).scores().unwrap().winner(), Some(0));
    assert_eq!(at("", &format!("{board} 1 0")).scores().unwrap().winner(), Some(1));
}

#[test]
fn a_player_who_is_walled_in_passes() {
    let mut engine = at("", "A/AA/AAA/AAAA/4BBBBB4/3BBBBBC3/11/10/9/10/11/12/13/CCC1/CCC/CC/C 1 0");
    assert_eq!(engine.moves(), ["pass"]);
    assert_eq!(search(&mut *engine, Limits::depth(3)).best.unwrap(), "pass");
    engine.play("PASS").unwrap();
    assert!(engine.position().ends_with("/C 2 1"));
}

#[test]
fn five_cannot_play() {
    let players = ChineseCheckers::ABOUT.option("Players").unwrap();
    let error = engine_with(&ENTRY, "").set_option(players, "5").unwrap_err();
    assert!(error.to_string().contains("2, 3, 4 or 6 players, not 5"));
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    for (old, new, cause) in [
        (" 1 0", " 1", "the number of moves played, not"),
        ("/9/", "/", "17 rows"),
        ("/9/", "/4G4/", "letters A to F"),
        ("/9/", "/8AA/", "row i has 9 holes"),
        ("/9/", "/8A/", "A has 11"),
        ("B", "C", "B has 0"),
        (" 1 0", " 3 0", "from 1 to 2"),
        (" 1 0", " 1 -1", "moves played is from 0"),
    ] {
        let error = game_with::<ChineseCheckers>("").parse_position(&PARKED.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(cause), "{new}: {error}");
    }
}

#[test]
fn a_bad_move_is_refused_with_its_cause() {
    let mut engine = engine_with(&ENTRY, "");
    for (text, cause) in [
        ("d1", "two holes"),
        ("d5e5", "no hole \"d5\""),
        ("pass", "with no move"),
        ("n1m5", "player 1 has no pawn on n1"),
        ("d1d1", "where it began"),
        ("d1d2", "d2 is occupied"),
        ("d1f5", "from d1 to f5"),
    ] {
        let error = engine.play(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn both_searches_take_an_immediate_win() {
    for position in [PARKED, &PARKED.replace("/10/9/", "/CCCCCCCCCC/9/")] {
        let answer = search(&mut *at("", position), Limits::depth(4));
        assert_eq!((answer.best.unwrap(), answer.report.unwrap().lines[0].score), ("m5n1".into(), Score::Mate(1)));
    }
}

#[test]
fn the_last_pawn_walks_round_to_the_last_hole() {
    let mut engine = at("", "1/2/3/4/13/12/11/BBBBBBBBBB/9/10/11/12/8A4/1AAA/AAA/AA/A 1 0");
    while let Some(best) = search(&mut *engine, Limits::depth(1)).best {
        engine.play(&best).unwrap();
    }
    assert_eq!(engine.scores().unwrap().winner(), Some(0));
}

#[test]
fn an_opponent_who_stays_at_home_is_not_toyed_with() {
    let mut engine = engine_with(&ENTRY, "Hash=1 MoveLimit=55");
    let mut random = Random::new(1);
    while let Some(best) = search(&mut *engine, Limits::nodes(3000)).best {
        engine.play(&best).unwrap();
        if let Some(reply) = engine.random_move(&mut random) {
            engine.play(&reply).unwrap();
        }
    }
    assert_eq!(engine.scores().unwrap().winner(), Some(0), "{}", engine.position());
}

#[test]
fn games_between_searchers_are_won_in_good_time() {
    for players in [2, 3, 4, 6] {
        let mut engine = engine_with(&ENTRY, &format!("Hash=1 Players={players} MoveLimit=80"));
        while let Answer { best: Some(best), report: Some(report), .. } = search(&mut *engine, Limits::nodes(3000)) {
            let total = report.lines[0].expect.map(|expect| (expect.iter().sum::<f64>() * 1e6).round());
            assert_eq!(total, (players > 2).then_some(1e6));
            engine.play(&best).unwrap();
        }
        assert!(engine.scores().unwrap().winner().is_some(), "{}", engine.position());
    }
}

/// Whether the mover can fill the target in so many moves while the other player stands still.
fn can_finish(game: &ChineseCheckers, text: &str, moves: usize) -> bool {
    let position = game.parse_position(text).unwrap();
    let outside = text.split('/').take(13).map(|row| row.matches('A').count()).sum::<usize>();
    let after = |legal| game.spell_position(&game.after(&position, legal)).replace(" 2 ", " 1 ");
    outside == 0
        || outside <= moves && game.moves(&position).into_iter().any(|legal| can_finish(game, &after(legal), moves - 1))
}

#[test]
fn a_won_race_is_finished_by_a_shortest_way_even_past_a_blocker() {
    let game = game_with::<ChineseCheckers>("");
    for start in [
        "1/2/3/4/BBBBBBBBBB3/12/11/10/9/10/5A5/5A6/5A7/A1A1/AA1/AA/A 1 0",
        "1/2/3/4/BBBBBBBBBB3/12/11/10/9/10/11/4A2A4/6A6/1AA1/AAA/1A/A 1 0",
        "1/2/3/4/BBBBBBBBB4/12/11/10/9/10/11/12/5AA6/AAAA/AAA/A1/B 1 0",
    ] {
        let (mut engine, mut text, mut moves) = (engine_with(&ENTRY, "Hash=1"), start.to_owned(), 0);
        while !can_finish(&game, &text, 0) {
            engine.set_position(Some(&text), &[]).unwrap();
            let best = engine.search(&Limits::depth(6), &[], &Signals::default(), &|_| ()).unwrap().best.unwrap();
            engine.play(&best).unwrap();
            (text, moves) = (engine.position().replace(" 2 ", " 1 "), moves + 1);
            assert!(moves <= 6, "{start} has come to {text}");
        }
        assert!(!can_finish(&game, start, moves - 1), "{start} took {moves}");
    }
}
