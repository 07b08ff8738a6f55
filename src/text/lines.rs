//! Reading lines of bounded length from a stream that may hold anything.

use std::io::{self, BufRead, Read};

/// A line, without its end.
#[derive(Debug, PartialEq, Eq)]
pub enum RawLine<'a> {
    Whole(&'a [u8]),
    /// A line over the limit, which is skipped without being held.
    TooLong,
}

/// Splits a stream at line feeds.
pub struct LineReader<R> {
    stream: R,
    max_bytes: usize,
    line: Vec<u8>,
    /// Whether the rest of a line that was too long is still to be skipped.
    is_within_line: bool,
}

impl<R: BufRead> LineReader<R> {
    pub fn new(stream: R, max_bytes: usize) -> Self {
        Self { stream, max_bytes, line: Vec::new(), is_within_line: false }
    }

    /// The next line, or none at the end of the stream. The last line needs no line feed.
    pub fn next_line(&mut self) -> io::Result<Option<RawLine<'_>>> {
        const LONGEST_ENDING: usize = "\r\n".len();
        if std::mem::take(&mut self.is_within_line) {
            self.stream.skip_until(b'\n')?;
        }
        self.line.clear();
        let room = self.max_bytes + LONGEST_ENDING;
        if self.stream.by_ref().take(room as u64).read_until(b'\n', &mut self.line)? == 0 {
            return Ok(None);
        }
        let line = match self.line.strip_suffix(b"\n") {
            Some(line) => line,
            None if self.line.len() < room => &self.line,
            None => {
                self.is_within_line = true;
                return Ok(Some(RawLine::TooLong));
            }
        };
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        Ok(Some(if line.len() > self.max_bytes { RawLine::TooLong } else { RawLine::Whole(line) }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_leaves_out_the_line_ending_and_spares_the_next_line() {
        let mut reader = LineReader::new(&b"abc\r\nabcd\nabcdefghij\n\nab"[..], 3);
        for expected in [Some("abc"), None, None, Some(""), Some("ab")] {
            let expected = expected.map_or(RawLine::TooLong, |line| RawLine::Whole(line.as_bytes()));
            assert_eq!(reader.next_line().unwrap(), Some(expected));
        }
        assert_eq!(reader.next_line().unwrap(), None);
    }
}
