use gamehouse_chess::{Chess, ENTRY};
use gamehouse_core::search::{Limits, Line, Score, Signals};
use gamehouse_core::{Engine, Game};
use gamehouse_testkit::engine_with;

fn best_line(engine: &mut dyn Engine, limits: &Limits) -> Line {
    engine.search(limits, &[], &Signals::default(), &|_| ()).unwrap().report.unwrap().lines.remove(0)
}

fn search(options: &str, fen: &str, depth: u32) -> Line {
    let mut engine = engine_with(&ENTRY, options);
    engine.set_position(Some(fen), &[]).unwrap();
    best_line(engine.as_mut(), &Limits::depth(depth))
}

fn set(engine: &mut dyn Engine, name: &str, value: &std::path::Path) -> Result<(), String> {
    engine.set_option(Chess::ABOUT.option(name).unwrap(), value.to_str().unwrap()).map_err(|cause| cause.to_string())
}

#[test]
fn mates_are_found_at_their_true_length() {
    for line in include_str!("mates.txt").lines().filter(|line| !line.starts_with('#')) {
        let (fen, moves) = line.split_once(" ;mate ").unwrap();
        let mut engine = engine_with(&ENTRY, "");
        engine.set_position(Some(fen), &[]).unwrap();
        let limits = Limits { mate: moves.parse().ok(), nodes: Some(5_000_000), ..Limits::default() };
        assert_eq!(best_line(engine.as_mut(), &limits).score, Score::Mate(moves.parse().unwrap()), "{fen}");
    }
}

#[test]
fn the_house_rules_change_what_is_best() {
    let smothered = search("QueenBounty=true", "6rk/5qpp/4P3/8/8/8/8/K7 w - -", 4);
    assert_eq!((smothered.pv[0].as_str(), smothered.score), ("e6f7n", Score::Mate(1)));

    // The double step mates only if it cannot be taken.
    let cornered = "8/2N5/8/k1K5/p7/8/1P6/8 w - -";
    let mates = |rules| search(rules, cornered, 4).score == Score::Mate(1);
    assert_eq!((mates("EnPassant=false"), mates("")), (true, false));
}

#[test]
fn a_lone_king_is_mated() {
    for fen in ["8/8/8/4k3/8/8/8/R3K3 w", "8/8/8/4k3/8/8/8/2B1KB2 w", "8/8/8/4k3/8/8/8/1N2KB2 w"] {
        let mut engine = engine_with(&ENTRY, "");
        engine.set_position(Some(fen), &[]).unwrap();
        while engine.scores().is_none() {
            let best = best_line(engine.as_mut(), &Limits::nodes(50_000)).pv.remove(0);
            engine.play(&best).unwrap();
        }
        assert_eq!(engine.scores().unwrap().winner(), Some(0), "{fen}");
    }
}

#[test]
fn chances_add_up_and_follow_the_score() {
    let [win, draw, loss] = search("UCI_ShowWDL=true", "4k3/pppp4/8/8/8/8/PPPP4/R2QK3 b", 4).wdl.unwrap();
    assert!(win + draw + loss == 1000 && loss > 900);
    assert_eq!(search("", "4k3/8/8/8/8/8/P7/4K3 w", 2).wdl, None);
}

#[test]
fn unusable_files_are_named_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    let net = include_bytes!("../../data/chess.net");
    let mut engine = engine_with(&ENTRY, "OwnBook=true");
    let before = best_line(engine.as_mut(), &Limits::depth(5));
    for (option, path, cause) in [
        ("EvalFile", folder.path().join("missing"), "missing"),
        ("EvalFile", file("short.net", &net[..1000]), "short.net: a Gamehouse chess net that is cut short"),
        ("EvalFile", file("foreign.net", b"something else"), "foreign.net: not a Gamehouse chess net"),
        ("BookFile", file("short.bin", &[0; 17]), "short.bin: not a Polyglot book"),
        ("BookFile", file("foreign.bin", &net[..1024]), "foreign.bin: not a Polyglot book"),
        ("SyzygyPath", folder.path().to_owned(), "no Syzygy table"),
        ("SyzygyPath", folder.path().join("missing"), "missing"),
    ] {
        let error = set(engine.as_mut(), option, &path).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    for (bytes, cause) in [(&[0; 80][..], "KQvK.rtbw: not a Syzygy table"), (&[0x71, 0xe8, 0x23, 0x5d, 1], "cut short")]
    {
        file("KQvK.rtbw", bytes);
        assert!(set(engine.as_mut(), "SyzygyPath", folder.path()).unwrap_err().contains(cause));
    }
    set(engine.as_mut(), "EvalFile", &file("copy.net", net)).unwrap();
    assert_eq!(best_line(engine.as_mut(), &Limits::depth(5)), before);
}

