//! Text as people really save it, and text that is safe to show.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use gamehouse_core::platform::files::FileError;

use crate::lines::{LineReader, RawLine};

/// The longest line of a text file.
const MAX_LINE_MEGABYTES: usize = 16;

/// Reads bytes as UTF-8 if they are, and otherwise as Latin-1. A byte order mark is dropped.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed)
}

/// The text with each control character made a space, so that it stays on its line and cannot drive a terminal.
pub fn harmless(text: &str) -> String {
    text.replace(|glyph: char| glyph.is_control() || matches!(glyph, '\u{2028}' | '\u{2029}'), " ")
}

/// The text broken at spaces into lines that fit a terminal.
pub fn wrapped(text: &str) -> String {
    const COLUMNS: usize = 79;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + 1 + word.chars().count() <= COLUMNS) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}

/// A file in UTF-8, UTF-16 or Latin-1, with any line endings, read a line at a time.
pub struct TextFile {
    path: PathBuf,
    lines: LineReader<Normalised>,
    line: String,
    number: usize,
}

impl TextFile {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let stream = File::open(path).and_then(Normalised::new).map_err(|cause| FileError::new(path, cause))?;
        Ok(Self {
            path: path.to_owned(),
            lines: LineReader::new(stream, MAX_LINE_MEGABYTES << 20),
            line: String::new(),
            number: 0,
        })
    }

    /// Goes to the next line, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool, FileError> {
        self.number += 1;
        self.line.clear();
        match self.lines.next() {
            // Old DOS editors end a file with Ctrl-Z.
            Ok(Some(RawLine::Whole(bytes))) => self.line.push_str(decode(bytes).trim_end_matches('\x1a')),
            Ok(Some(RawLine::TooLong)) => {
                return Err(self.error(format_args!("the line is over {MAX_LINE_MEGABYTES} MB")));
            }
            Ok(None) => return Ok(false),
            Err(cause) => return Err(FileError::new(&self.path, cause)),
        }
        Ok(true)
    }

    pub fn line(&self) -> &str {
        &self.line
    }

    /// The line's number, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// An error that names the file and this line.
    pub fn error(&self, cause: impl Display) -> FileError {
        FileError::at_line(&self.path, self.number, cause)
    }
}

/// Turns UTF-16 into UTF-8, and every line ending into a line feed.
struct Normalised {
    file: BufReader<File>,
    utf16_unit: Option<fn([u8; 2]) -> u16>,
    /// UTF-16 bytes that do not yet make a character.
    undecoded: Vec<u8>,
    after_return: bool,
    ready: Vec<u8>,
    consumed: usize,
}

impl Normalised {
    fn new(file: File) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, file);
        let utf16_unit: Option<fn([u8; 2]) -> u16> = match file.fill_buf()? {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(u16::from_be_bytes),
            _ => None,
        };
        Ok(Self { file, utf16_unit, undecoded: Vec::new(), after_return: false, ready: Vec::new(), consumed: 0 })
    }

    /// Converts the next piece of the file, and says whether there was one.
    fn refill(&mut self) -> io::Result<bool> {
        const FIRST_HALVES: std::ops::Range<u16> = 0xd800..0xdc00;
        let bytes = self.file.fill_buf()?;
        let length = bytes.len();
        self.consumed = 0;
        self.ready.clear();
        if let Some(unit) = self.utf16_unit {
            self.undecoded.extend_from_slice(bytes);
            let mut units: Vec<u16> = self.undecoded.as_chunks().0.iter().copied().map(unit).collect();
            units.pop_if(|last| FIRST_HALVES.contains(last));
            self.undecoded.drain(..2 * units.len());
            self.ready.extend_from_slice(String::from_utf16_lossy(&units).as_bytes());
        } else {
            self.ready.extend_from_slice(bytes);
        }
        self.file.consume(length);
        if self.after_return || self.ready.contains(&b'\r') {
            self.ready.retain_mut(|byte| {
                let ends_pair = std::mem::replace(&mut self.after_return, *byte == b'\r') && *byte == b'\n';
                *byte = if *byte == b'\r' { b'\n' } else { *byte };
                !ends_pair
            });
        }
        Ok(length > 0)
    }
}

impl BufRead for Normalised {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.ready.len() && self.refill()? {}
        Ok(&self.ready[self.consumed..])
    }

    fn consume(&mut self, length: usize) {
        self.consumed += length;
    }
}

impl Read for Normalised {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(out)?;
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), bytes).unwrap();
        let mut text = TextFile::open(file.path()).unwrap();
        std::iter::from_fn(|| text.advance().unwrap().then(|| text.line().to_owned())).collect()
    }

    #[test]
    fn every_encoding_and_line_ending_reads_alike() {
        // Long enough that pairs of bytes and of units straddle the reader's pieces.
        let clean = "René 😀\n\nb\n".repeat(20_001);
        let expected: Vec<&str> = clean.lines().collect();
        for ending in ["\n", "\r\n", "\r"] {
            for mark in ["", "\u{feff}"] {
                let text = format!("{mark}{}", clean.replace('\n', ending));
                assert!(lines(text.as_bytes()) == expected);
                assert!(lines(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()) == expected);
                assert!(lines(&text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()) == expected);
            }
        }
        assert_eq!(lines(b"Ren\xe9\r\nb\x1a"), ["René", "b"]);
    }
}
