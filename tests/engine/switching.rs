//! What somebody who comes from fastchess expects of `engine tournament`.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::driver::PROGRAM;
use crate::tournament::Hall;

const PAIR: &str = "-engine name=a -engine name=b -each nodes=1 option.Hash=1 -seed 1";

/// A chess engine that shuffles its knights. It runs its first argument at `isready`, and its second at `go`.
const SCRIPT: &str = r#"
while read -r line; do
  echo "$line" >> heard
  case $line in
    uci) printf 'id name Mock\noption name Clear Hash type button\noption name Threads type spin default 1 min 1 max 8\n'
      printf 'option name Zebra type check default false\nuciok\n' ;;
    isready) eval "$1"; echo readyok ;;
    position*) plies=$(($(echo "$line" | wc -w) % 4)) ;;
    go*) eval "$2"
      case $plies in 2|3) move=g1f3 ;; 0) move=g8f6 ;; *) move=f3g1 ;; esac
      echo "info depth 1 score cp 0 nodes 20 pv $move $pv"; echo "bestmove $move" ;;
  esac
done
"#;

fn hall_with_mock() -> Hall {
    let hall = Hall::new();
    hall.write("mock", SCRIPT);
    hall.write("start", "startpos\n");
    hall
}

/// Each side makes one move.
fn mocks(at_ready: &str, at_go: &str) -> String {
    format!(
        "-engine name=a -engine name=b -each cmd=sh arg=mock 'arg={at_ready}' 'arg={at_go}' -openings file=start \
         -maxmoves 1 -rounds 1"
    )
}

fn field(hall: &Hall, record: &str, place: &str) -> Vec<Value> {
    hall.games(record).iter().map(|game| game.pointer(place).cloned().unwrap_or_default()).collect()
}

#[test]
fn fishtests_line_runs_and_its_output_has_what_fishtest_and_openbench_read() {
    let hall = Hall::new();
    let run = hall.run(&format!(
        "-testEnv -recover -repeat -games 2 -rounds 2 -ratinginterval 1 -scoreinterval 1 -autosaveinterval 0 \
         -report penta=true -pgnout file=g.pgn seldepth=true nodes=true pv=true 'match_line=^bestmove' notation=lan \
         -crc32 pgn=true -event Two Words -srand 7 -variant standard -concurrency 0 -check-mate-pvs -maxmoves 2 \
         -epdout file=end.epd -log file=run.log engine=true -wait 1 -use-affinity -force-concurrency \
         {PAIR} -each tc=inf/100+1 depth=0 proto=uci"
    ));
    assert_eq!(run.status, 0, "{}", run.err);
    let (pgn, lines): (String, Vec<&str>) = (hall.read("g.pgn"), run.out.lines().collect());
    for wanted in [
        "Finished game 2 (b vs a): 1/2-1/2 {Draw by adjudication}",
        "Games: 2, Wins: 0, Losses: 0, Draws: 2, Points: 1.0 (50.00 %)",
        "Ptnml(0-2): [0, 0, 2, 0, 0], WL/DD Ratio: 0.00",
        &format!("File g.pgn has CRC32: {:#x}", crc32fast::hash(pgn.as_bytes())),
        "Finished match",
    ] {
        assert_eq!(lines.iter().filter(|line| **line == wanted).count(), 1, "{wanted} in {}", run.out);
    }
    assert!(!lines.contains(&"") && !run.out.contains("Warning") && !run.out.contains("nan"), "{}", run.out);
    assert_eq!(run.err.matches("-autosaveinterval has no effect").count(), 1);
    for wanted in ["[Event \"Two Words\"]", "[TimeControl \"100+1\"]", "s, n=", ", sd=", ", pv=\"", "line=\"bestmove "]
    {
        assert!(pgn.contains(wanted), "{wanted} in {pgn}");
    }
    assert_eq!(pgn.matches("\", stopped by length}").count(), 4, "{pgn}");
    assert_eq!(hall.read("end.epd").matches(" hmvc ").count(), 4);
    let log = hall.read("run.log");
    assert!(log.contains("a <--- go wtime 101000 btime 101000") && log.contains("b ---> bestmove"), "{log}");
}

