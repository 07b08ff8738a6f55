//! Other programs' protocols, and a stranger's client of ours.

#[path = "../../examples/client.rs"]
#[allow(dead_code)]
mod client;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Command;

use crate::driver::{PATIENCE, PROGRAM, Pipe, run};

#[test]
fn the_example_client_plays_whole_games() {
    assert_eq!(client::play(PROGRAM, "tictactoe").unwrap().1, "0.5 0.5");
    assert!(client::play(PROGRAM, "ludo").unwrap().0.iter().any(|ply| ply == "r6"));
    assert!(client::play(PROGRAM, "poker").is_err());
}

#[test]
fn hub_takes_a_jump_with_its_captures_in_any_order() {
    let mut engine = Pipe::start(Command::new(PROGRAM).arg("hub"));
    assert!(engine.until("hub", "wait").iter().any(|line| line.starts_with("param name=variant value=english")));
    assert_eq!(engine.until("set-param name=variant value=english\nnonsense\ninit", "ready"), ["ready"]);
    let ring = "pos pos=WeeeeeeeeebbeeeeeebbeeeWeeeeeeeee";
    assert_eq!(engine.ask(&format!("{ring}\nlevel depth=2\ngo think"), "done"), "move=10x10x14x15x22x23");
    assert_eq!(engine.ask(&format!("{ring} moves=\"10x10x23x14x22x15\"\ngo think"), "done"), "move=0-0");
    assert!(engine.ask("pos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww moves=\"1-5\"", "error").contains("occupied"));
    assert!(
        engine.ask("pos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww\nlevel depth=3\ngo analyze", "done").starts_with("move=")
    );
    assert!(engine.ask("set-param name=variant value=frisian", "error").contains("only variant"));
    engine.send("pos pos=Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww moves=\"10-14 21-17\"\nlevel time=-0.05 inc=0.1\ngo ponder");
    engine.until("ping", "pong");
    assert!(engine.ask("ponder-hit", "done").starts_with("move=14x21x17"));
}

#[test]
fn the_referee_speaks_hub_too() {
    let result = run(
        "tournament --game checkers -engine name=a proto=hub -engine name=b -each depth=3 -rounds 2 --seed 1 --json",
    )
    .json();
    assert_eq!(
        (result["engines"][0]["forfeits"].as_u64(), result["engines"][0]["score"].as_f64()),
        (Some(0), Some(0.5))
    );
}

#[test]
fn cute_chess_plays_tic_tac_toe_as_a_variant() {
    let mut engine = Pipe::to("chess");
    assert!(
        engine
            .until("uci", "uciok")
            .contains(&"option name UCI_Variant type combo default chess var chess var tictactoe".into())
    );
    engine.send("setoption name UCI_Variant value tictactoe\nucinewgame");
    assert_eq!(engine.ask("position startpos moves P@a1 P@b1 P@a2 P@b2\ngo wtime 1000 btime 1000", "bestmove"), "P@a3");
    assert_eq!(engine.ask("position fen 3/PP1/p2[PPPppp] b - - 0 2\ngo movetime 100", "bestmove"), "P@c2");
    assert_eq!(engine.ask("setoption name UCI_Variant value chess\ngo depth 1 searchmoves e2e4", "bestmove"), "e2e4");
}

#[test]
fn the_socket_outlives_bad_lines_and_dropped_connections() {
    const OPENING: &str = "board:a:b:0:0:0:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0:-1:DICE:DICE:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:1";
    let mut server = Pipe::start(Command::new(PROGRAM).args(["listen", "0", "--depth", "1"]));
    let address = server.ask("", "listening on");
    assert!(address.starts_with("127.0.0.1:"));
    TcpStream::connect(&address).unwrap().write_all(b"board:half a li").unwrap();

    let stream = TcpStream::connect(&address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut answers = BufReader::new(&stream).lines();
    let mut ask = |line: &str| {
        write!(&stream, "{line}\n\0").unwrap();
        answers.next().unwrap().unwrap()
    };
    assert!(ask("board:1:2").starts_with("Error: a line is `board`"));
    assert!(ask(&"x".repeat(5000)).starts_with("Error: a line is 1024 bytes"));
    assert_eq!(ask(&OPENING.replace("DICE", "0:0")), "roll");
    assert_eq!(ask(&OPENING.replace("DICE", "1:3")), "8/5 6/5");
}
