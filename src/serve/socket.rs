//! One page's WebSocket, from its token to its end.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep_until, timeout};

use super::client::Client;
use super::outbox::{Outbox, RequestError, Responder};
use super::rate_limit::RateLimit;
use super::request::{self, Request};
use super::shared::Shared;

const HELLO_WITHIN: Duration = Duration::from_secs(5);
const SEND_WITHIN: Duration = Duration::from_secs(20);
/// A page that has been silent this long is pinged, and after as long again it is dropped.
const SILENCE: Duration = Duration::from_secs(30);
/// With this many unanswered, the socket is not read.
const MAX_OPEN_REQUESTS: usize = 16;

pub async fn converse(mut socket: WebSocket, shared: Arc<Shared>) {
    let (outbox, mut unsent) = Outbox::new();
    let places = Arc::new(Semaphore::new(MAX_OPEN_REQUESTS));
    let mut rate_limit = RateLimit::new();
    let mut client: Option<Client> = None;
    let (mut deadline, mut was_pinged) = (Instant::now() + HELLO_WITHIN, false);
    let reason = loop {
        let hear = async { (Arc::clone(&places).acquire_owned().await, socket.recv().await) };
        tokio::select! {
            biased;
            () = outbox.overflowed() => break "the page reads too slowly".to_owned(),
            Some(text) = unsent.recv() => {
                if !send(&mut socket, Message::text(text)).await {
                    return;
                }
            }
            () = sleep_until(deadline) => {
                if client.is_none() || was_pinged || !send(&mut socket, Message::Ping(Bytes::new())).await {
                    break "the page is silent".to_owned();
                }
                (deadline, was_pinged) = (Instant::now() + SILENCE, true);
            }
            heard = hear => {
                let (place, message) = match heard {
                    (Ok(place), Some(Ok(message))) => (place, message),
                    (_, Some(Err(_))) => break "a message is text of at most 1 MB".to_owned(),
                    _ => return,
                };
                if !rate_limit.spend() {
                    break format!("more than {} messages a second", RateLimit::PER_SECOND);
                }
                let read = match &message {
                    Message::Text(text) => Some(request::read(text)),
                    Message::Binary(_) => Some(Err((None, RequestError::malformed("a message is text".to_owned())))),
                    _ => None,
                };
                match (read, &mut client) {
                    (None, _) => {}
                    (Some(Ok((id, request))), Some(client)) => {
                        client.serve(request, Responder::new(id, outbox.clone(), place)).await;
                    }
                    (Some(Err((id, problem))), Some(_)) => outbox.complain(id, &problem),
                    (Some(read), None) => {
                        let role = match &read {
                            Ok((_, Request::Hello { token })) => shared.access.role_of(token),
                            _ => None,
                        };
                        let id = read.map_or_else(|(id, _)| id, |(id, _)| Some(id));
                        let (Some(role), Some(id)) = (role, id) else {
                            outbox.complain(id, &RequestError::token());
                            send(&mut socket, Message::text(unsent.try_recv().unwrap_or_default())).await;
                            break "the token is missing or wrong".to_owned();
                        };
                        Responder::new(id, outbox.clone(), place).reply(Ok(shared.welcome(role)));
                        client = Some(Client::new(Arc::clone(&shared), role, outbox.clone()));
                    }
                }
                if client.is_some() {
                    (deadline, was_pinged) = (Instant::now() + SILENCE, false);
                }
                // A page with much to say must not keep the others waiting.
                tokio::task::yield_now().await;
            }
        }
    };
    drop(client);
    send(&mut socket, Message::Close(Some(CloseFrame { code: close_code::POLICY, reason: reason.into() }))).await;
}

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(SEND_WITHIN, socket.send(message)).await, Ok(Ok(())))
}
