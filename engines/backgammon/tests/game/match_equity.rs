//! Match equity tables from files.

use gamehouse_backgammon::ENTRY;
use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::{Engine, Random, Refusal};
use gamehouse_testkit::engine_with;
use gamehouse_testkit::fuzz::{damage, rounds};

/// Player 1 is the stronger.
const TABLE: &str = r#"<?xml version="1.0"?>
<!DOCTYPE met PUBLIC "-//GNU Backgammon//DTD Match Equity Tables//EN" "met.dtd">
<met><info><name>Uneven</name><length>2</length></info>
<pre-crawford-table type="explicit">
  <row><me>0.6</me><me> 0.8 </me></row>
  <row><me>0.4</me><me>0.65</me></row>
</pre-crawford-table>
<post-crawford-table type="explicit" player="0"><row><me>0.6</me><me>0.58</me></row></post-crawford-table>
<post-crawford-table type="explicit" player="1"><row><me>0.4</me><me>0.38</me></row></post-crawford-table>
</met>"#;

fn load(engine: &mut dyn Engine, text: &str) -> Result<(), Refusal> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    engine.set("MatchEquityFile", file.path().to_str().unwrap())
}

/// The chance in the match of a player who is sure to win a single game, when both need so many points.
fn chance_after_a_win(engine: &mut dyn Engine, turn: i32, length: u32) -> f64 {
    engine.set_position(Some(&format!("-A----------------------a-:0:0:{turn}:21:0:0:0:{length}:10")), &[]).unwrap();
    let report = engine.search(&Limits::depth(1), &[], &Signals::default(), &|_| ()).unwrap().report.unwrap();
    (report.lines[0].odds.unwrap().match_chance.unwrap() * 1000.0).round() / 1000.0
}

#[test]
fn a_table_serves_each_player_and_is_extended() {
    for text in [TABLE.to_owned(), format!("\u{feff}{}", TABLE.replace('\n', "\r\n"))] {
        let mut engine = engine_with(&ENTRY, "");
        let own = chance_after_a_win(engine.as_mut(), 1, 3);
        load(engine.as_mut(), &text).unwrap();
        assert_eq!([1, -1].map(|turn| chance_after_a_win(engine.as_mut(), turn, 2)), [0.8, 0.6]);
        assert!(chance_after_a_win(engine.as_mut(), 1, 3) > own);
    }
}

#[test]
fn a_bad_table_is_named_and_changes_nothing() {
    let mut engine = engine_with(&ENTRY, "");
    let own = chance_after_a_win(engine.as_mut(), 1, 2);
    for (text, cause) in [
        (TABLE[..300].to_owned(), "not a match equity table in XML"),
        ("<html></html>".to_owned(), "not a match equity table of GNU Backgammon"),
        ("<a>".repeat(100_000), "nest over 64 deep"),
        (TABLE.replace("0.65", "65"), "line 6: \"65\" is not a chance"),
        (TABLE.replace("0.65", "NaN"), "is not a chance"),
        (TABLE.replace("<me>0.65</me>", ""), "row 2 has 1 numbers"),
        (TABLE.replace("0.65", "0.9"), "by row 2"),
        (TABLE.replace("0.58", "0.7"), "after the Crawford game"),
        (TABLE.replacen("explicit", "zadeh", 1), "the formula \"zadeh\""),
    ] {
        let error = load(engine.as_mut(), &text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(chance_after_a_win(engine.as_mut(), 1, 2), own);
    }
}

#[test]
fn damaged_text_is_refused_or_gives_chances() {
    let mut engine = engine_with(&ENTRY, "Hash=1");
    for seed in rounds(200) {
        let text = String::from_utf8_lossy(&damage(TABLE.as_bytes(), &mut Random::new(seed))).into_owned();
        if load(engine.as_mut(), &text).is_ok() {
            assert!((0.0..=1.0).contains(&chance_after_a_win(engine.as_mut(), 1, 5)), "{text}");
        }
    }
}
