//! An engine as the command line describes it.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use gamehouse_core::{About, Quoted, number};
use serde::{Deserialize, Serialize};

use crate::records::time_control::{TimeControl, parse_seconds};

const DEFAULT_TIMEOUT_MS: u64 = 60_000;
const DEFAULT_MOVETIME_MARGIN_MS: u64 = 100;
const MAX_MARGIN_MS: u64 = 1 << 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Uci,
    Ugi,
    Hub,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contestant {
    pub name: String,
    /// The program to run. None means this program.
    pub cmd: Option<String>,
    pub args: Vec<String>,
    pub dir: Option<String>,
    pub proto: Protocol,
    pub options: BTreeMap<String, String>,
    pub tc: Option<TimeControl>,
    pub st_ms: Option<u64>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    timemargin_ms: Option<u64>,
    /// How long a move may take when no time limits it.
    pub timeout_ms: u64,
    /// Whether each game gets a new process.
    pub restart: bool,
    /// Whether it may play though it seems to refuse an option, or reports an error as it starts.
    #[serde(skip)]
    pub is_lenient: bool,
    /// The names of its options, as they were typed.
    #[serde(skip)]
    typed_order: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ContestantError {
    #[error("the engine setting {0} is not supported")]
    Unsupported(Quoted),
    #[error("{key}= takes {wanted}, not {given}")]
    Value { key: String, wanted: &'static str, given: Quoted },
    #[error("engine {0} needs a limit: tc=, st=, depth= or nodes=")]
    NoLimit(Quoted),
    #[error("engine {0} has both tc= and st=")]
    TwoTimes(Quoted),
}

impl Contestant {
    /// Reads `KEY=VALUE` words. The engine's `own` words override those for `each` engine.
    pub fn parse(game: &About, each: &[String], own: &[String]) -> Result<Self, ContestantError> {
        let mut contestant = Self {
            name: String::new(),
            cmd: None,
            args: Vec::new(),
            dir: None,
            proto: if game.speaks_uci { Protocol::Uci } else { Protocol::Ugi },
            options: BTreeMap::new(),
            tc: None,
            st_ms: None,
            depth: None,
            nodes: None,
            timemargin_ms: None,
            timeout_ms: DEFAULT_TIMEOUT_MS,
            restart: false,
            is_lenient: false,
            typed_order: Vec::new(),
        };
        for words in [each, own] {
            let sets = |key: &str| words.iter().any(|word| word.starts_with(key));
            if sets("tc=") || sets("st=") {
                (contestant.tc, contestant.st_ms) = (None, None);
            }
            words.iter().try_for_each(|word| contestant.set(word))?;
        }
        if contestant.name.is_empty() {
            let stem = contestant.cmd.as_ref().and_then(|cmd| Path::new(cmd).file_stem()?.to_str());
            contestant.name = stem.unwrap_or("Gamehouse").to_owned();
        }
        match contestant {
            Self { tc: Some(_), st_ms: Some(_), .. } => Err(ContestantError::TwoTimes(contestant.name.as_str().into())),
            Self { tc: None, st_ms: None, depth: None, nodes: None, .. } => {
                Err(ContestantError::NoLimit(contestant.name.as_str().into()))
            }
            _ => Ok(contestant),
        }
    }

    fn set(&mut self, word: &str) -> Result<(), ContestantError> {
        let (key, value) = word.split_once('=').ok_or_else(|| ContestantError::Unsupported(word.into()))?;
        let wanting = |wanted| ContestantError::Value { key: key.to_owned(), wanted, given: value.into() };
        let seconds = || parse_seconds(value).filter(|&time| time > 0).ok_or_else(|| wanting("seconds, 0.001 or more"));
        match (key, value) {
            ("name", _) => self.name = value.to_owned(),
            ("cmd", "") => return Err(wanting("a program")),
            ("cmd", _) => self.cmd = Some(value.to_owned()),
            ("dir", _) => self.dir = Some(value.to_owned()),
            ("arg", _) => self.args.push(value.to_owned()),
            ("args", _) => {
                self.args.extend(shlex::split(value).ok_or_else(|| wanting("words whose quotes are closed"))?)
            }
            ("proto", "uci") => self.proto = Protocol::Uci,
            ("proto", "ugi") => self.proto = Protocol::Ugi,
            ("proto", "hub") => self.proto = Protocol::Hub,
            ("proto", _) => return Err(wanting("uci, ugi or hub")),
            ("restart", "on" | "off" | "auto") => self.restart = value == "on",
            ("restart", _) => return Err(wanting("on or off")),
            ("lenient", _) => self.is_lenient = value.parse().map_err(|_| wanting("true or false"))?,
            ("tc", "inf" | "infinite") => self.tc = None,
            ("tc", _) => {
                self.tc =
                    Some(TimeControl::parse(value).ok_or_else(|| wanting("a time control such as 10+0.1 or 40/60"))?)
            }
            // Zero is no limit.
            ("st", "0") => self.st_ms = None,
            ("depth" | "plies", "0") => self.depth = None,
            ("nodes", "0") => self.nodes = None,
            ("st", _) => self.st_ms = Some(seconds()?),
            ("timeout", _) => self.timeout_ms = seconds()?,
            ("timemargin", _) => {
                self.timemargin_ms = Some(number(value, ..MAX_MARGIN_MS).ok_or_else(|| wanting("milliseconds"))?)
            }
            ("depth" | "plies", _) => self.depth = Some(number(value, 1..).ok_or_else(|| wanting("a whole number"))?),
            ("nodes", _) => self.nodes = Some(number(value, 1..).ok_or_else(|| wanting("a whole number"))?),
            _ => {
                let name = key.strip_prefix("option.").filter(|name| !name.is_empty());
                let name = name.ok_or_else(|| ContestantError::Unsupported(key.into()))?;
                if word.contains(char::is_control) {
                    return Err(wanting("one line of text"));
                }
                self.options.retain(|known, _| !known.eq_ignore_ascii_case(name));
                self.options.insert(name.to_owned(), value.to_owned());
                self.typed_order.retain(|known| !known.eq_ignore_ascii_case(name));
                self.typed_order.push(name.to_owned());
            }
        }
        Ok(())
    }

    /// The settings that both lists of words give, with different values.
    pub fn clashes<'a>(each: &'a [String], own: &'a [String]) -> Vec<(&'a str, &'a str)> {
        let key = |word: &str| match word.split('=').next().unwrap_or_default() {
            "st" => "tc".to_owned(),
            "plies" => "depth".to_owned(),
            key => key.to_lowercase(),
        };
        let last =
            |words: &'a [String], like: &str| words.iter().rfind(|word| key(word) == key(like)).map(String::as_str);
        let clash = |word: &'a String| {
            let shared = last(each, word).filter(|shared| !shared.eq_ignore_ascii_case(word))?;
            (last(own, word) == Some(word) && !key(word).starts_with("arg")).then_some((shared, word.as_str()))
        };
        own.iter().filter_map(clash).collect()
    }

    pub fn renamed(&self, name: String) -> Self {
        Self { name, ..self.clone() }
    }

    /// Its options in the order that they were typed.
    pub(crate) fn typed_options(&self) -> Vec<(&str, &str)> {
        let mut options: Vec<_> = self.options.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        options.sort_by_cached_key(|(name, _)| self.typed_order.iter().position(|typed| typed == name));
        options
    }

    /// Its limits as they are typed, such as `tc=10+0.1 depth=9`.
    pub fn limits(&self) -> String {
        let limits = [
            self.tc.map(|control| format!("tc={}", control.spell())),
            self.st_ms.map(|ms| format!("st={}", ms as f64 / 1000.0)),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
        ];
        limits.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Whether its moves depend on how fast the machine is.
    pub fn is_timed(&self) -> bool {
        self.tc.is_some() || self.st_ms.is_some()
    }

    /// A `timeout=` below the default is meant for every wait.
    pub(crate) fn cap_wait(&self, wait: Duration) -> Duration {
        if self.timeout_ms < DEFAULT_TIMEOUT_MS { wait.min(Duration::from_millis(self.timeout_ms)) } else { wait }
    }

    /// How late a move may be.
    pub fn margin_ms(&self) -> u64 {
        self.timemargin_ms.unwrap_or(if self.st_ms.is_some() { DEFAULT_MOVETIME_MARGIN_MS } else { 0 })
    }
}

/// Numbers the later engines of one name, so that they stay apart in every table and file.
pub fn make_names_distinct(contestants: &mut [Contestant]) {
    for index in 0..contestants.len() {
        let base = crate::text::harmless(&contestants[index].name);
        let is_taken = |name: &String| contestants[..index].iter().any(|earlier| earlier.name == *name);
        let mut names = [base.clone()].into_iter().chain((2..).map(|number| format!("{base} ({number})")));
        contestants[index].name = names.find(|name| !is_taken(name)).unwrap_or_default();
    }
}
