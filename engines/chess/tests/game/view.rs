//! The parts of the view that random games seldom reach.

use gamehouse_chess::ENTRY;
use gamehouse_core::Engine;
use gamehouse_core::view::{Effect, Piece, View};
use gamehouse_testkit::engine_with;

const CHESS960: &str = "UCI_Chess960=true";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const EN_PASSANT: &str = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9";
const PROMOTION: &str = "3r3k/4P3/8/8/8/8/8/4K3 w - - 0 1";

fn at(options: &str, fen: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(fen), &[]).unwrap();
    engine
}

fn token(engine: &dyn Engine, picks: &[&str]) -> String {
    engine.view(picks).unwrap().token.expect("the picks make a move")
}

fn white(kind: &'static str, piece: &'static str, from: &str, to: &str) -> Effect {
    Effect::new(kind, piece, Some(0)).from(from).to(to)
}

fn labels(view: &View) -> Vec<&'static str> {
    view.buttons.iter().map(|button| button.label).collect()
}

#[test]
fn white_is_at_the_bottom_with_a_light_corner_on_the_right() {
    let view = at("", START).view(&[]).unwrap();
    for (id, x, y, tint) in [("a1", 0.5, 7.5, "dark"), ("h1", 7.5, 7.5, "light"), ("d8", 3.5, 0.5, "dark")] {
        let place = view.place(id).unwrap();
        assert_eq!((place.x, place.y, place.tint), (x, y, tint), "{id}");
    }
}

#[test]
fn castling_is_picked_by_the_target_or_by_the_rook() {
    for (options, short, long) in [("", "e1g1", "e1c1"), (CHESS960, "e1h1", "e1a1")] {
        let engine = at(options, CASTLES);
        assert_eq!(["g1", "h1", "c1", "a1"].map(|to| token(&*engine, &["e1", to])), [short, short, long, long]);
        let told = engine.effects(long).unwrap();
        assert_eq!(told.effects, [white("slide", "king", "e1", "c1"), white("slide", "rook", "a1", "d1")]);
        assert_eq!(told.narration, "White castles queenside. The king ends on c1 and the rook on d1.");
    }
}

#[test]
fn chess960_castling_is_never_taken_for_a_step() {
    for (case, rank, king, rook, targets) in [
        ("the king stays put", "6KR", "g1", "h1", "f1 h1"),
        ("the rook stays put", "3K1R2", "d1", "f1", "c1 e1 f1 g1"),
        ("the target is a step away", "5K1R", "f1", "h1", "e1 g1 h1"),
        ("they swap", "5KR1", "f1", "g1", "e1 g1"),
        ("the rook is on the target", "3K2R1", "d1", "g1", "c1 e1 g1"),
    ] {
        let engine = at(CHESS960, &format!("k7/8/8/8/8/8/8/{rank} w K -"));
        let mut next = engine.view(&[king]).unwrap().next;
        next.retain(|id| id.ends_with('1'));
        next.sort();
        assert_eq!(next.join(" "), targets, "{case}");
        let mut view = engine.view(&[king, rook]).unwrap();
        assert_eq!(view.token, Some(format!("{king}{rook}")), "{case}");
        view.pieces.retain(|piece| piece.owner == Some(0));
        view.pieces.sort();
        assert_eq!(view.pieces, [Piece::one("f1", "rook", Some(0)), Piece::one("g1", "king", Some(0))], "{case}");
    }
    assert_eq!(token(&*at(CHESS960, "k7/8/8/8/8/8/8/5K1R w K -"), &["f1", "g1"]), "f1g1");
    assert_eq!(token(&*at(CHESS960, "7k/8/8/8/8/8/8/RK6 w Q -"), &["b1", "c1"]), "b1c1");
}

#[test]
fn en_passant_takes_the_pawn_beside() {
    let told = at("", EN_PASSANT).effects("e5d6").unwrap();
    assert_eq!(told.effects, [Effect::new("capture", "pawn", Some(1)).from("d5"), white("slide", "pawn", "e5", "d6")]);
    assert_eq!(told.narration, "White moves the pawn from e5 to d6 and takes the pawn on d5 en passant.");
    assert_eq!(at("EnPassant=false", EN_PASSANT).view(&["e5"]).unwrap().next, ["e6"]);
}

#[test]
fn a_promotion_waits_for_its_button() {
    // On the last rank even a bounty cannot leave a pawn.
    for engine in [at("", PROMOTION), at("QueenBounty=true", &PROMOTION.replace('r', "q"))] {
        let view = engine.view(&["e7", "d8"]).unwrap();
        assert_eq!(view.next, ["queen", "rook", "bishop", "knight"]);
        assert_eq!((view.selected.as_deref(), view.token), (Some("d8"), None));
        assert_eq!(view.pieces.len(), 3);
        assert!(view.pieces.contains(&Piece::one("d8", "pawn", Some(0))));
        assert_eq!(token(&*engine, &["e7", "d8", "knight"]), "e7d8n");
    }
    let told = at("", PROMOTION).effects("e7d8q").unwrap();
    let capture = Effect::new("capture", "rook", Some(1)).from("d8");
    let promote = white("promote", "pawn", "d8", "d8").becoming("queen");
    assert_eq!(told.effects, [capture, white("slide", "pawn", "e7", "d8"), promote]);
    assert_eq!(told.narration, "White moves the pawn from e7 to d8 and takes a rook. It becomes a queen. Check.");
}

