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

#[test]
fn errors_are_relative_to_the_anchor_and_the_tables_go_to_a_spreadsheet() {
    let hall = Hall::new();
    let game = |result: &str| format!("[White \"=new, 2\"]\n[Black \"old\"]\n[Date \"2020.01.02\"]\n\n{result}\n\n");
    hall.write("games.pgn", game("1-0").repeat(19) + &game("0-1").repeat(11));
    let run = hall.run("rate games.pgn --anchor old=2500 --superiority --csv out.csv --json");
    let (result, near) =
        (run.json(), |value: &serde_json::Value, wanted: f64| (value.as_f64().unwrap() - wanted).abs() < 0.1);
    let [new, old] = [&result["engines"][0], &result["engines"][1]];
    assert!(
        near(&new["elo"], 2594.9) && near(&new["error"], 131.2) && old["elo"] == 2500.0 && old["error"] == 0.0,
        "{result}"
    );
    assert!(
        result["superiority"][0][0].is_null() && run.out.contains("92.2") && run.out.contains("played 2020.01.02"),
        "{}",
        run.out
    );
    let table = hall.read("out.csv");
    assert!(
        table.starts_with("rank,engine,games,score,score_error,elo,elo_error,")
            && table.contains("\n1,\"'=new, 2\",30,"),
        "{table}"
    );
    hall.run("rate games.pgn --advantage auto").fails(2, "cannot be told from strength");
    hall.run("rate games.pgn --csv games.pgn").fails(2, "it is an input");
    hall.run("rate games.pgn --anchor old=high").fails(2, "\"high\" is no number");
    let renamed = hall.run("rate games.pgn --alias old older --exclude '=new, 2' --json").json();
    assert!(renamed["games"] == 0 && renamed["engines"][0]["name"] == "older", "{renamed}");
}

#[test]
fn two_runs_of_one_command_both_count_if_their_games_differ() {
    let hall = Hall::new();
    let record = include_str!("../formats/tournament-1.jsonl");
    hall.write("a", record);
    hall.write("b", record.replacen("+0.03/5", "+0.04/6", 1));
    assert_eq!(hall.run("rate a b a --json").json()["games"], 8);
}

#[test]
fn taking_the_luck_off_narrows_the_error_whether_done_in_the_run_or_after_it() {
    let hall = Hall::new();
    let flags =
        "--game backgammon -o Cube=false -engine name=a -engine name=b option.Level=9 -each depth=1 -rounds 4 -seed 1";
    let during = hall.play(&format!("{flags} --luck")).json()["engines"][0].take();
    let [plain, steady] =
        [&during["net_points_error"], &during["less_luck"]["net_points_error"]].map(|error| error.as_f64().unwrap());
    assert!(steady < plain / 2.0, "{during}");
    hall.play(&format!("{flags} --out record")).json();
    assert_eq!(hall.run("rate record --luck --json").json()["engines"][0], during);
    let deeper = hall.run("rate record --luck --luck-depth 2 --json").json()["engines"][0].take();
    assert_eq!(deeper["net_points"], during["net_points"]);
    assert_ne!(deeper["less_luck"], during["less_luck"]);
    hall.play("-engine nodes=1 -engine nodes=1 --luck").fails(2, "chess has no dice");
}
