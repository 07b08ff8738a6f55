use std::collections::HashMap;

use gamehouse_core::search::{Limits, Score, Signals};
use gamehouse_core::{Engine, Game};
use gamehouse_testkit::engine_with;
use gamehouse_tictactoe::{ENTRY, TicTacToe};

fn at(position: &str) -> Box<dyn Engine> {
    let mut engine = engine_with(&ENTRY, "Hash=1");
    engine.set_position(Some(position), &[]).unwrap();
    engine
}

#[test]
fn a_line_on_the_last_square_wins() {
    let mut engine = at("xox/oxo/ox. 1");
    engine.play("C1").unwrap();
    assert_eq!(engine.scores().unwrap().to_string(), "1 0");
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    for (text, cause) in [
        (".../.../...", "three rows and the player"),
        (".../... 1", "three rows and the player"),
        (".../..../... 1", "a row is three"),
        (".../.q./... 1", "a row is three"),
        (".../.../... 3", "1 or 2"),
        (".../.x./... 1", "no game reaches"),
        (".../.o./... 2", "no game reaches"),
        ("xxx/oo./o.. 1", "already has a line"),
    ] {
        let error = TicTacToe.parse_position(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_bad_move_is_refused_with_its_cause() {
    let mut engine = at(" O../.X./...   1 ");
    assert!(engine.play("b2").unwrap_err().to_string().contains("already marked"));
    assert!(engine.play("d1").unwrap_err().to_string().contains("a1 to c3"));
}

/// The mover's result by plain minimax: 0 for a draw, and otherwise 10 less the plies to the end, negative if lost.
fn minimax(position: &<TicTacToe as Game>::Position, known: &mut HashMap<String, i32>) -> i32 {
    let text = TicTacToe.spell_position(position);
    if let Some(&result) = known.get(&text) {
        return result;
    }
    let result = match TicTacToe.outcome(position) {
        Some(scores) => scores.winner().map_or(0, |_| -10),
        None => {
            let replies = TicTacToe.moves(position).into_iter().map(|square| TicTacToe.after(position, square));
            replies.map(|next| minimax(&next, known)).map(|result| result.signum() - result).max().unwrap()
        }
    };
    known.insert(text, result);
    result
}

#[test]
fn the_search_plays_every_position_perfectly_and_wins_soonest() {
    let mut known = HashMap::new();
    minimax(&TicTacToe.start(), &mut known);
    assert_eq!(known.len(), 5478);
    let mut positions: Vec<_> = known.iter().collect();
    positions.sort();
    let mut engine = engine_with(&ENTRY, "Hash=1");
    for (text, &result) in positions {
        engine.set_position(Some(text), &[]).unwrap();
        let answer = engine.search(&Limits::default(), &[], &Signals::default(), &|_| ()).unwrap();
        let Some(best) = answer.best else { continue };
        let moves_to_end = result.signum() * ((11 - result.abs()) / 2);
        let score = if result == 0 { Score::Centi(0) } else { Score::Mate(moves_to_end) };
        assert_eq!(answer.report.unwrap().lines[0].score, score, "{text}");
        engine.play(&best).unwrap();
        let reply = known[&engine.position()];
        assert_eq!(reply.signum() - reply, result, "{best} in {text}");
    }
}
