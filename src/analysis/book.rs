//! The moves that the engine's opening book has for a position.

use std::time::Duration;

use gamehouse_core::options::MULTI_PV;
use gamehouse_core::search::{Limits, OWN_BOOK, Signals};
use gamehouse_core::{Engine, Refusal};
use polyglot_book_rs::PolyglotBook;
use serde::Serialize;

/// The option that names a book in Polyglot's format. The books that games have built in give no weights.
const BOOK_FILE: &str = "BookFile";

/// A move that the engine would play without a search.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BookMove {
    #[serde(rename = "move")]
    pub token: String,
    pub written: String,
    /// How often it is chosen beside the others, if the book says.
    pub weight: Option<u16>,
}

/// The book's moves, the heaviest first. There are none unless `OwnBook` is on.
pub fn book_moves(engine: &mut dyn Engine) -> Result<Vec<BookMove>, Refusal> {
    let uses_book = engine.about().option(OWN_BOOK.name).is_some_and(|option| engine.options().flag(option));
    if !uses_book || !engine.chances().is_empty() {
        return Ok(Vec::new());
    }
    let lines = engine.options().text(&MULTI_PV);
    engine.set_option(&MULTI_PV, "1")?;
    let tokens = played_unsearched(engine);
    engine.set_option(&MULTI_PV, &lines)?;
    engine.new_game();

    let path = engine.about().option(BOOK_FILE).map(|option| engine.options().text(option));
    let book = path.filter(|path| !path.is_empty()).map(|path| PolyglotBook::load(&path)).transpose()?;
    let entries = book.map_or_else(Vec::new, |book| book.get_all_moves_from_fen(&engine.position()));
    let mut moves = Vec::new();
    for token in tokens? {
        let entry = entries.iter().find(|entry| engine.read_written(&entry.move_string).is_ok_and(|own| own == token));
        moves.push(BookMove { written: engine.effects(&token)?.text, weight: entry.map(|entry| entry.weight), token });
    }
    moves.sort_by_key(|known| std::cmp::Reverse(known.weight));
    Ok(moves)
}

/// Offered a move of its book alone, in play against time, the engine answers without looking at a single node.
fn played_unsearched(engine: &mut dyn Engine) -> Result<Vec<String>, Refusal> {
    let glance = Limits { movetime: Some(Duration::from_secs(1)), ..Limits::depth(1) };
    let mut tokens = Vec::new();
    for token in engine.moves() {
        let answer = engine.search(&glance, &[&token], &Signals::default(), &|_| ())?;
        if answer.report.is_some_and(|report| report.nodes == 0) {
            tokens.push(token);
        }
    }
    Ok(tokens)
}
