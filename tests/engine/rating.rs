use crate::driver::run;
use crate::tournament::Hall;

#[test]
fn figures_that_do_not_exist_are_words_and_nulls() {
    for (counts, words) in [
        ("0 0 0", "no round is complete"),
        ("9 0 0", "every game was won"),
        ("0 7 0", "scored alike"),
        ("9 0 1", "reaches 0 or 1"),
    ] {
        let result = run(&format!("rate --wdl {counts} --sprt 0 5 --json"));
        assert!(result.json()["error"].is_null() && result.out.contains(words), "{}", result.out);
        assert!(!result.out.contains("NaN") && !result.out.contains("inf") && result.out.contains("normalised Elo"));
    }
}

#[test]
fn many_engines_are_rated_from_pgn_and_names_stay_text_in_the_page() {
    let hall = Hall::new();
    let game = |white: &str, black: &str, result: &str| {
        format!("[White \"{white}\"]\r\n[Black \"{black}\"]\r\n\r\n1. e4 {result}\r\n\r\n")
    };
    let (strong, middle, weak) = ("<script>alert(1)</script>", "b\x1b[2J", "c");
    let games = [
        game(strong, middle, "1-0").repeat(3),
        game(strong, middle, "0-1"),
        game(weak, middle, "0-1").repeat(3),
        game(weak, middle, "1-0"),
        game(weak, "d", "*"),
    ];
    hall.write("games.pgn", games.concat());
    let run = hall.run("rate games.pgn --anchor c --html page.html --json");
    let elo = |engine: usize| run.json()["engines"][engine]["elo"].as_f64().unwrap();
    let step = 400.0 * 3f64.log10();
    assert!((elo(0) - 2.0 * step).abs() < 0.01 && (elo(1) - step).abs() < 0.01 && elo(2) == 0.0, "{}", run.out);
    assert!(run.err.contains("1 games have no result") && !run.out.contains('\x1b'));
    let page = hall.read("page.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("http"));
    hall.run("rate games.pgn --html games.pgn").fails(2, "it is an input");
}

#[test]
fn a_stored_record_of_version_1_opens_whole() {
    let result = run("rate tests/formats/tournament-1.jsonl --json").json();
    assert!(
        result["games"] == 4 && result["engines"][0]["name"] == "full" && result["engines"][0]["wins"] == 4,
        "{result}"
    );
}
