use crate::driver::{PROGRAM, run, run_in};

#[test]
fn perft_counts_from_any_position_in_any_way() {
    for flags in ["--threads 1", "--threads 3", "--hash 1"] {
        let result = run(&format!("perft 4 --moves 'e2e4 e7e5' --divide --json {flags}")).json();
        let by_move: u64 = result["moves"].as_object().unwrap().values().map(|count| count.as_u64().unwrap()).sum();
        assert_eq!((by_move, result["nodes"].as_u64()), (728_887, Some(728_887)));
    }
    assert_eq!(run("perft 0 --game ludo --json").json()["nodes"], 1);
    run("perft 40 --game snakes --hash 16").fails(1, "does not fit in 64 bits");
}

#[test]
fn a_suite_reports_wrong_counts_and_bad_lines() {
    let folder = tempfile::tempdir().unwrap();
    let check = |text: &str| {
        std::fs::write(folder.path().join("suite.epd"), text).unwrap();
        run_in(folder.path(), "perft --suite suite.epd")
    };
    assert_eq!(check("\u{feff}# kings\r\n\r\n4k3/8/8/8/8/8/8/4K3 w - - ;D1 5; d2 25; id \"x\"\r\n").status, 0);
    let wrong = check("4k3/8/8/8/8/8/8/4K3 w - - ;D1 6");
    assert!(wrong.status == 1 && wrong.out.contains("suite.epd:1: depth 1 has 5, not 6"));
    check("\n4k3/8 w - - ;D1 6").fails(2, "suite.epd:2: a board has 8 ranks");
    check("4k3/8/8/8/8/8/8/4K3 w - - ;D1 five").fails(2, "suite.epd:1: a count is written");
    check("").fails(2, "no counts");
}

#[test]
fn bad_usage_has_status_2_and_names_the_cause() {
    for (line, cause) in [
        ("perft --game poker", "no game is called \"poker\""),
        ("perft -o Stones=3", "chess has no option called \"Stones\""),
        ("perft -o Hash", "NAME=VALUE"),
        ("perft --moves e2e5", "is illegal"),
        ("perft --threads 0", "from 1 to"),
        ("perft --suite missing.txt", "missing.txt"),
        ("prefth", "unknown command \"prefth\""),
        ("train gold --out x", "trains no \"gold\""),
    ] {
        run(line).fails(2, cause);
    }
}

#[test]
fn the_games_are_listed_and_play_at_random() {
    assert_eq!(run("games --json").json()["games"].as_array().unwrap().len(), gamehouse::GAMES.len());
    assert!(run("games --game draughts").out.contains("ForcedCapture=true"));
    assert!(run("bench --playouts --game tictactoe --json").json()["playouts"].as_u64() > Some(0));
}

#[test]
fn training_is_seeded_sharded_and_gives_a_net_that_plays() {
    let folder = tempfile::tempdir().unwrap();
    let (run, read) =
        (|line: &str| run_in(folder.path(), line), |name: &str| std::fs::read(folder.path().join(name)).unwrap());
    let data = format!("train data -o Files=2 -o Positions=600 --teacher '{PROGRAM}' --json");
    run(&format!("{data} --out whole")).json();
    run(&format!("{data} --out shards --shard 2/2 --teacher-queues")).json();
    assert!(run(&format!("{data} --out shards")).out.contains("made 1 files"));
    assert!(
        ["1-000000.ghdata", "1-000001.ghdata"]
            .iter()
            .all(|file| read(&format!("whole/{file}")) == read(&format!("shards/{file}")))
    );

    let errors: Vec<f64> = run("train net whole --out a.net -o Passes=30")
        .out
        .lines()
        .filter_map(|line| line.split_once(": error ")?.1[..8].parse().ok())
        .collect();
    assert!(errors[29] < errors[0] / 2.0, "{errors:?}");
    run("train net shards --out b.net -o Passes=30");
    assert!(read("a.net") == read("b.net"));
    let nodes = |options: &str| run(&format!("bench 2 --json {options}")).json()["nodes"].clone();
    assert_ne!(nodes("-o EvalFile=a.net"), nodes(""));
    run("train data --out none --teacher ./missing").fails(1, "cannot start ./missing");
}

#[test]
fn an_opening_set_does_not_depend_on_the_threads() {
    let folder = tempfile::tempdir().unwrap();
    let make = |threads: u32| {
        run_in(folder.path(), &format!("train openings --game mancala -o Count=20 -o Plies=4 -o Nodes=500 -o Margin=200 --out set --threads {threads} --json")).json();
        std::fs::read_to_string(folder.path().join("set")).unwrap()
    };
    assert_eq!(make(1).lines().count(), 21);
    assert_eq!(make(1), make(2));
}

#[test]
fn perft_counts_the_kinds_of_move_as_the_published_tables_do() {
    const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
    let result = run(&format!("perft 3 --stats --position '{KIWIPETE}' --json")).json();
    let kinds = &result["stats"][2]["kinds"];
    let counts = ["capture", "en passant", "castle", "check", "win"].map(|kind| kinds[kind].as_u64().unwrap());
    assert!(result["nodes"] == 97862 && counts == [17102, 45, 3162, 993, 1], "{result}");
}

#[test]
fn completions_and_man_pages_name_the_commands_and_their_flags() {
    assert!(run("completions bash").out.contains("analyse"));
    assert!(run("manual").out.contains(r"engine\-analyse(1)"));
    let page = run("manual perft").out;
    assert!(
        page.contains(".TH engine-perft 1") && page.contains(r"\-\-divide") && page.contains(r"\-\-game"),
        "{page}"
    );
    run("manual preft").fails(2, "unknown command \"preft\"");
}
