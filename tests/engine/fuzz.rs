//! Damaged input for every parser, and commands in any order. `GAMEHOUSE_FUZZ=N` does N times as much.

use std::path::Path;
use std::time::Duration;

use gamehouse::{Entry, GAMES};
use gamehouse_core::Random;
use gamehouse_core::options::{HASH, Kind, THREADS};
use gamehouse_testkit::fuzz::{damage, rounds};

use crate::driver::{Pipe, Run, run_in, type_in};
use crate::formats::{NET_GAMES, sample};

#[track_caller]
fn assert_unharmed(run: &Run, input: &[u8]) {
    let is_sound = (0..=2).contains(&run.status) && !run.err.contains("panicked");
    assert!(is_sound, "status {}: {}\n{}", run.status, run.err, input[..input.len().min(100_000)].escape_ascii());
}

/// A `position` line from a random game, in either form.
fn position_line(game: &Entry, random: &mut Random) -> String {
    let (mut board, mut moves) = (game.engine(), Vec::new());
    for _ in 0..random.below(120) {
        moves.extend(board.random_move(random).map(|token| board.play(&token).unwrap()));
    }
    match random.below(2) {
        0 => format!("position fen {}", board.position()),
        _ => format!("position startpos moves {}", moves.join(" ")),
    }
}

/// An option at an end of its range. Memory and threads stay small, since a large amount may really be had.
fn option_line(game: &Entry, random: &mut Random) -> String {
    let option = random.pick(&game.about.options().collect::<Vec<_>>());
    let value = match option.kind {
        _ if [HASH, THREADS].contains(option) => (1 + random.below(2)).to_string(),
        Kind::Flag { .. } => random.pick(&[true, false]).to_string(),
        Kind::Number { default, min, max } => random.pick(&[default, min, max, max.min(min + 1)]).to_string(),
        Kind::Text { default } => default.to_owned(),
    };
    format!("setoption name {} value {value}", option.name)
}

const GO_LINES: [&str; 10] = [
    "go depth 2",
    "go nodes 300",
    "go movetime 3",
    "go infinite",
    "go mate 1 movetime 2",
    "go wtime 20 btime 20 winc 1 binc 1 movestogo 3",
    "go p1time 1 p2time 0 p3time -5",
    "go ponder wtime 30 btime 30",
    "go ponder movetime 2",
    "go nodes 0",
];

fn check_script(folder: &Path, arguments: &str, first: &str, mut line: impl FnMut(&mut Random) -> String, seed: u64) {
    let (mut random, mut script) = (Random::new(seed), format!("{first}\n").into_bytes());
    for _ in 0..150 {
        let text = line(&mut random);
        let is_kept = random.below(3) == 0 || ["Hash", "Threads"].iter().any(|name| text.contains(name));
        script.extend(if is_kept { text.into_bytes() } else { damage(text.as_bytes(), &mut random) });
        script.push(b'\n');
    }
    script.extend(b"stop\n");
    assert_unharmed(&type_in(folder, arguments, &script), &script);
}

#[test]
fn protocol_lines() {
    const OTHERS: [&str; 9] =
        ["d", "eval", "query moves", "query chances", "perft 2", "isready", "uci", "ugi", "genfens 1 seed 1 book None"];
    let folder = tempfile::tempdir().unwrap();
    for (seed, game) in rounds(1).flat_map(|seed| GAMES.iter().map(move |game| (seed, game))) {
        let line = |random: &mut Random| match random.below(6) {
            0..3 => position_line(game, random),
            3 => option_line(game, random),
            4 => random.pick(&GO_LINES).to_owned(),
            _ => random.pick(&OTHERS).to_owned(),
        };
        check_script(folder.path(), &format!("--game {}", game.about.name), "", line, seed);
    }
}