#[test]
fn a_book_move_is_played_unless_its_weight_is_zero() {
    let entry = |from: u16, to: u16, weight: u16| {
        [&0x463b_9618_1691_fc9c_u64.to_be_bytes()[..], &(from << 6 | to).to_be_bytes(), &weight.to_be_bytes(), &[0; 4]]
            .concat()
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    // b2b4 has no weight, a1a8 is illegal, and h2h4 is nobody's best move.
    std::fs::write(file.path(), [entry(9, 25, 0), entry(0, 56, 900), entry(15, 31, 1)].concat()).unwrap();
    for (own_book, is_played) in [(true, true), (false, false)] {
        let mut engine = engine_with(&ENTRY, &format!("OwnBook={own_book}"));
        set(engine.as_mut(), "BookFile", file.path()).unwrap();
        assert_eq!(best_line(engine.as_mut(), &Limits::depth(6)).pv[0] == "h2h4", is_played);
    }
}

#[test]
fn a_book_may_store_castling_as_the_kings_own_step() {
    let fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
    let key = polyglot_book_rs::polyglot_hash_from_fen(fen).unwrap();
    for (to, castling) in [(6u16, "e1g1"), (7, "e1g1"), (2, "e1c1"), (0, "e1c1")] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(
            file.path(),
            [&key.to_be_bytes()[..], &(4 << 6 | to).to_be_bytes(), &[0, 1, 0, 0, 0, 0]].concat(),
        )
        .unwrap();
        let mut engine = engine_with(&ENTRY, "OwnBook=true");
        set(engine.as_mut(), "BookFile", file.path()).unwrap();
        engine.set_position(Some(fen), &[]).unwrap();
        assert_eq!(best_line(engine.as_mut(), &Limits::depth(3)).pv, [castling]);
    }
}

#[test]
fn a_sacrifice_that_mates_in_two_is_found_at_a_modest_depth() {
    for fen in [
        "2rr3k/pp3pp1/1nnqbN1p/3pN3/2pP4/2P3Q1/PPB4P/R4RK1 w - - 0 1",
        "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 0 1",
        "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1",
    ] {
        assert_eq!(search("", fen, 12).score, Score::Mate(2), "{fen}");
    }
}

#[test]
fn a_perpetual_check_saves_the_game() {
    assert_eq!(search("", "6k1/6p1/8/7Q/8/rr6/1q4PP/7K w - - 0 1", 8).score, Score::Centi(0));
}

#[test]
fn every_kind_of_go_searches_the_same_tree() {
    let nodes_at_depth_8 = |options: &str, limits: &Limits| {
        let mut engine = engine_with(&ENTRY, options);
        engine.set_position(Some("r3r1k1/pp1q1pp1/4b1p1/3p2B1/3Q1R2/8/PPP3PP/4R1K1 w - - 0 1"), &[]).unwrap();
        let (signals, nodes) = (Signals::default(), std::sync::OnceLock::new());
        let listener = |report: &gamehouse_core::search::Report| {
            if report.depth == 8 {
                nodes.get_or_init(|| report.nodes);
                signals.stop();
            }
        };
        engine.search(limits, &[], &signals, &listener).unwrap();
        nodes.into_inner().unwrap()
    };
    let (to_a_depth, an_hour) = (nodes_at_depth_8("", &Limits::depth(9)), std::time::Duration::from_secs(3600));
    assert_eq!(nodes_at_depth_8("", &Limits::movetime(an_hour)), to_a_depth);
    assert_eq!(nodes_at_depth_8("", &Limits::default().analysing()), to_a_depth);
    assert_eq!(nodes_at_depth_8("WideAnalysis=false", &Limits::default().analysing()), to_a_depth);
}
