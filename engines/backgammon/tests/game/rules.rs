//! The rules, the spellings and the refusals.

use gamehouse_backgammon::{Backgammon, ENTRY, Error};
use gamehouse_core::{Engine, Game, Random};
use gamehouse_testkit::{engine_with, game_with};

const START: &str = "-b----E-C---eE---c-e----B-";

/// A money game with player 1 to play `dice`.
fn rolled(board: &str, dice: &str) -> String {
    format!("{board}:0:0:1:{dice}:0:0:0:0:10")
}

fn engine_at(options: &str, position: &str, moves: &[&str]) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(position), moves).unwrap();
    engine
}

fn read(position: &str, token: &str) -> Result<String, Error> {
    let game = game_with::<Backgammon>("");
    let position = game.parse_position(position)?;
    Ok(game.spell_move(&position, game.parse_move(&position, token)?))
}

fn refusal(text: &str) -> Error {
    game_with::<Backgammon>("").parse_position(text).unwrap_err()
}

#[test]
fn the_higher_opening_die_starts() {
    let opening = format!("{} opening", rolled(START, "00"));
    assert_eq!(engine_at("", &opening, &["r13"]).position(), format!("XGID={START}:0:0:-1:31:0:0:0:0:10"));
    assert!(matches!(read(&opening, "r33"), Err(Error::OpeningExpected(_))));
}

#[test]
fn if_only_one_die_can_be_played_it_is_the_larger() {
    let position = rolled("----b--------A------------", "63");
    assert_eq!(engine_at("", &position, &[]).moves(), ["13/7"]);
    assert!(matches!(read(&position, "13/10"), Err(Error::DiceUnplayed { .. })));
}

#[test]
fn the_last_checker_plays_both_dice_and_hits_on_its_way() {
    assert_eq!(engine_at("", &rolled("-aA-----------------------", "61"), &[]).moves(), ["2/1,1/off"]);
}

#[test]
fn a_merged_step_hits_only_where_it_says() {
    let position = rolled("----------------------a--A", "63");
    assert_eq!(read(&position, "Bar/16").unwrap(), "bar/19,19/16");
    assert_eq!(read(&position, "25/22*/16").unwrap(), "bar/22,22/16");
}

#[test]
fn a_merged_step_needs_an_open_route() {
    let position = rolled("-------b--b--A------A-----", "63");
    assert!(matches!(read(&position, "13/4"), Err(Error::WrongDice { high: 6, low: 3, .. })));
}

#[test]
fn steps_may_be_repeated_reordered_and_spaced() {
    assert_eq!(read(&rolled(START, "33"), " 6/3(2) 8/5, 8/5 ").unwrap(), "8/5,8/5,6/3,6/3");
}

#[test]
fn an_illegal_move_says_why() {
    let position = rolled(START, "51");
    assert_eq!(read(&position, "24/19,6/5"), Err(Error::Blocked(19)));
    assert_eq!(read(&position, "9/4,6/5"), Err(Error::NoChecker("9".to_owned())));
    assert_eq!(read(&position, "6/off"), Err(Error::NotHome));
    assert!(matches!(read(&position, "8/13"), Err(Error::Backward(_))));
    assert!(matches!(read(&position, "pass"), Err(Error::DiceUnplayed { .. })));
    assert!(matches!(read(&position, "13/8,"), Err(Error::PlayExpected(_))));
    assert_eq!(read(&rolled("-b----A------------------A", "51"), "6/5,bar/20").unwrap(), "bar/20,6/5");
    assert_eq!(read(&rolled("-b------A----------------A", "51"), "8/2"), Err(Error::MustEnter));
    assert_eq!(read(&rolled("--------A-----------b---bA", "51"), "8/2"), Err(Error::MustPass));
    assert!(matches!(read(&rolled(START, "00"), "r31"), Err(Error::CubeExpected(_))));
    assert!(matches!(read(&rolled(START, "D"), "double"), Err(Error::AnswerExpected(_))));
    assert!(matches!(read(&(rolled(START, "00") + " roll"), "r70"), Err(Error::RollExpected(_))));
}

