//! The line protocol: UCI, UGI and Hub.
//!
//! One thread reads and parses lines. It acts on `stop`, `ponderhit`, `quit` and `isready` at once, and queues the
//! rest for the thread that owns the engine, which carries them out in order.

mod genfens;
mod go;
mod hub;
mod inbox;
mod request;
mod serve;
pub mod socket;
pub mod spell;
mod variant;
mod voice;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use crate::lines::{LineReader, RawLine};
use crate::setup::Setup;
use crate::text;
use inbox::Inbox;
use request::{Request, RequestError};
use serve::Server;

/// The longest line that is read.
const MAX_LINE_BYTES: usize = 1 << 20;
/// How long `quit` waits for the answers still owed, in case nobody is reading them.
const QUIT_GRACE: Duration = Duration::from_secs(1);

/// Serves standard input until `quit` or its end.
pub fn run(setup: Setup) -> io::Result<()> {
    let inbox = Arc::new(Inbox::default());
    let reader_inbox = Arc::clone(&inbox);
    std::thread::Builder::new().spawn(move || read_input(&reader_inbox))?;
    let mut server = Server::new(setup);
    while let Some(request) = inbox.take() {
        server.serve(request);
    }
    Ok(())
}

fn read_input(inbox: &Inbox) {
    let mut reader = LineReader::new(io::stdin().lock(), MAX_LINE_BYTES);
    let mut parser = request::Parser::default();
    while let Ok(Some(line)) = reader.next() {
        let (request, bytes) = match line {
            RawLine::Whole(bytes) => (parser.parse(&text::decode(bytes)), bytes.len()),
            RawLine::TooLong => (Request::Bad(RequestError::TooLong), 0),
        };
        if matches!(request, Request::Quit) {
            inbox.stop();
            inbox.close();
            std::thread::sleep(QUIT_GRACE);
            std::process::exit(0);
        }
        inbox.post(request, bytes);
    }
    inbox.close();
}

/// Whether a line begins with a word of the protocol.
pub fn is_command(line: &str) -> bool {
    !matches!(request::parse(line), Request::Bad(RequestError::Unknown(_)))
}

/// Serves some lines one after another, each to its end.
pub fn run_lines(setup: Setup, lines: &[String]) {
    let (mut server, mut parser) = (Server::new(setup), request::Parser::default());
    for request in lines.iter().map(|line| parser.parse(line)).take_while(|request| !matches!(request, Request::Quit)) {
        // Nobody could end an open-ended search later.
        if let Some(task) = request.task().filter(|task| task.is_open_ended()) {
            task.signals.stop();
        }
        server.serve(request);
    }
}
