use gamehouse_checkers::{Checkers, ENTRY};
use gamehouse_core::search::{Limits, Score, Signals};
use gamehouse_core::{Answer, Engine, Game};
use gamehouse_testkit::{engine_with, game_with};

fn under(options: &str, position: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, &format!("Hash=1 {options}"));
    engine.set_position(Some(position), &[]).unwrap();
    engine
}

fn at(position: &str) -> Box<dyn Engine> {
    under("", position)
}

fn result(engine: &dyn Engine) -> String {
    engine.scores().map_or("none".into(), |scores| scores.to_string())
}

fn search(engine: &mut dyn Engine, limits: Limits) -> Answer {
    engine.search(&limits, &[], &Signals::default(), &|_| ()).unwrap()
}

#[test]
fn crowning_ends_a_jump_but_does_not_cut_it_short() {
    let mut engine = at("B:W18,26,27:B15");
    assert_eq!(engine.moves(), ["15x22x31"]);
    engine.play("15x31").unwrap();
    assert_eq!(engine.position(), "W:W27:BK31");
}

#[test]
fn a_king_jumps_on_from_the_far_row_beside_the_jumps_of_men() {
    assert_eq!(at("B:W6,18,26,27:B1,K15").moves(), ["15x22x31x24", "1x10"]);
}

#[test]
fn kings_do_not_fly() {
    assert_eq!(at("B:W22:BK4").moves(), ["4-8"]);
}

#[test]
fn each_way_round_a_ring_is_a_move() {
    let mut engine = at("B:W14,15,22,23:BK10");
    assert_eq!(engine.moves(), ["10x17x26x19x10", "10x19x26x17x10"]);
    assert_eq!(engine.play("10X10").unwrap(), "10x17x26x19x10");
    assert_eq!(engine.position(), "W:W:BK10");
}

#[test]
fn the_longest_jump_takes_nine_pieces() {
    let position = "B:W6,7,8,14,15,16,22,23,24:BK1";
    let longest: Vec<_> = at(position).moves().into_iter().filter(|path| path.matches('x').count() == 9).collect();
    assert!(longest.contains(&"1x10x3x12x19x10x17x26x19x28".to_owned()), "{longest:?}");
    for path in longest {
        let mut engine = at(position);
        assert_eq!(engine.play(&path).unwrap(), path);
        assert_eq!(engine.position(), "W:W:BK28");
    }
}

#[test]
fn a_full_path_comes_before_a_short_form() {
    assert_eq!(at("B:W6,14,15,22,23:BK10").play("10x01").unwrap(), "10x1");
}

#[test]
fn jumps_are_optional_by_the_house_rule_but_still_completed() {
    assert_eq!(under("ForcedCapture=false", "B:W18,26:B15").moves(), ["15-19", "15x22x31"]);
}

#[test]
fn only_the_side_to_move_loses_by_being_blocked() {
    assert_eq!(result(&*at("B:W32:B28")), "0 1");
    assert_eq!(result(&*at("W:W32:B28")), "none");
    assert_eq!(at("B:W8:B4").moves(), ["4x11"]);
}

#[test]
fn the_tie_break_counts_kings_when_equal_armies_are_both_blocked() {
    let level = "B:W13-20,25-28:B1-12";
    assert_eq!(result(&*under("BlockedTieBreak=true", level)), "0 1", "White can still move");
    let locked = "B:W17-28:B5-16";
    assert_eq!(result(&*at(locked)), "0 1");
    assert_eq!(result(&*under("BlockedTieBreak=true", locked)), "0.5 0.5");
    assert_eq!(result(&*under("BlockedTieBreak=true", "B:W17-28:B5-15,K16")), "1 0");
    assert_eq!(result(&*under("BlockedTieBreak=true", "B:W17-24:B5-15,K16")), "0 1");
}

