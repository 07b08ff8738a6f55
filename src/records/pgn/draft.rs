//! One game as far as it has been read.

use std::collections::HashSet;

use gamehouse_core::formats::transcript::{Ply, Variation};

use super::game::{Fault, MAX_MEGABYTES, MAX_NESTING, MAX_PLIES, TaggedGame};
use super::scan::{spaced_length, word_length};
use super::tags::{self, Tag};
use super::tree::Tree;
use super::words::{self, NOVELTY, ONLY_MOVE, Word};

/// Only this many tags are searched for each move, since searching all would take quadratic time.
const USUAL_TAGS: usize = 20;

#[derive(Default)]
pub struct Draft {
    game: TaggedGame,
    tree: Tree,
    /// About how much memory it takes.
    bytes: usize,
    /// Once it is over a limit, the rest of it is passed over.
    is_too_large: bool,
    /// The line on which an open comment began.
    comment: Option<usize>,
    has_move_number: bool,
    has_moves: bool,
    /// Whether the last word was a move number.
    expects_move: bool,
    /// Whether the last move came straight after its number.
    was_numbered: bool,
    is_after_blank: bool,
    /// Whether its result has come. A comment on the same line is still part of it.
    is_over: bool,
    /// The names of its first so many tags, in lower case, for telling when one comes again.
    names: (usize, HashSet<String>),
}

impl Draft {
    /// The game, unless the text was prose: that has no tag, no numbered moves, and does not begin with moves.
    pub fn finish(mut self) -> Option<TaggedGame> {
        if let Some(line) = self.comment {
            self.note_fault(Fault::OpenComment, line);
        } else if let Some(line) = self.tree.open_variation() {
            self.note_fault(Fault::OpenVariation, line);
        }
        let Variation { comment, plies } = self.tree.finish();
        let mut game = TaggedGame { comment, plies, ..self.game };
        game.end_in_words();
        if !self.is_over && !self.was_numbered {
            game.end_in_double_forfeit();
        }
        let is_move = |ply: &Ply| words::is_move(&ply.token);
        let has_moves = || match self.has_move_number {
            true => game.plies.iter().any(is_move),
            false => !game.plies.is_empty() && game.plies.iter().take(2).all(is_move),
        };
        (!game.tags.is_empty() || has_moves()).then_some(game)
    }

    fn note_fault(&mut self, fault: Fault, line: usize) {
        self.is_too_large |= fault == Fault::TooLarge;
        self.game.fault.get_or_insert((fault, line));
    }

    /// Counts some memory against the limit, and says whether there was room.
    fn has_room(&mut self, bytes: usize, line: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_MEGABYTES << 20 {
            self.note_fault(Fault::TooLarge, line);
        }
        !self.is_too_large
    }

    /// Whether nothing on a later line can be part of this game.
    pub fn is_whole(&self) -> bool {
        self.is_over && self.comment.is_none()
    }

    pub fn is_in_comment(&self) -> bool {
        self.comment.is_some()
    }

    pub fn note_blank_line(&mut self) {
        self.is_after_blank = self.comment.is_none();
    }

    /// Whether the next game begins with this text.
    pub fn is_ended_by(&mut self, text: &str, starts_line: bool) -> bool {
        if self.comment.is_some() {
            // One unclosed comment must not swallow the rest of the file.
            return starts_line && text.starts_with("[Event \"");
        }
        if self.is_over {
            return !text.starts_with('{');
        }
        let is_begun = self.has_moves || self.has_move_number;
        if text.starts_with('[') {
            // Blank lines between tags are harmless, so tags alone end only where a name comes again.
            let name = tags::opening(text).map(|(name, _)| name);
            return name.is_some_and(|name| is_begun || self.is_after_blank && self.has_tag(name));
        }
        // Games that have neither tags nor results are told apart by a blank line, and the first move's number.
        let is_first_move = || text.starts_with("1.") && !text.starts_with("1..") && self.tree.nesting() == 0;
        let is_bare = self.game.tags.is_empty() && !self.has_move_number;
        self.is_after_blank && self.has_moves && (is_bare || is_first_move())
    }

    fn has_tag(&mut self, name: &str) -> bool {
        let (count, names) = &mut self.names;
        names.extend(self.game.tags[*count..].iter().map(|(name, _)| name.to_ascii_lowercase()));
        *count = self.game.tags.len();
        names.contains(&name.to_ascii_lowercase())
    }

