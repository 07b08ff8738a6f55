//! PGN and PDN as other programs and people write them, and records as trees.

use gamehouse::records::{Format, Leg, NULL_MOVE, Ply, Reader, Record, Transcript, Variation, replay};
use gamehouse::{Draws, Engine, Random, Scores, find_game};

/// Each game of a text after it has been played through, or the line and cause of its fault.
pub fn read(text: impl AsRef<[u8]>) -> Vec<Result<Record, (usize, String)>> {
    let mut reader = Reader::new(text.as_ref(), "pasted".as_ref(), None).unwrap();
    let check = |(line, record): gamehouse::records::Found| {
        let mut record = record.map_err(|cause| (line, cause.to_string()))?;
        let mut board = record.game.engine();
        record.set_rules(board.as_mut()).unwrap();
        for leg in &mut record.transcript.legs {
            replay(board.as_mut(), leg, line).map_err(|(line, cause)| (line, cause.to_string()))?;
        }
        Ok(record)
    };
    std::iter::from_fn(|| reader.next_record().unwrap()).map(check).collect()
}

#[track_caller]
pub fn only(text: impl AsRef<[u8]>) -> Record {
    let mut records = read(text);
    assert_eq!(records.len(), 1, "{records:?}");
    records.remove(0).unwrap()
}

pub fn tokens(record: &Record) -> String {
    record.transcript.legs[0].plies.iter().map(|ply| ply.token.as_str()).collect::<Vec<_>>().join(" ")
}

fn written(record: &Record) -> String {
    Format::Tagged.spell(record).unwrap()
}

