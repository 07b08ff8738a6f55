//! Files with a position on each line, of any game. EPD's operations may follow it, and become the record's tags.

use gamehouse_core::platform::files::FileError;
use gamehouse_core::{Entry, Refusal};

use super::content::is_blank_or_comment;
use super::{Leg, Record, Transcript};
use crate::games::{GAMES, changed_rules, find_game, find_position, paste_position};
use crate::text::TextReader;

/// No position has one of these as a word, so there the operations begin.
const OPCODES: [&str; 15] =
    ["bm", "am", "dm", "id", "c0", "ce", "pv", "pm", "sm", "acd", "acn", "acs", "eco", "hmvc", "fmvn"];
const HEAD_BYTES: usize = 2 << 10;
/// The first lines may be damaged, or be a title.
const LINES_TRIED: usize = 5;

type Parsed = Result<Record, Refusal>;

pub struct Reader<'a> {
    text: TextReader<'a>,
    game: &'static Entry,
    is_named: bool,
}

/// The game whose positions a text begins with, if it does.
pub fn game_of(text: &mut TextReader<'_>, named: Option<&'static Entry>) -> Result<Option<&'static Entry>, FileError> {
    let lines = text.peek_lines(HEAD_BYTES)?;
    let game_of_line = |line: &String| match named {
        Some(game) => record(game, line).is_ok().then_some(game),
        None => game_of_position(split(line).0),
    };
    let found = lines.iter().filter(|line| !is_blank_or_comment(line)).take(LINES_TRIED).find_map(game_of_line);
    let is_epd = text.name().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("epd"));
    Ok(found.or(is_epd.then(|| named.unwrap_or(&GAMES[0]))))
}

impl<'a> Reader<'a> {
    pub fn new(text: TextReader<'a>, game: &'static Entry, is_named: bool) -> Self {
        Self { text, game, is_named }
    }

    /// The next position's line, and its record or its fault.
    pub fn next(&mut self) -> Result<Option<(usize, Parsed)>, FileError> {
        while self.text.advance()? {
            let line = self.text.line();
            if is_blank_or_comment(line) {
                continue;
            }
            let found = record(self.game, line).or_else(|cause| {
                let other = game_of_position(split(line).0).filter(|_| !self.is_named);
                other.map_or(Err(cause), |game| record(game, line))
            });
            return Ok(Some((self.text.number(), found)));
        }
        Ok(None)
    }
}

fn game_of_position(text: &str) -> Option<&'static Entry> {
    find_game(find_position(text).ok()?.about().name).ok()
}

/// A line's position and its operations.
fn split(line: &str) -> (&str, &str) {
    let mut end = 0;
    for word in line.split_inclusive([' ', '\t', '\u{a0}']) {
        if OPCODES.contains(&word.trim()) {
            break;
        }
        if word.starts_with('#') {
            return (&line[..end], "");
        }
        if let Some(stop) = word.find(';') {
            return (&line[..end + stop], &line[end + stop..]);
        }
        end += word.len();
    }
    line.split_at(end)
}

/// Each opcode with its operands. A semicolon within quotes ends nothing.
fn operations(text: &str) -> Vec<(String, String)> {
    let mut is_quoted = false;
    let ends = |glyph: char| {
        is_quoted ^= glyph == '"';
        glyph == ';' && !is_quoted
    };
    let operation = |text: &str| {
        let (opcode, operands) = text.trim().split_once(char::is_whitespace)?;
        Some((opcode.to_owned(), operands.trim().trim_matches('"').to_owned()))
    };
    text.split(ends).filter_map(operation).collect()
}

fn record(game: &'static Entry, line: &str) -> Result<Record, Refusal> {
    let (mut board, (position, rest)) = (game.engine(), split(line));
    // A game that reads EPD itself takes the move counters from it.
    paste_position(board.as_mut(), line).or_else(|_| paste_position(board.as_mut(), position))?;
    let transcript = Transcript {
        tags: operations(&rest.replace(['“', '”'], "\"")),
        options: changed_rules(board.as_ref()),
        legs: vec![Leg { start: Some(board.position()), ..Leg::default() }],
        ..Transcript::default()
    };
    Ok(Record { game, transcript })
}
