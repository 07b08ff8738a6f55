//! A child's pipes on Unix, served by the thread that waits for it, which spares a thread switch for every line.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

use super::{CHUNK_BYTES, Chunk};

pub struct Pipes {
    stdin: ChildStdin,
    stdout: ChildStdout,
    /// None once it is closed.
    stderr: Option<ChildStderr>,
    /// What a full pipe has not taken yet.
    unsent: VecDeque<u8>,
    buffer: Vec<u8>,
    /// Standard error is read first, but not twice in a row, so that a flood there holds up no move.
    has_read_errors: bool,
}

impl Pipes {
    pub fn new(stdin: ChildStdin, stdout: ChildStdout, stderr: ChildStderr) -> io::Result<Self> {
        fcntl(&stdin, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        let (unsent, buffer) = (VecDeque::new(), vec![0; CHUNK_BYTES]);
        Ok(Self { stdin, stdout, stderr: Some(stderr), unsent, buffer, has_read_errors: false })
    }

    pub fn send(&mut self, text: String) {
        self.unsent.extend(text.as_bytes());
        self.flush();
    }

    fn flush(&mut self) {
        match self.stdin.write(self.unsent.make_contiguous()) {
            Ok(length) => drop(self.unsent.drain(..length)),
            Err(cause) if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(_) => self.unsent.clear(),
        }
    }

    /// Waits for output, and goes on writing meanwhile. It may come back early with nothing.
    pub fn read(&mut self, within: Duration) -> Chunk<'_> {
        let mut watched = arrayvec::ArrayVec::<PollFd<'_>, 3>::new();
        watched.push(PollFd::new(self.stdout.as_fd(), PollFlags::POLLIN));
        watched.extend(self.stderr.as_ref().map(|stderr| PollFd::new(stderr.as_fd(), PollFlags::POLLIN)));
        watched.extend((!self.unsent.is_empty()).then(|| PollFd::new(self.stdin.as_fd(), PollFlags::POLLOUT)));
        let milliseconds = u16::try_from(within.as_micros().div_ceil(1000)).unwrap_or(u16::MAX);
        if poll(&mut watched, PollTimeout::from(milliseconds)).is_err() {
            return Chunk::Nothing;
        }
        let is_ready = |index: usize| watched[index].any() != Some(false);
        let (has_output, has_errors) = (is_ready(0), self.stderr.is_some() && is_ready(1));
        drop(watched);
        if !self.unsent.is_empty() {
            self.flush();
        }
        self.has_read_errors = has_errors && !(has_output && self.has_read_errors);
        if self.has_read_errors {
            if let Some(Ok(length @ 1..)) = self.stderr.as_mut().map(|stderr| stderr.read(&mut self.buffer)) {
                return Chunk::Errors(&self.buffer[..length]);
            }
            self.stderr = None;
        }
        match has_output.then(|| self.stdout.read(&mut self.buffer)) {
            None => Chunk::Nothing,
            Some(Ok(length @ 1..)) => Chunk::Output(&self.buffer[..length]),
            Some(_) => Chunk::End,
        }
    }
}
