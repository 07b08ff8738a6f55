//! From a line of text to a request.

use gamehouse_core::number;

use super::error::RequestError;
use super::query::Query;
use super::request::{Dialect, Request, first_word};
use super::task::Task;
use super::{go, hub};

/// What comes before and after the first use of a keyword as a whole word.
fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (text[..text.len() - rest.len()].trim(), after);
        }
        rest = after;
    }
    (text, "")
}

/// Reads lines in the dialect of the last handshake.
#[derive(Default)]
pub struct Parser {
    hub: Option<hub::Parser>,
}

impl Parser {
    pub fn parse(&mut self, line: &str) -> Request {
        let request = self.hub.as_mut().map_or_else(|| parse_leniently(line), |hub| hub.parse(line));
        if matches!(request, Request::Handshake(Dialect::Hub)) {
            self.hub = Some(hub::Parser::default());
        }
        request
    }
}

/// UCI has an engine pass over unknown words before one of its commands.
fn parse_leniently(line: &str) -> Request {
    const COMMANDS: [&str; 11] = [
        "uci",
        "debug",
        "isready",
        "setoption",
        "register",
        "ucinewgame",
        "position",
        "go",
        "stop",
        "ponderhit",
        "quit",
    ];
    match parse(line) {
        unknown @ Request::Bad(RequestError::Unknown(_)) => {
            let tails = std::iter::successors(Some(line), |tail| Some(first_word(tail).1));
            tails
                .take_while(|tail| !tail.is_empty())
                .find(|tail| COMMANDS.contains(&first_word(tail).0))
                .map_or(unknown, parse)
        }
        request => request,
    }
}

pub fn parse(line: &str) -> Request {
    let (command, rest) = first_word(line);
    let request = match command.to_ascii_lowercase().as_str() {
        "" | "debug" | "register" => Ok(Request::Nothing),
        "uci" => Ok(Request::Handshake(Dialect::Uci)),
        "ugi" => Ok(Request::Handshake(Dialect::Ugi)),
        "hub" => Ok(Request::Handshake(Dialect::Hub)),
        "isready" => Ok(Request::IsReady("readyok")),
        "ucinewgame" | "uginewgame" => Ok(Request::NewGame),
        "setoption" => parse_option(rest),
        "position" => parse_position(rest),
        "go" => match first_word(rest) {
            (word, depth) if word.eq_ignore_ascii_case("perft") => parse_perft(depth),
            _ => go::parse(rest).map(|(go, task)| Request::Go(go, task)),
        },
        "perft" => parse_perft(rest),
        "bench" if rest.is_empty() => Ok(Request::Bench(None, Task::default())),
        "bench" => parse_depth("bench", rest).map(|depth| Request::Bench(Some(depth), Task::default())),
        "genfens" => parse_genfens(rest).ok_or(RequestError::GenFens),
        "query" => {
            let (name, arguments) = first_word(rest);
            Query::parse(name, arguments).map(Request::Query).ok_or_else(|| RequestError::Query(rest.into()))
        }
        "d" => Ok(Request::Draw),
        "eval" => Ok(Request::Eval),
        "help" => Ok(Request::Help),
        "stop" => Ok(Request::Stop),
        "ponderhit" => Ok(Request::PonderHit),
        "quit" => Ok(Request::Quit),
        _ => Err(RequestError::Unknown(command.into())),
    };
    request.unwrap_or_else(Request::Bad)
}

fn parse_depth(name: &str, text: &str) -> Result<u32, RequestError> {
    number(text, ..).ok_or_else(|| RequestError::Number { name: name.to_owned(), given: text.into() })
}

fn parse_perft(depth: &str) -> Result<Request, RequestError> {
    parse_depth("perft", depth).map(|depth| Request::Perft(depth, Task::default()))
}

fn parse_genfens(text: &str) -> Option<Request> {
    let (rest, book) = split_at_word(text, "book");
    let (count, seed) = split_at_word(rest, "seed");
    let book = Some(book.to_owned()).filter(|book| !matches!(first_word(book).0, "" | "None"));
    Some(Request::GenFens { count: number(count, ..)?, seed: number(seed, ..)?, book, task: Task::default() })
}

fn parse_option(text: &str) -> Result<Request, RequestError> {
    let (keyword, rest) = first_word(text);
    let (name, value) = split_at_word(rest, "value");
    if !keyword.eq_ignore_ascii_case("name") || name.is_empty() {
        return Err(RequestError::SetOption);
    }
    Ok(Request::SetOption { name: name.to_owned(), value: value.to_owned() })
}

fn parse_position(text: &str) -> Result<Request, RequestError> {
    let (setup, moves) = split_at_word(text, "moves");
    let start = match first_word(setup) {
        (keyword, "") if keyword.eq_ignore_ascii_case("startpos") => None,
        (keyword, position) if keyword.eq_ignore_ascii_case("fen") && !position.is_empty() => {
            // Match runners put `fen` before every line of an openings file.
            (!position.eq_ignore_ascii_case("startpos")).then(|| position.to_owned())
        }
        _ => return Err(RequestError::Position(setup.into())),
    };
    Ok(Request::Position { start, moves: moves.to_owned() })
}
