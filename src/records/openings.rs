//! Files of openings.

use std::cell::Cell;
use std::path::Path;

use gamehouse_core::options::OptionSpec;
use gamehouse_core::platform::files::FileError;
use gamehouse_core::{Board, Engine, Refusal, Turn};

use super::content::{Content, is_blank_or_comment};
use super::pgn::{self, TaggedGame};
use super::tournament::OpeningSettings;
use crate::text::TextReader;

const MAX_OPENINGS: usize = 20_000_000;

/// A position, or the game's start, and some moves from it. Both are in canonical spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Opening {
    pub start: Option<String>,
    pub moves: String,
}

impl Opening {
    pub fn set_up(&self, board: &mut dyn Board) -> Result<(), Refusal> {
        board.set_position(self.start.as_deref(), &self.moves.split_whitespace().collect::<Vec<_>>())
    }

    pub fn position_line(&self) -> String {
        let start = self.start.as_ref().map_or_else(|| "startpos".to_owned(), |position| format!("fen {position}"));
        format!("position {start}{}{}", if self.moves.is_empty() { "" } else { " moves " }, self.moves)
    }

    /// Checks a position and some moves as people write them. A whole game stops short of the move that ends it.
    fn checked<'a>(
        board: &mut dyn Board,
        start: Option<&str>,
        moves: impl Iterator<Item = &'a str>,
        is_whole_game: bool,
    ) -> Result<Self, Refusal> {
        board.set_position(start, &[])?;
        let start = start.map(|_| board.position());
        let mut tokens = Vec::new();
        for written in moves {
            tokens.push(board.play_human_notation(written)?);
            if is_whole_game && board.scores().is_some() {
                board.undo();
                tokens.pop();
                break;
            }
        }
        match board.turn() {
            Turn::Over(_) => Err("the game is already over, so it is no opening".into()),
            _ => Ok(Self { start, moves: tokens.join(" ") }),
        }
    }

    /// Reads `POSITION`, `POSITION moves ...` or `startpos moves ...`, or a line of EPD.
    pub(crate) fn from_line(board: &mut dyn Board, line: &str) -> Result<Self, Refusal> {
        Self::read_line(board, line, &Reading::default())
    }

    fn read_line(board: &mut dyn Board, whole: &str, reading: &Reading<'_>) -> Result<Self, Refusal> {
        let line = whole.split([';', '#']).next().unwrap_or_default();
        let words: Vec<&str> = line.split_whitespace().skip_while(|word| matches!(*word, "position" | "fen")).collect();
        let is_operation =
            |word: &&str| word.starts_with(|glyph: char| glyph.is_ascii_alphabetic()) && *word != "moves";
        // No game's position has a word after its fourth that begins with a letter, so one there is EPD's.
        let operations = words.iter().skip(4).take(3).take_while(|word| **word != "moves").position(is_operation);
        let words = operations.map_or(&words[..], |first| &words[..4 + first]);
        let (position, moves) = words.split_at(words.iter().position(|word| *word == "moves").unwrap_or(words.len()));
        let mut start = Some(position.join(" ")).filter(|text| !text.eq_ignore_ascii_case("startpos"));
        // A game that reads EPD itself takes the move counters from it.
        if position.len() == 4
            && moves.is_empty()
            && !reading.drops_counters
            && (whole.contains("hmvc") || whole.contains("fmvn"))
        {
            start = Some(whole.to_owned());
        }
        start.iter().try_for_each(|start| (reading.check)(start))?;
        Self::checked(board, start.as_deref(), moves.iter().skip(1).copied(), false)
    }

    fn from_game(board: &mut dyn Board, game: &TaggedGame, reading: &Reading<'_>) -> Result<Self, (Refusal, usize)> {
        if let Some((fault, line)) = &game.fault {
            return Err((fault.to_string().into(), *line));
        }
        let mut line = game.line;
        game.start().into_iter().try_for_each(reading.check).map_err(|cause| (cause, line))?;
        let moves = game.plies.iter().take(reading.plies).inspect(|ply| line = ply.line).map(|ply| ply.token.as_str());
        let opening = Self::checked(board, game.start(), moves, true);
        opening.map_err(|cause| (cause, line))
    }
}

/// How a file of openings is read.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    /// Whether it has games rather than one opening a line. None leaves that to its content.
    pub holds_games: Option<bool>,
    /// How many plies of each game are taken.
    pub plies: usize,
    /// Whether EPD's `hmvc` and `fmvn` are passed over.
    pub drops_counters: bool,
    /// Sees each position as it is written, and may refuse it.
    pub check: &'a dyn Fn(&str) -> Result<(), Refusal>,
}

impl Default for Reading<'_> {
    fn default() -> Self {
        Self { holds_games: None, plies: usize::MAX, drops_counters: false, check: &|_| Ok(()) }
    }
}

/// Openings in one block of text, since books run to millions.
#[derive(Default)]
pub struct Book {
    text: String,
    /// Where each opening's line begins.
    starts: Vec<usize>,
    seats: Option<usize>,
}

