//! Writing one game, with users' text kept as text.

use crate::text::harmless;

const MAX_COLUMNS: usize = 79;
const MAX_TAG_CHARS: usize = 240;

#[derive(Default)]
pub struct Writer {
    text: String,
    /// The length of the current line of moves; none while tags are being written.
    column: Option<usize>,
    /// Whether the last thing written was a move, after which the second player's needs no number.
    follows_move: bool,
}

impl Writer {
    pub fn tag(&mut self, name: &str, value: &str) {
        let value: String = harmless(value).chars().take(MAX_TAG_CHARS).collect();
        self.text += &format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""));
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
        self.follows_move = false;
    }

    pub fn finish(mut self, result: &str) -> String {
        self.word(result);
        self.text + "\n\n"
    }

    fn word(&mut self, word: &str) {
        let column = self.column.map(|column| column + 1).filter(|column| column + word.len() <= MAX_COLUMNS);
        self.text.push(if column.is_some() { ' ' } else { '\n' });
        self.text.push_str(word);
        self.column = Some(column.unwrap_or(0) + word.len());
    }
}
