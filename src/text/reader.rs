//! Text as people really save it.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use gamehouse_core::platform::files::FileError;

use super::encoding::{self, SAMPLE_BYTES};
use super::source::{self, Stream};

/// The longest line of a text file, unless its format needs more.
const MAX_LINE_MEGABYTES: usize = 16;
const BUFFER_BYTES: usize = 1 << 16;

/// A text in any encoding, with any line endings and perhaps compressed, read a line at a time.
pub struct TextReader<'a> {
    name: PathBuf,
    stream: BufReader<Stream<'a>>,
    is_appendable: bool,
    max_line_megabytes: usize,
    /// The encoding of the lines that are not UTF-8, once one has come. Files joined with `cat` have both kinds.
    legacy_encoding: Option<&'static Encoding>,
    /// The line being read, before it is decoded.
    bytes: Vec<u8>,
    /// Whether a line feed that comes next is only the second half of a line ending.
    is_after_return: bool,
    /// Lines that have been looked at and are still to come, each with whether it has its ending.
    ahead: VecDeque<(String, bool)>,
    line: String,
    is_line_ended: bool,
    number: usize,
}

impl<'a> TextReader<'a> {
    /// Reads a file or a pipe, or standard input if the path is `-`.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::new(source::open(path).map_err(|cause| FileError::io(path, cause))?, path)
    }

    /// Reads any stream. Errors call it by `name`.
    pub fn new(stream: impl Read + 'a, name: &Path) -> Result<Self, FileError> {
        let unreadable = |cause| FileError::io(name, cause);
        let (stream, was_compressed) = source::decompressed(Box::new(stream)).map_err(unreadable)?;
        let (stream, was_wide) = encoding::narrowed(stream).map_err(unreadable)?;
        Ok(Self {
            name: name.to_owned(),
            stream: BufReader::with_capacity(BUFFER_BYTES, stream),
            is_appendable: !was_compressed && !was_wide,
            max_line_megabytes: MAX_LINE_MEGABYTES,
            legacy_encoding: None,
            bytes: Vec::new(),
            is_after_return: false,
            ahead: VecDeque::new(),
            line: String::new(),
            is_line_ended: false,
            number: 0,
        })
    }

    pub fn allow_lines_of(&mut self, megabytes: usize) {
        self.max_line_megabytes = megabytes;
    }

    /// Goes to the next line, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool, FileError> {
        self.number += 1;
        if let Some(looked_at) = self.ahead.pop_front() {
            (self.line, self.is_line_ended) = looked_at;
            return Ok(true);
        }
        let mut line = std::mem::take(&mut self.line);
        let is_ended = self.read_line(&mut line, self.number)?;
        (self.line, self.is_line_ended) = (line, is_ended == Some(true));
        Ok(is_ended.is_some())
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
    pub(crate) fn peek(&mut self) -> Result<&str, FileError> {
        if self.advance_past_blanks()? {
            self.ahead.push_front((std::mem::take(&mut self.line), self.is_line_ended));
            self.number -= 1;
        }
        Ok(self.ahead.front().map_or("", |(line, _)| line))
    }

    /// That line and those after it, to about so many bytes. They too are left to be read again.
    pub(crate) fn peek_lines(&mut self, bytes: usize) -> Result<Vec<String>, FileError> {
        self.peek()?;
        let mut held: usize = self.ahead.iter().map(|(line, _)| line.len() + 1).sum();
        while held < bytes {
            let mut line = String::new();
            let Some(is_ended) = self.read_line(&mut line, self.number + self.ahead.len() + 1)? else { break };
            held += line.len() + 1;
            self.ahead.push_back((line, is_ended));
        }
        Ok(self.ahead.iter().map(|(line, _)| line.clone()).collect())
    }

    /// Reads the stream's next line, if it has one, and says whether that has its ending.
    fn read_line(&mut self, line: &mut String, number: usize) -> Result<Option<bool>, FileError> {
        line.clear();
        let is_ended = self.read_bytes().map_err(|cause| FileError::io(&self.name, cause))?;
        if self.bytes.len() > self.max_line_megabytes << 20 {
            let cause = format!("the line is over {} MB", self.max_line_megabytes);
            return Err(FileError::at_line(&self.name, number, cause));
        }
        if !is_ended && self.bytes.is_empty() {
            return Ok(None);
        }
        // Old DOS editors end a file with Ctrl-Z.
        while self.bytes.pop_if(|last| *last == 0x1a).is_some() {}
        if let Ok(text) = str::from_utf8(&self.bytes) {
            line.push_str(text.strip_prefix('\u{feff}').unwrap_or(text));
        } else {
            let encoding = self.legacy_encoding().map_err(|cause| FileError::io(&self.name, cause))?;
            line.push_str(&encoding.decode_without_bom_handling(&self.bytes).0);
        }
        Ok(Some(is_ended))
    }

    /// Reads up to a line ending, and says whether it came to one. It gives up on a line that is over the limit.
    fn read_bytes(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        if std::mem::take(&mut self.is_after_return) && self.stream.fill_buf()?.starts_with(b"\n") {
            self.stream.consume(1);
        }
        while self.bytes.len() <= self.max_line_megabytes << 20 {
            let piece = self.stream.fill_buf()?;
            if let Some(end) = memchr::memchr2(b'\n', b'\r', piece) {
                self.bytes.extend_from_slice(&piece[..end]);
                self.is_after_return = piece[end] == b'\r';
                self.stream.consume(end + 1);
                return Ok(true);
            }
            let length = piece.len();
            if length == 0 {
                break;
            }
            self.bytes.extend_from_slice(piece);
            self.stream.consume(length);
        }
        Ok(false)
    }

    /// It is picked once, from the line being read and those like it that follow, so that a name is spelt one way.
    fn legacy_encoding(&mut self) -> io::Result<&'static Encoding> {
        if let Some(encoding) = self.legacy_encoding {
            return Ok(encoding);
        }
        let rest = std::mem::replace(&mut self.stream, BufReader::new(Box::new(io::empty())));
        let (sample, rest) = source::peek(Box::new(rest), SAMPLE_BYTES as u64)?;
        self.stream = BufReader::with_capacity(BUFFER_BYTES, rest);
        let later = sample.split(|byte| b"\r\n".contains(byte)).filter(|line| str::from_utf8(line).is_err());
        Ok(*self.legacy_encoding.insert(encoding::detect(std::iter::once(&self.bytes[..]).chain(later))))
    }

    /// Whether the line has its ending, which a file's last may lack.
    pub(crate) fn is_line_ended(&self) -> bool {
        self.is_line_ended
    }

    /// Whether UTF-8 may be added to the end of the same file.
    pub fn is_appendable(&self) -> bool {
        self.is_appendable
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