impl Book {
    pub(crate) fn add(&mut self, opening: &Opening, board: &dyn Board) -> Result<(), Refusal> {
        let seats = *self.seats.get_or_insert(board.players());
        if seats != board.players() {
            return Err(format!("this opening has {} players, and the first has {seats}", board.players()).into());
        }
        if self.starts.len() == MAX_OPENINGS {
            return Err(format!("there are more than {MAX_OPENINGS} openings").into());
        }
        self.starts.push(self.text.len());
        self.text.extend([opening.start.as_deref().unwrap_or_default(), "|", &opening.moves, "\n"]);
        Ok(())
    }

    /// Reads a file of games, to `plies` of each, or of one opening a line, whichever it holds.
    pub fn read(path: &Path, board: &mut dyn Board, plies: usize) -> Result<Self, FileError> {
        Self::open(path, board, &Reading { plies, ..Reading::default() })
    }

    /// Reads a file in some way.
    pub fn open(path: &Path, board: &mut dyn Board, reading: &Reading<'_>) -> Result<Self, FileError> {
        let mut file = TextReader::open(path)?;
        let holds_games = match reading.holds_games {
            Some(holds_games) => holds_games,
            None => {
                matches!(Content::of(&mut file)?, Content::Tagged | Content::Moves)
                    && board.about().record_extension.is_some()
            }
        };
        if holds_games { Self::read_games(file, board, reading) } else { Self::read_lines(file, board, reading) }
    }

    /// Reads a file, and turns on a variant that its positions need, such as Chess960. That rule comes second.
    pub fn open_with_variant(
        path: &Path,
        board: &mut dyn Engine,
        reading: &Reading<'_>,
    ) -> Result<(Self, Option<OptionSpec>), Refusal> {
        let (about, options, needed) = (board.about(), board.options().clone(), Cell::new(None));
        let check = |position: &str| match (about.variant_of_position)(position) {
            Some(variant) if !options.flag(&variant) => {
                needed.set(Some(variant));
                Err(format!("this position needs -o {}=true", variant.name).into())
            }
            _ => (reading.check)(position),
        };
        let book = Self::open(path, board, &Reading { check: &check, ..*reading });
        // A pipe cannot be read again, and there the error stands.
        let Some(variant) = needed.get().filter(|_| path.is_file()) else { return Ok((book?, None)) };
        board.set_option(&variant, "true")?;
        Ok((Self::open(path, board, reading)?, Some(variant)))
    }

    fn read_lines(mut file: TextReader<'_>, board: &mut dyn Board, reading: &Reading<'_>) -> Result<Self, FileError> {
        let mut book = Self::default();
        while file.advance()? {
            let line = file.line().trim();
            if !is_blank_or_comment(line) {
                Opening::read_line(board, line, reading)
                    .and_then(|opening| book.add(&opening, board))
                    .map_err(|cause| file.error(cause))?;
            }
        }
        book.unless_empty(file.name())
    }

    fn read_games(file: TextReader<'_>, board: &mut dyn Board, reading: &Reading<'_>) -> Result<Self, FileError> {
        let path = &file.name().to_owned();
        let (mut reader, mut book) = (pgn::Reader::new(file), Self::default());
        while let Some(game) = reader.next()? {
            let added = Opening::from_game(board, &game, reading)
                .and_then(|opening| book.add(&opening, board).map_err(|cause| (cause, game.line)));
            added.map_err(|(cause, line)| {
                FileError::at_line(path, line, format!("game {}: {cause}", book.starts.len() + 1))
            })?;
        }
        book.unless_empty(path)
    }

    fn unless_empty(self, path: &Path) -> Result<Self, FileError> {
        if self.starts.is_empty() { Err(FileError::new(path, "there is no opening in it")) } else { Ok(self) }
    }

    pub fn seats(&self) -> usize {
        self.seats.unwrap_or(1)
    }

    pub fn describe(&self, shuffled: bool, start: u64) -> OpeningSettings {
        OpeningSettings { count: self.starts.len(), checksum: crc32fast::hash(self.text.as_bytes()), shuffled, start }
    }

    /// Puts the openings in the order that they are played in.
    pub(crate) fn arrange(&mut self, settings: &OpeningSettings, shuffle: impl FnOnce(&mut [usize])) {
        if settings.shuffled {
            shuffle(&mut self.starts);
        }
        self.starts.rotate_left(((settings.start - 1) % settings.count as u64) as usize);
    }

    /// When the openings run out they are played again.
    pub fn for_round(&self, round: u64) -> Opening {
        let line = self.text[self.starts[(round % self.starts.len() as u64) as usize]..].lines().next();
        let (start, moves) = line.and_then(|line| line.split_once('|')).unwrap_or_default();
        Opening { start: (!start.is_empty()).then(|| start.to_owned()), moves: moves.to_owned() }
    }
}
