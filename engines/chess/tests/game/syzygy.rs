//! Real tables. These tests run when `GAMEHOUSE_SYZYGY` names a folder with those of three and four pieces.

use std::path::{Path, PathBuf};

use gamehouse_chess::{Chess, ENTRY};
use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::{Engine, Game, Refusal};
use gamehouse_testkit::engine_with;
use tempfile::TempDir;

const PAWN_WINS: &str = "4k3/8/4K3/4P3/8/8/8/8 w - - 0 1";
const PAWN_DRAWS: &str = "4k3/8/4P3/4K3/8/8/8/8 w - - 0 1";
const QUEEN_BEATS_ROOK: &str = "8/8/2r5/3k4/8/8/8/K3Q3 w - - 0 1";
const ROOK_LOSES: &str = "8/8/2r5/3k4/8/8/1K6/4Q3 b - - 0 1";
/// It has five pieces, so only probes inside the search can show that taking the knight wins.
const CAPTURE_WINS: &str = "7r/6k1/8/8/1n6/8/8/K3Q3 w - - 0 1";

fn real_tables() -> Option<PathBuf> {
    std::env::var_os("GAMEHOUSE_SYZYGY").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

fn three_piece_copy(tables: &Path) -> TempDir {
    copy_of(tables, |name| name.len() == "KQvK.rtbw".len())
}

fn copy_of(tables: &Path, is_wanted: impl Fn(&str) -> bool) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in tables.read_dir().unwrap().map(Result::unwrap) {
        if is_wanted(entry.file_name().to_str().unwrap()) {
            std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
    }
    folder
}

fn set_path(engine: &mut dyn Engine, folder: &Path) -> Result<(), Refusal> {
    engine.set_option(Chess::ABOUT.option("SyzygyPath").unwrap(), folder.to_str().unwrap())
}

fn engine_on(folder: &Path) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, "Hash=1");
    set_path(engine.as_mut(), folder).unwrap();
    engine
}

/// 1 for a win, 0 for a draw and -1 for a loss, if the tables were used.
fn result(engine: &mut dyn Engine, fen: &str) -> Option<i32> {
    const SURE: i32 = 15_000;
    engine.new_game();
    engine.set_position(Some(fen), &[]).unwrap();
    let report = engine.search(&Limits::depth(3), &[], &Signals::default(), &|_| ()).unwrap().report.unwrap();
    (report.tbhits > Some(0)).then(|| (report.lines[0].score.rank() / SURE).signum())
}

#[test]
fn engines_on_one_path_probe_at_once_while_others_come_and_go() {
    let Some(tables) = real_tables() else { return };
    let small = three_piece_copy(&tables);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                let mut engine = engine_on(&tables);
                for _ in 0..20 {
                    for (fen, wanted) in
                        [(PAWN_WINS, 1), (PAWN_DRAWS, 0), (QUEEN_BEATS_ROOK, 1), (ROOK_LOSES, -1), (CAPTURE_WINS, 1)]
                    {
                        assert_eq!(result(engine.as_mut(), fen), Some(wanted), "{fen}");
                    }
                }
            });
        }
        for _ in 0..5 {
            assert_eq!(result(engine_on(small.path()).as_mut(), PAWN_WINS), Some(1));
        }
    });
}

#[test]
fn each_engine_keeps_the_tables_of_its_own_path() {
    let Some(tables) = real_tables() else { return };
    let folder = three_piece_copy(&tables);
    let (mut small, mut large) = (engine_on(folder.path()), engine_on(&tables));
    assert_eq!(result(large.as_mut(), QUEEN_BEATS_ROOK), Some(1));
    assert_eq!(result(small.as_mut(), PAWN_WINS), Some(1));
    assert_eq!(result(small.as_mut(), "8/8/2k5/2p5/8/8/5P2/5K2 w - - 0 1"), None);

    assert!(set_path(large.as_mut(), &folder.path().join("missing")).is_err());
    assert_eq!(result(large.as_mut(), QUEEN_BEATS_ROOK), Some(1));
    drop(large);
    assert_eq!(result(small.as_mut(), PAWN_DRAWS), Some(0));

    set_path(small.as_mut(), &tables).unwrap();
    assert_eq!(result(small.as_mut(), QUEEN_BEATS_ROOK), Some(1));
    set_path(small.as_mut(), Path::new("")).unwrap();
    assert_eq!(result(small.as_mut(), PAWN_WINS), None);
}

#[test]
fn every_line_is_ranked_by_the_tables() {
    let Some(tables) = real_tables() else { return };
    let (mut engine, mut judge) = (engine_on(&tables), engine_on(&tables));
    engine.set("MultiPV", "30").unwrap();
    for fen in [PAWN_WINS, "8/8/8/4k3/8/8/3KP3/8 w - - 0 1", "8/3k4/8/3K4/3P4/8/8/8 b - - 0 1", QUEEN_BEATS_ROOK] {
        engine.set_position(Some(fen), &[]).unwrap();
        let lines = engine.search(&Limits::depth(1), &[], &Signals::default(), &|_| ()).unwrap().report.unwrap().lines;
        let mut results = Vec::new();
        for line in &lines {
            judge.set_position(Some(fen), &[&line.pv[0]]).unwrap();
            let (after, is_over) = (judge.position(), judge.scores().is_some());
            results.push(if is_over { 0 } else { -result(judge.as_mut(), &after).unwrap() });
            assert_eq!((line.score.rank() / 15_000).signum(), results[results.len() - 1], "{fen}: {line:?}");
        }
        assert!(results.is_sorted_by(|better, worse| better >= worse), "{fen}: {results:?}");
    }
}

#[test]
fn results_serve_without_distances() {
    let Some(tables) = real_tables() else { return };
    let folder = copy_of(&tables, |name| name.ends_with(".rtbw"));
    let mut engine = engine_on(folder.path());
    for _ in 0..2 {
        for (fen, wanted) in
            [(PAWN_WINS, 1), (PAWN_DRAWS, 0), (QUEEN_BEATS_ROOK, 1), (ROOK_LOSES, -1), (CAPTURE_WINS, 1)]
        {
            assert_eq!(result(engine.as_mut(), fen), Some(wanted), "{fen}");
        }
    }
}

#[test]
fn the_probing_options_are_obeyed() {
    let Some(tables) = real_tables() else { return };
    let (mut engine, too_late) = (engine_on(&tables), "8/8/8/3k4/8/8/8/R6K w - - 90 80");
    assert_eq!(result(engine.as_mut(), too_late), Some(0));
    engine.set("Syzygy50MoveRule", "false").unwrap();
    assert_eq!(result(engine.as_mut(), too_late), Some(1));
    engine.set("SyzygyProbeDepth", "20").unwrap();
    assert_eq!(result(engine.as_mut(), CAPTURE_WINS), None);
    engine.set("SyzygyProbeLimit", "3").unwrap();
    assert_eq!(result(engine.as_mut(), PAWN_WINS), Some(1));
    assert_eq!(result(engine.as_mut(), "8/8/2k5/2p5/8/8/5P2/5K2 w - - 0 1"), None);
}
