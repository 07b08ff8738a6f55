//! Reading one game at a time, however large the file.

use std::path::Path;

use gamehouse_core::Quoted;
use gamehouse_core::platform::files::FileError;

use crate::text::TextReader;

const MAX_PLIES: usize = 100_000;
const MAX_TAGS: usize = 1000;
const MAX_TAG_BYTES: usize = 4096;
const MAX_NESTING: usize = 1000;
const RESULTS: [&str; 9] = ["1-0", "0-1", "1/2-1/2", "½-½", "1/2", "*", "2-0", "0-2", "1-1"];

/// A game's tags and main line. Comments, variations, move numbers and marks are left out.
#[derive(Debug, Default)]
pub struct TaggedGame {
    /// Where the game begins.
    pub line: usize,
    pub tags: Vec<(String, String)>,
    /// Each move with its line.
    pub moves: Vec<(String, usize)>,
    /// The result that ends the moves.
    pub termination: Option<&'static str>,
    /// The first thing wrong with the text, and its line.
    pub fault: Option<(Fault, usize)>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("a tag is written [Name \"value\"], not {0}")]
    Tag(Quoted),
    #[error("a comment is never closed")]
    OpenComment,
    #[error("a variation is never closed")]
    OpenVariation,
    #[error("`)` closes no variation")]
    StrayBracket,
    #[error(
        "a game has at most {MAX_PLIES} plies, {MAX_TAGS} tags of {MAX_TAG_BYTES} bytes and {MAX_NESTING} nested variations"
    )]
    TooLarge,
}

impl TaggedGame {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The first player's score, if the game was finished.
    pub fn first_players_score(&self) -> Option<f64> {
        let score = |result: &str| match result.trim() {
            "1-0" | "2-0" => Some(1.0),
            "0-1" | "0-2" => Some(0.0),
            "1/2-1/2" | "½-½" | "1/2" | "1-1" => Some(0.5),
            _ => None,
        };
        self.tag("Result").and_then(score).or_else(|| self.termination.and_then(score))
    }
}

pub struct Reader<'a> {
    file: TextReader<'a>,
    /// How much of the current line has been read.
    column: usize,
}

/// A game as far as it has been read.
#[derive(Default)]
struct Draft {
    game: TaggedGame,
    nesting: usize,
    /// The line on which an open comment began.
    comment: Option<usize>,
    /// Whether anything but tags has come, a blank line included.
    is_past_tags: bool,
    has_move_number: bool,
}

impl<'a> Reader<'a> {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self::new(TextReader::open(path)?))
    }

    pub fn new(file: TextReader<'a>) -> Self {
        Self { file, column: usize::MAX }
    }

    /// The next game. Text with neither a tag nor a move number is prose between games, and is passed over.
    pub fn next(&mut self) -> Result<Option<TaggedGame>, FileError> {
        let mut draft = Draft::default();
        loop {
            if self.column >= self.file.line().len() {
                if !self.file.advance()? {
                    return Ok(draft.finish());
                }
                self.column = if self.file.line().starts_with('%') { usize::MAX } else { 0 };
                draft.is_past_tags |= !draft.game.tags.is_empty() && self.file.line().trim().is_empty();
                continue;
            }
            let rest = &self.file.line()[self.column..];
            let ends_game = draft.is_ended_by(rest, self.column == 0);
            if !ends_game {
                self.column += draft.take(rest, self.file.number());
            }
            if (ends_game || draft.game.termination.is_some())
                && let Some(game) = std::mem::take(&mut draft).finish()
            {
                return Ok(Some(game));
            }
        }
    }
}

impl Draft {
    fn finish(mut self) -> Option<TaggedGame> {
        if let Some(line) = self.comment {
            self.blame(Fault::OpenComment, line);
        } else if self.nesting > 0 {
            self.blame(Fault::OpenVariation, self.game.line);
        }
        (!self.game.tags.is_empty() || self.has_move_number && !self.game.moves.is_empty()).then_some(self.game)
    }

    fn blame(&mut self, fault: Fault, line: usize) {
        self.game.fault.get_or_insert((fault, line));
    }

    /// Whether the next game's tags begin here, this one having no result.
    fn is_ended_by(&self, text: &str, starts_line: bool) -> bool {
        if self.comment.is_some() {
            // One unclosed comment must not swallow the rest of the file.
            return starts_line && text.starts_with("[Event \"");
        }
        // Blank lines between tags are harmless, so tags alone end only where a name comes again.
        let is_repeated = || parse_tag(text).is_some_and(|(name, _, _)| self.game.tag(name).is_some());
        let has_moves = !self.game.moves.is_empty() || self.has_move_number;
        text.starts_with('[') && (has_moves || self.is_past_tags && is_repeated())
    }

    /// Takes what the text begins with, and returns its length.
    fn take(&mut self, text: &str, line: usize) -> usize {
        if self.comment.is_some() {
            let end = text.find('}');
            self.comment = self.comment.filter(|_| end.is_none());
            return end.map_or(text.len(), |end| end + 1);
        }
        match text.as_bytes()[0] {
            b';' | b'%' => return text.len(),
            b'$' => return 1 + text[1..].bytes().take_while(u8::is_ascii_digit).count(),
            b'[' => return self.take_tag(text, line),
            b'{' => self.comment = Some(line),
            b'(' if self.nesting == MAX_NESTING => self.blame(Fault::TooLarge, line),
            b'(' => self.nesting += 1,
            b')' if self.nesting == 0 => self.blame(Fault::StrayBracket, line),
            b')' => self.nesting -= 1,
            b'\0'..=b' ' => {}
            _ => {
                let is_end = |byte: &u8| matches!(byte, b'\0'..=b' ' | b'{' | b'(' | b')' | b';' | b'[' | b'$' | b'*');
                let length = text.as_bytes()[1..].iter().position(is_end).map_or(text.len(), |end| end + 1);
                if self.nesting == 0 {
                    // Text copied from a web page has spaces that do not break.
                    text[..length].split('\u{a0}').for_each(|word| self.take_word(word, line));
                }
                return length;
            }
        }
        1
    }

