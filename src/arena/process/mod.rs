//! Another engine as a child process that cannot hang us, flood us or outlive us.
//!
//! No read or write of ours blocks past a deadline.

mod decoder;
#[cfg_attr(unix, path = "polled.rs")]
#[cfg_attr(not(unix), path = "threaded.rs")]
mod pipes;

use std::io;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use decoder::Decoder;
use pipes::Pipes;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::log::Channel;
use super::replies::{Choice, Reply, ReplyParser};

const CHUNK_BYTES: usize = 64 << 10;
/// How often a wait looks whether the engine died, which its pipes do not show if a child of its own holds them.
const LIFE_CHECK: Duration = Duration::from_millis(250);
/// The pipes hold fewer chunks than this, so an engine that has more waiting is flooding us.
const MAX_WAITING_CHUNKS: usize = 8;

/// What a read of the pipes gave.
enum Chunk<'a> {
    Output(&'a [u8]),
    Errors(&'a [u8]),
    Nothing,
    /// Standard output is closed.
    End,
}

type Group = Mutex<Box<dyn ChildWrapper>>;

/// Every running engine; `None` once the program is ending and no more may start.
static RUNNING: Mutex<Option<Vec<Weak<Group>>>> = Mutex::new(Some(Vec::new()));

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every engine and its children, and lets no more start.
pub fn kill_all() {
    for group in lock(&RUNNING).take().into_iter().flatten().filter_map(|group| group.upgrade()) {
        let _ = lock(&group).start_kill();
    }
}

/// Why no reply came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoReply {
    Late,
    /// It died or closed its output.
    Gone,
}

/// A running engine. Dropping it kills it and all that it started.
pub struct Process {
    child: Child,
    connection: Mutex<Connection>,
}

struct Child(Arc<Group>);

struct Connection {
    pipes: Pipes,
    decoder: Decoder,
    has_ended: bool,
}

impl Connection {
    /// Reads once, and says whether anything came.
    fn listen(&mut self, within: Duration) -> bool {
        match self.pipes.read(within) {
            Chunk::Output(bytes) => self.decoder.feed_stdout(bytes, Instant::now()),
            Chunk::Errors(bytes) => self.decoder.feed_stderr(bytes, Instant::now()),
            Chunk::Nothing => return false,
            Chunk::End => {
                // The last line needs no line feed.
                if !std::mem::replace(&mut self.has_ended, true) {
                    self.decoder.feed_stdout(b"\n", Instant::now());
                }
                return false;
            }
        }
        true
    }

    /// Reads what has come already, and drops the replies in it.
    fn clear(&mut self) {
        for _ in 0..MAX_WAITING_CHUNKS {
            let has_more = self.listen(Duration::ZERO);
            self.decoder.replies.clear();
            if !has_more {
                break;
            }
        }
    }
}

impl Process {
    /// `log` is given the id of the process.
    pub fn start(
        mut command: Command,
        parser: ReplyParser,
        log: impl FnOnce(u32) -> Option<Channel>,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let mut running = lock(&RUNNING);
        let running = running.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        let mut child = command.spawn()?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let decoder = Decoder::new(parser, log(child.id()));
        let child = Child(Arc::new(Mutex::new(child)));
        running.retain(|group| group.strong_count() > 0);
        running.push(Arc::downgrade(&child.0));

        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        Ok(Self {
            child,
            connection: Mutex::new(Connection { pipes: Pipes::new(stdin, stdout, stderr)?, decoder, has_ended: false }),
        })
    }

    /// Sends whole lines. If the engine has gone, the next wait says so.
    pub fn send(&self, lines: String) {
        let mut connection = lock(&self.connection);
        connection.decoder.note_command(&lines);
        connection.pipes.send(lines);
    }

    /// Drops whatever it has said unasked, so that none of that is taken for an answer.
    pub fn clear(&self) {
        lock(&self.connection).clear();
    }

    /// The first reply that `pick` accepts, and when it was read. Other output does not put the deadline back.
    pub fn wait<T>(
        &self,
        deadline: Instant,
        mut pick: impl FnMut(Reply) -> Option<T>,
    ) -> Result<(T, Instant), NoReply> {
        let mut connection = lock(&self.connection);
        loop {
            while let Some((reply, heard)) = connection.decoder.replies.pop_front() {
                if heard > deadline {
                    // It is kept for a caller who goes on waiting.
                    connection.decoder.replies.push_front((reply, heard));
                    return Err(NoReply::Late);
                }
                if let Some(picked) = pick(reply) {
                    return Ok((picked, heard));
                }
            }
            if connection.has_ended {
                return Err(NoReply::Gone);
            }
            let left = deadline.checked_duration_since(Instant::now()).ok_or(NoReply::Late)?;
            if !connection.listen(left.min(LIFE_CHECK)) && self.has_exited() && !connection.listen(Duration::ZERO) {
                connection.has_ended = true;
            }
        }
    }

    /// What it has said of the search that is under way, as far as that has been waited for.
    pub fn choice_so_far(&self) -> Choice {
        lock(&self.connection).decoder.parser.choice_so_far().clone()
    }

    fn has_exited(&self) -> bool {
        !matches!(lock(&self.child.0).try_wait(), Ok(None))
    }

    /// The end of what it wrote to standard error, ready to follow a message, or nothing.
    pub fn stderr_note(&self) -> String {
        /// It may close its output a moment before it says why.
        const CATCH_UP: Duration = Duration::from_millis(20);
        std::thread::sleep(CATCH_UP);
        let mut connection = lock(&self.connection);
        connection.clear();
        let tail = connection.decoder.stderr_tail();
        if tail.is_empty() { tail } else { format!("; its stderr ends: {tail}") }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let mut group = lock(&self.0);
        let _ = group.start_kill();
        // An engine can leave its own group.
        let _ = group.inner_mut().start_kill();
        let _ = group.wait();
    }
}
