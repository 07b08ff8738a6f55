//! Whatever is past a stated limit is refused by name, in little memory.

use std::fs::{self, File};
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::driver::run_limited;

const LITTLE_MEMORY: &str = "-v 800000";

#[test]
fn records_past_a_limit_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let note = format!("{{{}}}\n", "x".repeat(1 << 20));
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all((" ".repeat(1 << 20) + "\n").as_bytes()).unwrap();
    let bomb = packer.finish().unwrap().repeat(300);
    for (name, contents, status, cause) in [
        ("plies.pgn", format!("1. {}*", "Nf3 Nf6 Ng1 Ng8 ".repeat(26_000)).into_bytes(), 1, "100000 plies"),
        ("nested.pgn", format!("1. e4 {}", "(1. d4 ".repeat(2000)).into_bytes(), 1, "1000 nested variations"),
        ("notes.pgn", format!("1. e4 {}*", note.repeat(70)).into_bytes(), 1, "64 MB in all"),
        ("long.mat", format!(" 3 point match\n\n Game 1\n{}", note.repeat(17)).into_bytes(), 2, "16 MB at most"),
        ("bomb.pgn.gz", bomb, 2, "expands to over 100 MB"),
    ] {
        fs::write(folder.path().join(name), contents).unwrap();
        run_limited(folder.path(), LITTLE_MEMORY, &format!("analyse {name} --check")).fails(status, cause);
    }
}

#[test]
fn files_and_requests_past_a_limit_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    // It is all one hole, and takes no room.
    File::create(folder.path().join("huge")).unwrap().set_len(3 << 30).unwrap();
    fs::write(folder.path().join("nested.xml"), "<met>".repeat(100_000)).unwrap();
    let engines = |count: usize| (0..count).map(|index| format!(" -engine name=e{index}")).collect::<String>();
    for (line, status, cause) in [
        ("analyse huge --check", 2, "line is over 16 MB"),
        ("rate huge", 2, "line is over 16 MB"),
        ("perft --suite huge", 2, "line is over 16 MB"),
        ("tune --params huge --each nodes=1 --rounds 1", 2, "line is over 16 MB"),
        ("tournament -config file=huge", 2, "line is over 16 MB"),
        ("train net huge --out new.net", 1, "limit of 1024 MB"),
        ("bench 1 -o EvalFile=huge", 2, "limit of 256 MB"),
        ("bench 1 -o BookFile=huge", 2, "limit of 2048 MB"),
        ("bench 1 --game checkers -o BookFile=huge", 2, "limit of 64 MB"),
        ("bench 1 --game backgammon -o MatchEquityFile=huge", 2, "limit of 1 MB"),
        ("bench 1 --game backgammon -o MatchEquityFile=nested.xml", 2, "nest over 64 deep"),
        ("perft 129", 2, "0..=128"),
        ("perft 5 --hash 100000", 1, "100000 MB of memory"),
        ("solve --game mancala -o Stones=6", 1, "more than 60"),
        (&format!("tournament -each nodes=1{}", engines(501)), 2, "at most 500 engines"),
        (&format!("tournament --game ludo -o Players=4 -each nodes=1{}", engines(200)), 2, "125000 different tables"),
    ] {
        run_limited(folder.path(), LITTLE_MEMORY, line).fails(status, cause);
    }
}