#[test]
fn gammons_and_backgammons_multiply_the_cube() {
    let points = |options, position: &str| engine_at(options, position, &["1/off"]).scores().unwrap()[0];
    assert_eq!(points("", "-A----------------------n-:1:1:1:21:0:0:0:0:10"), 2.0);
    assert_eq!(points("", "-A-----a----------------n-:1:1:1:21:0:0:0:0:10"), 4.0);
    assert_eq!(points("", "aA----------------------n-:1:1:1:21:0:0:0:0:10"), 6.0);
    assert_eq!(points("Gammons=false", "aA----------------------n-:1:1:1:21:0:0:0:0:10"), 2.0);
    assert_eq!(points("", "aA----------------------n-:0:0:1:21:0:0:1:0:10"), 1.0, "the Jacoby rule");
}

#[test]
fn a_take_hands_over_the_cube_and_a_drop_pays_its_old_value() {
    let position = format!("{START}:1:1:1:00:0:0:0:0:10");
    assert_eq!(engine_at("", &position, &["double", "take"]).position(), format!("XGID={START}:2:-1:1:00:0:0:0:0:10"));
    assert_eq!(*engine_at("", &position, &["double", "drop"]).scores().unwrap(), [2.0, 0.0]);
}

#[test]
fn nobody_doubles_with_a_dead_cube() {
    let may_double = |options, fields| engine_at(options, &format!("{START}:{fields}"), &[]).moves().len() == 2;
    assert!(may_double("", "0:0:1:00:0:4:0:5:10"));
    assert!(!may_double("", "0:0:1:00:0:4:1:5:10"), "the Crawford game");
    assert!(!may_double("", "1:1:1:00:3:0:0:5:10"), "the cube already wins the match");
    assert!(!may_double("", "1:-1:1:00:0:0:0:0:10"), "the opponent owns it");
    assert!(!may_double("", "1:1:1:00:0:0:0:0:1"), "the maximum");
    assert!(!may_double("Cube=false", "0:0:1:00:0:0:0:0:10"));
}

#[test]
fn the_list_holds_the_plays_of_fifteen_blots() {
    let moves = engine_at("", &rolled("a---A-A-A-A-AA-AA-AAAAAAA-", "11"), &[]).moves();
    assert!(moves.len() > 2000, "{}", moves.len());
}

#[test]
fn swapping_colours_changes_no_play() {
    let mut random = Random::new(1);
    let mut games = ["r31", "r13"].map(|roll| engine_at("Cube=false", &(rolled(START, "00") + " opening"), &[roll]));
    while let Some(token) = games[0].random_move(&mut random) {
        assert_eq!(games[0].moves(), games[1].moves());
        games.iter_mut().for_each(|game| drop(game.play(&token).unwrap()));
    }
    assert_eq!(games[0].scores().unwrap()[0], games[1].scores().unwrap()[1]);
}

#[test]
fn a_gnu_id_keeps_its_checkers_on_the_bar() {
    let position = engine_at("", "gwcmWENvByIFSA:MIEGAMAAGAAE", &[]).position();
    assert_eq!(position, "XGID=aBa---D---aaBaA-a--BABcbdA:0:0:-1:51:3:12:0:0:10");
    assert_eq!(engine_at("", "4HPwATDgc/ABMA", &[]).position(), format!("XGID={}", rolled(START, "00")));
}

#[test]
fn gnu_ids_are_read_as_they_are_pasted() {
    let (position, state) = ("gwcmWENvByIFSA", "MIEGAMAAGAAE");
    for pasted in [
        format!("GNUbg ID: {position}:{state}"),
        format!("GNUBGID={position}:{state}"),
        format!("Position ID: {position} Match ID: {state}"),
        format!(" GNU Backgammon  Position ID: {position}\r\n                 Match ID   : {state}\r\n"),
        format!("Match ID: {state}, Position ID: {position}"),
        format!("{position} {state}"),
        format!("{state}:{position}"),
    ] {
        let read = engine_at("", &pasted, &[]).position();
        assert_eq!(read, "XGID=aBa---D---aaBaA-a--BABcbdA:0:0:-1:51:3:12:0:0:10", "{pasted}");
    }
}

