//! Tournaments with engines that misbehave.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::driver::{PATIENCE, PROGRAM};
use crate::tournament::Hall;

/// Plays the first free square of tic-tac-toe, but runs its argument in place of its very first move.
const SCRIPT: &str = r#"#!/bin/sh
echo $$ >> pids
while read -r line; do
  echo "$line" >> heard
  case $line in
    ugi) echo 'option name Seed type spin default 0 min 0 max 9'; echo ugiok ;;
    isready) echo readyok ;;
    position*) position=$line ;;
    go*)
      if [ ! -e struck ]; then : > struck; eval "$1"; fi
      for square in a1 a2 a3 b1 b2 b3 c1 c2 c3; do
        case $position in *$square*) ;; *) echo "bestmove $square"; break ;; esac
      done ;;
  esac
done
"#;

fn hall_with_script() -> Hall {
    let hall = Hall::new();
    std::fs::create_dir(hall.0.path().join("my engines")).unwrap();
    hall.write("my engines/odd one", SCRIPT);
    hall
}

fn flags(fault: &str, limit: &str) -> String {
    // Run through `sh`, since a file that was just written can be busy while another test forks.
    format!(
        "--game tictactoe -engine name=odd dir='my engines' cmd=sh 'arg=odd one' 'arg={fault}' option.Skill=3 {limit} -engine nodes=1 -rounds 2 -seed 1 --out record"
    )
}

fn assert_no_orphans(hall: &Hall) {
    let started = Instant::now();
    for pid in hall.read("my engines/pids").lines() {
        // A killed process whose parent is gone too may stay a zombie.
        let is_alive = || std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "));
        while is_alive() {
            assert!(started.elapsed() < PATIENCE / 4, "process {pid} was left running");
            std::thread::yield_now();
        }
    }
}

#[test]
fn a_fault_loses_that_game_alone_and_the_engine_restarts_with_its_options() {
    for (fault, limit, kind, why) in [
        ("echo error: out of cheese >&2; kill -9 $$", "nodes=1", "crash", "out of cheese"),
        ("exec >&-; sleep 600", "nodes=1", "crash", "closed its output"),
        ("sleep 600 & echo $! >> pids; kill -9 $$", "nodes=1", "crash", "exited"),
        ("echo bestmove z9", "nodes=1", "illegal", "\"z9\""),
        ("sleep 600", "nodes=1 timeout=3", "hang", "no bestmove within 3.000 s"),
        ("sleep 600", "st=3", "time", "within 3.100 s"),
        ("yes info depth 1 score cp 0", "tc=3+0", "time", "within 3.000 s"),
    ] {
        let hall = hall_with_script();
        let result = hall.play(&flags(fault, limit)).json();
        assert!(result["games"] == 4 && result["engines"][0]["forfeits"] == 1, "{fault}: {result}");
        let game = hall.games("record").remove(0);
        assert!(
            game["forfeits"][0]["kind"] == kind && game["forfeits"][0]["why"].as_str().unwrap().contains(why),
            "{fault}: {game}"
        );
        assert_eq!(game["scores"], serde_json::json!([0.0, 1.0]));
        let heard = hall.read("my engines/heard");
        assert_eq!(heard.matches("setoption name Skill value 3").count(), heard.matches("ugi\n").count());
        assert_no_orphans(&hall);
    }
}

#[test]
fn noise_and_children_cost_no_game() {
    for fault in [
        "head -c 30000000 /dev/zero; echo",
        "head -c 30000000 /dev/zero >&2",
        r#"printf "\377\376 junk\nreadyok\n""#,
        "sleep 600 & echo $! >> pids",
    ] {
        let hall = hall_with_script();
        assert_eq!(hall.play(&flags(fault, "nodes=1")).json()["engines"][0]["forfeits"], 0, "{fault}");
        assert_no_orphans(&hall);
        let heard = hall.read("my engines/heard");
        let seeds: std::collections::BTreeSet<_> =
            heard.lines().filter(|line| line.starts_with("setoption name Seed")).collect();
        assert_eq!(seeds.len(), 4);
    }
}

#[test]
fn an_engine_that_cannot_start_stops_the_run_before_any_game() {
    for (engine, cause) in [
        ("cmd=./missing", "(./missing) did not start"),
        ("cmd=sleep arg=600 timeout=0.2", "no ugiok within"),
        ("cmd=true", "exited"),
    ] {
        let hall = Hall::new();
        hall.play(&format!("--game tictactoe -engine name=a -engine {engine} -each nodes=1 --out record"))
            .fails(1, cause);
        assert!(!hall.0.path().join("record").exists());
    }
}

#[test]
fn the_others_play_on_when_one_of_three_forfeits() {
    let hall = hall_with_script();
    hall.play(&flags("exit", "nodes=1").replace("tictactoe", "ludo -o Players=3")).json();
    let game = hall.games("record").remove(0);
    assert!(game["scores"][0] == 0.0 && game["legs"][0]["end"] == "rules", "{game}");
    assert_eq!(game["scores"].as_array().unwrap().iter().filter_map(|score| score.as_f64()).sum::<f64>(), 1.0);
}

#[test]
fn a_signal_ends_a_hung_game_unscored_and_leaves_nothing_running() {
    for signal in ["-INT", "-TERM"] {
        let hall = hall_with_script();
        let words = shlex::split(&flags("sleep 600 & echo $! >> pids; : > hung; wait", "nodes=1 timeout=600")).unwrap();
        let mut command = Command::new(PROGRAM);
        command.arg("tournament").args(words).current_dir(hall.0.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        while !hall.0.path().join("my engines/hung").exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1));
        assert_eq!(hall.games("record").len(), 0);
        assert_no_orphans(&hall);
    }
}

#[test]
fn a_full_disk_is_named_and_the_games_so_far_stay_whole() {
    let (hall, flags) = (Hall::new(), "--game snakes -engine nodes=1 -engine nodes=1 -rounds 100 -seed 1 --out record");
    // A limit on the size of files fails a write part of the way through, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 8; exec '{PROGRAM}' tournament {flags}");
    let output = Command::new("sh").args(["-c", &script]).current_dir(hall.0.path()).output().unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("record: cannot write")
    );
    assert!((1..200).contains(&hall.games("record").len()));
    assert_eq!(hall.play(flags).json()["games"], 200);
}
