//! The `KEY=VALUE` words that follow a flag.

use std::ffi::OsString;
use std::str::FromStr;

use gamehouse::Quoted;

use crate::cli::failure::{Outcome, bad_input};

pub struct Keys<'a> {
    flag: &'static str,
    /// A word with no `=` has an empty key.
    unused: Vec<(&'a str, &'a str)>,
}

impl<'a> Keys<'a> {
    pub fn new(flag: &'static str, words: &'a [String]) -> Self {
        Self { flag, unused: words.iter().map(|word| word.split_once('=').unwrap_or(("", word))).collect() }
    }

    /// The last value given for a key.
    pub fn text(&mut self, key: &str) -> Option<&'a str> {
        self.all(key).pop()
    }

    pub fn all(&mut self, key: &str) -> Vec<&'a str> {
        self.unused.extract_if(.., |(own, _)| *own == key).map(|(_, value)| value).collect()
    }

    pub fn parsed<T: FromStr>(&mut self, key: &str) -> Outcome<Option<T>> {
        let flag = self.flag;
        let parse = |value: &str| {
            value
                .parse()
                .map_err(|_| bad_input(format_args!("-{flag}: {} is no value for {key}=", Quoted::from(value))))
        };
        self.text(key).map(parse).transpose()
    }

    pub fn required<T: FromStr>(&mut self, key: &str) -> Outcome<T> {
        self.parsed(key)?.ok_or_else(|| bad_input(format_args!("-{} needs {key}=", self.flag)))
    }

    /// The value that goes with the chosen one of some words.
    pub fn choice<T: Copy>(&mut self, key: &str, choices: &[(&str, T)]) -> Outcome<Option<T>> {
        let Some(given) = self.text(key) else { return Ok(None) };
        let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(given)).map(|&(_, value)| Some(value));
        let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
        chosen.ok_or_else(|| {
            bad_input(format_args!("-{}: {key}={given} is not supported; it takes {}", self.flag, words.join(" or ")))
        })
    }

    /// Whether a word stands by itself.
    pub fn has_word(&mut self, word: &str) -> bool {
        self.unused.extract_if(.., |pair| *pair == ("", word)).count() > 0
    }

    /// The `file=`, or the first word by itself.
    pub fn file(&mut self) -> Option<&'a str> {
        self.text("file")
            .or_else(|| Some(self.unused.remove(self.unused.iter().position(|(key, _)| key.is_empty())?).1))
    }

    pub fn required_file(&mut self) -> Outcome<&'a str> {
        self.file().ok_or_else(|| bad_input(format_args!("-{} needs file=", self.flag)))
    }

    /// Refuses whatever was not asked for.
    pub fn finish(self) -> Outcome {
        match self.unused.first() {
            Some((key, value)) => Err(bad_input(format_args!(
                "-{}: {} is not supported",
                self.flag,
                Quoted::from(if key.is_empty() { *value } else { *key })
            ))),
            None => Ok(()),
        }
    }
}

pub fn is_flag(word: &OsString) -> bool {
    word.as_encoded_bytes().starts_with(b"-")
}

/// Some words without a flag and its values.
pub fn without_flag(mut words: Vec<OsString>, flag: &str) -> Vec<OsString> {
    let mut is_dropped = false;
    words.retain(|word| {
        is_dropped = if is_flag(word) { word == flag } else { is_dropped };
        !is_dropped
    });
    words
}
