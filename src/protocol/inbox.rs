//! The queue between the thread that reads and the thread that works.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::error::RequestError;
use super::request::Request;
use super::sink::Sink;
use super::spell;
use super::task::Task;

/// The most input that waits its turn. Past it the reader waits too, so a long script needs no more memory.
const MAX_WAITING_BYTES: usize = 4 << 20;
/// What a request takes besides the text of its line.
const BYTES_PER_REQUEST: usize = 256;

#[derive(Default)]
pub struct Inbox {
    state: Mutex<State>,
    posted: Condvar,
    taken: Condvar,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<(Request, usize)>,
    waiting_bytes: usize,
    /// The tasks that are waiting or running, oldest first.
    tasks: VecDeque<Task>,
    /// Whether the first of `tasks` is running.
    is_running: bool,
    is_closed: bool,
}

impl State {
    /// Whether the worker may be a long time coming back.
    fn is_busy(&self) -> bool {
        self.is_running && self.tasks.front().is_some_and(|task| !task.signals.is_stopped())
    }

    fn stop_open_ended_tasks(&self) {
        self.tasks.iter().filter(|task| task.is_open_ended()).for_each(|task| task.signals.stop());
    }
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Acts on a request now if it cannot wait, and otherwise queues it. Returns an answer that is due at once, since
    /// writing may block and must not hold the lock.
    pub fn post(&self, request: Request, line_bytes: usize) -> Option<String> {
        let mut state = self.lock();
        match request {
            Request::Nothing => return None,
            Request::Stop => {
                state.tasks.iter().for_each(|task| task.signals.stop());
                return None;
            }
            Request::PonderHit => {
                state.tasks.iter().for_each(|task| task.signals.ponderhit());
                return None;
            }
            Request::IsReady(answer) if state.is_busy() => return Some(answer.to_owned()),
            // The last search would never make way for this one.
            _ if request.task().is_some() => state.stop_open_ended_tasks(),
            _ => {}
        }
        while state.waiting_bytes > MAX_WAITING_BYTES {
            // Waiting here would leave the `stop` that it needs unread.
            if state.tasks.iter().any(Task::is_open_ended) {
                return Some(spell::error(RequestError::Backlog));
            }
            state = self.taken.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        state.tasks.extend(request.task().cloned());
        state.waiting_bytes += line_bytes + BYTES_PER_REQUEST;
        state.waiting.push_back((request, line_bytes + BYTES_PER_REQUEST));
        drop(state);
        self.posted.notify_one();
        None
    }

    /// Stops every task that has been asked for.
    pub fn stop(&self) {
        self.post(Request::Stop, 0);
    }

    /// No more will come. Work with a limit of its own is still finished, so that a piped script gets its answers.
    pub fn close(&self) {
        let mut state = self.lock();
        state.stop_open_ended_tasks();
        state.is_closed = true;
        self.posted.notify_one();
    }

    /// Marks the last request done and waits for the next. There is none once the inbox is closed and empty.
    pub fn take(&self, sink: &Sink<'_>) -> Option<Request> {
        let mut state = self.lock();
        if std::mem::take(&mut state.is_running) {
            state.tasks.pop_front();
        }
        let idle = |state: &mut State| state.waiting.is_empty() && !state.is_closed;
        let mut state = self.posted.wait_while(state, idle).unwrap_or_else(PoisonError::into_inner);
        let (request, mut bytes) = state.waiting.pop_front()?;
        state.is_running = request.task().is_some();
        let mut answers = Vec::new();
        if state.is_busy() {
            // An `isready` that came on the heels of `go` must not wait for the search.
            state.waiting.retain(|(queued, queued_bytes)| {
                let Request::IsReady(answer) = queued else { return true };
                answers.push(*answer);
                bytes += queued_bytes;
                false
            });
        }
        state.waiting_bytes -= bytes;
        self.taken.notify_one();
        drop(state);
        for answer in answers {
            sink.say(answer);
        }
        Some(request)
    }
}
