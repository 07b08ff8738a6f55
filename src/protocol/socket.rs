//! Answering positions over TCP. Each line is a whole question, so all connections can share one engine.

use std::io::{self, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use gamehouse_core::formats::dialect::Socket;
use gamehouse_core::search::{Limits, Signals};
use gamehouse_core::{Engine, Refusal};

use crate::text::{LineReader, RawLine, decode, harmless};

const MAX_CONNECTIONS: usize = 32;
const MAX_LINE_BYTES: usize = 1024;
/// The other side reads an answer into 256 bytes.
const MAX_ANSWER_BYTES: usize = 250;
/// A peer that reads none of its answers is dropped after this.
const WRITE_PATIENCE: Duration = Duration::from_secs(10);
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

struct Server<'a> {
    dialect: Socket,
    engine: Mutex<Box<dyn Engine>>,
    limits: &'a Limits,
    log: &'a (dyn Fn(Result<&str, &str>) + Sync),
}

/// Serves until the program is ended. `log` is told of each peer that leaves, and of each fault as an error.
pub fn serve(
    listener: &TcpListener,
    dialect: Socket,
    engine: Box<dyn Engine>,
    limits: &Limits,
    log: &(dyn Fn(Result<&str, &str>) + Sync),
) {
    let (server, open) = (&Server { dialect, engine: Mutex::new(engine), limits, log }, &AtomicUsize::new(0));
    std::thread::scope(|scope| {
        loop {
            let started = listener.accept().and_then(|(mut stream, peer)| {
                if open.load(Relaxed) >= MAX_CONNECTIONS {
                    return writeln!(stream, "Error: there are {MAX_CONNECTIONS} connections already");
                }
                let work = move || {
                    match server.converse(&stream) {
                        Ok(()) => log(Ok(&format!("{peer} has left"))),
                        Err(cause) => log(Err(&format!("{peer}: the connection was dropped: {cause}"))),
                    }
                    open.fetch_sub(1, Relaxed);
                };
                open.fetch_add(1, Relaxed);
                std::thread::Builder::new()
                    .spawn_scoped(scope, work)
                    .map(drop)
                    .inspect_err(|_| _ = open.fetch_sub(1, Relaxed))
            });
            if let Err(cause) = started {
                log(Err(&format!("cannot take a connection: {cause}")));
                std::thread::sleep(PAUSE_AFTER_FAILED_ACCEPT);
            }
        }
    })
}

impl Server<'_> {
    fn converse(&self, mut stream: &TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(WRITE_PATIENCE))?;
        let mut lines = LineReader::new(BufReader::new(stream), MAX_LINE_BYTES);
        while let Some(line) = lines.next_line()? {
            let answer = match line {
                RawLine::TooLong => Err(format!("a line is {MAX_LINE_BYTES} bytes at most").into()),
                // Each line is followed by a NUL.
                RawLine::Whole(bytes) => match decode(bytes).trim_matches(|glyph: char| glyph <= ' ') {
                    "" => continue,
                    question => self.answer(question),
                },
            };
            let answer = answer.unwrap_or_else(|cause| {
                let cause = harmless(&cause.to_string());
                (self.log)(Err(&cause));
                format!("Error: {cause}")
            });
            stream.write_all(format!("{}\n", &answer[..answer.floor_char_boundary(MAX_ANSWER_BYTES)]).as_bytes())?;
        }
        Ok(())
    }

    fn answer(&self, question: &str) -> Result<String, Refusal> {
        let position = (self.dialect.read_position)(question)?;
        let mut engine = self.engine.lock().unwrap_or_else(PoisonError::into_inner);
        engine.set_position(Some(&position), &[])?;
        // The other side rolls the dice, so where they come next there is nothing to think about.
        let best = match engine.chances().pop() {
            Some((roll, _)) => Some(roll),
            None => engine.search(self.limits, &[], &Signals::default(), &|_| ())?.best,
        };
        Ok((self.dialect.spell_move)(&best.ok_or("the game is over")?))
    }
}
