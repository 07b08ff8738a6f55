//! `engine solve`

use serde_json::{Value, json};

use crate::driver::{Pipe, run, run_in};

/// Calls `check` with each line's position, its named fields, and the solver's answer.
fn for_answers(game: &str, kind: &str, flags: &str, check: impl Fn(&str, &[(&str, &str)], Value)) {
    let text =
        std::fs::read_to_string(format!("{}/tests/vectors/{game}-{kind}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (mut options, mut checked) = (String::new(), 0);
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(settings) = line.strip_prefix('@') {
            options = settings.split_whitespace().map(|setting| format!(" -o {setting}")).collect();
            continue;
        }
        let mut fields = line.split(" ;");
        let position = fields.next().unwrap();
        let answer = run(&format!("solve --game {game} --position '{position}' --json {flags}{options}")).json();
        check(position, &fields.map(|field| field.split_once(' ').unwrap()).collect::<Vec<_>>(), answer);
        checked += 1;
    }
    assert!(checked >= 10, "{game}");
}

#[test]
fn the_values_of_the_small_games() {
    for game in ["tictactoe", "dicerace", "snakes", "ludo", "solitaire"] {
        for_answers(game, "values", "", |position, fields, answer| {
            let wanted: f64 = fields[0].1.parse().unwrap();
            assert!((answer["values"][0].as_f64().unwrap() - wanted).abs() < 1e-7, "{position}: {answer}");
        });
    }
}

#[test]
fn mancala_margins_and_best_moves() {
    for_answers("mancala", "values", "--all-best --threads 2", |position, fields, answer| {
        assert_eq!(answer["margin"].to_string(), fields[0].1, "{position}");
        assert_eq!(answer["best"], json!(fields[1].1.split(' ').collect::<Vec<_>>()), "{position}");
    });
}

#[test]
fn checkers_endings() {
    for_answers("checkers", "endgames", "", |position, fields, answer| {
        let score = ["loss", "draw", "win"].iter().position(|&word| word == fields[0].1).unwrap() as f64 / 2.0;
        assert_eq!(answer["values"][usize::from(position.starts_with('W'))], score, "{position}");
    });
}

#[test]
fn a_damaged_checkers_table_is_built_again() {
    let folder = tempfile::tempdir().unwrap();
    let solve = || {
        run_in(folder.path(), "solve --game checkers --position B:WK1:BK29,K30,K31,K32 --json").json()["values"].clone()
    };
    let table = folder.path().join("cache/checkers/0m4k-0m1k.table");
    assert_eq!(solve(), json!([1.0, 0.0]));
    let sound = std::fs::read(&table).unwrap();
    std::fs::write(&table, &sound[..sound.len() / 2]).unwrap();
    assert_eq!(solve(), json!([1.0, 0.0]));
    assert!(std::fs::read(&table).unwrap() == sound);
}

#[test]
fn a_small_puzzle_is_counted_and_shortened() {
    // The Latin cross of six pegs takes five jumps.
    let answer = run(
        "solve --game solitaire --position '.../.o./..ooo../...o.../...o.../.../... 1 d4' --count --shortest --json",
    )
    .json();
    assert_eq!((answer["values"][0].as_f64(), answer["line"].as_array().unwrap().len()), (Some(1.0), 5));
    assert!(answer["solutions"].as_u64() > Some(0) && answer["moves"].as_u64() <= Some(5), "{answer}");
}

#[test]
fn the_central_puzzle_has_its_known_number_of_solvable_positions() {
    assert_eq!(run("solve --game solitaire --positions --json").json()["positions"], 1_679_072);
}

#[test]
fn a_position_out_of_reach_is_refused_with_the_limit() {
    for (flags, limit) in [
        ("--game chess", "no solver"),
        ("--game checkers", "go up to 6"),
        ("--game checkers --position B:WK1,K2,K3:BK30,K31,K32", "--persist"),
        ("--game mancala -o Stones=6", "more than 60"),
        ("--game ludo", "two unfinished pawns"),
        ("--game snakes -o Players=4", "3 players at most"),
    ] {
        run(&format!("solve {flags}")).fails(1, limit);
    }
}

#[test]
fn sampled_chances_cover_the_exact_ones_as_often_as_their_errors_say() {
    for game in ["snakes", "dicerace"] {
        let (exact, mut engine) =
            (run(&format!("solve --game {game} --json")).json()["values"][0].as_f64().unwrap(), Pipe::to(game));
        let misses = (1..=200).map(|seed| {
            let heard = engine.until(&format!("setoption name Seed value {seed}\ngo nodes 400"), "bestmove");
            let figure = |name| {
                heard[heard.len() - 2].split_once(name).unwrap().1.split(' ').next().unwrap().parse::<f64>().unwrap()
            };
            (figure(" expect ") - exact).abs() / figure(" stderr ")
        });
        let misses: Vec<f64> = misses.collect();
        let within = |errors: f64| misses.iter().filter(|&&miss| miss <= errors).count();
        assert!(
            (115..=158).contains(&within(1.0)) && within(2.0) >= 180,
            "{game}: {} and {}",
            within(1.0),
            within(2.0)
        );
    }
}
