//! The parts of the view that random games seldom reach.

use gamehouse_checkers::{Checkers, ENTRY};
use gamehouse_core::view::{Effect, Piece, Viewable};
use gamehouse_core::{Engine, Game};
use gamehouse_testkit::{engine_with, game_with};

const START: &str = "B:W21-32:B1-12";
const OPTIONAL: &str = "ForcedCapture=false";
const TWO_JUMPERS: &str = "B:W14,32:B4,9,10";

fn at(options: &str, position: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(position), &[]).unwrap();
    engine
}

fn token(engine: &dyn Engine, picks: &[&str]) -> String {
    engine.view(picks).unwrap().token.expect("the picks make a move")
}

fn black(kind: &'static str, from: &str, to: &str) -> Effect {
    Effect::new(kind, "man", Some(0)).from(from).to(to)
}

#[test]
fn black_is_at_the_bottom_of_a_chequerboard() {
    let view = at("", START).view(&[]).unwrap();
    for (id, x, y) in [("1", 6.5, 7.5), ("4", 0.5, 7.5), ("5", 7.5, 6.5), ("29", 7.5, 0.5), ("32", 1.5, 0.5)] {
        let place = view.place(id).unwrap();
        assert_eq!((place.x, place.y), (x, y), "{id}");
    }
    assert_eq!(view.places.len(), 64);
    for place in &view.places {
        assert_eq!(place.tint, if (place.x + place.y) % 2.0 == 0.0 { "dark" } else { "light" }, "{place:?}");
    }
}

#[test]
fn a_half_made_jump_is_shown() {
    let mut view = at("", "B:W6,7,14,15:B2").view(&["2", "9"]).unwrap();
    assert_eq!((view.selected.as_deref(), view.token), (Some("9"), None));
    assert_eq!(view.next, ["18"]);
    view.pieces.sort();
    let men = [("14", 1), ("15", 1), ("7", 1), ("9", 0)];
    assert_eq!(view.pieces, men.map(|(place, owner)| Piece::one(place, "man", Some(owner))));
}

#[test]
fn two_jumps_with_the_same_ends_are_told_apart() {
    let engine = at("", "B:W6,7,14,15:B2");
    assert_eq!(["9", "11"].map(|via| token(&*engine, &["2", via, "18"])), ["2x9x18", "2x11x18"]);
    assert!(engine.view(&["2", "18"]).is_err());
}

#[test]
fn a_king_goes_round_a_ring_either_way() {
    let engine = at("", "B:W14,15,22,K23:BK10");
    for path in ["10x17x26x19x10", "10x19x26x17x10"] {
        let view = engine.view(&path.split('x').collect::<Vec<_>>()).unwrap();
        assert_eq!((view.token.as_deref(), view.selected), (Some(path), None));
        assert_eq!(view.pieces, [Piece::one("10", "king", Some(0))]);
    }
    assert_eq!(
        engine.effects("10x17x26x19x10").unwrap().narration,
        "Black's king jumps from 10 to 17, then to 26, then to 19, then to 10 and takes 3 men and a king."
    );
    let through = at("", "B:W6,14,15,22,23:BK10");
    assert_eq!(through.view(&["10", "17", "26", "19", "10"]).unwrap().next, ["1"]);
    assert_eq!(token(&*through, &["10", "1"]), "10x1");
}

#[test]
fn a_man_is_crowned_last_and_a_king_never() {
    let crown = black("crown", "31", "31").becoming("king");
    let told = at("", "B:W5:B26").effects("26-31").unwrap();
    assert_eq!(told.effects, [black("slide", "26", "31"), crown.clone()]);
    assert_eq!(told.narration, "Black's man moves from 26 to 31. It is crowned a king.");

    let engine = at("", "B:WK26,27:B22");
    let capture = Effect::new("capture", "king", Some(1)).from("26");
    assert_eq!(engine.effects("22x31").unwrap().effects, [black("hop", "22", "31"), capture, crown]);
    assert!(engine.view(&["22", "31"]).unwrap().next.is_empty());
    assert_eq!(at("", "B:W5:BK26").effects("26-31").unwrap().narration, "Black's king moves from 26 to 31.");
}

