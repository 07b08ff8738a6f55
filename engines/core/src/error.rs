//! What errors have in common.

use std::fmt;
use std::ops::RangeBounds;
use std::str::FromStr;

/// Any error, as it crosses from a game to a front end. Its text names the cause.
pub type Refusal = Box<dyn std::error::Error + Send + Sync>;

/// A user's text inside an error: shown in quotes, cut short, and with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted(String);

impl Quoted {
    const MAX_CHARS: usize = 100;
}

impl From<&str> for Quoted {
    fn from(text: &str) -> Self {
        match text.char_indices().nth(Self::MAX_CHARS) {
            Some((end, _)) => Self(format!("{}...", &text[..end])),
            None => Self(text.to_owned()),
        }
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.0)
    }
}

/// Reads plain decimal digits (no sign or spaces) as a number within `range`.
pub fn number<T: FromStr + PartialOrd>(text: &str, range: impl RangeBounds<T>) -> Option<T> {
    let digits_only = text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|value| digits_only && range.contains(value))
}
