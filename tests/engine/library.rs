//! The library as a program uses it.

use std::io::{self, Cursor, Write};

use gamehouse::protocol::{self, Setup};
use gamehouse::records::Reader;
use gamehouse::{ErrorKind, Limits, Refusal, Signals, SolveRequest, find_game};

use crate::driver::type_in;

#[test]
fn every_error_has_its_kind() {
    let mut chess = find_game("chess").unwrap().engine();
    let kind = |cause: Refusal| ErrorKind::of(&cause);
    assert_eq!(kind(find_game("poker").unwrap_err().into()), ErrorKind::UnknownGame);
    assert_eq!(kind(chess.set("Stones", "3").unwrap_err()), ErrorKind::Option);
    assert_eq!(kind(chess.set("Hash", "much").unwrap_err()), ErrorKind::Option);
    assert_eq!(kind(chess.set("EvalFile", "no/such.net").unwrap_err()), ErrorKind::Io);
    assert_eq!(kind(chess.set_position(Some("8/8 w"), &[]).unwrap_err()), ErrorKind::Position);
    assert_eq!(kind(chess.set_position(None, &["e2e4", "e2e4"]).unwrap_err()), ErrorKind::Move);
    assert_eq!(kind(chess.view(&["e4"]).unwrap_err()), ErrorKind::Pick);
    assert_eq!(kind(chess.solve(&SolveRequest::plain(&Signals::default())).unwrap_err()), ErrorKind::OutOfReach);
    assert_eq!(kind(find_game("snakes").unwrap().engine().set("Board", "5-5").unwrap_err()), ErrorKind::Option);
    assert_eq!(kind(Reader::open("no/such.pgn".as_ref(), None).err().unwrap().into()), ErrorKind::Io);
    let mut reader = Reader::new(&br#"{"format":"gamehouse-game","ver"#[..], "cut".as_ref(), None).unwrap();
    assert_eq!(kind(reader.next_record().unwrap().unwrap().1.unwrap_err()), ErrorKind::Content);
}

#[test]
fn the_older_names_still_work() {
    let mut chess = find_game("chess").unwrap().engine();
    assert_eq!(chess.play_written("g1f3").unwrap(), "Nf3");
    assert_eq!(chess.play_as_written("Nf6").unwrap(), "g8f6");
    Signals::default().wait_for_leave(false);
}

#[test]
fn only_a_search_that_plays_uses_a_book() {
    let nodes = |limits: &Limits| {
        let mut checkers = find_game("checkers").unwrap().engine();
        checkers.search(limits, &[], &Signals::default(), &|_| ()).unwrap().report.unwrap().nodes
    };
    let limits = Limits { depth: Some(3), ..Limits::movetime(crate::driver::PATIENCE) };
    assert_eq!(nodes(&limits), 0);
    assert!(nodes(&limits.analysing()) > 0);
}

#[test]
fn the_protocol_returns_at_quit_and_when_nobody_listens() {
    struct Closed;
    impl Write for Closed {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let setup = || Setup::new(find_game("chess").unwrap());
    protocol::run(setup(), Cursor::new("go depth 100\nquit\n"), io::sink()).unwrap();
    let unheard = protocol::run(setup(), Cursor::new("go depth 100\n"), Closed);
    assert_eq!(unheard.unwrap_err().kind(), io::ErrorKind::BrokenPipe);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_read_from_its_first_byte() {
    let folder = tempfile::tempdir().unwrap();
    let games = "[White \"A\"]\n[Black \"B\"]\n[Result \"1-0\"]\n\n1. e4 1-0\n\n".repeat(3000);
    assert_eq!(type_in(folder.path(), "analyse --check /dev/stdin --json", &games).json()["games"], 3000);
    assert_eq!(type_in(folder.path(), "rate /dev/stdin --json", &games).json()["games"], 3000);
}

#[test]
fn a_tournaments_record_in_utf16_is_rated() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("\u{feff}{}", include_str!("../formats/tournament-1.jsonl"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(folder.path().join("wide.jsonl"), bytes).unwrap();
    assert_eq!(type_in(folder.path(), "rate wide.jsonl --json", "").json()["games"], text.lines().count() - 1);
}

/// Each module under `src`, with the others that it may import. Every list holds only earlier modules.
const LAYERS: [(&str, &[&str]); 8] = [
    ("games", &[]),
    ("text", &[]),
    ("stats", &["text"]),
    ("records", &["games", "text", "stats"]),
    ("analysis", &["games", "text", "records"]),
    ("session", &["games", "text", "records", "analysis"]),
    ("protocol", &["games", "text", "records", "analysis"]),
    ("arena", &["games", "text", "stats", "records", "analysis", "session", "protocol"]),
];

#[test]
fn imports_point_one_way() {
    for (layer, allowed) in LAYERS {
        let mut paths = vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)];
        while let Some(path) = paths.pop() {
            if path.is_dir() {
                paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
                continue;
            }
            let source = std::fs::read_to_string(&path).unwrap();
            for (other, _) in LAYERS.iter().filter(|(other, _)| *other != layer && !allowed.contains(other)) {
                assert!(!source.contains(&format!("crate::{other}")), "{} imports {other}", path.display());
            }
        }
    }
}
