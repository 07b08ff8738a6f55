//! Reading a tournament's record.

use std::path::Path;

use gamehouse_core::MAX_PLAYERS;
use gamehouse_core::platform::files::FileError;

use super::{GameRecord, Header, KIND, MAX_ENGINES, MAX_GAMES_PER_ROUND, Settings};
use crate::records::json_lines::JsonLines;
use crate::text::TextReader;

/// Reads a record a game at a time. A last line that a kill cut short is passed over.
pub struct Reader<'a>(JsonLines<'a>);

impl<'a> Reader<'a> {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self::from_text(TextReader::open(path)?))
    }

    pub(crate) fn from_text(text: TextReader<'a>) -> Self {
        Self(JsonLines::new(text))
    }

    /// Whether reading has ended at a line that was cut short.
    pub fn is_torn(&self) -> bool {
        self.0.is_torn
    }

    /// The first line; none if the file was cut short before its end.
    pub fn header(&mut self) -> Result<Option<Header>, FileError> {
        let Some(header) = self.0.header::<Header>(KIND)? else { return Ok(None) };
        let Settings { seats, games, ref engines, ref stages, rounds, edition, sprt, .. } = header.settings;
        let is_sound = (1..=MAX_PLAYERS).contains(&seats)
            && (1..=MAX_GAMES_PER_ROUND).contains(&games)
            && (1..=MAX_ENGINES).contains(&engines.len())
            && edition <= Settings::EDITION
            && stages.is_sorted_by(|a, b| a.engines < b.engines && a.rounds <= b.rounds)
            && stages.iter().all(|stage| (1..engines.len()).contains(&stage.engines) && stage.rounds <= rounds)
            && sprt.is_none_or(|sprt| sprt.checked().is_ok());
        if is_sound { Ok(Some(header)) } else { Err(self.error("the settings are out of range")) }
    }

    /// The first line of a record that is only to be read, and so must have one.
    pub(crate) fn whole_header(&mut self) -> Result<Header, FileError> {
        self.header()?.ok_or_else(|| self.error("the record is cut short before its first game"))
    }

    /// The settings in that line.
    pub fn settings(&mut self) -> Result<Settings, FileError> {
        Ok(self.whole_header()?.settings)
    }

    pub fn next_game(&mut self, settings: &Settings) -> Result<Option<GameRecord>, FileError> {
        match self.0.next::<GameRecord>("a game")? {
            Some(game) if !game.fits(settings) => Err(self.error("the game does not fit the tournament's settings")),
            game => Ok(game),
        }
    }

    pub fn line_number(&self) -> usize {
        self.0.text.number()
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> FileError {
        self.0.text.error(cause)
    }
}
