//! From an engine's bytes to its replies, in bounded memory.

use std::collections::VecDeque;
use std::time::Instant;

use crate::arena::log::Channel;
use crate::arena::replies::{Reply, ReplyParser};
use crate::text;

const MAX_LINE_BYTES: usize = 64 << 10;
const STDERR_TAIL_BYTES: usize = 400;
/// So much of standard error is searched for complaints after each command. More would let a flood cost time.
const STDERR_READ_BYTES: usize = 16 << 10;

pub struct Decoder {
    pub parser: ReplyParser,
    log: Option<Channel>,
    pub replies: VecDeque<(Reply, Instant)>,
    output: Splitter,
    errors: Splitter,
    stderr_tail: VecDeque<u8>,
    stderr_allowance: usize,
}

/// Cuts chunks into lines, and passes over those that are too long.
#[derive(Default)]
struct Splitter {
    unfinished: Vec<u8>,
    is_too_long: bool,
}

impl Splitter {
    fn feed(&mut self, mut chunk: &[u8], mut take: impl FnMut(&str)) {
        while let Some(end) = memchr::memchr(b'\n', chunk) {
            self.keep(&chunk[..end]);
            if !std::mem::take(&mut self.is_too_long) {
                take(&text::decode(self.unfinished.trim_ascii_end()));
            }
            self.unfinished.clear();
            chunk = &chunk[end + 1..];
        }
        self.keep(chunk);
    }

    fn keep(&mut self, bytes: &[u8]) {
        self.is_too_long |= self.unfinished.len() + bytes.len() > MAX_LINE_BYTES;
        if !self.is_too_long {
            self.unfinished.extend_from_slice(bytes);
        }
    }
}

impl Decoder {
    pub fn new(parser: ReplyParser, log: Option<Channel>) -> Self {
        let (replies, output, errors, stderr_tail) = Default::default();
        Self { parser, log, replies, output, errors, stderr_tail, stderr_allowance: STDERR_READ_BYTES }
    }

    pub fn note_command(&mut self, lines: &str) {
        self.stderr_allowance = STDERR_READ_BYTES;
        if let Some(log) = &self.log {
            lines.lines().for_each(|line| log.write("<---", line));
        }
    }

    pub fn feed_stdout(&mut self, chunk: &[u8], now: Instant) {
        self.output.feed(chunk, |line| {
            self.log.iter().for_each(|log| log.write("--->", line));
            self.replies.extend(self.parser.parse(line).map(|reply| (reply, now)));
        });
    }

    pub fn feed_stderr(&mut self, chunk: &[u8], now: Instant) {
        self.stderr_tail.extend(&chunk[chunk.len().saturating_sub(STDERR_TAIL_BYTES)..]);
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(STDERR_TAIL_BYTES));
        if self.stderr_allowance == 0 && self.log.is_none() {
            return;
        }
        self.errors.feed(chunk, |line| {
            self.log.iter().for_each(|log| log.write("<stderr> --->", line));
            if self.stderr_allowance > 0 {
                self.replies.extend(ReplyParser::parse_stderr(line).map(|reply| (reply, now)));
            }
        });
        self.stderr_allowance = self.stderr_allowance.saturating_sub(chunk.len());
    }

    /// The end of what the engine wrote to standard error.
    pub fn stderr_tail(&mut self) -> String {
        text::harmless(&String::from_utf8_lossy(self.stderr_tail.make_contiguous())).trim().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_whole_however_they_are_cut_and_a_huge_one_spares_the_next() {
        let text = format!("one\r\n{}\ntwo\n\nthr", "x".repeat(MAX_LINE_BYTES + 1));
        for size in [3, 1000, text.len()] {
            let (mut splitter, mut lines) = (Splitter::default(), Vec::new());
            text.as_bytes().chunks(size).for_each(|chunk| splitter.feed(chunk, |line| lines.push(line.to_owned())));
            assert_eq!(lines, ["one", "two", ""]);
        }
    }
}