#[test]
fn a_third_repetition_draws() {
    let mut engine = at("B:WK32:BK1");
    for step in ["1-5", "32-28", "5-1", "28-32"].repeat(2) {
        assert_eq!(result(&*engine), "none");
        engine.play(step).unwrap();
    }
    assert_eq!(result(&*engine), "0.5 0.5");
}

#[test]
fn forty_moves_each_by_kings_draw_and_a_man_starts_the_count_again() {
    let game = game_with::<Checkers>("");
    let play = |position, step: &&str| game.after(&position, game.parse_move(&position, step).unwrap());
    let shuffle = ["1-5", "32-28", "5-1", "28-32"].repeat(20);
    let start = game.parse_position("B:W21,K32:BK1").unwrap();
    let nearly = shuffle[..79].iter().fold(start, play);
    assert!(!game.is_drawn(&nearly));
    assert!(game.is_drawn(&play(nearly, &"28-32")));
    assert!(!game.is_drawn(&play(nearly, &"21-17")));
}

#[test]
fn the_positions_of_other_programs_are_read() {
    assert_eq!(at(" w : bk1-2, 09 : w 30,21 :H0:F1. ").position(), "W:W21,30:BK1,K2,9");
    assert_eq!(at("W:W:B18").position(), "W:W:B18");
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("X:W21:B1", "side to move"),
        ("B:W21:1,2", "begins with `W` or `B`"),
        ("B:W21", "Black's list of pieces is missing"),
        ("B:W21:B1:W22", "White's list of pieces is given twice"),
        ("B:W33:B1", "from 1 to 32"),
        ("B:W24-21:B1", "runs upward"),
        ("B:W21:B1,21", "21 is named twice"),
        ("B:W21:B1-13", "Black has 13 pieces"),
        ("B:W2:B1", "square 2 is on its crowning row"),
        ("B:W:B1", "White has just moved"),
    ] {
        let error = game_with::<Checkers>("").parse_position(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_bad_move_is_refused_with_its_cause() {
    let mut engine = at("B:W6,7,14,15:B2,20");
    for (text, cause) in [
        ("20", "a move is a step"),
        ("20-40", "from 1 to 32"),
        ("6-1", "Black has no piece on square 6"),
        ("20-24", "compulsory"),
        ("2x9", "must go on; play 2x9x18"),
        ("2x18", "ambiguous; play 2x11x18 or 2x9x18"),
        ("2-6", "6 is occupied"),
        ("20-27", "touches at a corner"),
        ("20-16", "only a king"),
        ("20x27", "over one enemy piece"),
    ] {
        let error = engine.play(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_search_takes_an_immediate_win() {
    let answer = search(&mut *at("B:W6,7,14:B2"), Limits::depth(1));
    assert_eq!(answer.best.unwrap(), "2x9x18");
    let answer = search(&mut *at("W:WK27:B28"), Limits::depth(4));
    assert_eq!((answer.best.unwrap(), answer.report.unwrap().lines[0].score), ("27-32".into(), Score::Mate(1)));
}

#[test]
fn the_stronger_side_avoids_a_third_repetition() {
    let mut engine = at("W:WK32:BK1,K2,K3");
    for step in ["32-28", "1-5", "28-32", "5-1", "32-28", "1-5", "28-32"] {
        engine.play(step).unwrap();
    }
    let drawn = engine.search(&Limits::depth(4), &["5-1"], &Signals::default(), &|_| ()).unwrap();
    assert_eq!(drawn.report.unwrap().lines[0].score, Score::Centi(0));
    assert_ne!(search(&mut *engine, Limits::depth(4)).best.unwrap(), "5-1");
}

#[test]
fn won_king_endings_are_finished() {
    for position in ["B:WK32:BK1,K2", "B:WK28,K32:BK1,K2,K3"] {
        let mut engine = at(position);
        while let Some(best) = search(&mut *engine, Limits::nodes(30_000)).best {
            engine.play(&best).unwrap();
        }
        assert_eq!(result(&*engine), "1 0", "{position}");
    }
}
