//! Taking connections, and refusing those that other sites make.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::header::{CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::shared::Shared;
use super::{page, socket};

const POLICY: &str = "default-src 'self'; frame-ancestors 'none'";
const MAX_MESSAGE_BYTES: usize = 1 << 20;
const MAX_HEADER_BYTES: usize = 64 << 10;
const SOCKET_BUFFER_BYTES: usize = 8 << 10;
/// Both are for each address, so that the network cannot crowd out the host.
const MAX_CONNECTIONS: usize = 128;
const MAX_SOCKETS: usize = 128;
const HEADERS_WITHIN: Duration = Duration::from_secs(5);
/// A connection that has not become a WebSocket is closed after this.
const MAX_CONNECTION_AGE: Duration = Duration::from_secs(60);
const AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

#[derive(Clone)]
struct Endpoint {
    shared: Arc<Shared>,
    sockets: Arc<Semaphore>,
}

/// Serves one address for ever.
pub async fn serve(listener: TcpListener, shared: Arc<Shared>) {
    let endpoint = Endpoint { shared, sockets: Arc::new(Semaphore::new(MAX_SOCKETS)) };
    let router = Router::new()
        .route("/socket", get(upgrade))
        .fallback(get(page::get))
        .layer(middleware::from_fn_with_state(endpoint.clone(), guard))
        .with_state(endpoint);
    let connections = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = Arc::clone(&connections).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(AFTER_FAILED_ACCEPT).await;
            continue;
        };
        // Otherwise a reply that follows a push waits for the push to be acknowledged.
        let _ = stream.set_nodelay(true);
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADERS_WITHIN)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()))
            .with_upgrades();
        tokio::spawn(async move {
            let _ = timeout(MAX_CONNECTION_AGE, connection).await;
            drop(place);
        });
    }
}

fn header(headers: &HeaderMap, name: HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

async fn guard(State(endpoint): State<Endpoint>, request: Request, next: Next) -> Response {
    let response = if endpoint.shared.access.serves(header(request.headers(), HOST)) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "this server does not answer to that host name").into_response()
    };
    ([(X_CONTENT_TYPE_OPTIONS, "nosniff"), (CONTENT_SECURITY_POLICY, POLICY)], response).into_response()
}

/// Any site may open a WebSocket to any address, and only its `Origin` tells which one did.
async fn upgrade(State(endpoint): State<Endpoint>, headers: HeaderMap, upgrade: WebSocketUpgrade) -> Response {
    if header(&headers, ORIGIN) != format!("http://{}", header(&headers, HOST)) {
        return (StatusCode::FORBIDDEN, "only this server's own page may connect").into_response();
    }
    let Ok(place) = endpoint.sockets.try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "too many pages are open").into_response();
    };
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.read_buffer_size(SOCKET_BUFFER_BYTES).on_upgrade(|socket| async move {
        socket::converse(socket, endpoint.shared).await;
        drop(place);
    })
}
