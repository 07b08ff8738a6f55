//! A write that fails, or is cut off, leaves the old file whole.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::driver::{PATIENCE, PROGRAM, Run, run_in, run_limited};

const GAME: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n[Result \"1-0\"]\n\n1. e4 e5 1-0\n\n";
const NOBODY: u32 = 65534;

/// A command for each kind of write. With a higher `step` each has more to write.
fn writes(step: u32) -> Vec<String> {
    let tournament = format!("tournament -engine name=a -engine name=b -each nodes=1 --seed 1 -rounds {step}");
    let chess = format!("{tournament} -maxmoves 3");
    vec![
        "rate in.pgn --html ratings.html".to_owned(),
        "rate in.pgn --csv ratings.csv".to_owned(),
        "analyse in.pgn --check --out checked.pgn".to_owned(),
        format!("analyse in.pgn --depth {step} --out judged.game"),
        format!("{chess} --out games.jsonl"),
        format!("{chess} -pgnout file=games.pgn"),
        format!("{chess} -epdout file=ends.epd"),
        format!("{chess} -config outname=command-{step}.json"),
        format!("{tournament} --game backgammon -matout matches"),
        "tune --params in.txt --each nodes=1 -maxmoves 3 --seed 1 --rounds 1 --html tuning.html".to_owned(),
        format!("train openings --game mancala -o Count={step} -o Nodes=10 --out openings.txt"),
        format!("train net --game mancala -o Rounds=1 --seed {step} --out mancala.net"),
        format!("train book --game checkers -o Positions={step} -o Nodes=100 --out book.txt"),
        format!("train data -o Positions=2 -o Files={step} --out data"),
    ]
}

/// Every file and folder under a folder. A folder's contents are given as none.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(contents(&path));
        }
        found.insert(path.clone(), fs::read(path).ok());
    }
    found
}

#[test]
fn a_full_disk_or_a_read_only_folder_is_an_error_that_changes_no_file() {
    let (folder, programs) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let folder = folder.path();
    fs::write(folder.join("in.pgn"), GAME).unwrap();
    fs::write(folder.join("in.txt"), "Level, int, 5, 1, 10, 1, 0.02\n").unwrap();
    for line in writes(1) {
        let run = run_in(folder, &line);
        assert_eq!(run.status, 0, "{line}: {}", run.err);
    }
    let before = contents(folder);
    let check = |line: &str, run: Run, causes: &[&str]| {
        assert!(run.status > 0 && causes.iter().any(|cause| run.err.contains(cause)), "{line}: {}", run.err);
        let after = contents(folder);
        assert!(before.iter().all(|(path, old)| after.get(path) == Some(old)), "{line}");
    };
    for line in writes(2) {
        check(&line, run_limited(folder, "-f 0", &line), &["too large"]);
    }

    // Permissions do not bind root, who therefore runs a copy of the program as somebody else.
    let program = programs.path().join("engine");
    assert!(Command::new("cp").arg(PROGRAM).arg(&program).status().unwrap().success());
    let paths = || before.keys().map(PathBuf::as_path).chain([folder, programs.path(), &program]);
    let set_modes = |mode| paths().for_each(|path| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap());
    set_modes(0o555);
    for line in writes(2) {
        let mut command = Command::new(&program);
        if folder.metadata().unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        let output = command.args(line.split(' ')).current_dir(folder).output().unwrap();
        check(&line, output.into(), &["read-only", "Permission denied"]);
    }
    set_modes(0o755);
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, started) = (folder.path(), Instant::now());
    fs::write(folder.join("old.pgn"), GAME).unwrap();
    let before = contents(folder);
    let mut command = Command::new(PROGRAM);
    command.args(["analyse", "-", "--check", "--out", "old.pgn"]).current_dir(folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // The input stays open, so the write cannot end.
    while contents(folder).values().flatten().all(|bytes| bytes.len() <= GAME.len()) {
        assert!(started.elapsed() < PATIENCE);
        input.write_all(GAME.repeat(500).as_bytes()).unwrap();
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_to_string(folder.join("old.pgn")).unwrap(), GAME);

    run_in(folder, "rate old.pgn --csv next.csv --json").json();
    fs::remove_file(folder.join("next.csv")).unwrap();
    assert!(contents(folder) == before, "the next write removes the draft");
}
