use std::process::Command;

use crate::driver::{PROGRAM, Pipe, game_names};

#[test]
fn the_handshake_lists_the_chosen_games_options() {
    let mut engine = Pipe::to("chess");
    let has =
        |lines: &[String], name: &str| lines.iter().any(|line| line.starts_with(&format!("option name {name} type ")));
    let chess = engine.until("uci", "uciok");
    assert!(
        ["Game", "Hash", "Move Overhead", "Level", "UCI_Chess960"].iter().all(|name| has(&chess, name))
            && !has(&chess, "Stones")
    );
    let mancala = engine.until("setoption name game value KALAH\nugi", "ugiok");
    assert!(has(&mancala, "Stones") && !has(&mancala, "UCI_Chess960"));
}

#[test]
fn options_wait_for_their_game() {
    let mut engine = Pipe::to("chess");
    assert_eq!(
        engine
            .errors("setoption name stones value 3\nsetoption name Players value 6\nsetoption name Game value mancala"),
        [""; 0]
    );
    assert_eq!(engine.query("position"), "3,3,3,3,3,3,0/3,3,3,3,3,3,0 1");
    assert!(engine.errors("setoption name Game value ludo")[0].contains("Players is back at its default"));
    assert_eq!(engine.query("position"), "0,0,0,0/0,0,0,0 1 - 0");
}

#[test]
fn only_a_change_of_the_rules_resets_the_position() {
    let mut engine = Pipe::to("mancala");
    engine.send("position startpos moves 1\nsetoption name Hash value 2\nsetoption name Stones value 4\nuginewgame");
    assert_eq!(engine.query("turn"), "2");
    engine.send("setoption name Sweep value false");
    assert_eq!(engine.query("turn"), "1");
}

