//! Our own lines in a header, for what the rows have no room for.
//!
//! GNU Backgammon takes a comment among the rows for a move, but keeps one in the header. So the header has:
//!
//! ```text
//! ; Start of game 2: XGID=...
//! ; Note on game 2: TEXT
//! ; Note on game 2, ply 7 (13/7 8/7?): TEXT
//! ```
//!
//! It also has the whole of a name that had to be cut to fit the line of scores.

use gamehouse_core::formats::transcript::Ply;
use gamehouse_core::number;

use crate::record::sheet::{Remark, Tag, one_line};

const START: &str = "Start of game ";
const NOTE: &str = "Note on game ";
const NAME_TAGS: [&str; 2] = ["Player 1", "Player 2"];
/// A longer name would push the second one out of its column.
const MAX_NAME_CHARS: usize = 24;

pub enum Note {
    Start(String),
    /// On a ply by its number from 1, or on the game by 0.
    Remark(usize, Remark),
}

/// The number of the game that a comment is a note on, and the note.
pub fn parse(comment: &str) -> Option<(u32, Note)> {
    if let Some(rest) = comment.strip_prefix(START) {
        let (game, start) = rest.split_once(": ").filter(|(_, start)| start.starts_with("XGID="))?;
        return Some((number(game, ..)?, Note::Start(start.to_owned())));
    }
    let (place, text) = comment.strip_prefix(NOTE)?.split_once(':')?;
    let (game, ply) = place.split_once(", ply ").unwrap_or((place, "0"));
    let (ply, shown) = ply.split_once(" (").unwrap_or((ply, ""));
    let remark = Remark { comment: text.trim().to_owned(), glyphs: split_mark(shown.trim_end_matches(')')).1 };
    Some((number(game, ..)?, Note::Remark(number(ply, ..)?, remark)))
}

/// The text before a mark such as `?!`, and the mark's glyph.
pub fn split_mark(text: &str) -> (&str, Vec<u8>) {
    let bare = text.trim_end_matches(['!', '?']);
    let mut marked = Ply::default();
    marked.add_mark(&text[bare.len()..]);
    (bare, marked.glyphs)
}

pub fn spell_start(game: usize, start: &str) -> String {
    format!("{START}{game}: {start}")
}

/// `ply` has a number, the move as it is written, and its mark.
pub fn spell_remark(game: usize, ply: Option<(usize, &str, &str)>, comment: &str) -> Vec<String> {
    let place = |mark: &str| match ply {
        Some((number, written, _)) => format!("{NOTE}{game}, ply {number} ({written}{mark}):"),
        None => format!("{NOTE}{game}:"),
    };
    let (mut mark, mut lines) = (ply.map_or("", |(_, _, mark)| mark), Vec::new());
    for line in comment.lines().filter(|line| !line.trim().is_empty()) {
        lines.push(format!("{} {}", place(std::mem::take(&mut mark)), one_line(line)));
    }
    if !mark.is_empty() {
        lines.push(place(mark));
    }
    lines
}

/// A name with nothing in it that the format gives a meaning to.
pub fn short_name(name: &str) -> String {
    let tame = |glyph: char| if glyph.is_control() || ":;\"[]".contains(glyph) { ' ' } else { glyph };
    name.chars().map(tame).take(MAX_NAME_CHARS).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The name that a short one stands for. eXtreme Gammon may have its `Player 1` in either column.
pub fn whole_name(tags: &[Tag], player: usize, short: &str) -> String {
    let stands_for = |tag: &str| tags.iter().find(|(name, whole)| name == tag && short_name(whole) == short);
    let found = stands_for(NAME_TAGS[player]).or_else(|| stands_for(NAME_TAGS[1 - player]));
    found.map_or(short, |(_, whole)| whole).to_owned()
}

pub fn name_tag(player: usize, whole: &str) -> Tag {
    (NAME_TAGS[player].to_owned(), whole.to_owned())
}
