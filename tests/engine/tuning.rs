//! `engine tune`

use crate::tournament::Hall;

/// Level 0 plays at random and Level 10 perfectly, so there is a slope to climb.
const FLAGS: &str = "tune --params params --game tictactoe --each nodes=100 --rounds 60 --seed 1 --json";
const LEVEL: &str = "Level, int, 1, 0, 10, 2, 0.1\n";

#[test]
fn a_spoiled_option_comes_back_at_any_concurrency_and_after_a_cut_at_any_byte() {
    let hall = Hall::new();
    hall.write("params", LEVEL);
    let run = hall.run(&format!("{FLAGS} --out whole --html page.html"));
    let (whole, record) = (run.json(), hall.read("whole"));
    let level = whole["values"]["Level"].as_u64().unwrap();
    assert!(level >= 5 && whole["games"] == 120, "{whole}");
    assert!(run.out.contains(&format!("\noption.Level={level}\n")) && hall.read("page.html").contains("<polyline"));
    for cut in [0, 20, record.len() / 2, record.len() - 5, record.len()] {
        hall.write("cut", &record[..cut]);
        assert_eq!(hall.run(&format!("{FLAGS} --out cut -concurrency 3")).json(), whole);
        assert_eq!(hall.games("cut"), hall.games("whole"), "cut at {cut}");
    }
    hall.run(&format!("{FLAGS} --out whole --rounds 70")).fails(2, "rounds was 60 and is now 70");
    hall.run(&format!("{FLAGS} --out params")).fails(2, "it is an input");
}

#[test]
fn any_number_of_seats_can_be_tuned() {
    let hall = Hall::new();
    hall.write("params", LEVEL);
    for (game, games) in [("solitaire", 4), ("ludo -o Players=3", 6)] {
        let result = hall.run(&format!("tune --params params --game {game} --each nodes=2 --rounds 2 --json")).json();
        assert!(result["games"] == games && result["forfeits"] == 0, "{result}");
    }
}

#[test]
fn parameter_files_read_as_people_save_them() {
    let hall = Hall::new();
    let values = |text: &str| {
        hall.write("params", text);
        hall.run(&format!("{FLAGS} --rounds 4")).json()["values"].clone()
    };
    let clean = values(LEVEL);
    for text in [
        "\u{feff}# levels\r\n\r\nLevel,INT,1.0,0,10,2.0,0.1,,  # a note\r\n",
        "name;type;start;min;max;c_end;r_end\n\"Level\";int;1;0;10;2,0;0,1",
        "Level\tint\t1\t0\t10\t2\t0.1",
    ] {
        assert_eq!(values(text), clean, "{text}");
    }
}

#[test]
fn a_bad_parameter_is_named_before_any_game() {
    for (text, status, cause) in [
        ("", 2, "no parameter"),
        ("\nLevel, int, 1, 0, 10, 2", 2, "params:2: \"Level\": a line has the 7 fields"),
        ("Level, bool, 1, 0, 10, 2, 0.1", 2, "int or float"),
        ("Level, int, nan, 0, 10, 2, 0.1", 2, "START must be a number"),
        ("Level, int, 11, 0, 10, 2, 0.1", 2, "START must lie"),
        ("Level, int, 1, 0, 10, 0, 0.1", 2, "C_END"),
        (&LEVEL.repeat(2), 2, "params:2: \"Level\" is there twice"),
        ("Levle, int, 1, 0, 10, 2, 0.1", 1, "no option called \"Levle\""),
        ("Stones, int, 2, 1, 6, 2, 0.1", 1, "no option called \"Stones\""),
        ("Level, int, 1, 0, 11, 2, 0.1", 1, "from 0 to 10, not \"11\""),
        ("Level, float, 1, 0, 10, 2, 0.1", 1, "Level is a whole number"),
    ] {
        let hall = Hall::new();
        hall.write("params", text);
        hall.run(&format!("{FLAGS} --out record")).fails(status, cause);
        assert_eq!(hall.games("record").len(), 0, "{text}");
    }
}
