//! Text as people really save it.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use gamehouse_core::platform::files::FileError;

use super::lines::{LineReader, RawLine};

/// The longest line of a text file, unless its format needs more.
const MAX_LINE_MEGABYTES: usize = 16;

/// Reads bytes as UTF-8 if they are, and otherwise as Latin-1. A byte order mark is dropped.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed)
}

/// A text in UTF-8, UTF-16 or Latin-1, with any line endings, read a line at a time.
pub struct TextReader<'a> {
    name: PathBuf,
    lines: LineReader<Normalised<'a>>,
    max_line_megabytes: usize,
    line: String,
    number: usize,
    /// Whether the next [`TextReader::advance`] stays on this line.
    repeats: bool,
}

impl<'a> TextReader<'a> {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::new(File::open(path).map_err(|cause| FileError::io(path, cause))?, path)
    }

    /// Reads any stream. Errors call it by `name`.
    pub fn new(stream: impl Read + 'a, name: &Path) -> Result<Self, FileError> {
        let stream = Normalised::new(Box::new(stream)).map_err(|cause| FileError::io(name, cause))?;
        Ok(Self {
            name: name.to_owned(),
            lines: LineReader::new(stream, MAX_LINE_MEGABYTES << 20),
            max_line_megabytes: MAX_LINE_MEGABYTES,
            line: String::new(),
            number: 0,
            repeats: false,
        })
    }

    pub fn allow_lines_of(&mut self, megabytes: usize) {
        self.max_line_megabytes = megabytes;
        self.lines.max_bytes = megabytes << 20;
    }

    /// Goes to the next line, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool, FileError> {
        if std::mem::take(&mut self.repeats) {
            return Ok(true);
        }
        self.number += 1;
        self.line.clear();
        match self.lines.next_line() {
            // Old DOS editors end a file with Ctrl-Z.
            Ok(Some(RawLine::Whole(bytes))) => self.line.push_str(decode(bytes).trim_end_matches('\x1a')),
            Ok(Some(RawLine::TooLong)) => {
                return Err(self.error(format_args!("the line is over {} MB", self.max_line_megabytes)));
            }
            Ok(None) => return Ok(false),
            Err(cause) => return Err(FileError::io(&self.name, cause)),
        }
        Ok(true)
    }

    /// Goes to the next line that is not blank, and says whether there is one.
    pub fn advance_past_blanks(&mut self) -> Result<bool, FileError> {
        while self.advance()? {
            if !self.line.trim().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next line that is not blank, which is left to be read again. A pipe cannot be opened twice to look.
    pub fn peek(&mut self) -> Result<&str, FileError> {
        self.repeats = self.advance_past_blanks()?;
        Ok(&self.line)
    }

    /// Whether the line has its ending, which a file's last may lack.
    pub fn is_line_ended(&self) -> bool {
        self.lines.is_line_ended()
    }

    /// Whether UTF-8 may be added to the end of the same file.
    pub fn is_appendable(&self) -> bool {
        self.lines.stream().utf16_unit.is_none()
    }

    pub fn name(&self) -> &Path {
        &self.name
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
        FileError::at_line(&self.name, self.number, cause)
    }
}

/// Turns UTF-16 into UTF-8, and every line ending into a line feed.
struct Normalised<'a> {
    file: BufReader<Box<dyn Read + 'a>>,
    utf16_unit: Option<fn([u8; 2]) -> u16>,
    /// UTF-16 bytes that do not yet make a character.
    undecoded: Vec<u8>,
    after_return: bool,
    ready: Vec<u8>,
    consumed: usize,
}

impl<'a> Normalised<'a> {
    fn new(file: Box<dyn Read + 'a>) -> io::Result<Self> {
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

impl BufRead for Normalised<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.ready.len() && self.refill()? {}
        Ok(&self.ready[self.consumed..])
    }

    fn consume(&mut self, length: usize) {
        self.consumed += length;
    }
}

impl Read for Normalised<'_> {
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
        let mut text = TextReader::new(bytes, Path::new("text")).unwrap();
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
