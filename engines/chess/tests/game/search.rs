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

    // The double step wins the race only if it cannot be taken.
    let race = "8/8/8/8/1p6/8/P6k/1K6 w - -";
    assert_eq!(search("EnPassant=false", race, 16).pv[0], "a2a4");
    assert!(search("EnPassant=false", race, 16).score.rank() > search("", race, 16).score.rank());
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

/// The best move and the nodes of the first depth that ends past so many nodes, in a search with no count to keep to.
fn best_after(engine: &mut dyn Engine, limits: &Limits, nodes: u64) -> (String, u64) {
    let (signals, first_past_the_count) = (Signals::default(), std::sync::OnceLock::new());
    let listener = |report: &gamehouse_core::search::Report| {
        if report.nodes > nodes {
            first_past_the_count.get_or_init(|| (report.lines[0].pv[0].clone(), report.nodes));
            signals.stop();
        }
    };
    engine.search(limits, &[], &signals, &listener).unwrap();
    first_past_the_count.into_inner().unwrap()
}

#[test]
fn analysis_finds_combinations() {
    for (fen, winner) in [
        ("5rk1/1b3p1p/pp3p2/3n1N2/1P6/P1qB1PP1/3Q3P/4R1K1 w - - 0 1", "d2h6"),
        ("r3r1k1/pp1q1pp1/4b1p1/3p2B1/3Q1R2/8/PPP3PP/4R1K1 w - - 0 1", "d4g7"),
    ] {
        let mut engine = engine_with(&ENTRY, "");
        engine.set_position(Some(fen), &[]).unwrap();
        assert_eq!(best_after(&mut *engine, &Limits::default().analysing(), 40_000).0, winner, "{fen}");
    }
}

#[test]
fn only_a_search_that_analyses_is_wide() {
    let an_hour = Limits::movetime(std::time::Duration::from_secs(3600));
    let best = |options: &str, limits: &Limits| {
        let mut engine = engine_with(&ENTRY, options);
        engine.set_position(Some("r3r1k1/pp1q1pp1/4b1p1/3p2B1/3Q1R2/8/PPP3PP/4R1K1 w - - 0 1"), &[]).unwrap();
        best_after(&mut *engine, limits, 40_000)
    };
    // The node count tells the two searches apart, whatever move each finds.
    let narrow = best("WideAnalysis=false", &an_hour);
    assert_eq!(best("", &an_hour), narrow);
    assert_ne!(best("", &an_hour.analysing()), narrow);
}
