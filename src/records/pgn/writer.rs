//! Writing one game, with users' text kept as text.

use std::collections::BTreeMap;

use gamehouse_core::formats::transcript::Ply;
use gamehouse_core::{About, Board};

use crate::text::harmless;

const MAX_COLUMNS: usize = 79;
/// So many tags come first in their own order. The rest follow in the order of their names.
const ROSTER_TAGS: usize = 7;
const PDN_TIME_TAGS: [&str; 3] = ["TimeControl", "TimeControlWhite", "TimeControlBlack"];

#[derive(Default)]
pub struct Writer {
    text: String,
    tags: usize,
    later_tags: BTreeMap<String, String>,
    /// The length of the current line of moves; none while tags are being written.
    column: Option<usize>,
    /// Whether the last thing written was a move, after which the second player's needs no number.
    follows_move: bool,
    /// Whether the next word is the first of a variation.
    opens_variation: bool,
    /// Some readers of PDN lose their place at a number that comes twice.
    is_pdn: bool,
}

impl Writer {
    pub fn tag(&mut self, name: &str, value: &str) {
        if self.is_pdn && PDN_TIME_TAGS.contains(&name) && !is_pdn_time_control(value) {
            self.tag(&format!("Exact{name}"), value);
            return self.tag(name, "?");
        }
        let line = format!("[{name} \"{}\"]\n", harmless(value).replace('\\', "\\\\").replace('"', "\\\""));
        self.tags += 1;
        if self.tags <= ROSTER_TAGS {
            self.text += &line;
        } else {
            self.later_tags.entry(name.to_owned()).or_insert(line);
        }
    }

    /// The result as the tag and the end of the moves have it.
    pub fn result(scores: &[f64]) -> &'static str {
        match scores {
            [first, second] if first > second => "1-0",
            [first, second] if first < second => "0-1",
            [first, _] if *first > 0.0 => "1/2-1/2",
            _ => "*",
        }
    }

    /// The tags that name the players, given in the order that they move in.
    pub fn players(&mut self, about: &About, names: [&str; 2]) {
        about.sides.iter().zip(names).for_each(|(side, name)| self.tag(side, name));
    }

    /// The tags that tell the kind of game, and the board's position if that is not the usual start.
    pub fn setup(&mut self, board: &dyn Board, is_set_up: bool) {
        self.is_pdn = board.about().game_type.is_some();
        board.about().game_type.iter().for_each(|kind| self.tag("GameType", kind));
        let game_tags = board.record_tags();
        game_tags.iter().for_each(|(name, value)| self.tag(name, value));
        if is_set_up || !game_tags.is_empty() {
            self.tag("SetUp", "1");
            self.tag("FEN", &board.position());
        }
    }

    pub fn ply(&mut self, number: u32, is_first_players: bool, token: &str, mut glyphs: &[u8]) {
        let mut mark = "";
        // PGN's export form has only numbered glyphs, and PDN's prefers the mark.
        if self.is_pdn
            && let [first @ 1..=6, rest @ ..] = glyphs
        {
            (mark, glyphs) = (Ply::MARKS[usize::from(first - 1)], rest);
        }
        match (is_first_players, self.follows_move) {
            (true, _) => self.word(&format!("{number}. {token}{mark}")),
            (false, false) => self.word(&format!("{number}... {token}{mark}")),
            (false, true) => self.word(&format!("{token}{mark}")),
        }
        glyphs.iter().for_each(|glyph| self.word(&format!("${glyph}")));
        self.follows_move = true;
    }

    /// A comment, on one line so that none of it can be taken for a tag or an escape. Nothing is none.
    pub fn comment(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        // A closing brace would end it, and there is no escape for one.
        let text = if text.contains('}') { text.replace('{', "(").replace('}', ")") } else { text.to_owned() };
        self.word(&format!("{{{}}}", harmless(&text)));
        self.follows_move &= self.is_pdn;
    }

    pub fn open_variation(&mut self) {
        (self.opens_variation, self.follows_move) = (true, false);
    }

    pub fn close_variation(&mut self) {
        match self.column {
            Some(column) if column < MAX_COLUMNS => {
                self.text.push(')');
                self.column = Some(column + 1);
            }
            _ => self.word(")"),
        }
        self.follows_move = self.is_pdn;
    }

    pub fn finish(mut self, result: &str) -> String {
        // PDN keeps the result in its tag, since most results look like moves there.
        self.word(if self.is_pdn { "*" } else { result });
        self.text + "\n\n"
    }

    fn word(&mut self, word: &str) {
        self.text.extend(std::mem::take(&mut self.later_tags).into_values());
        let bracket = if std::mem::take(&mut self.opens_variation) { "(" } else { "" };
        let length = bracket.len() + word.len();
        let column = self.column.map(|column| column + 1).filter(|column| column + length <= MAX_COLUMNS);
        self.text.extend([if column.is_some() { " " } else { "\n" }, bracket, word]);
        self.column = Some(column.unwrap_or(0) + length);
    }
}

/// PDN's grammar has whole seconds only, and no increment beside a count of moves.
fn is_pdn_time_control(value: &str) -> bool {
    let is_whole = |text: &str| gamehouse_core::number::<u64>(text, ..).is_some();
    let is_period = |period: &str| match period.split_once(['/', '+']) {
        Some((first, second)) => is_whole(first) && is_whole(second),
        None => is_whole(period.strip_prefix('*').unwrap_or(period)),
    };
    matches!(value, "?" | "-") || value.split(':').all(is_period)
}