#[test]
fn the_pieces_that_must_jump_are_a_fact() {
    let facts = |options| at(options, TWO_JUMPERS).view(&[]).unwrap().facts;
    let counts = [("Black pieces", "3".to_owned()), ("White pieces", "2".to_owned())];
    assert_eq!(facts(OPTIONAL), counts);
    assert_eq!(facts("")[counts.len()..], [("Must jump", "9 10".to_owned())]);
    assert_eq!(at(OPTIONAL, TWO_JUMPERS).view(&["9"]).unwrap().next, ["13", "18"]);
}

#[test]
fn each_ending_is_named() {
    let tie_break = "BlockedTieBreak=true";
    for (options, position, words) in [
        ("", "W:W:B18", "White has no pieces left, so Black wins"),
        ("", "B:W17-28:B5-15,K16", "Black cannot move, so White wins"),
        (tie_break, "B:W17-28:B5-16", "their pieces are equal, so the game is a draw"),
        (tie_break, "B:W13-20,25-28:B1-12", "Black cannot move, so White wins"),
        (tie_break, "B:W17-28:B5-15,K16", "Black wins with more kings"),
    ] {
        let ending = at(options, position).view(&[]).unwrap().ending.expect(position);
        assert!(ending.contains(words), "{position}: {ending}");
    }
    let game = game_with::<Checkers>("");
    let play = |position, step: &str| game.after(&position, game.parse_move(&position, step).unwrap());
    let start = game.parse_position("B:WK32:BK1").unwrap();
    let end = ["1-5", "32-28", "5-1", "28-32"].repeat(20).into_iter().fold(start, play);
    assert!(game.is_drawn(&end) && game.ending(&end).starts_with("Forty moves"));
}

#[test]
fn a_wrong_pick_is_refused_with_its_rule() {
    for (options, position, picks, rule) in [
        ("", START, "light-9", "only the dark squares"),
        ("", START, "15", "the square is empty"),
        ("", START, "22", "that man is White's, and it is Black's turn"),
        ("", START, "1", "that man is blocked"),
        ("", START, "9 10", "the square is occupied"),
        ("", START, "9 18", "steps to a square that touches its own"),
        ("", "B:W32:B15", "15 11", "only a king moves backward"),
        ("", "W:W18:B1", "18 22", "only a king moves backward"),
        ("", TWO_JUMPERS, "4", "a jump is compulsory, so the piece on 9 or 10 must move"),
        ("", TWO_JUMPERS, "9 13", "a jump is compulsory, so the man on 9 must jump to 18"),
        (OPTIONAL, "B:W6,14:B2", "2 9 13", "a jump must be finished, so the man must go on to 18"),
    ] {
        let cause = at(options, position).view(&picks.split(' ').collect::<Vec<_>>()).unwrap_err().to_string();
        assert!(cause.contains(rule), "{picks} in {position}: {cause}");
    }
}

#[test]
fn a_bad_arrangement_is_refused_with_its_cause() {
    let man = |place: &str| Piece::one(place, "man", Some(0));
    for (pieces, words) in [
        (vec![man("light-1")], "only on the dark squares"),
        (vec![Piece::stack("1", "man", Some(0), 2)], "square 1 has room for one piece"),
        (vec![man("1"), Piece::one("1", "king", Some(1))], "square 1 has room for one piece"),
        ((1..=13).map(|number| man(&number.to_string())).collect(), "Black has 13 pieces"),
        (vec![man("30")], "must be a king"),
        (vec![], "must have a piece"),
    ] {
        let cause = at("", START).arrange(&pieces, 1).unwrap_err().to_string();
        assert!(cause.contains(words), "{cause}");
    }
}

#[test]
fn null_moves_pass_the_turn_and_make_no_repetition() {
    let mut engine = at("", "B:WK32:BK1");
    for step in ["1-5", "5-1"].repeat(3) {
        engine.play(step).unwrap();
        engine.play_null_move().unwrap();
        assert!(engine.scores().is_none());
    }
    engine.play_null_move().unwrap();
    assert_eq!(engine.position(), "W:WK32:BK1");
}
