//! The guard that every output passes before it is written.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use gamehouse_core::platform::files::{self, FileError};

use super::content::{self, Content};
use super::format::{Format, OWN_ENDINGS};
use crate::text::TextReader;

const PAGE_ENDINGS: [&str; 2] = ["html", "htm"];
/// Endings that promise something which no output is.
const FOREIGN_ENDINGS: [&str; 8] = ["gz", "zst", "zip", "bz2", "xz", "epd", "csv", "pdf"];
/// How our binary formats begin, and our books and sets of openings.
const TRAINED_BEGINNINGS: [&str; 3] = ["GH", "gamehouse-book", "# engine train"];

/// What a file is to hold. It is for the binary, and promises nothing.
#[doc(hidden)]
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Output {
    Games(Format),
    /// PGN or PDN, after whatever the file has.
    MoreGames,
    /// A tournament's record, which is resumed if it is there.
    Tournament,
    /// A tuning's record, likewise.
    Tuning,
    /// Other text, such as a log. A file is of its `kind` if it has its `ending` or its `beginning`.
    Lines {
        kind: &'static str,
        ending: &'static str,
        beginning: Option<&'static str>,
    },
    /// A web page.
    Page,
    /// A net, a table, a book or a set of openings.
    Trained,
}

impl Output {
    /// Refuses a path where the output cannot be made, whose ending promises something else, or where it would
    /// replace an input or a file of another kind.
    pub fn guard(self, path: &Path, inputs: &[&Path]) -> Result<(), FileError> {
        let kind = match self {
            Self::Games(Format::Tagged) | Self::MoreGames => "plain PGN or PDN".to_owned(),
            Self::Games(Format::Match(format)) => format!("a .{} match file", format.extension),
            Self::Games(Format::Own) => "a saved game".to_owned(),
            Self::Tournament => "a tournament record".to_owned(),
            Self::Tuning => "a tuning record".to_owned(),
            Self::Lines { kind, .. } => kind.to_owned(),
            Self::Page => "a web page".to_owned(),
            Self::Trained => "the work of a training".to_owned(),
        };
        files::guard(path, inputs, &kind, || self.is_in(path))?;
        // A file that is there has passed for this kind, whatever it is called.
        let is_new = !path.metadata().is_ok_and(|metadata| metadata.len() > 0);
        match path.extension().and_then(OsStr::to_str) {
            Some(ending) if is_new && !self.may_end_as(path, &ending.to_ascii_lowercase()) => {
                Err(FileError::new(path, format!("it would be {kind}, which does not end in .{ending}")))
            }
            _ => Ok(()),
        }
    }

    fn may_end_as(self, path: &Path, ending: &str) -> bool {
        let is_foreign = FOREIGN_ENDINGS.contains(&ending) || PAGE_ENDINGS.contains(&ending);
        match (self, content::game_of(path)) {
            (Self::Lines { ending: own, .. }, game) => own == ending || !is_foreign && game.is_none(),
            (Self::Page, _) => PAGE_ENDINGS.contains(&ending),
            (Self::Games(Format::Match(format)), _) => format.extension == ending,
            (Self::Games(Format::Tagged) | Self::MoreGames, Some(game)) => game.about.record_extension == Some(ending),
            (Self::Games(Format::Tagged) | Self::MoreGames, None) => !is_foreign && !OWN_ENDINGS.contains(&ending),
            (Self::Games(Format::Own) | Self::Tournament | Self::Tuning | Self::Trained, game) => {
                !is_foreign && game.is_none()
            }
        }
    }

    fn is_in(self, path: &Path) -> bool {
        match (self, Content::of_file(path)) {
            (Self::Page, _) => head(path).to_ascii_lowercase().starts_with(b"<!doctype html"),
            (Self::Trained, _) => TRAINED_BEGINNINGS.iter().any(|start| head(path).starts_with(start.as_bytes())),
            // Its own reader knows a record better, even one that was cut short in its first line.
            (Self::Tournament | Self::Tuning, _) => true,
            (Self::Games(Format::Tagged), Some(Content::Tagged)) | (Self::Games(Format::Own), Some(Content::Own)) => {
                true
            }
            (Self::Games(Format::Match(wanted)), Some(Content::Match(_, found))) => wanted.extension == found.extension,
            (Self::Lines { ending, beginning, .. }, Some(Content::Moves | Content::Unknown)) => {
                let head = head(path);
                let is_like = beginning.is_some_and(|beginning| head.starts_with(beginning.as_bytes()));
                !head.contains(&0) && (is_like || path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)))
            }
            // PGN may have prose between its games.
            (Self::MoreGames, Some(Content::Tagged | Content::Moves | Content::Unknown)) => TextReader::open(path)
                .is_ok_and(|mut text| text.is_appendable() && text.peek().is_ok_and(|line| !line.contains('\0'))),
            _ => false,
        }
    }
}

/// The first few bytes of a file, or none if it cannot be read.
fn head(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(32).read_to_end(&mut bytes));
    bytes
}
