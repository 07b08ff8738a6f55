//! No output destroys anything by mistake.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use gamehouse::records::{Format, Output};

use crate::driver::{run_in, run_limited, type_in};

const GAME: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n[Result \"1-0\"]\n\n1. e4 e5 1-0\n\n";
const TOURNAMENT: &str = "tournament -engine name=a -engine name=b -each nodes=1 -rounds 1 -maxmoves 3";

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.pgn", GAME), ("b.pgn", GAME), ("notes.pgn", "Buy milk.\n"), ("notes.html", "Buy milk.\n")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    fs::write(folder.path().join("s1.jsonl"), include_str!("../formats/tournament-1.jsonl")).unwrap();
    folder
}

fn contents(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let entry = |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap());
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().flatten().map(entry).collect();
    files.sort();
    files
}

#[test]
fn neither_an_input_nor_another_kind_of_file_is_replaced() {
    let folder = folder();
    fs::hard_link(folder.path().join("a.pgn"), folder.path().join("twin.pgn")).unwrap();
    let before = contents(folder.path());
    for (line, cause) in [
        ("rate --html s1.jsonl a.pgn", "not a web page"),
        ("rate a.pgn --html notes.html", "not a web page"),
        ("rate a.pgn --html twin.pgn", "it is an input"),
        ("rate a.pgn --html new.pdf", "does not end in .pdf"),
        ("rate a.pgn --html nowhere/new.html", "no such folder"),
        ("analyse a.pgn --check --out twin.pgn", "it is an input"),
        ("analyse a.pgn --check --out notes.pgn", "would be overwritten"),
        ("analyse a.pgn --check --out s1.jsonl", "would be overwritten"),
        ("analyse a.pgn --check --out new.txt", "not as .txt"),
        ("train openings --out a.pgn", "not the work of a training"),
        ("train net --game mancala --out notes.html", "not the work of a training"),
        (&format!("{TOURNAMENT} -openings file=a.pgn -pgnout file=a.pgn append=false"), "it is an input"),
        (&format!("{TOURNAMENT} -openings file=a.pgn -pgnout file=twin.pgn"), "it is an input"),
        (&format!("{TOURNAMENT} -pgnout file=notes.pgn append=false"), "not plain PGN"),
        (&format!("{TOURNAMENT} -pgnout file=s1.jsonl"), "not plain PGN"),
        (&format!("{TOURNAMENT} -pgnout file=new.pgn.gz"), "does not end in .gz"),
        (&format!("{TOURNAMENT} --out new.pgn"), "does not end in .pgn"),
    ] {
        run_in(folder.path(), line).fails(2, cause);
        assert!(contents(folder.path()) == before, "{line}");
    }
    Output::Games(Format::Tagged).guard(&folder.path().join("b.pgn"), &[&folder.path().join("a.pgn")]).unwrap();
}

#[test]
fn links_pipes_and_modes_are_kept() {
    let folder = folder();
    let (link, page, pipe) =
        (folder.path().join("link.html"), folder.path().join("page.html"), folder.path().join("pipe"));
    symlink("page.html", &link).unwrap();
    run_in(folder.path(), "rate a.pgn --html link.html --json").json();
    fs::set_permissions(&page, fs::Permissions::from_mode(0o600)).unwrap();
    type_in(folder.path(), "rate - --html link.html --json", GAME.replace("Ann", "Eve")).json();
    assert!(link.is_symlink() && fs::read_to_string(&page).unwrap().contains("Eve"));
    assert_eq!(page.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    for (line, start) in
        [("rate a.pgn --html pipe", "<!doctype"), (&format!("{TOURNAMENT} -pgnout file=pipe"), "[Event")]
    {
        let pipe = pipe.clone();
        let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
        run_in(folder.path(), &format!("{line} --json")).json();
        assert!(reader.join().unwrap().starts_with(start), "{line}");
    }
}

#[test]
fn a_limit_on_size_is_an_error_that_leaves_nothing_torn() {
    let folder = folder();
    let before = contents(folder.path());
    for line in ["rate a.pgn --html new.html", &format!("{TOURNAMENT} -pgnout file=b.pgn")] {
        run_limited(folder.path(), "-f 0", line).fails(1, "too large");
        assert!(contents(folder.path()) == before, "{line}");
    }
}

#[test]
fn only_the_drafts_of_dead_runs_are_removed() {
    let folder = folder();
    let [stale, live, own] =
        [".draft-gamehouse-a", ".draft-gamehouse-b", ".draft-letter"].map(|name| folder.path().join(name));
    let files = [&stale, &live, &own].map(|path| File::create(path).unwrap());
    files[1].lock().unwrap();
    run_in(folder.path(), "rate a.pgn --html new.html --json").json();
    assert_eq!([stale, live, own].map(|path| path.exists()), [false, true, true]);
}