    fn take_tag(&mut self, text: &str, line: usize) -> usize {
        let Some((name, value, length)) = parse_tag(text) else {
            self.blame(Fault::Tag(text.into()), line);
            return text.len();
        };
        if self.game.tags.is_empty() {
            // Whatever came before the first tag was not part of the game.
            *self = Self { game: TaggedGame { line, ..TaggedGame::default() }, ..Self::default() };
        }
        if self.game.tags.len() < MAX_TAGS && length <= MAX_TAG_BYTES {
            self.game.tags.push((name.to_owned(), value));
        } else {
            self.blame(Fault::TooLarge, line);
        }
        length
    }

    fn take_word(&mut self, word: &str, line: usize) {
        if self.game.line == 0 {
            self.game.line = line;
        }
        if let Some(result) = RESULTS.iter().find(|result| **result == word) {
            self.game.termination = Some(result);
            return;
        }
        let after_digits = word.trim_start_matches(|glyph: char| glyph.is_ascii_digit());
        let is_numbered = after_digits.is_empty() || after_digits.starts_with(['.', '…']);
        self.has_move_number |= is_numbered && after_digits.len() < word.len() && !after_digits.is_empty();
        let token = if is_numbered { after_digits.trim_start_matches(['.', '…']) } else { word };
        let token = token.trim_end_matches(['!', '?']);
        let is_mark = token == "e.p." || !token.contains(char::is_alphanumeric) && token != "--";
        if self.game.moves.len() == MAX_PLIES || token.len() > MAX_TAG_BYTES {
            self.blame(Fault::TooLarge, line);
        } else if !is_mark {
            self.game.moves.push((token.to_owned(), line));
        }
    }
}

/// A tag's name, value and length. Some programs leave quotes in a value unescaped, so only `"]` ends one.
fn parse_tag(text: &str) -> Option<(&str, String, usize)> {
    let (name, rest) = text.strip_prefix('[')?.split_once('"')?;
    let name = Some(name.trim()).filter(|name| !name.is_empty() && !name.contains([' ', ']']))?;
    let closing = |after: &str| after.trim_start().strip_prefix(']').map(|after| text.len() - after.len());
    let mut value = String::new();
    let mut glyphs = rest.chars();
    loop {
        match glyphs.next()? {
            '\\' if glyphs.as_str().starts_with(['"', '\\']) && glyphs.as_str().trim_end() != "\"]" => {
                value.extend(glyphs.next())
            }
            '"' if let Some(length) = closing(glyphs.as_str()) => return Some((name, value, length)),
            glyph => value.push(glyph),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(text: &str) -> Vec<TaggedGame> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), text).unwrap();
        let mut reader = Reader::open(file.path()).unwrap();
        std::iter::from_fn(|| reader.next().unwrap()).collect()
    }

    fn main_lines(text: &str) -> Vec<String> {
        let line = |game: &TaggedGame| game.moves.iter().map(|(token, _)| token.as_str()).collect::<Vec<_>>().join(" ");
        games(text).iter().inspect(|game| assert_eq!(game.fault, None)).map(line).collect()
    }

    #[test]
    fn only_the_main_line_is_kept() {
        let text = "My games (the best ones).\n%escape\n[Event \"a\"]\n\n[Site \"b\"]\n1.e4!? $1 {a (\n[%clk 1]} 1...e5 (1... c5 (1... e6) 2. Nf3) ; x\n2. 0-0 +- 1-0\n1. d4 *";
        assert_eq!(main_lines(text), ["e4 e5 0-0", "d4"]);
    }

    #[test]
    fn some_tokens_need_no_space_after_them() {
        assert_eq!(main_lines("1. e4$1e5*\n1. 11-15 % a remark\n23-19 *"), ["e4 e5", "11-15 23-19"]);
    }

    #[test]
    fn a_game_needs_no_result_or_moves() {
        assert_eq!(main_lines("[Event \"a\"]\n1. e4\n[Event \"b\"]\n\n[Event \"c\"]\n1. d4"), ["e4", "", "d4"]);
    }

    #[test]
    fn tag_values_are_read_with_or_without_escapes() {
        let game = games("[White \"a \\\"b\\\" \\\\\"] [Black \"c \"d\" e\"]\n[Site \"C:\\\"]\n*").remove(0);
        assert_eq!(
            [game.tag("white"), game.tag("Black"), game.tag("Site")],
            [Some("a \"b\" \\"), Some("c \"d\" e"), Some("C:\\")]
        );
    }

    #[test]
    fn a_fault_stays_in_its_own_game() {
        let games = games("[Event \"a\"]\n1. e4 {open\n[Event \"b\"]\n1. e4 (1. d4\n[Event \"c\"]\n1. e4 *");
        let faults: Vec<_> = games.into_iter().map(|game| game.fault).collect();
        assert_eq!(faults, [Some((Fault::OpenComment, 2)), Some((Fault::OpenVariation, 3)), None]);
    }
}
