//! What the server refuses, while the games that it has go on.

use std::io::{Read, Write};

use serde_json::json;
use tungstenite::Message;

use super::page::{Server, level, person, two_people};
use crate::driver::run;

/// Does something to a server, between two moves of a game there.
fn amid_a_game(work: impl FnOnce(&Server)) {
    let server = Server::new("");
    let mut page = server.host();
    page.begin(two_people("chess"));
    page.play("e4");
    work(&server);
    page.play("e5");
    assert_eq!(page.log, ["e2e4", "e7e5"]);
}

/// The head of the response in lower case, and its body.
fn http(server: &Server, request: &str, headers: &[String]) -> (String, Vec<u8>) {
    let mut stream = server.connect();
    write!(
        stream,
        "{request} HTTP/1.1\r\n{}\r\n",
        headers.iter().map(|line| format!("{line}\r\n")).collect::<String>()
    )
    .unwrap();
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        head.extend(byte);
    }
    let head = String::from_utf8(head).unwrap().to_lowercase();
    let mut body = vec![0; field(&head, "content-length").map_or(0, |length| length.parse().unwrap())];
    stream.read_exact(&mut body).unwrap();
    (head, body)
}

fn field<'a>(head: &'a str, name: &str) -> Option<&'a str> {
    head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
}

fn status(server: &Server, request: &str, headers: &[String]) -> u16 {
    http(server, request, headers).0[9..12].parse().unwrap()
}

/// The status of a request for a socket.
fn upgrade(server: &Server, host: &str, origin: Option<&str>) -> u16 {
    let mut headers =
        ["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"].map(str::to_owned).to_vec();
    headers.extend([format!("Host: {host}"), format!("Sec-WebSocket-Key: {}==", "A".repeat(22))]);
    headers.extend(origin.map(|origin| format!("Origin: {origin}")));
    status(server, "GET /socket", &headers)
}

