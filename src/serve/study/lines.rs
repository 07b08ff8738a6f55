//! A search's lines as the page shows them: from player 1's side, with arrows.

use gamehouse::analysis::{Cube, Evaluation};
use gamehouse::text::typed_move;
use gamehouse::{Engine, Limits, Line, Refusal, Turn};
use serde_json::{Value, json};

use crate::serve::plies;
use crate::serve::pool::Ticket;

const MAX_SHOWN_PLIES: usize = 12;

/// The token of a legal move, given as a token or as people type it.
pub fn read_move(board: &dyn Engine, text: &str) -> Result<String, Refusal> {
    if board.moves().iter().any(|token| token == text) { Ok(text.to_owned()) } else { typed_move(board, text) }
}

pub fn best(engine: &mut dyn Engine, limits: &Limits, ticket: &Ticket) -> Result<Line, Refusal> {
    let report = engine.search(limits, &[], &ticket.signals(), &|_| ())?.report;
    report.and_then(|report| report.lines.into_iter().next()).ok_or_else(|| "the game is over".into())
}

/// A line from the board's position.
pub fn line(board: &mut dyn Engine, line: &Line) -> Value {
    let worth = worth(board, &Evaluation::of(board, line), Cube::of(line).as_ref());
    moves(board, &line.pv, worth)
}

/// Some moves from the board's position, as a line that has a worth.
pub fn moves(board: &mut dyn Engine, tokens: &[String], worth: Value) -> Value {
    let is_choice = matches!(board.turn(), Turn::Choice(_));
    let shown = if is_choice { &tokens[..tokens.len().min(MAX_SHOWN_PLIES)] } else { &[] };
    let plies = plies::line(board, shown);
    let arrows = plies.first().map_or_else(Vec::new, |ply| arrows(board, &ply.token));
    let text = plies.first().map_or("", |ply| &ply.text);
    json!({"worth": worth, "text": text, "plies": plies, "arrows": arrows})
}

/// The steps of the mover's own pieces. A move that has none, such as a sowing, is shown by where it begins.
fn arrows(board: &dyn Engine, token: &str) -> Vec<Value> {
    let (effects, mover) = (board.effects(token).unwrap_or_default().effects, board.turn().player());
    let is_step = |effect: &&gamehouse::view::Effect| {
        let is_own = effect.owner.map_or(board.players() == 1, |owner| owner == mover);
        is_own && effect.to.is_some() && effect.from != effect.to
    };
    let steps: Vec<Value> =
        effects.iter().filter(is_step).map(|step| json!({"from": step.from, "to": step.to})).collect();
    match effects.first() {
        Some(first) if steps.is_empty() => vec![json!({"from": null, "to": first.from.as_ref().or(first.to.as_ref())})],
        _ => steps,
    }
}

/// An evaluation with a text short enough for the bar. Its odds are those of the board's mover.
pub fn worth(board: &dyn Engine, evaluation: &Evaluation, cube: Option<&Cube>) -> Value {
    let Evaluation { centi, mate, equity, ref expect, stderr, standing, is_proven, .. } = *evaluation;
    let text = match (equity, mate, centi) {
        // Adding zero takes the sign off a negative zero.
        (Some(equity), ..) => format!("{:+.3}", equity + 0.0),
        (_, Some(0), _) => "#".to_owned(),
        (_, Some(moves), _) if board.players() <= 2 => format!("#{moves}"),
        (_, None, None) if board.players() == 2 => if standing > 0.5 { "1-0" } else { "0-1" }.to_owned(),
        (.., Some(centi)) if expect.is_none() => format!("{:+.2}", f64::from(centi) / 100.0),
        _ => format!("{:.1}%", 100.0 * standing),
    };
    let odds = evaluation.outlook.map(|outlook| {
        let mut odds = json!(if board.turn().player() == 0 { outlook } else { outlook.reversed() });
        odds["cube"] = json!(cube);
        odds
    });
    json!({
        "text": text, "words": evaluation.text, "standing": standing, "expect": expect, "proven": is_proven, "odds": odds,
        "stderr": stderr,
    })
}