#[test]
fn a_pawn_that_takes_a_queen_may_stay_a_pawn() {
    let fen = "7k/8/8/3q4/4P3/2N5/8/4K3 w";
    let engine = at("QueenBounty=true", fen);
    let view = engine.view(&["e4", "d5"]).unwrap();
    assert_eq!(labels(&view), ["Queen", "Rook", "Bishop", "Knight", "Stay a pawn"]);
    assert_eq!(view.token, None);
    assert_eq!(["pawn", "rook"].map(|choice| token(&*engine, &["e4", "d5", choice])), ["e4d5", "e4d5r"]);
    assert_eq!(token(&*engine, &["c3", "d5"]), "c3d5");
    assert_eq!(token(&*at("", fen), &["e4", "d5"]), "e4d5");
}

#[test]
fn check_is_told_and_marked() {
    let mut engine = at("", "6k1/5ppp/8/8/8/8/8/R3K3 w");
    assert_eq!(engine.view(&[]).unwrap().facts, []);
    assert_eq!(engine.effects("a1a8").unwrap().narration, "White moves the rook from a1 to a8. Checkmate.");
    engine.play("a1a8").unwrap();
    assert_eq!(engine.view(&[]).unwrap().facts, [("Check", "g8".to_owned())]);
}

#[test]
fn each_ending_is_named() {
    for (fen, words) in [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 100 80", "White wins by checkmate"),
        ("7k/5Q2/8/8/8/8/8/4K3 b", "Black has no move but is not in check"),
        ("7k/8/8/8/8/8/8/3NK3 w - - 100 80", "too little material"),
        ("7k/8/8/8/8/8/8/3RK3 w - - 100 80", "Fifty moves"),
    ] {
        let ending = at("", fen).view(&[]).unwrap().ending.unwrap();
        assert!(ending.contains(words), "{fen}: {ending}");
    }
}

#[test]
fn a_wrong_pick_is_refused_with_its_rule() {
    for (fen, picks, rule) in [
        (START, "e4", "the square is empty"),
        (START, "e7", "that pawn is Black's, and it is White's turn"),
        (START, "a1", "that rook has no move"),
        (START, "g1 g1", "the knight is already there"),
        (START, "g1 e2", "White's own pawn is there"),
        (START, "g1 g3", "the knight on g1 cannot move there"),
        ("4r2k/8/8/8/8/8/4N3/4K3 w", "e2", "every move of that knight would leave the king in check"),
        ("4r2k/8/8/8/8/8/4R3/4K3 w", "e2 d2", "that would leave the king in check"),
        (CASTLES, "e1 b1", "the king on e1 cannot move there"),
        ("7k/8/8/8/8/8/8/R3K3 w -", "e1 c1", "have never moved"),
        ("7k/8/8/8/8/8/8/RN2K3 w Q", "e1 a1", "another piece is in the way"),
        ("4r2k/8/8/8/8/8/8/R3K3 w Q", "e1 c1", "out of check"),
        ("3r3k/8/8/8/8/8/8/R3K3 w Q", "e1 c1", "through check"),
        (PROMOTION, "e7 e8 a1", "first choose what the pawn becomes"),
    ] {
        let cause = at("", fen).view(&picks.split(' ').collect::<Vec<_>>()).unwrap_err().to_string();
        assert!(cause.contains(rule), "{picks} in {fen}: {cause}");
    }
}

#[test]
fn an_arrangement_may_castle_where_king_and_rook_are_at_home() {
    for (options, board, rights) in [
        ("", "r3k2r/8/8/8/8/8/8/R3K2R", "KQkq"),
        ("", "r2k3r/8/8/8/8/8/8/1R2K2R", "K"),
        (CHESS960, "r2k3r/8/8/8/8/8/8/1R2K2R", "HBha"),
    ] {
        let pieces = at(options, &format!("{board} w")).view(&[]).unwrap().pieces;
        assert_eq!(at(options, START).arrange(&pieces, 1).unwrap(), format!("{board} b {rights} - 0 1"));
    }
}

#[test]
fn a_bad_arrangement_is_refused_with_its_cause() {
    let engine = at("", START);
    assert!(engine.arrange(&[], 0).unwrap_err().to_string().contains("White has 0 kings"));
    for (extra, words) in [
        (Piece::stack("d4", "pawn", Some(0), 2), "d4 has room for one piece"),
        (Piece::one("e1", "king", Some(0)), "e1 has room for one piece"),
        (Piece::one("d4", "king", Some(1)), "Black has 2 kings"),
        (Piece::one("a8", "pawn", Some(0)), "a pawn cannot stand on a8"),
        (Piece::one("e4", "rook", Some(0)), "Black is in check"),
    ] {
        let pieces = [Piece::one("e1", "king", Some(0)), Piece::one("e8", "king", Some(1)), extra];
        let cause = engine.arrange(&pieces, 0).unwrap_err().to_string();
        assert!(cause.contains(words), "{cause}");
    }
}

#[test]
fn a_null_move_clears_en_passant_and_is_refused_in_check() {
    let mut engine = at("", EN_PASSANT);
    for fen in ["4k3/8/8/3pP3/8/8/8/4K3 b - - 0 9", "4k3/8/8/3pP3/8/8/8/4K3 w - - 0 10"] {
        engine.play_null_move().unwrap();
        assert_eq!(engine.position(), fen);
    }
    assert!(at("", "4r2k/8/8/8/8/8/8/4K3 w").play_null_move().is_err());
}

#[test]
fn null_moves_make_no_repetition() {
    let mut engine = at("", START);
    for step in ["g1f3", "f3g1"].repeat(3) {
        engine.play(step).unwrap();
        engine.play_null_move().unwrap();
        assert!(engine.scores().is_none());
    }
}