#[test]
fn the_lines_of_other_dialects() {
    const HUB: [&str; 8] = [
        "pos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww moves=\"10-14 21-17 14x21x17\"",
        "pos pos=BeeeeeBeeeeeeeebeeeWeeeeweeeeeBee",
        "level time=-0.05 inc=0.1 moves=3",
        "level depth=2 nodes=100 move-time=0.002",
        "set-param name=variant value=english",
        "go think",
        "go ponder",
        "ponder-hit",
    ];
    const DROPS: [&str; 3] =
        ["position fen 3/1P1/p2[PPPPpppp] w - - 0 1 moves P@a3", "position startpos moves P@b2", "go depth 3"];
    let folder = tempfile::tempdir().unwrap();
    for seed in rounds(2) {
        check_script(folder.path(), "", "hub", |random| random.pick(&HUB).to_owned(), seed);
        let variant = "uci\nsetoption name UCI_Variant value tictactoe";
        check_script(folder.path(), "", variant, |random| random.pick(&DROPS).to_owned(), seed);
    }
    let backgammon = gamehouse::find_game("backgammon").unwrap();
    let board = "board:a:b:7:2:6:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0:1:3:1:3:1:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:1";
    let (read, mut engine) = (backgammon.about.socket.unwrap().read_position, backgammon.engine());
    assert!(read(board).is_ok());
    for seed in rounds(2000) {
        if let Ok(position) = read(&String::from_utf8_lossy(&damage(board.as_bytes(), &mut Random::new(seed)))) {
            let _ = engine.set_position(Some(&position), &[]).map(|()| engine.moves());
        }
    }
}

#[test]
fn every_go_gets_one_legal_answer_in_any_order_of_commands() {
    for (seed, game) in rounds(1).flat_map(|seed| GAMES.iter().map(move |game| (seed, game))) {
        let (mut random, mut engine, mut sent) = (Random::new(seed), Pipe::to(game.about.name), String::new());
        for _ in 0..100 {
            let line = match random.below(9) {
                0..3 => format!("query moves\n{}", random.pick(&GO_LINES)),
                3 => position_line(game, &mut random),
                4 => option_line(game, &mut random),
                _ => random.pick(&["stop", "stop", "ponderhit", "isready", "isready", "uginewgame"]).to_owned(),
            };
            engine.send(&line);
            sent += &(line + "\n");
            std::thread::sleep(Duration::from_micros(random.pick(&[0, 0, 0, 100, 1000, 5000])));
        }
        engine.send("stop");
        let heard = engine.finish();
        let after = |prefix| heard.iter().filter_map(move |line: &String| line.strip_prefix(prefix));
        assert_eq!(after("readyok").count(), sent.matches("isready").count(), "{sent}");
        assert_eq!(after("bestmove ").count(), sent.matches("\ngo ").count(), "{sent}");
        for (answer, legal) in after("bestmove ").zip(after("response")) {
            let (best, legal) = (answer.split(' ').next().unwrap(), Vec::from_iter(legal.split_whitespace()));
            assert!(legal.contains(&best) || legal.is_empty(), "{best} is not in {legal:?}:\n{sent}");
        }
    }
}

/// Runs each command, in which `FILE` stands for a damaged copy of `sound`.
fn check_file(name: &str, sound: &[u8], commands: &[&str], spoil: impl Fn(&[u8], &mut Random) -> Vec<u8>, cases: u64) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    for seed in [None].into_iter().chain(rounds(cases).map(Some)) {
        let bytes = seed.map_or_else(|| sound.to_vec(), |seed| spoil(sound, &mut Random::new(seed)));
        for command in commands {
            std::fs::write(&path, &bytes).unwrap();
            let run = run_in(folder.path(), &command.replace("FILE", name));
            assert_unharmed(&run, &bytes);
            assert!(seed.is_some() || run.status == 0, "{command}: {}", run.err);
        }
    }
}

