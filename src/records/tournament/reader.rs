//! Reading a tournament's record.

use std::path::Path;

use gamehouse_core::MAX_PLAYERS;
use gamehouse_core::platform::files::FileError;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{FORMAT, GameRecord, Header, MAX_ENGINES, MAX_GAMES_PER_ROUND, Settings, VERSION};
use crate::text::TextReader;

const MAX_LINE_MEGABYTES: usize = 256;

/// Reads a record a game at a time. A last line that a kill cut short is passed over.
pub struct Reader<'a> {
    text: TextReader<'a>,
    is_torn: bool,
}

impl<'a> Reader<'a> {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self::from_text(TextReader::open(path)?))
    }

    pub(crate) fn from_text(mut text: TextReader<'a>) -> Self {
        text.allow_lines_of(MAX_LINE_MEGABYTES);
        Self { text, is_torn: false }
    }

    /// Whether reading has ended at a line that was cut short.
    pub fn is_torn(&self) -> bool {
        self.is_torn
    }

    /// Whether games can be added to the file as it is encoded.
    pub fn is_appendable(&self) -> bool {
        self.text.is_appendable()
    }

    /// The first line; none if the file was cut short before its end.
    pub fn header(&mut self) -> Result<Option<Header>, FileError> {
        #[derive(Deserialize)]
        struct Label {
            format: String,
            version: u32,
        }
        let opening = format!(r#"{{"format":"{FORMAT}""#);
        if !self.advance()? {
            let is_ours = self.text.line().bytes().zip(opening.bytes()).all(|(byte, wanted)| byte == wanted);
            return if is_ours { Ok(None) } else { Err(self.error("not a tournament record")) };
        }
        match serde_json::from_str(self.text.line()) {
            Ok(Label { format, version: VERSION }) if format == FORMAT => {}
            Ok(Label { format, version }) if format == FORMAT => {
                return Err(
                    self.error(format!("a record of version {version}, and this release reads version {VERSION}"))
                );
            }
            _ => return Err(self.error("not a tournament record")),
        }
        let header: Header = serde_json::from_str(self.text.line()).map_err(|cause| self.error(cause))?;
        let Settings { seats, games, ref engines, sprt, .. } = header.settings;
        let is_sound = (1..=MAX_PLAYERS).contains(&seats)
            && (1..=MAX_GAMES_PER_ROUND).contains(&games)
            && (1..=MAX_ENGINES).contains(&engines.len())
            && sprt.is_none_or(|sprt| sprt.checked().is_ok());
        if is_sound { Ok(Some(header)) } else { Err(self.error("the settings are out of range")) }
    }

    /// The settings of a record that is only to be read, and so must have its first line.
    pub fn settings(&mut self) -> Result<Settings, FileError> {
        Ok(self.header()?.ok_or_else(|| self.error("the record is cut short before its first game"))?.settings)
    }

    pub fn next_game(&mut self, settings: &Settings) -> Result<Option<GameRecord>, FileError> {
        if !self.advance()? {
            return Ok(None);
        }
        let game: GameRecord =
            serde_json::from_str(self.text.line()).map_err(|cause| self.error(format!("not a game: {cause}")))?;
        if game.fits(settings) {
            Ok(Some(game))
        } else {
            Err(self.error("the game does not fit the tournament's settings"))
        }
    }

    pub fn line_number(&self) -> usize {
        self.text.number()
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> FileError {
        self.text.error(cause)
    }

    /// Goes to the next line that is not blank. One with no line feed counts only if it is whole JSON.
    fn advance(&mut self) -> Result<bool, FileError> {
        if !self.text.advance_past_blanks()? {
            return Ok(false);
        }
        self.is_torn = !self.text.is_line_ended() && serde_json::from_str::<IgnoredAny>(self.text.line()).is_err();
        Ok(!self.is_torn)
    }
}
