//! The page's files, which are part of the binary.

use std::io::Write;
use std::sync::OnceLock;

use axum::body::Bytes;
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;

struct File {
    path: &'static str,
    name: &'static str,
    media_type: &'static str,
    bytes: &'static [u8],
    gzipped: OnceLock<Vec<u8>>,
}

static FILES: [File; 4] = [
    File::new("/", "index.html", "text/html; charset=utf-8", include_bytes!("../../web/dist/index.html")),
    File::new("/app.js", "app.js", "text/javascript; charset=utf-8", include_bytes!("../../web/dist/app.js")),
    File::new("/app.css", "app.css", "text/css; charset=utf-8", include_bytes!("../../web/dist/app.css")),
    File::new("/icon.svg", "icon.svg", "image/svg+xml", include_bytes!("../../web/dist/icon.svg")),
];

impl File {
    const fn new(path: &'static str, name: &'static str, media_type: &'static str, bytes: &'static [u8]) -> Self {
        Self { path, name, media_type, bytes, gzipped: OnceLock::new() }
    }

    /// A debug build takes the file from the folder in `GAMEHOUSE_PAGE`, so that work on the page needs no Rust build.
    fn draft(&self) -> Option<Vec<u8>> {
        let folder = std::env::var_os("GAMEHOUSE_PAGE").filter(|_| cfg!(debug_assertions))?;
        std::fs::read(std::path::Path::new(&folder).join(self.name)).ok()
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

pub async fn get(uri: Uri, headers: HeaderMap) -> Response {
    let Some(file) = FILES.iter().find(|file| file.path == uri.path()) else {
        return (StatusCode::NOT_FOUND, "there is no such page").into_response();
    };
    let mentions = |name, word: &str| {
        headers.get(name).and_then(|value| value.to_str().ok()).is_some_and(|value: &str| value.contains(word))
    };
    let (body, encoding) = match file.draft() {
        Some(draft) => (Bytes::from(draft), None),
        None if mentions(ACCEPT_ENCODING, "gzip") => {
            (Bytes::from_static(file.gzipped.get_or_init(|| gzip(file.bytes))), Some([(CONTENT_ENCODING, "gzip")]))
        }
        None => (Bytes::from_static(file.bytes), None),
    };
    let tag = format!("\"{:08x}-{:x}\"", crc32fast::hash(&body), body.len());
    let caching = [(ETAG, tag.as_str()), (CACHE_CONTROL, "no-cache"), (VARY, "accept-encoding")];
    if mentions(IF_NONE_MATCH, &tag) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    (caching, [(CONTENT_TYPE, file.media_type)], encoding, body).into_response()
}
