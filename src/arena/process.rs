//! Another engine as a child process that cannot hang us, flood us or outlive us.
//!
//! Each of its three pipes has a thread, so no read or write of ours ever blocks past a deadline.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::replies::{Listener, Reply};
use crate::text;
use crate::text::{LineReader, RawLine};

const MAX_LINE_BYTES: usize = 64 << 10;
const MAX_WAITING_REPLIES: usize = 1024;
const STDERR_TAIL_BYTES: usize = 400;
const PIPE_THREAD_STACK_BYTES: usize = 256 << 10;
/// How often a wait looks whether the engine died, which its pipes do not show if a child of its own holds them.
const LIFE_CHECK: Duration = Duration::from_millis(250);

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
pub enum Silence {
    Late,
    /// It died or closed its output.
    Gone,
}

/// A running engine. Dropping it kills it and all that it started.
pub struct Process {
    group: Arc<Group>,
    input: Sender<String>,
    replies: Receiver<(Reply, Instant)>,
    stderr_tail: Arc<Mutex<VecDeque<u8>>>,
}

impl Process {
    pub fn start(mut command: Command, listener: Listener) -> io::Result<Self> {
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
        let (input, to_write) = mpsc::channel::<String>();
        let (heard, replies) = mpsc::sync_channel(MAX_WAITING_REPLIES);
        let process = Self { group: Arc::new(Mutex::new(child)), input, replies, stderr_tail: Arc::default() };
        running.retain(|group| group.strong_count() > 0);
        running.push(Arc::downgrade(&process.group));

        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let tail = Arc::clone(&process.stderr_tail);
        spawn(move || drop(to_write.iter().try_for_each(|lines| stdin.write_all(lines.as_bytes()))))?;
        spawn(move || read_replies(stdout, listener, &heard))?;
        spawn(move || keep_tail(stderr, &tail))?;
        Ok(process)
    }

    /// Sends whole lines. If the engine has gone, the next wait says so.
    pub fn send(&self, lines: String) {
        let _ = self.input.send(lines);
    }

    /// The first reply that `pick` accepts, and when it was read. Other output does not put the deadline back.
    pub fn wait<T>(
        &self,
        deadline: Instant,
        pick: impl Fn(Reply, Instant) -> Option<T>,
    ) -> Result<(T, Instant), Silence> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.replies.recv_timeout(left.min(LIFE_CHECK)) {
                Ok((_, heard)) if heard > deadline => return Err(Silence::Late),
                Ok((reply, heard)) => {
                    if let Some(picked) = pick(reply, heard) {
                        return Ok((picked, heard));
                    }
                }
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Gone),
                Err(RecvTimeoutError::Timeout) if left <= LIFE_CHECK => return Err(Silence::Late),
                Err(RecvTimeoutError::Timeout) if self.has_exited() => return Err(Silence::Gone),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn has_exited(&self) -> bool {
        !matches!(lock(&self.group).try_wait(), Ok(None))
    }

    /// The end of what it wrote to standard error, ready to follow a message, or nothing.
    pub fn last_words(&self) -> String {
        /// The other pipe's thread may not have caught up with a death that this one has seen.
        const CATCH_UP: Duration = Duration::from_millis(20);
        thread::sleep(CATCH_UP);
        let tail = text::harmless(&String::from_utf8_lossy(lock(&self.stderr_tail).make_contiguous()));
        if tail.trim().is_empty() { String::new() } else { format!("; its stderr ends: {}", tail.trim()) }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut group = lock(&self.group);
        let _ = group.start_kill();
        // An engine can leave its own group.
        let _ = group.inner_mut().start_kill();
        let _ = group.wait();
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(PIPE_THREAD_STACK_BYTES).spawn(work).map(drop)
}

fn read_replies(stdout: impl Read, mut listener: Listener, heard: &SyncSender<(Reply, Instant)>) {
    let mut reader = LineReader::new(BufReader::new(stdout), MAX_LINE_BYTES);
    while let Ok(Some(line)) = reader.next_line() {
        if let RawLine::Whole(bytes) = line
            && let Some(reply) = listener.hear(&text::decode(bytes))
            && heard.send((reply, Instant::now())).is_err()
        {
            return;
        }
    }
}

fn keep_tail(mut stderr: impl Read, tail: &Mutex<VecDeque<u8>>) {
    let mut buffer = vec![0; MAX_LINE_BYTES];
    while let Ok(length @ 1..) = stderr.read(&mut buffer) {
        let mut tail = lock(tail);
        tail.extend(&buffer[length.saturating_sub(STDERR_TAIL_BYTES)..length]);
        let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
        tail.drain(..excess);
    }
}
