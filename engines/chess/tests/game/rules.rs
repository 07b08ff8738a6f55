use gamehouse_chess::ENTRY;
use gamehouse_core::{Engine, Random};
use gamehouse_testkit::engine_with;

fn at(fen: &str, moves: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, "");
    engine
        .set_position(Some(fen).filter(|fen| !fen.is_empty()), &moves.split_whitespace().collect::<Vec<_>>())
        .unwrap();
    engine
}

fn scores(fen: &str, moves: &str) -> Option<String> {
    at(fen, moves).scores().map(|scores| scores.to_string())
}

#[test]
fn bad_positions_are_refused_with_their_cause() {
    for (fen, cause) in [
        ("8/8/8/8/8/8/8 w", "8 ranks, not 7"),
        ("4k4/8/8/8/8/8/8/4K3 w", "rank 8 does not have 8"),
        ("4k3/8/8/8/8/8/8/4K2 w", "rank 1 does not have 8"),
        ("4k3/8/8/8/8/8/8/4K2X w", "'X' is not a piece"),
        ("4k3/8/8/8/8/8/8/3KK3 w", "White has 2 kings"),
        ("8/8/8/8/8/8/8/4K3 w", "Black has 0 kings"),
        ("4k2P/8/8/8/8/8/8/4K3 w", "pawn cannot stand on h8"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "Black is in check"),
        ("8/8/8/8/8/8/8/3kK3 b", "White is in check"),
        ("4k3/8/8/8/8/8/8/4K3 x", "w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w Z", "castling rights"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "counter"),
    ] {
        let error = engine_with(&ENTRY, "").set_position(Some(fen), &[]).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn rights_that_cannot_be_used_are_dropped() {
    assert_eq!(at("r3k3/8/8/8/4P3/8/8/3K3R b KQkq e3", "").position(), "r3k3/8/8/8/4P3/8/8/3K3R b q - 0 1");
    assert_eq!(at("4k3/8/8/8/4p3/8/3P4/4R2K w", "d2d4").position(), "4k3/8/8/8/3Pp3/8/8/4R2K b - - 0 1");
}

#[test]
fn games_end_by_rule() {
    let draw = Some("0.5 0.5".to_owned());
    assert_eq!(scores("", "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1"), None);
    assert_eq!(scores("", "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8"), draw);
    assert_eq!(scores("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", "a1a7"), draw);
    assert_eq!(scores("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", "a1a8"), Some("1 0".to_owned()));
    assert_eq!(scores("4kb2/8/8/8/8/8/8/2B1K3 w", ""), draw);
    assert_eq!(scores("2b1k3/8/8/8/8/8/8/2B1K3 w", ""), None);
    assert_eq!(scores("4k3/8/8/8/8/8/8/1N2K1N1 w", ""), None);
}

#[test]
fn an_illegal_move_says_why() {
    let engine = at("4k3/1P2r3/8/8/8/8/4N3/R3K2R w Q", "");
    for (written, why) in [
        ("e3e4", "White has no piece on e3"),
        ("a1b2", "rook on a1 cannot go to b2"),
        ("Nc3", "would be in check"),
        ("O-O", "castling is not possible"),
        ("b8", "must become"),
        ("a1a2q", "does not promote"),
        ("Qd4", "no such queen"),
        ("hello", "written like"),
    ] {
        let error = engine.read_written(written).unwrap_err().to_string();
        assert!(error.contains(why), "{written}: {error}");
    }
    assert!(at("4k3/8/8/8/8/8/4K3/R6R w", "").read_written("Rd1").unwrap_err().to_string().contains("could mean"));
}

#[test]
fn moves_are_read_as_people_write_them() {
    let engine = at("r3k3/1P6/8/3pP3/2p5/1P6/4B3/R3K1NR w KQ d6", "");
    for (written, token) in [
        ("0-0-0", "e1c1"),
        ("nf3", "g1f3"),
        ("Ng1-f3!?", "g1f3"),
        ("bxc4", "b3c4"),
        ("Bxc4", "e2c4"),
        ("bh5+", "e2h5"),
        ("exd6e.p.", "e5d6"),
        ("bxa8=Q+", "b7a8q"),
        ("b8N", "b7b8n"),
        ("e5-e6", "e5e6"),
    ] {
        assert_eq!(engine.read_written(written).unwrap(), token, "{written}");
    }
}

#[test]
fn written_moves_are_as_short_as_they_can_be_and_read_back() {
    let mut engine = at("8/7k/8/8/Q2Q4/8/8/Q3K3 w", "");
    for (token, written) in [("a1d1", "Q1d1"), ("a4d1", "Qa4d1"), ("d4d1", "Qdd1"), ("a4a7", "Qaa7+"), ("a1b1", "Qb1+")]
    {
        assert_eq!(engine.play_and_describe(token).unwrap(), written);
        engine.undo();
    }
    let mut random = Random::new(1);
    for variant in ["", "UCI_Chess960=true", "QueenBounty=true"].repeat(10) {
        let mut engine = engine_with(&ENTRY, variant);
        while let Some(token) = engine.random_move(&mut random) {
            let written = engine.play_and_describe(&token).unwrap();
            engine.undo();
            assert_eq!(engine.read_written(&written).unwrap(), token, "{written} in {}", engine.position());
            engine.play(&token).unwrap();
        }
    }
}
