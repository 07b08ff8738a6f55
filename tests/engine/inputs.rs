//! Where records and positions come from: any encoding, compressed, piped or pasted.

use std::fs;
use std::io::Write;

use gamehouse::records::{Reader, play_list};
use gamehouse::{GAMES, Random, find_game, find_position};

use crate::driver::{run, run_in, type_in};
use crate::pgn::{only, read, tokens};

const GAME: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n[Result \"1-0\"]\n\n1. e4 e5 1-0\n\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn white_of(bytes: &[u8]) -> Vec<String> {
    read(bytes).into_iter().map(|record| record.unwrap().transcript.names.remove(0)).collect()
}

#[test]
fn names_are_read_in_the_encoding_that_they_were_saved_in() {
    let western = [
        "Šimek, Aleš",
        "Müller, Jörg",
        "René",
        "Muñoz",
        "Søren",
        "Ångström",
        "Þórðarson, Guðmundur",
        "João",
        "Niccolò",
        "Weiß",
        "Hübner",
        "Çelik",
        "Anaïs",
        "Sæther",
        "O’Kelly",
        "Vallejo Pons, Ibáñez",
        "Jóhann",
        "Lefèvre",
        "Öst",
    ];
    let others = [(encoding_rs::WINDOWS_1251, "Карпов, Анатолий Евгеньевич")];
    for (encoding, name) in western.map(|name| (encoding_rs::WINDOWS_1252, name)).into_iter().chain(others) {
        assert_eq!(white_of(&encoding.encode(&GAME.replace("Ann", name)).0), [name]);
    }
}

#[test]
fn an_accent_may_come_late_and_files_may_be_joined() {
    let accented = GAME.replace("Ann", "René");
    let (plain, legacy) = (format!("{{{}}}\n", "a".repeat(300_000)), encoding_rs::WINDOWS_1252.encode(&accented).0);
    let marked = format!("\u{feff}{accented}");
    for parts in [[&legacy, marked.as_bytes()], [accented.as_bytes(), &legacy]] {
        assert_eq!(white_of(&[plain.as_bytes(), parts[0], parts[1]].concat()), ["René", "René"]);
    }
}

#[test]
fn compressed_input_is_read_by_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let games = GAME.repeat(3000);
    let skipped_frame = [0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 7];
    let (first, second) = games.as_bytes().split_at(100);
    for bytes in [
        games.clone().into_bytes(),
        [gzip(first), gzip(second)].concat(),
        [&skipped_frame[..], &zstd(first), &zstd(second)].concat(),
    ] {
        assert_eq!(type_in(folder.path(), "analyse - --check --json", &bytes).json()["games"], 3000);
        assert!(type_in(folder.path(), "rate -", &bytes).out.contains("3000"));
    }
    fs::write(folder.path().join("book"), gzip(b"1. a3 h6 *")).unwrap();
    let line = "tournament -engine name=a -engine name=b -each nodes=1 -rounds 1 -maxmoves 2 -openings file=book";
    run_in(folder.path(), &format!("{line} -pgnout file=out.pgn --json")).json();
    assert!(fs::read_to_string(folder.path().join("out.pgn")).unwrap().contains("1. a3"));
}