    /// Takes what the text begins with, which is no space, and returns its length.
    pub fn take(&mut self, text: &str, line: usize) -> usize {
        if self.comment.is_some() {
            let end = text.find('}');
            self.comment = self.comment.filter(|_| end.is_none());
            self.take_comment(&text[..end.unwrap_or(text.len())], line);
            return end.map_or(text.len(), |end| end + 1);
        }
        if self.game.line == 0 {
            self.game.line = line;
        }
        let first = text.as_bytes()[0];
        if first == b'[' {
            return self.take_tag(text, line);
        }
        self.is_after_blank = false;
        match first {
            b';' | b'%' => {
                self.take_comment(&text[1..], line);
                return text.len();
            }
            b'$' => {
                let length = 1 + text[1..].bytes().take_while(u8::is_ascii_digit).count();
                if let Ok(glyph) = text[1..length].parse() {
                    self.take_glyphs(&[glyph], line);
                }
                return length;
            }
            b'{' => self.comment = Some(line),
            b'*' => self.is_over = self.tree.nesting() == 0,
            b'(' if self.tree.nesting() == MAX_NESTING => self.note_fault(Fault::TooLarge, line),
            b'(' if self.has_room(size_of::<Ply>(), line) => self.tree.open(line),
            b')' if !self.tree.close() => self.note_fault(Fault::StrayBracket, line),
            b'(' | b')' => {}
            _ => return self.take_word(text, line),
        }
        1
    }

    fn take_comment(&mut self, text: &str, line: usize) {
        if self.has_room(text.len() + 1, line) {
            self.tree.add_comment(text);
        }
    }

    fn take_glyphs(&mut self, glyphs: &[u8], line: usize) {
        if self.has_room(glyphs.len(), line) {
            self.tree.add_glyphs(glyphs);
        }
    }

    fn take_tag(&mut self, text: &str, line: usize) -> usize {
        if self.game.tags.is_empty() && tags::opening(text).is_some() {
            // Whatever came before the first tag was not part of the game.
            *self = Self { game: TaggedGame { line, ..TaggedGame::default() }, ..Self::default() };
        }
        let is_among_tags = !self.has_moves && !self.game.tags.is_empty();
        let unquoted = || tags::parse_unquoted(text).filter(|tag| is_among_tags || tag.name.is_empty());
        let Tag { name, value, length } = tags::parse(text).or_else(unquoted).unwrap_or_else(|| {
            self.note_fault(Fault::Tag(text.into()), line);
            // Its name shows that a game has begun, which the fault is then part of.
            let name = tags::opening(text).map_or("", |(name, _)| name);
            Tag { name, value: String::new(), length: text.len() }
        });
        if !name.is_empty() && self.has_room(length + size_of::<(String, String)>(), line) {
            self.game.tags.push((name.to_owned(), value));
        }
        length
    }

    fn take_word(&mut self, text: &str, line: usize) -> usize {
        let mut length = word_length(text);
        let is_figures = text.as_bytes()[0].is_ascii_digit() && !text[..length].ends_with('.');
        match is_figures.then(|| spaced_length(text, length)).flatten() {
            Some(spaced) => {
                self.take_parts(&text[..spaced].replace(' ', ""), line);
                length = spaced;
            }
            None => self.take_parts(&text[..length], line),
        }
        // Old PDN has a star on an only move, which is not the end of the game.
        if is_figures
            && !self.is_over
            && let Some(after) = text[length..].strip_prefix('*')
        {
            let last = self.tree.plies().last().filter(|ply| words::is_draughts_move(&ply.token));
            let is_decided =
                self.game.tags.iter().take(USUAL_TAGS).any(|(name, value)| name == "Result" && value != "*");
            if last.is_some() && (is_decided || !matches!(after.trim_start().chars().next(), None | Some('['))) {
                self.take_glyphs(&[ONLY_MOVE], line);
                length += 1;
            }
        }
        length
    }

    fn take_parts(&mut self, word: &str, line: usize) {
        let Word { number, token, signs } = Word::split(word);
        if number.len() < word.len() && !word.as_bytes()[0].is_ascii_alphabetic() {
            let scores = words::result(word).or_else(|| words::result(&word[number.len()..]));
            // Whether `0-0` castles is known only once the game has ended.
            if scores.is_some() && token != "0-0" {
                if self.tree.nesting() == 0 {
                    (self.game.termination, self.is_over) = (scores, true);
                }
                return;
            }
        }
        if !number.is_empty() {
            self.take_number(number, line);
        }
        match token {
            "" | "ep" => {}
            "N" | "TN" => self.take_glyphs(&[NOVELTY], line),
            _ if self.tree.plies().len() == MAX_PLIES => self.note_fault(Fault::TooLarge, line),
            _ => {
                self.has_moves = true;
                self.was_numbered = std::mem::take(&mut self.expects_move);
                if self.has_room(size_of::<Ply>() + token.len(), line) {
                    self.tree.add_ply(token, line);
                }
            }
        }
        if !matches!(signs, "" | "+" | "#") {
            let (glyphs, others) = words::glyphs(signs);
            self.take_glyphs(&glyphs, line);
            self.take_comment(&others, line);
        }
    }

    fn take_number(&mut self, number: &str, line: usize) {
        let is_prose = |ply: &Ply| !words::is_move(&ply.token);
        let is_untagged = self.game.tags.is_empty() && self.tree.nesting() == 0;
        if number == "1." && is_untagged && self.tree.plies().first().is_some_and(is_prose) {
            // A title came before the moves.
            *self = Self { game: TaggedGame { line, ..TaggedGame::default() }, ..Self::default() };
        }
        self.has_move_number |= number.ends_with(['.', '…']) && number.as_bytes()[0].is_ascii_digit();
        self.expects_move = true;
    }
}
