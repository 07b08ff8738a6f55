//! Too little memory, and a cache that is shared or cannot be written.

use std::process::Command;

use serde_json::json;

use crate::driver::{PROGRAM, Pipe, game_names, run_in};

const ENDING: &str = "solve --game checkers --position B:WK1:BK29,K30,K31,K32 --json";

#[cfg(target_os = "linux")]
#[test]
fn what_cannot_be_had_is_refused_and_play_goes_on() {
    for game in game_names() {
        let line = format!("ulimit -v 800000 && exec \"$0\" --game {game}");
        let mut engine = Pipe::start(Command::new("sh").args(["-c", &line, PROGRAM]));
        engine.ask("isready", "readyok");
        let errors = engine.errors("setoption name Hash value 100000");
        // The others need no table, or never more than a small one.
        let has_table = !["backgammon", "snakes", "dicerace"].contains(&game);
        assert_eq!(errors.iter().any(|error| error.contains("memory")), has_table, "{game}: {errors:?}");
        engine.ask("go depth 2", "bestmove");
        engine.errors("setoption name Threads value 1024");
        engine.ask("go nodes 2000", "bestmove");
        assert!(engine.errors("x".repeat(3 << 20))[0].contains("too long"));
        engine.finish();
    }
}

#[test]
fn programs_that_build_one_table_at_once_all_get_it() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(run_in(folder.path(), ENDING).json()["values"], json!([1.0, 0.0])));
        }
    });
    let files = std::fs::read_dir(folder.path().join("cache/checkers")).unwrap();
    assert!(
        files.map(|file| file.unwrap().path()).all(|path| path.extension().is_some_and(|ending| ending == "table"))
    );
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_time() {
    // Permissions do not bind every user, but nobody can make a folder inside a file.
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cache"), "").unwrap();
    assert_eq!(run_in(folder.path(), ENDING).json()["values"], json!([1.0, 0.0]));
    run_in(folder.path(), "train tables --game checkers").fails(1, "cache");
}
