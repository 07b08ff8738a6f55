//! The guard that every output passes before it is written.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gamehouse_core::platform::files::{self, FileError};

use super::content::Content;
use super::format::Format;

/// What a file is to hold.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Output {
    Games(Format),
    /// A web page.
    Page,
}

impl Output {
    /// Refuses a path where the output cannot be made, or would replace an input or a file of another kind.
    pub fn guard(self, path: &Path, inputs: &[&Path]) -> Result<(), FileError> {
        let kind = match self {
            Self::Games(Format::Tagged) => "a file of games with tags".to_owned(),
            Self::Games(Format::Match(format)) => format!("a .{} match file", format.extension),
            Self::Games(Format::Own) => "a saved game".to_owned(),
            Self::Page => "a web page".to_owned(),
        };
        files::guard(path, inputs, &kind, || self.is_in(path))
    }

    fn is_in(self, path: &Path) -> bool {
        const DOCTYPE: &[u8] = b"<!doctype html";
        let Self::Games(format) = self else {
            let mut head = [0; DOCTYPE.len()];
            return File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
                && head.eq_ignore_ascii_case(DOCTYPE);
        };
        match (format, Content::of_file(path)) {
            (Format::Tagged, Some(Content::Tagged)) | (Format::Own, Some(Content::Own)) => true,
            (Format::Match(wanted), Some(Content::Match(_, found))) => wanted.extension == found.extension,
            _ => false,
        }
    }
}
