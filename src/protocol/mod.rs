//! The line protocol: UCI, UGI and Hub.
//!
//! One thread reads and parses lines. It acts on `stop`, `ponderhit`, `quit` and `isready` at once, and queues the
//! rest for the thread that owns the engine, which carries them out in order.
//!
//! ```
//! use gamehouse::protocol::{Setup, run_lines};
//!
//! let mut output = Vec::new();
//! let setup = Setup::new(gamehouse::find_game("tictactoe")?);
//! run_lines(setup, &["position startpos moves b2", "query turn"], &mut output)?;
//! assert_eq!(output, b"response 2\n");
//! # Ok::<(), gamehouse::Refusal>(())
//! ```

mod codec;
mod error;
mod genfens;
mod go;
pub(crate) mod hub;
mod inbox;
#[doc(hidden)]
pub mod json;
mod parser;
mod query;
mod request;
mod serve;
mod sink;
pub mod socket;
pub mod spell;
mod task;
mod variant;

use std::io::{self, BufRead, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use error::RequestError;
use gamehouse_core::platform::threads::STACK_BYTES;
use inbox::Inbox;
use parser::Parser;
use request::Request;
use serve::Server;
use sink::Sink;

pub use crate::games::{GAME_OPTION, Setup};
use crate::text::{self, LineReader, RawLine};

/// The longest line that is read.
const MAX_LINE_BYTES: usize = 1 << 20;
/// How long `quit` waits for the answers still owed, in case nobody is reading them.
const QUIT_GRACE: Duration = Duration::from_secs(1);

/// What [`run`] hears from its two threads.
enum Notice {
    Quit,
    Served(thread::Result<io::Result<()>>),
}

/// Serves an input until `quit` or its end, or until the output cannot be written, which is the error.
///
/// A thread that is stuck in a read or a write is left behind, which is why both streams are owned.
pub fn run(setup: Setup, input: impl BufRead + Send + 'static, output: impl Write + Send + 'static) -> io::Result<()> {
    let shared = Arc::new((Inbox::default(), Sink::new(output)));
    let (sender, notices) = mpsc::channel();
    let (reader_shared, reader_sender) = (Arc::clone(&shared), sender.clone());
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(setup, &shared.0, &shared.1)));
        let _ = sender.send(Notice::Served(outcome));
    })?;
    thread::Builder::new().spawn(move || {
        let (inbox, sink) = &*reader_shared;
        if read(input, inbox, sink) {
            inbox.stop();
            let _ = reader_sender.send(Notice::Quit);
        }
        inbox.close();
    })?;

    let mut notice = notices.recv().ok();
    if let Some(Notice::Quit) = notice {
        notice = notices.recv_timeout(QUIT_GRACE).ok();
    }
    match notice {
        Some(Notice::Served(outcome)) => outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)),
        _ => Ok(()),
    }
}

fn work(setup: Setup, inbox: &Inbox, sink: &Sink<'_>) -> io::Result<()> {
    let mut server = Server::new(setup, sink);
    while let Some(request) = inbox.take(sink) {
        server.serve(request);
        sink.check()?;
    }
    sink.check()
}

/// Posts the input's requests. Says whether work must stop now, rather than be finished as at the input's end.
fn read(input: impl BufRead, inbox: &Inbox, sink: &Sink<'_>) -> bool {
    let (mut lines, mut parser) = (LineReader::new(input, MAX_LINE_BYTES), Parser::default());
    while let Ok(Some(line)) = lines.next_line() {
        let (request, bytes) = match line {
            RawLine::Whole(bytes) => (parser.parse(&text::decode(bytes)), bytes.len()),
            RawLine::TooLong => (Request::Bad(RequestError::TooLong), 0),
        };
        if matches!(request, Request::Quit) {
            return true;
        }
        if let Some(answer) = inbox.post(request, bytes) {
            sink.say(answer);
        }
        if sink.check().is_err() {
            return true;
        }
    }
    false
}

/// Whether a line begins with a word of the protocol.
pub fn is_command(line: &str) -> bool {
    !matches!(parser::parse(line), Request::Bad(RequestError::Unknown(_)))
}

/// Serves some lines one after another, each to its end.
pub fn run_lines(setup: Setup, lines: &[impl AsRef<str>], output: impl Write + Send) -> io::Result<()> {
    let sink = Sink::new(output);
    let (mut server, mut parser) = (Server::new(setup, &sink), Parser::default());
    for line in lines {
        let request = parser.parse(line.as_ref());
        if matches!(request, Request::Quit) {
            break;
        }
        // Nobody could end an open-ended search later.
        if let Some(task) = request.task().filter(|task| task.is_open_ended()) {
            task.signals.stop();
        }
        server.serve(request);
        sink.check()?;
    }
    Ok(())
}
