//! A sample of each of our file formats, which every later release must open whole.
//!
//! The sample nets have a repeating pattern for weights, so that they pack small. Their scores pin the order of the
//! weights and the meaning of the inputs.

use std::path::Path;

use crate::driver::{run_in, type_in};

pub const NET_GAMES: [&str; 6] = ["chess", "checkers", "chinese-checkers", "backgammon", "mancala", "ludo"];

pub fn sample(name: &str) -> Vec<u8> {
    let bytes = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)).unwrap();
    if name.ends_with(".zlib") { miniz_oxide::inflate::decompress_to_vec_zlib(&bytes).unwrap() } else { bytes }
}

fn folder_with(sample_name: &str, file: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, sample(sample_name)).unwrap();
    folder
}

#[test]
fn nets_of_version_1() {
    let cases = [
        ("e2e4 d7d5 e4d5", "cp 340"),
        ("11-15 22-18 15x22 25x18", "cp 14"),
        ("d1e5 n1m5 c2e8", "cp -14"),
        ("r31 8/5,6/5", "cp 49 equity 0.4949 expect 1.288526 1.66594"),
        ("3 6 2", "cp 260"),
        ("r6 m0 r4 m1", "cp -1 expect 0.504931 0.495069"),
    ];
    for (game, (moves, worth)) in NET_GAMES.into_iter().zip(cases) {
        let folder = folder_with(&format!("{game}-1.net.zlib"), "old.net");
        let lines = format!("setoption name EvalFile value old.net\nposition startpos moves {moves}\neval\n");
        let said = type_in(folder.path(), &format!("--game {game}"), &lines).out;
        assert!(said.starts_with(&format!("info score {worth}")), "{game}: {said}");
    }
}

#[test]
fn nets_of_version_2() {
    let cases = [
        ("checkers", "startpos moves 11-15 22-18 15x22 25x18", "cp -54"),
        ("checkers", "fen W:WK1,20,27:BK29,K30,5,9", "cp -32"),
        ("backgammon", "startpos moves r31 8/5,6/5", "cp -3 equity -0.0317 expect 1.498428 1.445774"),
        ("ludo", "fen 0,5,20,33/0,0,4,27 1 - 0", "cp -5 expect 0.475206"),
        ("ludo", "fen 0,5,20,33/0,0,4,27/2,9,9,50/0,15,31,57 2 - 0", "cp -50 expect 0.265916 0.252422"),
    ];
    for (game, position, worth) in cases {
        let folder = folder_with(&format!("{game}-2.net.zlib"), "old.net");
        let lines = format!("setoption name EvalFile value old.net\nposition {position}\neval\n");
        let said = type_in(folder.path(), &format!("--game {game}"), &lines).out;
        assert!(said.starts_with(&format!("info score {worth}")), "{game}: {said}");
    }
}

#[test]
fn a_checkers_table_of_version_1() {
    let table = "cache/checkers/0m4k-0m1k.table";
    let folder = folder_with("checkers-1.table", table);
    // Only `solve` and `train` build tables, so a search that has the value has read it.
    let said = type_in(folder.path(), "--game checkers", "position fen W:WK1:BK29,K30,K31,K32\ngo depth 1\n").out;
    assert!(said.contains("score cp -30000"), "{said}");
}

#[test]
fn a_book_of_version_1() {
    let folder = folder_with("book-1.txt", "book.txt");
    let made = run_in(folder.path(), "train book --game checkers -o Positions=3 -o Nodes=100 --out book.txt");
    assert!(made.out.contains("with 3 positions"), "{}{}", made.out, made.err);
    assert_eq!(std::fs::read(folder.path().join("book.txt")).unwrap(), sample("book-1.txt"));
}

#[test]
fn chess_training_data_of_version_1() {
    let folder = folder_with("chess-1.ghdata", "old.ghdata");
    let made = run_in(folder.path(), "train net old.ghdata -o Passes=1 --threads 1 --out new.net");
    assert!(made.out.contains("from 120 positions labelled by Gamehouse"), "{}{}", made.out, made.err);
}

#[test]
fn a_checkpoint_of_version_2() {
    // It is of a finished run whose weights are all zero, so the net that comes of it sees no lead anywhere.
    let folder = folder_with("mancala-2.checkpoint.zlib", "new.net.checkpoint");
    let made = run_in(folder.path(), "train net --game mancala -o Rounds=1 --seed 1 --out new.net");
    assert_eq!(made.status, 0, "{}", made.err);
    let net = std::fs::read(folder.path().join("new.net")).unwrap();
    assert!(net[24..net.len() - 4].iter().all(|&byte| byte == 0));
}