#[test]
fn cute_chesss_output_and_bayeselo_count_games() {
    let flags = "--game tictactoe -engine name=a -engine name=b option.Level=0 -each nodes=50 -seed 1 -rounds 0";
    let run = Hall::new().play(&format!("{flags} -output format=cutechess -sprt elo0=0 elo1=90 model=bayesian"));
    assert!(run.json()["accepted"] == "H1" && run.json()["penta"].is_null(), "{}", run.out);
    for wanted in ["Score of a vs b: 1 - 0 - 0  [1.000] 1", "\nElo difference: ", "ubound 2.94 - H1 was accepted"] {
        assert!(run.out.contains(wanted), "{wanted} in {}", run.out);
    }
}

#[test]
fn an_engine_that_is_not_the_one_meant_stops_the_run_before_any_game() {
    for (flags, cause) in [
        (format!("{PAIR} -engine option.EvalFile=nosuch.net"), "nosuch.net"),
        (format!("{PAIR} --game tictactoe -each option.EvalFile=a.net"), "no option called \"EvalFile\" in this game"),
        (mocks("", "") + " -each nodes=1 option.Threads=9", "from 1 to 8, not \"9\""),
        (mocks("echo No such option: X", "") + " -each nodes=1", "No such option: X"),
        (mocks("echo Error: no net >&2", "") + " -each nodes=1", "Error: no net"),
        (mocks("", "echo info string ERROR: no net; exit") + " -each nodes=1", "ERROR: no net"),
        (mocks("", "") + " -each nodes=1 option.Hidden=1 -strict", "doesn't have option Hidden"),
        (mocks("", "pv=a1a8") + " -each nodes=1 -strict", "Illegal PV move - move a1a8"),
    ] {
        let hall = hall_with_mock();
        hall.play(&format!("{flags} --out record")).fails(1, cause);
        assert!(flags.ends_with("-strict") || hall.games("record").is_empty(), "{flags}");
    }
    let lenient = mocks("echo error: harmless", "") + " -each nodes=1 lenient=true";
    assert_eq!(hall_with_mock().play(&lenient).json()["games"], 2);
}

#[test]
fn options_go_in_their_typed_order_and_doubtful_settings_are_warned_of() {
    let hall = hall_with_mock();
    let options = "option.Zebra=true 'option.Clear Hash=true' option.Threads=1";
    let run = hall.play(&format!("{} -rounds 10 -each nodes=9000 {options} -engine name=c nodes=8000", mocks("", "")));
    let sent = "setoption name Threads value 1\nsetoption name Zebra value true\nsetoption name Clear Hash\n";
    assert!(run.json()["forfeits"] == 0 && hall.read("heard").contains(sent));
    assert!(run.err.contains("c plays with its own nodes=8000; fastchess would give it nodes=9000"), "{}", run.err);
    assert_eq!(run.err.matches("a seems to ignore nodes=9000: it never passed 20 nodes").count(), 1, "{}", run.err);
    assert!(run.out.contains("a move of"), "{}", run.out);
    let hung = hall.play(&(mocks("", "sleep 600") + " -each nodes=1 timeout=0.5 -noswap"));
    assert!(hung.err.contains("a has hung in every game"), "{}", hung.err);
    let hub =
        "--game checkers -engine proto=hub 'option.Move Overhead=5' -engine name=b -each st=0.01 timemargin=60000";
    assert_eq!(hall.play(&format!("{hub} -rounds 1 -maxmoves 1 -pgnout g.pdn")).err, "");
    assert!(hall.read("g.pdn").contains("\"0.01/move\""));
}