#[test]
fn plays_are_written_as_players_write_them() {
    for (board, dice, written) in [
        ("-b----E-C---eE-----e-----A", "44", "bar/9"),
        ("-----D-------------e------", "11", "5/4(2) 5/3"),
        ("-a----E------------e------", "52", "6/4 6/1*"),
        ("-a-a--E------------e------", "55", "6/1*(4)"),
        ("------E-----------a-----B-", "65", "24/18*/13"),
        ("------E-----------a-----B-", "65", "24/13"),
        ("------E-------------a---B-", "44", "24/20*/16(2)"),
        ("------E-------------a---B-", "44", "24/20* 24/12"),
        ("-B----A------------e------", "42", "6/off"),
        (START, "66", "24/18(2) 13/7(2)"),
    ] {
        assert_eq!(engine_at("", &rolled(board, dice), &[]).play_and_describe(written).unwrap(), written);
    }
}

#[test]
fn a_bad_gnu_id_is_refused_with_its_cause() {
    assert!(matches!(refusal("4HPwATDgc/ABM"), Error::Base64 { part: "position", .. }));
    assert!(matches!(refusal("4HPwATDgc/ABMA:cAk!AAAAAAAE"), Error::Base64 { part: "match", .. }));
    assert_eq!(refusal("4HPwATDgc/ABMA:cAoAAAAAAAAE"), Error::EndedGame);
    assert_eq!(refusal("//////////////"), Error::TooManyCheckers(2));
    assert_eq!(refusal("AAAAAAAAAAAAgA"), Error::StrayBits);
    assert_eq!(refusal("AQAAAAAAAgAAAA"), Error::SharedPoint(24));
}

#[test]
fn a_bad_board_is_refused_with_its_cause() {
    let refusal = |board| refusal(&rolled(board, "00"));
    assert!(matches!(refusal("-b----E"), Error::BoardLength(_)));
    assert_eq!(refusal("-z----E-C---eE---c-e----B-"), Error::Checkers('z'));
    assert_eq!(refusal("-c----E-C---eE---c-e----B-"), Error::TooManyCheckers(2));
    assert_eq!(refusal("Ab------------------------"), Error::WrongBar(1));
    assert_eq!(refusal("--------------------------"), Error::BothOff);
    assert_eq!(refusal("aBBBBBB------------bbbbbbA"), Error::Deadlock);
}

#[test]
fn bad_fields_are_refused_with_their_cause() {
    let refusal = |fields| refusal(&format!("XGID={START}:{fields}"));
    assert!(matches!(refusal("0:0:1:00:0:0:0:0"), Error::Fields(_)));
    for fields in ["0:2:1:00:0:0:0:0:10", "0:0:0:00:0:0:0:0:10", "0:0:1:71:0:0:0:0:10", "0:0:1:00:0:0:2:5:10"] {
        assert!(matches!(refusal(fields), Error::OutOfRange { .. }), "{fields}");
    }
    assert_eq!(refusal("0:0:1:30:0:0:0:0:10"), Error::OneDie);
    assert_eq!(refusal("0:0:1:B:0:0:0:0:10"), Error::Beaver);
    assert_eq!(refusal("1:-1:1:D:0:0:0:0:10"), Error::ImpossibleDouble);
    assert_eq!(refusal("3:1:1:00:0:0:0:0:2"), Error::CubeAboveMaximum { cube: 8, maximum: 4 });
    assert_eq!(refusal("0:0:1:00:0:5:0:5:10"), Error::MatchOver { score: 5, length: 5 });
    assert_eq!(refusal("0:0:1:00:0:3:1:5:10"), Error::NotCrawford);
    assert!(matches!(refusal("0:0:1:00:0:0:0:0:10 resigned"), Error::UnknownWord(_)));
    for fields in ["1:1:1:00:0:0:0:0:10 opening", "0:0:1:31:0:0:0:0:10 roll", "0:0:1:00:0:0:0:0:10 dropped"] {
        assert!(matches!(refusal(fields), Error::MisfitWord { .. }), "{fields}");
    }
}
