//! Text as people really save it, and text that is safe to show.

use std::borrow::Cow;
use std::path::Path;

use gamehouse_core::files::{self, FileError};

/// The largest text file that is read whole.
const MAX_FILE_MEGABYTES: u64 = 512;

/// Reads bytes as UTF-8 if they are, and otherwise as Latin-1. A byte order mark is dropped.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed)
}

/// Reads a file in UTF-8, UTF-16 or Latin-1, with line feeds for whatever line endings it has.
pub fn read_file(path: &Path) -> Result<String, FileError> {
    let bytes = files::read(path, MAX_FILE_MEGABYTES)?;
    let utf16 = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&units.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes.as_slice() {
        [0xff, 0xfe, units @ ..] => utf16(units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => utf16(units, u16::from_be_bytes),
        [_, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0, _, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => decode(&bytes).into_owned(),
    };
    // Old DOS editors end a file with Ctrl-Z.
    Ok(text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The text with each control character made a space, so that it stays on its line and cannot drive a terminal.
pub fn harmless(text: &str) -> String {
    text.replace(|glyph: char| glyph.is_control() || matches!(glyph, '\u{2028}' | '\u{2029}'), " ")
}