#[test]
fn a_bad_line_names_its_cause_and_changes_nothing() {
    let mut engine = Pipe::to("chess");
    engine.send("position startpos moves e2e4");
    let position = engine.query("position");
    let too_long = format!("position startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000));
    for (line, cause) in [
        (&b"xyzzy"[..], "unknown command \"xyzzy\""),
        (b"\xff\xfe\x1b[2J", "unknown command"),
        (b"position", "the form is"),
        (b"position startpos e2e4", "the form is"),
        (b"position fen 8/8 w", "8 ranks"),
        (b"position startpos moves d2d4 d2d4", "move 2 of the list: \"d2d4\" is illegal"),
        (b"setoption name Hash value 0", "Hash is a whole number from 1"),
        (b"setoption name EnPassant value maybe", "true or false"),
        (b"setoption name Stones value 99", "Stones is a whole number"),
        (b"setoption name Xyzzy value 1", "no game has an option called"),
        (b"setoption name Game value poker", "no game is called"),
        (b"go depth deep", "needs a whole number"),
        (b"go perft 1000", "depth 128 at most"),
        (b"query weather", "unknown query"),
        (too_long.as_bytes(), "the limit is 1 MiB"),
    ] {
        // A `go` that is still running would let `isready` overtake its error.
        engine.send(line);
        let heard = engine.until("query position", "response");
        assert!(
            heard.len() == 2 && heard[0].starts_with("info string error: ") && heard[0].contains(cause),
            "{heard:?}"
        );
        assert_eq!(heard[1], format!("response {position}"));
    }
}

#[test]
fn every_game_answers_during_a_search_and_a_perft() {
    for game in game_names() {
        let mut engine = Pipe::to(game);
        let legal = engine.query("moves");
        for go in ["go infinite", "go ponder p1time 1000 p2time 1000"] {
            let heard = engine.until(&format!("setoption name Threads value 2\n{go}\nisready"), "readyok");
            assert!(!heard.iter().any(|line| line.starts_with("bestmove")), "{game}: {heard:?}");
            let best = engine.ask("stop", "bestmove");
            assert!(legal.split(' ').any(|token| token == best), "{game}: {best}");
        }
        engine.until("go perft 30\nisready", "readyok");
        engine.until("stop\nquery turn", "response");
    }
}

#[test]
fn every_game_is_played_to_its_end_over_the_pipe() {
    for game in game_names() {
        let (mut engine, mut moves) = (Pipe::to(game), String::new());
        engine.until("ugi\nsetoption name Seed value 1", "ugiok");
        while engine.query("gameover") == "false" {
            let is_chance = engine.query("turn") == "chance";
            assert_eq!(engine.query("chances") != "none", is_chance);
            let heard = engine.until("go nodes 30", "bestmove");
            assert!(!is_chance || heard[heard.len() - 2].contains(" expect "), "{heard:?}");
            moves += heard[heard.len() - 1].strip_prefix("bestmove").unwrap();
            engine.send(format!("position startpos moves{moves}"));
        }
        assert_eq!(
            [engine.query("turn"), engine.query("moves"), engine.ask("go depth 1", "bestmove")],
            ["none", "", "0000"]
        );
        assert!(["p1win", "p2win", "draw"].contains(&engine.query("result").as_str()), "{game}");
    }
}

#[test]
fn a_seed_repeats_the_dice_and_a_new_game_does_not_restart_them() {
    let rolls = |seed: u32| {
        let mut engine = Pipe::to("dicerace");
        engine.send(format!("setoption name Seed value {seed}"));
        (0..12).map(|_| engine.ask("uginewgame\ngo nodes 1", "bestmove")).collect::<Vec<_>>()
    };
    assert_eq!(rolls(7), rolls(7));
    assert!(rolls(7).windows(2).any(|pair| pair[0] != pair[1]));
    assert_ne!(rolls(0), rolls(0));
}

#[test]
fn the_gui_judges_draws_under_uci_and_the_rules_do_under_ugi() {
    let repeated = format!("position startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(2));
    let mut engine = Pipe::to("chess");
    assert_ne!(engine.ask(&format!("uci\n{repeated}\ngo depth 2"), "bestmove"), "0000");
    assert_eq!(engine.errors(format!("{repeated} e2e4")), [""; 0]);
    assert_eq!(engine.ask(&format!("ugi\n{repeated}\ngo depth 2"), "bestmove"), "0000");
    assert!(engine.errors(format!("{repeated} e2e4"))[0].contains("the game is over"));
}

#[test]
fn a_ponder_move_is_named_only_under_uci_with_ponder_on() {
    let mut engine = Pipe::to("chess");
    for (lines, names_it) in [("uci", false), ("setoption name Ponder value true", true), ("ugi", false)] {
        assert_eq!(engine.ask(&format!("{lines}\ngo depth 5"), "bestmove").contains(" ponder "), names_it);
    }
    engine.ask("go ponder wtime 50 btime 50\nponderhit", "bestmove");
}

#[test]
fn multipv_and_searchmoves_choose_the_lines() {
    let mut engine = Pipe::to("tictactoe");
    let heard = engine.until("setoption name MultiPV value 20\ngo depth 1 searchmoves a1 z9 b2", "bestmove");
    assert!(heard[0].contains("searchmoves") && heard[0].contains("z9"));
    let mut firsts: Vec<&str> = heard.iter().filter_map(|line| Some(line.split_once(" pv ")?.1)).collect();
    firsts.sort_unstable();
    assert_eq!(firsts, ["a1", "b2"]);
}

#[test]
fn a_script_is_carried_out_in_order_and_an_open_search_ends_with_the_input() {
    let mut engine = Pipe::to("chess");
    engine.send("\u{feff}go depth 6\r\nposition startpos moves e2e4\r\ngo perft 2\r\n\r\nquery turn\r\ngo infinite");
    let answers: Vec<String> = engine
        .finish()
        .into_iter()
        .filter(|line| line.starts_with(['N', 'r']) || line.starts_with("bestmove"))
        .collect();
    assert_eq!((answers.len(), &answers[1][..], &answers[2][..]), (4, "Nodes searched: 600", "response 2"));
}

#[test]
fn a_flood_behind_an_open_search_cannot_keep_stop_from_being_read() {
    let mut engine = Pipe::to("chess");
    let heard = engine.until(&format!("go infinite\n{}stop", "position startpos\n".repeat(30_000)), "bestmove");
    assert!(heard.iter().any(|line| line.contains("too many lines are waiting")));
}

#[test]
fn openbench_gets_its_openings() {
    let openings = || crate::driver::run("'genfens 3 seed 5 book None' quit").out;
    assert_eq!(openings().lines().filter(|line| line.starts_with("info string genfens ")).count(), 3);
    assert_eq!(openings(), openings());
}

#[cfg(unix)]
#[test]
fn the_programs_name_chooses_the_game() {
    use std::os::unix::process::CommandExt;
    let mut engine = Pipe::start(Command::new(PROGRAM).arg0("/somewhere/engine-chinese-checkers"));
    assert_eq!(engine.ask("go perft 1", "Nodes searched:"), "14");
}

#[test]
fn unknown_words_before_a_command_are_passed_over() {
    Pipe::to("chess").ask("joho isready", "readyok");
}

#[test]
fn genfens_reads_a_book_of_games_or_of_chess960() {
    let folder = tempfile::tempdir().unwrap();
    let books = [
        ("a.pgn", "[Event \"?\"]\n\n1. a4 a5 2. h4 h5 *\n"),
        ("b.epd", "nrkrbbqn/pppppppp/8/8/8/8/PPPPPPPP/NRKRBBQN w DBdb - 0 1\n"),
    ];
    for (name, text) in books {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let made = |book: &str| -> Vec<Vec<String>> {
        let out = crate::driver::run_in(folder.path(), &format!("'genfens 4 seed 1 book {book}' quit")).out;
        out.lines().map(|line| line.split(' ').skip(3).map(str::to_owned).collect()).collect()
    };
    let (after_games, shuffled) = (made("a.pgn"), made("b.epd"));
    assert_eq!((after_games.len(), shuffled.len()), (4, 4));
    assert!(after_games.iter().all(|fen| ["4", "5"].contains(&fen[5].as_str())), "{after_games:?}");
    assert!(shuffled.iter().any(|fen| fen[2].len() == 4), "{shuffled:?}");
}