#[test]
fn input_that_is_cut_short_or_expands_too_far_is_refused() {
    let refusal = |bytes: &[u8]| {
        let mut reader = Reader::new(bytes, "in".as_ref(), None)?;
        while reader.next_record()?.is_some() {}
        Ok::<(), gamehouse::FileError>(())
    };
    let (games, megabyte) = (GAME.repeat(100), format!("%{}\n", "a".repeat(1 << 20)));
    for (bytes, cause) in [
        (gzip(games.as_bytes())[..80].to_vec(), "cannot decompress"),
        (zstd(games.as_bytes())[..40].to_vec(), "cannot decompress"),
        (zstd(&[0; 1 << 20]).repeat(10_000), "over 16 MB"),
        (zstd(megabyte.as_bytes()).repeat(10_000), "expands to over 100 MB"),
        (b"PK\x03\x04".to_vec(), "unpack it"),
    ] {
        let said = refusal(&bytes).unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn the_content_names_the_format_and_the_game() {
    let texts = [
        ("chess", GAME),
        ("chess", "[Event \"7 point match\"]\n1. e4 {\n7 point match\n} *"),
        ("checkers", "[Event \"a\"]\n1. 11-15 *"),
        ("checkers", "[FEN \"W:W21,26:B9\"]\n0-1"),
        ("backgammon", include_str!("../formats/match.mat")),
        ("mancala", include_str!("../formats/game-1.game")),
    ];
    for name in ["a.txt", "a.pgn", "a.pdn", "a.mat", "a"] {
        for (game, text) in texts {
            let (_, record) =
                Reader::new(text.as_bytes(), name.as_ref(), None).unwrap().next_record().unwrap().unwrap();
            assert_eq!(record.unwrap().game.about.name, game, "{name}: {text}");
        }
    }
    assert_eq!(tokens(&only("{\"Quiet\" play} 1. d4 *")), "d2d4");
}

#[test]
fn a_position_names_its_game_and_a_list_is_read_as_it_is_written() {
    let mut random = Random::new(1);
    for game in GAMES {
        let (mut board, mut written, mut played) = (game.engine(), Vec::new(), Vec::new());
        while played.len() < 30
            && let Some(token) = board.random_move(&mut random)
        {
            let found = find_position(&board.position()).unwrap();
            assert_eq!((found.about().name, found.position()), (game.about.name, board.position()));
            written.push(board.play_and_describe(&token).unwrap());
            played.push(token);
        }
        for list in [&written, &played] {
            assert_eq!(play_list(game.engine().as_mut(), &list.join(" ")).unwrap(), played, "{list:?}");
        }
    }
}

#[test]
fn a_list_may_have_numbers_marks_and_a_result() {
    let played = |game: &str, list: &str| {
        play_list(find_game(game).unwrap().engine().as_mut(), list).map(|tokens| tokens.join(" "))
    };
    for (game, list, wanted) in [
        ("backgammon", "3-1: 8/5 6/5 4-2: 8/4 6/4", "r31 8/5,6/5 nodouble r42 8/4,6/4"),
        ("chess", "1.e4! {best} 1... c5 $1 2. Nf3 ± -- 1-0", "e2e4 c7c5 g1f3 --"),
        ("checkers", "1. 11-15 22-18 2. 15-22", "11-15 22-18 15x22"),
        ("backgammon", "1) 31: 8/5 6/5 42: 8/4 6/4", "r31 8/5,6/5 nodouble r42 8/4,6/4"),
    ] {
        assert_eq!(played(game, list).unwrap(), wanted);
    }
    for (game, list, cause) in
        [("chess", "1. e4 e4", "move 2 of"), ("mancala", "9", "move 1 of"), ("backgammon", "r31 8/5 6/4", "8/5 6/4")]
    {
        let said = played(game, list).unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn the_position_flag_takes_what_people_paste() {
    let nodes = |line: &str| run(&format!("perft {line} --threads 1 --json")).json()["nodes"].clone();
    assert_eq!(nodes("4 --position 'bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9'"), 326_672);
    assert_eq!(nodes("1 --position B:W21-32:B1-12 --moves '1. 11-15 22-18'"), 1);
    run("perft 1 --position B:W33:B1").fails(2, "in checkers, a square is");
    run("perft 1 --game chess --position B:W32:B1").fails(2, "a FEN has");
    let board = "4k3/8/8/8/8/8/8/R3K3 w Q -";
    for (operations, counters) in
        [("bm Ra8+; id \"a; b\";", "0 1"), ("hmvc 3; fmvn 9;", "3 9"), ("2 5 ;D1 16", "2 5"), ("bm Ra8", "0 1")]
    {
        assert_eq!(find_position(&format!("{board} {operations}")).unwrap().position(), format!("{board} {counters}"));
    }
}

#[test]
fn a_position_may_be_pasted_with_its_tag_or_from_a_web_page() {
    assert_eq!(find_position(" [FEN \"W:W21,22:B1,2\"]").unwrap().position(), "W:W21,22:B1,2");
    assert_eq!(find_position("4k3/8/8/8/8/8/8/R3K3 w – – 0 1").unwrap().position(), "4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
}

/// Most moves are read with no list of legal moves, so that way is checked against the list.
#[test]
fn san_names_exactly_the_legal_moves() {
    let (mut board, mut random) = (find_game("chess").unwrap().engine(), Random::new(2));
    let origins = ["", "N", "B", "R", "Q", "K", "Nx", "Rax", "Rh", "ax", "bx", "dx", "ex", "hx"];
    for _ in 0..300 {
        let legal = board.moves();
        for token in &legal {
            let san = board.play_and_describe(token).unwrap();
            board.undo();
            assert_eq!(&board.read_written(&san).unwrap(), token);
        }
        for _ in 0..200 {
            let square = format!("{}{}", random.pick(&['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']), 1 + random.below(8));
            if let Ok(token) = board.read_written(&format!("{}{square}", random.pick(&origins))) {
                assert!(legal.contains(&token) && token[2..] == square, "{} {token}", board.position());
            }
        }
        match board.random_move(&mut random).filter(|token| board.play(token).is_ok() && board.scores().is_none()) {
            Some(_) => {}
            None => board.set_position(None, &[]).unwrap(),
        }
    }
}

#[test]
fn the_move_number_follows_moves_and_takebacks() {
    let mut board = find_game("checkers").unwrap().engine();
    board.set_position(None, &["11-15", "23-19", "8-11"]).unwrap();
    board.play_null_move().unwrap();
    for number in [3, 2, 2, 1, 1] {
        assert_eq!(board.move_number(), number);
        board.undo();
    }
}

#[test]
fn an_empty_file_has_no_game_whatever_its_ending() {
    for name in ["a.pgn", "a.pdn", "a.mat", "a.sgf"] {
        let mut reader = Reader::new(&b"\n"[..], name.as_ref(), None).unwrap();
        assert!(reader.next_record().unwrap().is_none(), "{name}");
    }
}
