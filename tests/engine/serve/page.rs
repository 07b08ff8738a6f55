//! A server, and a stand-in for its page.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use gamehouse::Random;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::driver::{PATIENCE, PROGRAM};

/// Dropping it kills the server.
pub struct Server {
    child: Child,
    pub address: String,
    pub token: String,
    pub guest_token: Option<String>,
    own_folder: Option<TempDir>,
}

impl Server {
    pub fn new(flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Self::in_folder(folder.path(), flags);
        server.own_folder = Some(folder);
        server
    }

    /// It saves in `games` there.
    pub fn in_folder(folder: &Path, flags: &str) -> Self {
        let mut child = Command::new(PROGRAM)
            .args(shlex::split(&format!("serve --json --no-open --port 0 --games games {flags}")).unwrap())
            .current_dir(folder)
            .env("GAMEHOUSE_CACHE", folder.join("cache"))
            .env_remove("GAMEHOUSE_PAGE")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let links: Value = serde_json::from_str(&line).unwrap();
        let parts = |name: &str| links[name].as_str()?.strip_prefix("http://")?.split_once("/#token=");
        let (address, token) = parts("url").unwrap();
        assert!(address.starts_with("127.0.0.1:"), "{address}");
        let guest_token = parts("guest_url").map(|(_, token)| token.to_owned());
        Self { child, address: address.to_owned(), token: token.to_owned(), guest_token, own_folder: None }
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// A socket that has said nothing yet.
    pub fn stranger(&self) -> Page {
        let mut request = format!("ws://{}/socket", self.address).into_client_request().unwrap();
        request.headers_mut().insert("Origin", format!("http://{}", self.address).parse().unwrap());
        let (socket, _) = tungstenite::client(request, self.connect()).unwrap();
        Page { socket, asked: 0, pushes: VecDeque::new(), table: Value::Null, log: Vec::new(), welcome: Value::Null }
    }

    fn greeted(&self, token: &str) -> Page {
        let mut page = self.stranger();
        page.welcome = page.ask("hello", json!({"token": token}));
        page
    }

    pub fn host(&self) -> Page {
        self.greeted(&self.token)
    }

    pub fn guest(&self) -> Page {
        self.greeted(self.guest_token.as_ref().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Page {
    pub socket: WebSocket<TcpStream>,
    asked: u64,
    pub pushes: VecDeque<Value>,
    pub welcome: Value,
    /// As the pushes so far have it.
    pub table: Value,
    pub log: Vec<String>,
}

pub fn person(name: &str) -> Value {
    json!({"kind": "person", "name": name})
}

pub fn level(level: u8) -> Value {
    json!({"kind": "level", "level": level})
}

pub fn two_people(game: &str) -> Value {
    json!({"spot": {"game": game}, "seats": [person("Ann"), person("Bo")]})
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("not a list: {list}"))
}

impl Page {
    /// The next message, or none once the socket has closed.
    pub fn hear(&mut self) -> Option<Value> {
        let message: Value = loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => break serde_json::from_str(&text).unwrap(),
                Err(tungstenite::Error::Io(cause)) if cause.kind() == std::io::ErrorKind::WouldBlock => {
                    panic!("silence")
                }
                Ok(Message::Close(_)) | Err(_) => return None,
                Ok(_) => {}
            }
        };
        if message["type"] == "table" {
            self.table = message["table"].clone();
            self.log.truncate(self.table["log"]["kept"].as_u64().unwrap() as usize);
            self.log.extend(items(&self.table["log"]["plies"]).iter().map(|ply| ply["token"].as_str().unwrap().into()));
        }
        Some(message)
    }

    pub fn send(&mut self, kind: &str, mut request: Value) -> u64 {
        self.asked += 1;
        (request["id"], request["type"]) = (self.asked.into(), kind.into());
        self.socket.send(Message::text(request.to_string())).unwrap();
        self.asked
    }

    pub fn reply_to(&mut self, id: u64) -> Value {
        loop {
            let message = self.hear().expect("the socket is open");
            if message["id"] == id && (message["type"] == "reply" || message["type"] == "error") {
                return message;
            }
            self.pushes.push_back(message);
        }
    }

    #[track_caller]
    pub fn ask(&mut self, kind: &str, request: Value) -> Value {
        let id = self.send(kind, request);
        let mut reply = self.reply_to(id);
        assert_eq!(reply["type"], "reply", "{kind}: {reply}");
        reply["value"].take()
    }

    /// `cause` is the error's kind, or a part of its text.
    #[track_caller]
    pub fn refused(&mut self, kind: &str, request: Value, cause: &str) {
        let id = self.send(kind, request);
        let reply = self.reply_to(id);
        assert!(reply["kind"] == cause || reply["error"].as_str().is_some_and(|text| text.contains(cause)), "{reply}");
    }

    /// The first push that is wanted. Those before it are dropped.
    pub fn push(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.pushes.pop_front().or_else(|| self.hear()).expect("the socket is open");
            if is_wanted(&message) {
                return message;
            }
        }
    }

    pub fn until(&mut self, is_reached: impl Fn(&Value) -> bool) {
        while !is_reached(&self.table) {
            self.hear().expect("the socket is open");
        }
    }

    /// Creates a table and joins it.
    pub fn begin(&mut self, plan: Value) -> Value {
        let table = self.ask("create", plan);
        self.ask("join", table.clone());
        table
    }

    pub fn at_state(&self, mut request: Value) -> Value {
        request["state"] = self.table["state"].clone();
        request
    }

    #[track_caller]
    pub fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            assert_eq!(self.ask("move", self.at_state(json!({"move": text}))), json!({"warning": null}));
        }
    }

    /// Does whatever is its turn, by random picks, until the game or the match is over.
    pub fn play_out(&mut self, random: &mut Random) {
        loop {
            self.until(|table| {
                table["my_turn"] == true || table["awaiting"] == "nothing" || table["trouble"].is_string()
            });
            assert_eq!(self.table["trouble"], Value::Null);
            self.pushes.clear();
            match self.table["awaiting"].as_str().unwrap().to_owned().as_str() {
                "nothing" => return,
                "move" => {
                    let (mut view, mut picks) = (self.table["view"].clone(), Vec::new());
                    while view["move"].is_null() {
                        picks.push(view["next"][random.below(items(&view["next"]).len())].clone());
                        view = self.ask("pick", self.at_state(json!({"picks": picks})));
                    }
                    self.play(view["move"].as_str().unwrap());
                }
                other => drop(self.ask(other, self.at_state(json!({})))),
            }
        }
    }
}
