//! What the server says to one page: replies, errors and pushes.

use std::sync::Arc;

use gamehouse::{ErrorKind, Refusal};
use serde_json::{Value, json};
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{Notify, OwnedSemaphorePermit, mpsc};

/// A page with this many messages unread is dropped. It gets everything again when it reconnects.
const MAX_UNSENT: usize = 256;
/// A page with this many messages unread is behind, and pushes that can wait are held back.
const BEHIND: usize = 16;

pub type Reply<T = Value> = Result<T, RequestError>;

/// Why a request failed.
#[derive(Debug)]
pub struct RequestError {
    kind: &'static str,
    pub text: String,
}

impl RequestError {
    pub fn stale() -> Self {
        Self { kind: "stale", text: "the game has moved on".to_owned() }
    }

    pub fn token() -> Self {
        let text = "the link's token is missing or wrong; open the link that `engine serve` printed";
        Self { kind: "token", text: text.to_owned() }
    }

    pub fn forbidden(text: &str) -> Self {
        Self { kind: "forbidden", text: text.to_owned() }
    }

    pub fn malformed(text: String) -> Self {
        Self { kind: "malformed", text }
    }
}

impl<E: Into<Refusal>> From<E> for RequestError {
    fn from(cause: E) -> Self {
        let cause = cause.into();
        let kind = if ErrorKind::of(&cause) == ErrorKind::Stopped { "stopped" } else { "refused" };
        Self { kind, text: cause.to_string() }
    }
}

/// The queue of messages to one page. Any thread may send, and sending never waits.
#[derive(Clone)]
pub struct Outbox {
    messages: mpsc::Sender<String>,
    overflow: Arc<Notify>,
}

impl Outbox {
    pub fn new() -> (Self, mpsc::Receiver<String>) {
        let (messages, unsent) = mpsc::channel(MAX_UNSENT);
        (Self { messages, overflow: Arc::default() }, unsent)
    }

    pub fn send(&self, message: &Value) {
        if let Err(TrySendError::Full(_)) = self.messages.try_send(message.to_string()) {
            self.overflow.notify_one();
        }
    }

    pub fn complain(&self, id: Option<u64>, problem: &RequestError) {
        self.send(&json!({"type": "error", "id": id, "kind": problem.kind, "error": problem.text}));
    }

    pub fn is_behind(&self) -> bool {
        MAX_UNSENT - self.messages.capacity() >= BEHIND
    }

    pub fn is_for_same_page(&self, other: &Self) -> bool {
        self.messages.same_channel(&other.messages)
    }

    /// Waits until a message has been lost.
    pub async fn overflowed(&self) {
        self.overflow.notified().await;
    }
}

/// A request that awaits its one reply. If it is dropped first, the reply is that it was stopped.
pub struct Responder {
    pub id: u64,
    pub outbox: Outbox,
    /// A connection may have only a few requests open. This one holds its permit until it is answered.
    place: Option<OwnedSemaphorePermit>,
}

impl Responder {
    pub fn new(id: u64, outbox: Outbox, place: OwnedSemaphorePermit) -> Self {
        Self { id, outbox, place: Some(place) }
    }

    pub fn reply(mut self, reply: Reply) {
        match reply {
            Ok(value) => {
                let mut message = json!({"type": "reply", "id": self.id});
                message["value"] = value;
                self.outbox.send(&message);
            }
            Err(problem) => self.outbox.complain(Some(self.id), &problem),
        }
        self.place = None;
    }

    pub fn done(self) {
        self.reply(Ok(Value::Null));
    }
}

impl Drop for Responder {
    fn drop(&mut self) {
        if self.place.is_some() {
            self.outbox.complain(Some(self.id), &RequestError { kind: "stopped", text: "stopped".to_owned() });
        }
    }
}