#[test]
fn only_the_embedded_files_are_served() {
    let server = Server::new("");
    let host = format!("Host: {}", server.address);
    let (head, body) = http(&server, "GET /app.js", &[host.clone(), "Accept-Encoding: gzip".to_owned()]);
    let mut script = Vec::new();
    flate2::read::GzDecoder::new(&body[..]).read_to_end(&mut script).unwrap();
    assert!(script == include_bytes!("../../../web/dist/app.js"));
    for (name, value) in [
        ("content-encoding", Some("gzip")),
        ("cache-control", Some("no-cache")),
        ("x-content-type-options", Some("nosniff")),
        ("content-security-policy", Some("default-src 'self'; frame-ancestors 'none'")),
        ("access-control-allow-origin", None),
        ("set-cookie", None),
    ] {
        assert_eq!(field(&head, name), value, "{name}");
    }
    let known = format!("If-None-Match: {}", field(&head, "etag").unwrap());
    assert_eq!(status(&server, "GET /app.js", &[host.clone(), "Accept-Encoding: gzip".to_owned(), known]), 304);
    for (request, expected) in [("GET /", 200), ("GET /games", 404), ("GET /../games/.lock", 404), ("POST /", 405)] {
        assert_eq!(status(&server, request, std::slice::from_ref(&host)), expected, "{request}");
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    amid_a_game(|server| {
        let (own, port) = (server.address.as_str(), server.address.rsplit(':').next().unwrap());
        for host in [own, &format!("localhost:{port}"), &format!("LocalHost:{port}")] {
            assert_eq!(upgrade(server, host, Some(&format!("http://{host}"))), 101);
        }
        for host in [&format!("other.invalid:{port}"), "127.0.0.1", "localhost:1", &format!("{own}.invalid")] {
            assert_eq!(status(server, "GET /", &[format!("Host: {host}")]), 403, "{host}");
            assert_eq!(upgrade(server, host, Some(&format!("http://{host}"))), 403, "{host}");
        }
        for origin in ["null", "http://other.invalid", "http://127.0.0.1:1", &format!("http://{own}.invalid")] {
            assert_eq!(upgrade(server, own, Some(origin)), 403, "{origin}");
        }
        assert_eq!(upgrade(server, own, None), 403);
    });
}

#[test]
fn nothing_is_done_without_the_token() {
    amid_a_game(|server| {
        let mut silent = server.stranger();
        let mut unfinished = server.connect();
        unfinished.write_all(b"GET / HT").unwrap();
        for (kind, request) in [
            ("list", json!({})),
            ("hello", json!({})),
            ("hello", json!({"token": ""})),
            ("hello", json!({"token": server.token[1..]})),
            ("hello", json!({"token": "0".repeat(32)})),
        ] {
            let mut page = server.stranger();
            page.refused(kind, request, "token");
            assert_eq!(page.hear(), None);
        }
        assert_eq!(silent.hear(), None);
        unfinished.read_to_end(&mut Vec::new()).unwrap();
    });
}

#[test]
fn the_page_names_no_path_program_or_resource() {
    amid_a_game(|server| {
        let mut page = server.host();
        for option in ["EvalFile", "SyzygyPath", "BookFile", "Hash", "Threads", "Rollouts"] {
            let spot = json!({"game": "chess", "options": {option: "1"}});
            page.refused("create", json!({"spot": spot, "seats": [person("Ann"), level(1)]}), "no rule called");
            page.refused("judge", json!({"spot": spot, "move": "e4"}), "no rule called");
            let record = json!({"game": "chess", "options": {option: "1"}, "legs": [{"plies": []}]});
            page.refused("review", json!({"record": record}), "no rule called");
            let text = format!(
                r#"{{"format":"gamehouse-game","version":1,"game":"chess","options":{{"{option}":"1"}},"legs":[{{"moves":""}}]}}"#
            );
            page.refused("open", json!({"text": text}), "no rule called");
        }
        let seats = json!([person("Ann"), {"kind": "engine", "name": "true", "cmd": "true"}]);
        page.refused("create", json!({"spot": {"game": "chess"}, "seats": seats}), "no engine called");
        for kind in ["join", "record", "delete"] {
            page.refused(kind, json!({"table": "../outside"}), "no game called");
        }
        page.refused("analyse", json!({"spot": {"game": "chess"}, "seconds": 301}), "from 1 to 300");
    });
}

#[test]
fn malformed_and_oversized_messages_are_refused() {
    amid_a_game(|server| {
        let mut page = server.host();
        let texts = ["", "go infinite", "[]", r#"{"id":1}"#, r#"{"id":1,"type":"quit"}"#, &"[".repeat(100_000)];
        for message in texts.map(Message::text).into_iter().chain([Message::binary(vec![0xff])]) {
            page.socket.send(message).unwrap();
            assert_eq!(page.hear().unwrap()["kind"], "malformed");
        }
        page.begin(two_people("chess"));
        for player in [0, 3, u64::MAX] {
            page.refused("resign", json!({"player": player}), "is not a person");
        }
        page.refused("create", json!({"spot": {"game": "chess"}, "seats": []}), "0 seats");
        page.refused("create", json!({"spot": {"game": "chess"}, "seats": [level(1), level(11)]}), "from 0 to 10");
        let _ = page.socket.send(Message::text(json!({"id": 1, "type": "ping", "x": "x".repeat(1 << 20)}).to_string()));
        assert_eq!(page.hear(), None);
    });
}

#[test]
fn a_flood_ends_its_own_connection() {
    amid_a_game(|server| {
        let mut page = server.host();
        let mut answered = 0;
        loop {
            for _ in 0..100 {
                let _ = page.socket.write(Message::text(r#"{"id":1,"type":"ping"}"#));
            }
            let _ = page.socket.flush();
            let heard = (0..100).map_while(|_| page.hear()).count();
            answered += heard;
            if heard < 100 {
                break;
            }
            assert!(answered < 100_000);
        }
        assert!(answered > 1000);
    });
}

#[test]
fn a_page_that_does_not_read_is_dropped() {
    // Far more than the system's buffers and the server's queue hold between them.
    const PUSHES: usize = 1000;
    amid_a_game(|server| {
        let (mut page, mut slow) = (server.host(), server.host());
        slow.ask("join", page.begin(two_people("ludo")));
        for _ in 0..PUSHES {
            page.ask("stand", json!({"player": 1}));
            page.pushes.clear();
        }
        assert!(std::iter::from_fn(|| slow.hear()).count() < PUSHES);
    });
}

#[test]
fn there_are_only_so_many_sockets() {
    amid_a_game(|server| {
        let _others: Vec<_> = (1..128).map(|_| server.host()).collect();
        assert_eq!(upgrade(server, &server.address, Some(&format!("http://{}", server.address))), 503);
    });
}

#[test]
fn a_busy_port_and_bad_flags_are_explained() {
    let server = Server::new("");
    let (port, folder) = (server.address.rsplit(':').next().unwrap(), tempfile::tempdir().unwrap());
    let serve = |flags: &str| run(&format!("serve --no-open --port {port} --games {:?} {flags}", folder.path()));
    serve("").fails(1, &format!("port {port} is in use"));
    serve("no-such.pgn").fails(2, "no-such.pgn");
    serve("--engine name=x tc=10").fails(2, "clocks are set on the page");
    serve("-o Players=3").fails(2, "chosen on the page");
}