#[test]
fn text_files() {
    const PGN: &str = "[Event \"a \\\"b\\\"\"]\n[White \"A\"]\n[Black \"B\"]\n[Result \"1-0\"]\n\n1. e4 {c} e5 (1... c5 $1) 2. Nf3 Nc6 \
        3. Bc4 Bc5 4. O-O 1-0\n\n[FEN \"4k3/P7/8/8/8/8/8/4K2R w K - 0 9\"]\n[Variant \"chess960\"]\n\n9. a8=Q+ Kd7 *\n";
    const PDN: &str = "[GameType \"21\"]\n1. 11-15 22-18 2. 15x22 {c} 25x18 1/2-1/2\n\n[FEN \"B:W14,15,22,23:BK10.\"]\n\
        [Rules \"ForcedCapture=false\"]\n1. 10x17x26x19x10 *\n";
    const EPD: &str = "4k3/8/8/8/8/8/4P3/4K3 w - - bm e4; id \"a\"; hmvc 3;\nstartpos moves e2e4 # b\n";
    const SUITE: &str = "@ Players=3\n0,0,0,0/0,0,0,0/0,0,0,0 1 - 0 ;D1 6 ;D2 6\n";
    let analyse = "analyse FILE --nodes 20 --threads 1 -o Hash=1 --json --out";
    let openings = "tournament -engine name=a -engine name=b -each nodes=1 option.Hash=1 -rounds 1 -maxmoves 2 -openings file=FILE";
    check_file("a.pgn", PGN.as_bytes(), &[&format!("{analyse} b.pgn"), "rate FILE"], damage, 20);
    check_file("a.pdn", PDN.as_bytes(), &[&format!("{analyse} b.pdn")], damage, 20);
    check_file("a.mat", &sample("match.mat"), &["analyse FILE --check --out b.mat"], damage, 20);
    check_file("a.game", &sample("game-1.game"), &[&format!("{analyse} b.game")], damage, 20);
    check_file(
        "a.jsonl",
        &sample("tournament-1.jsonl"),
        &["rate FILE --html b.html", "analyse FILE --check"],
        damage,
        20,
    );
    check_file("a.epd", EPD.as_bytes(), &[openings], damage, 10);
    check_file("ludo-perft.txt", SUITE.as_bytes(), &["perft 2 --suite FILE"], damage, 20);
    let sgf = include_bytes!("../../engines/backgammon/tests/records/gnubg.sgf");
    check_file("a.sgf", sgf, &["analyse FILE --check --out b.sgf"], damage, 20);
    let tune = "tune --params FILE --game tictactoe --each nodes=1 --rounds 1";
    check_file("params", b"# levels\nLevel, int, 1, 0, 10, 2, 0.1\n\"Hash\";int;1;1;2;0,5;0,1\n", &[tune], damage, 20);
    let grow = "train book --game checkers -o Positions=3 -o Nodes=100 --out FILE";
    check_file("book.txt", &sample("book-1.txt"), &[grow], damage, 5);
    check_file("book.txt", &sample("book-3.txt"), &[&grow.replace("=3", "=6")], damage, 10);
}

/// Damage that the checksum does not show.
fn damage_and_seal(sound: &[u8], random: &mut Random) -> Vec<u8> {
    const LABEL: usize = 12;
    let mut bytes = sound[..sound.len() - size_of::<u32>()].to_vec();
    let start = LABEL + random.below(64);
    match random.below(4) {
        0 => bytes.truncate(LABEL + random.below(bytes.len() - LABEL)),
        1 => bytes[start] = random.bits() as u8,
        2 => bytes[start..].fill(random.pick(&[0, 0x7f, 0x80, 0xff])),
        _ => bytes[start..].fill_with(|| random.bits() as u8),
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn binary_files() {
    for game in NET_GAMES {
        let moves = match game {
            "backgammon" => "r31",
            "ludo" => "r6 m0 r6",
            _ => "",
        };
        let think = format!("--game {game} -o EvalFile=FILE 'position startpos moves {moves}' 'go nodes 1000'");
        check_file("a.net", &sample(&format!("{game}-1.net.zlib")), &[&think], damage_and_seal, 4);
    }
    let ending = "--game checkers 'position fen W:WK1:BK29,K30,K31,K32' 'go nodes 1000'";
    check_file("cache/checkers/0m4k-0m1k.table", &sample("checkers-1.table"), &[ending], damage_and_seal, 10);
    let fit = "train net FILE -o Passes=1 --threads 1 --out b.net";
    check_file("a.ghdata", &sample("chess-1.ghdata"), &[fit], damage_and_seal, 2);
    // The key of the start, and e2e4.
    let entry = [0x46, 0x3b, 0x96, 0x18, 0x16, 0x91, 0xfc, 0x9c, 0x03, 0x1c, 0, 1, 0, 0, 0, 0];
    check_file("a.bin", &entry.repeat(3), &["-o OwnBook=true -o BookFile=FILE 'go movetime 1'"], damage, 10);
}
