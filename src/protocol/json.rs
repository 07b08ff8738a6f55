//! Analysis as JSON, for the command and the Python package alike.

use gamehouse_core::Engine;
use gamehouse_core::search::Line;
use serde_json::{Value, json};

use super::spell;
use crate::analysis::{self, BookMove, Cube, Evaluation, Outlook};

/// A position with its best lines, if it has any, and the moves that the book has for it.
pub fn analysis(engine: &dyn Engine, lines: &[Line], book: &[BookMove]) -> Value {
    let mut result = json!({
        "position": engine.position(),
        "scores": engine.scores().map(|scores| scores.to_vec()),
        "lines": Vec::from_iter(lines.iter().map(|line| describe(engine, line, book))),
    });
    if let Some(best) = lines.first() {
        result["cube"] = json!(Cube::of(best));
        result["book"] = json!(book);
    }
    result
}

fn describe(engine: &dyn Engine, line: &Line, book: &[BookMove]) -> Value {
    let outlook = Outlook::of(line);
    json!({
        "move": line.pv.first(),
        "score": spell::score(line).replacen("score ", "", 1),
        "text": analysis::score(engine, line),
        "is_proven": Evaluation::of(engine, line).is_proven,
        "is_book": book.iter().any(|known| line.pv.first() == Some(&known.token)),
        "equity": line.equity,
        "expect": line.expect.map(|scores| scores.to_vec()),
        "stderr": line.stderr,
        "games": line.odds.map(|odds| odds.games).filter(|&games| games > 0),
        "chances": outlook.map(|outlook| outlook.chances),
        "cubeless": outlook.map(|outlook| outlook.cubeless),
        "match_chance": outlook.and_then(|outlook| outlook.match_chance),
        "pv": line.pv,
    })
}
