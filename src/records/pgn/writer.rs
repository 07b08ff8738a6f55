//! Writing one game, with users' text kept as text.

use std::collections::BTreeMap;

use gamehouse_core::{About, Board};

use crate::text::harmless;

const MAX_COLUMNS: usize = 79;
const MAX_TAG_CHARS: usize = 240;
/// So many tags come first in their own order. The rest follow in the order of their names.
const ROSTER_TAGS: usize = 7;

#[derive(Default)]
pub struct Writer {
    text: String,
    later_tags: BTreeMap<String, String>,
    /// The length of the current line of moves; none while tags are being written.
    column: Option<usize>,
    /// Whether the last thing written was a move, after which the second player's needs no number.
    follows_move: bool,
    /// Some readers of PDN lose their place at a number that comes twice.
    is_pdn: bool,
}

impl Writer {
    pub fn tag(&mut self, name: &str, value: &str) {
        let value: String = harmless(value).chars().take(MAX_TAG_CHARS).collect();
        let line = format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""));
        if self.text.lines().count() < ROSTER_TAGS {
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

    pub fn ply(&mut self, number: u32, is_first_players: bool, token: &str) {
        match (is_first_players, self.follows_move) {
            (true, _) => self.word(&format!("{number}. {token}")),
            (false, false) => self.word(&format!("{number}... {token}")),
            (false, true) => self.word(token),
        }
        self.follows_move = true;
    }

    /// A comment, on one line so that none of it can be taken for a tag or an escape.
    pub fn comment(&mut self, text: &str) {
        self.word(&format!("{{{}}}", harmless(text).replace('{', "(").replace('}', ")")));
        self.follows_move &= self.is_pdn;
    }

    pub fn finish(mut self, result: &str) -> String {
        // PDN keeps the result in its tag, since most results look like moves there.
        self.word(if self.is_pdn { "*" } else { result });
        self.text + "\n\n"
    }

    fn word(&mut self, word: &str) {
        self.text.extend(std::mem::take(&mut self.later_tags).into_values());
        let column = self.column.map(|column| column + 1).filter(|column| column + word.len() <= MAX_COLUMNS);
        self.text.push(if column.is_some() { ' ' } else { '\n' });
        self.text.push_str(word);
        self.column = Some(column.unwrap_or(0) + word.len());
    }
}
