//! The opening book, and its ballots.

use std::time::Duration;

use gamehouse_checkers::ENTRY;
use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::{Engine, Random, Refusal};
use gamehouse_testkit::engine_with;
use gamehouse_testkit::fuzz::{damage, rounds};

const OWN: &str = "gamehouse-book 3\nNodes=1000000\n\nB:W21-32:B1-12 | 5 | 9-13 | 2000000 | 9-13:5 11-15:2\n";

fn load(engine: &mut dyn Engine, bytes: &[u8]) -> Result<(), Refusal> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    engine.set("BookFile", file.path().to_str().unwrap())
}

fn book_moves(engine: &mut dyn Engine) -> Vec<String> {
    engine.book_moves().unwrap().into_iter().map(|(token, _)| token).collect()
}

/// Whether the book answers a search that may take so long. One that does search is stopped at once.
fn answers(engine: &mut dyn Engine, seconds: u64) -> bool {
    let (limits, signals) = (Limits::movetime(Duration::from_secs(seconds)), Signals::default());
    signals.stop();
    engine.search(&limits, &[], &signals, &|_| ()).unwrap().report.unwrap().nodes == 0
}

#[test]
fn the_book_answers_without_a_search_unless_it_is_turned_off() {
    let answered =
        ["", "OwnBook=false", "ForcedCapture=false"].map(|options| answers(engine_with(&ENTRY, options).as_mut(), 1));
    assert_eq!(answered, [true, false, false]);
}

#[test]
fn a_file_takes_its_place_where_it_knows_more_than_the_search_would() {
    for text in [OWN.to_owned(), format!("\u{feff}{}\r\n", OWN.replace('\n', " \r\n"))] {
        let mut engine = engine_with(&ENTRY, "");
        load(engine.as_mut(), text.as_bytes()).unwrap();
        assert_eq!(book_moves(engine.as_mut()), ["9-13"]);
        assert_eq!([1, 3].map(|seconds| answers(engine.as_mut(), seconds)), [true, false]);
    }
}

#[test]
fn a_bad_file_is_named_and_the_embedded_book_stays() {
    let mut engine = engine_with(&ENTRY, "");
    let embedded = book_moves(engine.as_mut());
    for (text, cause) in [
        (String::new(), "not a Gamehouse book"),
        (OWN.replace("book 3", "book 4"), "version 4"),
        (OWN[..31].to_owned(), "no positions"),
        (OWN.replace("| 9-13 |", "| 9-18 |"), ":4: not an entry of a book for checkers"),
        (OWN[..OWN.len() - 3].to_owned(), ":4: not an entry"),
        (
            "gamehouse-book 1\n4,4,4,4,4,4,0/4,4,4,4,4,4,0 1 | 800 | 3\n".to_owned(),
            "not an entry of a book for checkers",
        ),
    ] {
        let error = load(engine.as_mut(), text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(book_moves(engine.as_mut()), embedded);
    }
    for seed in rounds(200) {
        let _ = load(engine.as_mut(), &damage(OWN.as_bytes(), &mut Random::new(seed)));
        assert!(book_moves(engine.as_mut()).iter().all(|token| engine.moves().contains(token)));
    }
}

#[test]
fn the_ballots_are_sound_openings_that_the_book_goes_on_from() {
    let (ballots, mut engine) = (ENTRY.about.ballots.unwrap()(), engine_with(&ENTRY, ""));
    // The Old Fourteenth is among them, and giving a man away is not.
    assert!(
        ballots.iter().any(|ballot| ballot == "11-15 23-19 8-11")
            && !ballots.iter().any(|ballot| ballot == "11-15 23-19 12-16")
    );
    assert!((150..=174).contains(&ballots.len()), "{}", ballots.len());
    for ballot in ballots {
        engine.set_position(None, &Vec::from_iter(ballot.split(' '))).unwrap();
        while let [forced] = &engine.moves()[..] {
            engine.play(forced).unwrap();
        }
        assert!(!book_moves(engine.as_mut()).is_empty(), "{ballot}");
    }
}
