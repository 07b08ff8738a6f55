//! A child's pipes where they cannot be polled: each has a thread.

use std::io::{self, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::{CHUNK_BYTES, Chunk};

const MAX_WAITING_CHUNKS: usize = 4;
const STACK_BYTES: usize = 256 << 10;

/// Whether it is from standard error, and the bytes, of which there are none at the pipe's end.
type Piece = (bool, Vec<u8>);

pub struct Pipes {
    input: Sender<String>,
    pieces: Receiver<Piece>,
    buffer: Vec<u8>,
}

impl Pipes {
    pub fn new(mut stdin: ChildStdin, stdout: ChildStdout, stderr: ChildStderr) -> io::Result<Self> {
        let (input, to_write) = mpsc::channel::<String>();
        let (output, pieces) = mpsc::sync_channel(MAX_WAITING_CHUNKS);
        let errors = output.clone();
        spawn(move || drop(to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes()))))?;
        spawn(move || relay(stdout, false, &output))?;
        spawn(move || relay(stderr, true, &errors))?;
        Ok(Self { input, pieces, buffer: Vec::new() })
    }

    pub fn send(&mut self, text: String) {
        let _ = self.input.send(text);
    }

    /// Waits for output. It may come back early with nothing.
    pub fn read(&mut self, within: Duration) -> Chunk<'_> {
        let is_errors;
        (is_errors, self.buffer) = match self.pieces.recv_timeout(within) {
            Ok(piece) => piece,
            Err(RecvTimeoutError::Timeout) => return Chunk::Nothing,
            Err(RecvTimeoutError::Disconnected) => return Chunk::End,
        };
        match (is_errors, self.buffer.is_empty()) {
            (true, _) => Chunk::Errors(&self.buffer),
            (false, false) => Chunk::Output(&self.buffer),
            (false, true) => Chunk::End,
        }
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(drop)
}

fn relay(mut pipe: impl Read, is_errors: bool, pieces: &SyncSender<Piece>) {
    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        let length = pipe.read(&mut buffer).unwrap_or(0);
        if pieces.send((is_errors, buffer[..length].to_vec())).is_err() || length == 0 {
            return;
        }
    }
}
