//! Right answers from independent implementations.

use crate::driver::{Pipe, game_names, run};

/// A game that is added need not bring any, but none of those here may go missing.
fn games_with_vectors() -> Vec<&'static str> {
    let has_file =
        |game: &&str| std::fs::exists(format!("{}/tests/vectors/{game}-perft.txt", env!("CARGO_MANIFEST_DIR")));
    let games: Vec<_> = game_names().filter(|game| has_file(game).unwrap()).collect();
    assert!(games.len() >= 10, "{games:?}");
    games
}

/// Calls `check` with the fields of each line of a vector file, and an engine under the line's options.
fn for_lines(game: &str, kind: &str, check: impl Fn(&mut Pipe, &[&str])) {
    let text =
        std::fs::read_to_string(format!("{}/tests/vectors/{game}-{kind}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (mut engine, mut checked) = (None, 0);
    for line in ["@"].into_iter().chain(text.lines()).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(settings) = line.strip_prefix('@') {
            let engine = engine.insert(Pipe::to(game));
            engine.ask("ugi", "ugiok");
            for (name, value) in settings.split_whitespace().map(|setting| setting.split_once('=').unwrap()) {
                engine.send(format!("setoption name {name} value {value}"));
            }
        } else {
            check(engine.as_mut().unwrap(), &line.split('|').map(str::trim).collect::<Vec<_>>());
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn perft_counts() {
    for game in games_with_vectors() {
        let result = run(&format!("perft --suite tests/vectors/{game}-perft.txt --json")).json();
        assert!(result["failed"] == 0 && result["passed"].as_u64() > Some(100), "{game}: {result}");
    }
}

#[test]
fn moves_positions_and_scores() {
    let rounded = |scores: &str| {
        scores
            .split(' ')
            .filter_map(|score| score.parse::<f64>().ok())
            .map(|score| format!("{score:.3}"))
            .collect::<Vec<_>>()
    };
    for game in games_with_vectors() {
        for_lines(game, "moves", |engine, fields| {
            let &[position, legal, played, after, scores] = fields else { panic!("{fields:?}") };
            engine.send(format!("position fen {position}"));
            assert_eq!(engine.query("position"), position);
            let mut legal: Vec<&str> = legal.split(' ').collect();
            legal.sort_unstable();
            assert_eq!(engine.query("moves"), legal.join(" "), "{position}");
            engine.send(format!("position fen {position} moves {played}"));
            assert_eq!(engine.query("position"), after);
            assert_eq!(rounded(&engine.query("scores")), rounded(scores), "{after}");
        });
    }
}

#[test]
fn backgammon_ids() {
    for_lines("backgammon", "ids", |engine, fields| {
        engine.send(format!("position fen {}", fields[1]));
        assert_eq!(engine.query("position"), fields[0]);
    });
}

#[test]
fn backgammon_spellings() {
    for_lines("backgammon", "spellings", |engine, fields| {
        let mut after = |play: &str| {
            let errors = engine.errors(format!("position fen {} moves {play}", fields[0]));
            errors.is_empty().then(|| engine.query("position"))
        };
        let typed = after(fields[1]);
        assert_eq!(typed.is_none(), fields[2] == "error", "{fields:?}");
        assert_eq!(typed, after(fields[2]), "{fields:?}");
    });
}

#[test]
fn match_statistics() {
    for line in include_str!("../vectors/match-statistics.txt").lines().filter(|line| !line.starts_with('#')) {
        let mut fields = line.split(" ;");
        let counts = fields.next().unwrap();
        let (sprt, figures): (Vec<_>, Vec<_>) = fields.partition(|field| field.starts_with("sprt"));
        let result =
            run(&format!("rate --{counts} {} --json", sprt.first().map_or(String::new(), |sprt| format!("--{sprt}"))))
                .json();
        for (name, wanted) in figures.iter().map(|figure| figure.split_once(' ').unwrap()) {
            assert!(
                (result[name].as_f64().unwrap() - wanted.parse::<f64>().unwrap()).abs() < 0.001,
                "{line}: {result}"
            );
        }
    }
}