#[test]
fn a_game_that_was_suspended_is_played_again() {
    let hall = hall_with_mock();
    // The engine's parent is the referee, whose clock runs on while it is stopped.
    let suspend = "if [ ! -e done ]; then : > done; kill -STOP $PPID; sleep 2.5; kill -CONT $PPID; fi";
    let words = shlex::split(&(mocks("", suspend) + " -each tc=2 --out record")).unwrap();
    let mut command = Command::new(PROGRAM);
    assert!(
        command
            .arg("tournament")
            .args(words)
            .current_dir(hall.0.path())
            .stdout(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(field(&hall, "record", "/forfeits"), [Value::Null, Value::Null]);
    assert_eq!(hall.read("heard").matches("position startpos\n").count(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn engines_are_pinned() {
    let hall = hall_with_mock();
    let cpu = gamehouse::arena::usable_processors().unwrap().pop().unwrap();
    let flags = mocks("", "grep Cpus_allowed_list /proc/$$/status > cpus") + " -each nodes=1 -use-affinity";
    hall.play(&format!("{flags} {cpu}")).json();
    assert_eq!(hall.read("cpus"), format!("Cpus_allowed_list:\t{cpu}\n"));
    hall.play(&format!("{flags} 0-99999")).fails(2, "is not one that this program may use");
}

#[test]
fn a_run_is_extended_by_rounds_and_by_an_engine_and_keeps_every_game() {
    let hall = Hall::new();
    let flags = format!("{PAIR} -maxmoves 1 -pgnout file=g.pgn --out record");
    hall.play(&format!("{flags} -rounds 2")).json();
    hall.play(&format!("{flags} -rounds 3")).json();
    hall.play(&format!("{PAIR} -maxmoves 1 -rounds 3 --out straight")).json();
    assert_eq!(hall.games("record"), hall.games("straight"));
    for _ in 0..2 {
        let result = hall.play(&format!("{flags} -engine name=c -rounds 4")).json();
        assert!(result["games"] == 24 && result["engines"][2]["games"] == 16, "{result}");
    }
    assert_eq!(hall.games("record")[..6], hall.games("straight"));
    assert_eq!(hall.read("g.pgn").matches("[Event").count(), 24);
    let rated = hall.run("rate g.pgn straight record --json");
    assert!(rated.json()["games"] == 24 && rated.err.contains("30 games are there more than once"), "{}", rated.err);
    hall.play(&format!("{flags} -rounds 4")).fails(2, "none taken away");
}

#[test]
fn a_record_of_version_1_keeps_its_schedule_and_its_openings() {
    let hall = Hall::new();
    let old = include_str!("../formats/gauntlet-1.jsonl");
    hall.write("book.epd", include_str!("../formats/counters.epd"));
    hall.write("old", old.split_inclusive('\n').take(4).collect::<String>());
    let flags = format!(
        "{PAIR} -engine name=c -engine name=d -tournament gauntlet -seeds 2 -maxmoves 1 -openings file=book.epd"
    );
    hall.write("whole", old);
    hall.play(&format!("{flags} -rounds 1 --out old")).json();
    assert_eq!(field(&hall, "old", "/seats"), field(&hall, "whole", "/seats"));
    assert_eq!(field(&hall, "old", "/legs/0/start"), field(&hall, "whole", "/legs/0/start"));
    assert_eq!(hall.read("old").lines().next(), old.lines().next());
    assert_eq!(hall.play(&format!("{flags} -rounds 2 --out old")).json()["games"], 16);

    assert_eq!(hall.play(&format!("{flags} -rounds 1 --out new")).json()["games"], 10);
    assert!(field(&hall, "new", "/legs/0/start")[0].as_str().unwrap().ends_with(" 2 2"));
}

#[test]
fn each_pairing_has_its_own_opening_and_single_games_alternate_seats() {
    let hall = Hall::new();
    hall.write("book", ["a1", "a2", "a3", "b1", "b2", "b3"].map(|cell| format!("startpos moves {cell}\n")).concat());
    hall.play(&format!("--game tictactoe {PAIR} -engine name=c -games 1 -openings file=book --out record")).json();
    assert_eq!(field(&hall, "record", "/legs/0/opening"), ["a1", "a2", "a3", "b1", "b2", "b3"]);
    assert_eq!(json!(field(&hall, "record", "/seats")), json!([[0, 1], [2, 0], [1, 2], [1, 0], [0, 2], [2, 1]]));
}

#[test]
fn chess960_has_its_starts_and_its_books_keep_their_castling() {
    let hall = Hall::new();
    let flags = format!("{PAIR} -games 1 -rounds 3 -maxmoves 1");
    hall.play(&format!("{flags} -variant fischerandom --out starts")).json();
    let starts = field(&hall, "starts", "/legs/0/start");
    assert!(starts[0] != starts[1] && starts[1] != starts[2] && starts.iter().all(Value::is_string), "{starts:?}");
    hall.write("book.epd", "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9\n");
    let run = hall.play(&format!("{flags} -openings file=book.epd --out record"));
    let start = field(&hall, "record", "/legs/0/start").remove(0);
    assert!(
        run.err.contains("UCI_Chess960") && start.as_str().unwrap().split(' ').nth(2).unwrap().len() == 4,
        "{start}"
    );
    hall.write("mate.pgn", "1. f3 e5 2. g4 Qh4# 0-1");
    hall.play(&format!("{flags} -openings file=mate.pgn plies=-1 --out mate")).json();
    assert_eq!(field(&hall, "mate", "/legs/0/opening")[0], "f2f3 e7e5 g2g4");
}

#[test]
fn tables_end_the_games_that_they_know() {
    let hall = Hall::new();
    let ends = |flags: &str, book: &str| {
        hall.write("book", book);
        hall.write("record", "");
        hall.play(&format!("{PAIR} -games 1 -maxmoves 1 -openings file=book --out record {flags}")).json();
        let is_by_tables = |game: &Value| game["legs"][0]["end"] == "decided by the tables";
        json!(
            hall.games("record").iter().map(|game| is_by_tables(game).then(|| &game["scores"][0])).collect::<Vec<_>>()
        )
    };
    let endings = "B:WK32:BK1,K2,K3\nB:WK32:BK1\n";
    assert_eq!(ends("--game checkers -tb", endings), json!([1.0, 0.5]));
    assert_eq!(ends("--game checkers -tb -tbpieces 3", endings), json!([null, 0.5]));
    assert_eq!(ends("--game checkers -tb -tbadjudicate WIN_LOSS", endings), json!([1.0, null]));
    if let Ok(folder) = std::env::var("GAMEHOUSE_SYZYGY") {
        let endings = "8/8/8/4k3/8/8/8/KR6 b - - 0 1\n4k3/8/4P3/4K3/8/8/8/8 w - - 0 1\n";
        assert_eq!(ends(&format!("-tb '{folder}'"), endings), json!([1.0, 0.5]));
        assert_eq!(ends(&format!("-tb '{folder}' -tbadjudicate DRAW"), endings), json!([null, 0.5]));
    }
}

#[test]
fn a_saved_command_goes_on_and_so_does_one_of_fastchesss() {
    let hall = Hall::new();
    hall.play(&format!("--game snakes {PAIR} -rounds 1 -config outname=run.json")).json();
    assert_eq!(hall.play("-config file=run.json -rounds 3").json()["games"], 6);
    assert_eq!(hall.games("run.games.jsonl").len(), 6);
    assert_eq!(hall.play("-config file=run.json stats=false").json()["games"], 2);
    let afresh = hall.play("-config file=run.json outname=run.json stats=false -rounds 3");
    assert!(afresh.status == 2 && afresh.err.contains("run.games.jsonl has earlier games"), "{}", afresh.err);
    assert_eq!(hall.games("run.games.jsonl").len(), 6);

    let engine = |name: &str| json!({"name": name, "cmd": PROGRAM, "options": [["Hash", "1"]], "limit": {"nodes": 1}});
    let tallies = json!({
        "wins": 3, "losses": 0, "draws": 1,
        "penta_WW": 1, "penta_WD": 1, "penta_WL": 0, "penta_DD": 0, "penta_LD": 0, "penta_LL": 0,
    });
    let config = json!({
        "maxmoves": {"move_count": 1, "enabled": true}, "rounds": 3, "games": 2, "output": 0, "seed": 5,
        "engines": [engine("a"), engine("b")], "stats": {"a vs b": tallies},
    });
    hall.write("config.json", format!("{config:#}"));
    let run = hall.play("-config file=config.json");
    assert!(run.json()["penta"] == json!([0, 0, 1, 1, 1]) && run.out.starts_with("Started game 5 of 6"), "{}", run.out);
}

#[test]
fn compliance_passes_our_engine_and_names_what_another_lacks() {
    let hall = hall_with_mock();
    assert!(hall.run(&format!("--compliance '{PROGRAM}' -o Level=1")).out.ends_with("passed all compliance checks.\n"));
    let run = hall.run("--compliance sh mock : pv=a1a8");
    assert!(run.status == 1 && run.out.contains("Illegal PV move - move a1a8"), "{}", run.out);
}

#[test]
fn perft_against_another_engine_finds_the_first_move_that_differs() {
    let hall = Hall::new();
    let against = |options: &str| {
        let command = shlex::try_quote(PROGRAM).unwrap();
        hall.run(&format!(
            "perft 4 --position '4k3/3p4/8/4P3/8/8/8/4K3 w - - 0 1' --json --against \"{command}\" {options}"
        ))
    };
    assert_eq!(against("").json()["difference"], Value::Null);
    let run = against("option.EnPassant=false");
    let found = serde_json::from_str::<Value>(run.out.lines().last().unwrap()).unwrap()["difference"].take();
    assert!(
        run.status == 1 && found["moves"][1] == "d7d5" && found["move"] == "e5d6" && found["kind"] == "missing",
        "{found}"
    );
    assert!(hall.run(&format!("perft 3 --game ludo --against 'cmd={PROGRAM}'")).out.contains("depth 3: both count"));
}