/// The moves as we write them, on one line.
#[track_caller]
fn rewritten(text: &str) -> String {
    written(&only(text)).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn moves_are_read_however_they_are_written() {
    for (text, wanted) in [
        ("1. d4 -- 2. c4 Z0 3. e4 0000 4. @@@@ (4. Nf3 --) *", "1. d4 -- 2. c4 -- 3. e4 -- 4. -- (4. Nf3 --) *"),
        (
            "1. e4 f6?± 2. Qh5+→ g6□ 3. Qe2+- e5 =+ 4. d4!!+/= N",
            "1. e4 f6 $2 $16 2. Qh5+ $40 g6 $7 3. Qe2 $18 e5 $15 4. d4 $3 $14 $146 *",
        ),
        ("[Event \"a\"]\n[]\n[ ]\n[Round]\n[Board 3]\n[FEN \"\"]\n\n1. e4 c6 *", "1. e4 c6 *"),
        ("1.e4 e6 2.e5 d5 3.exd6e.p. ♞f6 4.♘f3 Q×d6 1–0", "1. e4 e6 2. e5 d5 3. exd6 Nf6 4. Nf3 Qxd6 1-0"),
        ("Ann - Bob, London 1851.\n1. e4\u{a0}e5 1 - 0 {on time}", "1. e4 e5 {on time} 1-0"),
        ("e4 e5 Nf3", "1. e4 e5 2. Nf3 *"),
        ("1. e4 ($142 1. d4 ; solid\n 1-0) {a\n%b} {c} e5 *", "1. e4 {a %b c} (1. d4 $142 {solid}) 1... e5 *"),
        ("[Event \"a\"]\n{Find it.} (1. e4 e5) (1. d4) *", "{Find it.} 1. e4 (1. d4) 1... e5 *"),
        ("11-15 23-19 8-11 22-17", "1. 11-15 23-19 2. 8-11 22-17 *"),
        ("1. 11 - 15 22–18 2. 15-22(!) 25 x 18* 3. 08:11 0-0", "1. 11-15 22-18 2. 15x22! 25x18 $7 3. 8-11 *"),
        (
            "1. 11-15 {my note} 23-19 (22-18 15x22) 2. 8-11! *",
            "1. 11-15 {my note} 23-19 (1... 22-18 2. 15x22) 2. 8-11! *",
        ),
    ] {
        assert_eq!(rewritten(text), wanted, "{text}");
    }
    assert_eq!(read("1. e4 e5\n\n1. d4\n\n1. 9-14 *\n\nSee page 3.").len(), 3);
}

#[test]
fn notes_and_unknown_tags_are_kept() {
    let moves = "{My own notes.} 1. e4 $1 {[%clk 1:29:50]} 1... e5 2. Nf3 (2. f4 {next time} 2... exf4 (2... d5)) \
        2... Nc6 $5 {greedy [%cal Gd8g5]} 0-1";
    let tags =
        format!("[Annotator \"A\"]\n[Long \"{}\"]\n[Variant \"Standard\"]\n[White-Elo \"9\"]\n", "x".repeat(300));
    let text = format!("[Event \"a\"]\n{tags}\n{moves}");
    assert_eq!(rewritten(&text), moves);
    assert!(written(&only(&text)).contains(&tags));
}

#[test]
fn a_forfeit_is_no_castling() {
    let opening = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    for (tag, end, plies, scores) in [
        ("0-0", "0-0", 6, Some([0.0, 0.0])),
        ("0-0", "4. 0-0 0-0", 7, Some([0.0, 0.0])),
        ("0-0", "4. 0-0", 7, Some([0.0, 0.0])),
        ("*", "4. 0-0 0-0", 8, None),
        ("1/2-0", "1/2-0", 6, Some([0.5, 0.0])),
        ("?", "0-½", 6, Some([0.0, 0.5])),
        ("+/-", "+:-", 6, Some([1.0, 0.0])),
    ] {
        let record = only(format!("[Result \"{tag}\"]\n\n{opening} {end}\n"));
        for leg in [&record.transcript.legs[0], &only(written(&record)).transcript.legs[0]] {
            assert_eq!((leg.plies.len(), leg.scores), (plies, scores.map(Scores::from_iter)), "{tag} {end}");
        }
    }
    assert_eq!(tokens(&only("[Result \"0-0\"]\n\n0-0\n")), "");
}

#[test]
fn chess960_needs_no_tag() {
    let game = |fen: &str, moves: &str| only(format!("[FEN \"{fen}\"]\n{moves}"));
    for rights in ["GDgd", "KQkq"] {
        let record = game(&format!("qbbrnkrn/pppppppp/8/8/8/8/PPPPPPPP/QBBRNKRN w {rights} - 0 1"), "1. O-O O-O *");
        assert_eq!(tokens(&record), "f1g1 f8g8");
        assert!(written(&record).contains("[Variant \"Chess960\"]"));
    }
    // These have only the rights that an editor left behind.
    for fen in ["r3k2r/8/8/8/8/8/8/R4RK1 w KQkq - 0 1", "r3k2r/8/8/8/8/8/8/R2K3R w KQkq - 0 1"] {
        assert_eq!(game(fen, "*").transcript.options, []);
    }
}

#[test]
fn pdn_is_written_in_its_export_form() {
    assert_eq!(rewritten("[FEN \"B:W11,18,32:B8\"]\n1. 8x15x22 *"), "1. 8x22 *");
    assert_eq!(rewritten("[FEN \"B:W6,7,14,15:B2\"]\n1. 2x9x18 *"), "1. 2x9x18 *");
    let text = written(&only("[TimeControl \"40/60+0.5\"]\n[TimeControlWhite \"40/7200:3600\"]\n1. 9-14 *"));
    assert!(text.contains("[ExactTimeControl \"40/60+0.5\"]") && text.contains("[TimeControl \"?\"]"), "{text}");
    assert!(text.contains("[TimeControlWhite \"40/7200:3600\"]"), "{text}");
}

#[test]
fn an_illegal_variation_becomes_a_comment() {
    assert_eq!(
        rewritten("1. e4 (1. d4 Qh1! {oops} 2. c4 (2. a3)) (1. Ke2) e5 *"),
        "1. e4 {(cannot be played: Ke2)} (1. d4 {(cannot be played: Qh1 $1 oops c4 ( a3 ))}) 1... e5 *"
    );
}

#[test]
fn a_damaged_game_is_named_and_the_others_are_read() {
    for (damaged, line, cause) in [
        ("[Event \"b\"]\n1. e4\nKe7 *", 5, "illegal"),
        ("[Event \"b\n[Site \"c\"]\n1. e4 *", 3, "a tag is written"),
        ("[Event \"b\"]\n1. e4 [1. d4] e5 *", 4, "a tag is written"),
        ("[Event \"b\"]\n1. e4\n{open *", 5, "never closed"),
        ("[Event \"b\"]\n1. e4\n(1. d4 *", 5, "never closed"),
        ("[Event \"b\"]\n1. e4 1... d5) 1... e5 *", 4, "closes no variation"),
        ("[Variant \"Atomic\"]\n1. e4 *", 3, "not played"),
    ] {
        let games = read(format!("[Event \"a\"]\n1. e4 *\n{damaged}\n[Event \"z\"]\n1. d4 *"));
        let [Ok(_), Err(fault), Ok(_)] = &games[..] else { panic!("{damaged}: {games:?}") };
        assert!(fault.0 == line && fault.1.contains(cause), "{damaged}: {fault:?}");
    }
}

#[test]
fn nesting_has_a_limit_and_fits_a_small_stack() {
    let nested =
        |depth: usize, first: &str| format!("1. e4 ({first} {}{} *", "(1. d4 ".repeat(depth - 1), ")".repeat(depth));
    let record = only(nested(1000, "1. c4"));
    let stored = Format::Own.spell(&record.clone()).unwrap();
    assert_eq!(written(&only(stored)), written(&record));
    assert_eq!(written(&record).matches('(').count(), 1000);
    assert_eq!(tokens(&only(nested(1000, "1. Ke2"))), "e2e4");
    for depth in [1001, 200_000] {
        let games = read(nested(depth, "1. c4") + "\n[Event \"next\"]\n1. d4 *");
        assert!(games[0].as_ref().unwrap_err().1.contains("1000 nested") && games.last().unwrap().is_ok());
    }
}

#[test]
fn records_of_many_times_the_usual_size_are_read_and_written() {
    let tags = |between: &str| (0..20_000).map(|number| format!("[T{number} \"v\"]{between}")).collect::<String>();
    for between in [" ", "\n\n"] {
        assert_eq!(only(written(&only(tags(between) + "1. e4 *"))).transcript.tags.len(), 20_004);
    }
    for moves in
        ["Nf3 Nf6 Ng1 Ng8 ".repeat(10_000), format!("[FEN \"B:WK32:BK1\"]\n{}", "1-5 32-28 5-1 28-32 ".repeat(10_000))]
    {
        assert!(written(&only(moves)).contains("20000. "));
    }
    assert!(read("Nf3 Nf6 Ng1 Ng8 ".repeat(25_001))[0].as_ref().unwrap_err().1.contains("100000 plies"));
}

#[test]
fn the_second_version_of_our_record_opens_whole() {
    let sample = include_str!("../formats/game-2.game");
    assert_eq!(
        rewritten(sample),
        "{My notes.} 1. e4 $1 $14 {[%clk 1:29:50]} 1... e5 2. Nf3 ({Bolder:} 2. f4 exf4 (2... d5 $5)) (2. Nc3) 1-0"
    );
    assert_eq!(Format::Own.spell(&only(sample)).unwrap(), sample);
    let older = include_str!("../formats/game-1.game");
    assert_eq!(Format::Own.spell(&only(older)).unwrap(), older);
    assert!(read(sample.replace("\"of\":1", "\"of\":3"))[0].as_ref().unwrap_err().1.contains("not there"));
}

fn random_comment(random: &mut Random) -> String {
    const WORDS: [&str; 10] = ["[%clk 0:01:00]", "(", ")", "1-0", "é😀", "$3", ";", "%", "[Event \"x\"]", "{e4\\"];
    let count = random.below(6).saturating_sub(3);
    (0..count).map(|_| random.pick(&WORDS)).collect::<Vec<_>>().join(" ")
}

/// A random line from the board, which is left as it was.
fn random_line(board: &mut dyn Engine, random: &mut Random, depth: usize) -> Vec<Ply> {
    let mut plies = Vec::new();
    for _ in 0..=random.below(40 >> (2 * depth)) {
        let Some(mut token) = board.random_move(random) else { break };
        let mut variations = Vec::new();
        while depth < 2 && random.below(5) == 0 {
            variations
                .push(Variation { comment: random_comment(random), plies: random_line(board, random, depth + 1) });
        }
        if random.below(20) == 0 && board.play_null_move().is_ok() {
            token = NULL_MOVE.to_owned();
        } else {
            board.play(&token).unwrap();
        }
        let glyphs = (0..random.below(5).saturating_sub(2)).map(|_| random.pick(&[0, 1, 4, 6, 14, 255])).collect();
        plies.push(Ply { token, line: 0, glyphs, comment: random_comment(random), variations });
    }
    plies.iter().for_each(|_| assert!(board.undo()));
    plies
}

fn forget_lines(plies: &mut [Ply]) {
    for ply in plies {
        ply.line = 0;
        ply.variations.iter_mut().for_each(|variation| forget_lines(&mut variation.plies));
    }
}

#[test]
fn random_trees_go_through_writing_and_reading() {
    let mut random = Random::new(1);
    for name in ["chess", "checkers", "backgammon", "mancala"].repeat(40) {
        let game = find_game(name).unwrap();
        let mut board = game.engine();
        board.judge_draws(Draws::ByGui);
        let plies = random_line(board.as_mut(), &mut random, 0);
        let legs = vec![Leg { comment: random_comment(&mut random), plies, ..Leg::default() }];
        let record = Record { game, transcript: Transcript { legs, ..Transcript::default() } };
        for format in [Format::Own].into_iter().chain(game.about.record_extension.map(|_| Format::Tagged)) {
            let text = format.spell(&record).unwrap();
            let mut again = only(&text);
            forget_lines(&mut again.transcript.legs[0].plies);
            assert!(again.game.about.name == name && again.transcript.legs == record.transcript.legs, "{text}");
        }
    }
}
