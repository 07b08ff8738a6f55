//! Files of perft counts.

use std::path::Path;
use std::rc::Rc;

use gamehouse::Quoted;
use gamehouse::text::TextReader;
use gamehouse_core::number;
use gamehouse_core::perft::MAX_DEPTH;

use crate::cli::failure::{Outcome, bad_input};

/// A position and its counts.
pub struct Case {
    pub line: usize,
    /// The options of the last `@` line.
    pub settings: Rc<[(String, String)]>,
    pub position: String,
    pub counts: Vec<(u32, u64)>,
}

#[derive(Debug, thiserror::Error)]
enum LineError {
    #[error("an option is written Name=Value, not {0}")]
    Setting(Quoted),
    #[error("a count is written like `;D3 8902`, with a depth up to {MAX_DEPTH}, not {0}")]
    Count(Quoted),
    #[error("the line has no count such as `;D3 8902`")]
    NoCount,
}

/// Reads lines `POSITION ;D1 n ;D2 n ...`. `#` starts a comment, and `@ Name=Value ...` sets the options.
pub fn read(path: &Path) -> Outcome<Vec<Case>> {
    let mut settings = Rc::default();
    let mut cases = Vec::new();
    let mut file = TextReader::open(path).map_err(bad_input)?;
    while file.advance().map_err(bad_input)? {
        let (line, at_line) = (file.number(), |cause: LineError| bad_input(file.error(cause)));
        let text = file.line().split('#').next().unwrap_or_default().trim();
        if let Some(words) = text.strip_prefix('@') {
            settings = words.split_whitespace().map(parse_setting).collect::<Result<_, _>>().map_err(at_line)?;
        } else if !text.is_empty() {
            let (position, fields) = text.split_once(';').unwrap_or((text, ""));
            let counts = parse_counts(fields).map_err(at_line)?;
            cases.push(Case { line, settings: Rc::clone(&settings), position: position.trim().to_owned(), counts });
        }
    }
    Ok(cases)
}

fn parse_setting(word: &str) -> Result<(String, String), LineError> {
    let (name, value) = word.split_once('=').ok_or_else(|| LineError::Setting(word.into()))?;
    Ok((name.to_owned(), value.to_owned()))
}

/// Other EPD operations, such as `id`, are passed over.
fn parse_counts(fields: &str) -> Result<Vec<(u32, u64)>, LineError> {
    let is_count = |field: &&str| matches!(field.as_bytes(), [b'D' | b'd', b'0'..=b'9', ..]);
    let parse = |field: &str| {
        let (depth, count) = field[1..].split_once(char::is_whitespace)?;
        Some((number(depth, ..=MAX_DEPTH)?, number(count.trim(), ..)?))
    };
    let counts = fields.split(';').map(str::trim).filter(is_count);
    let counts: Vec<_> =
        counts.map(|field| parse(field).ok_or_else(|| LineError::Count(field.into()))).collect::<Result<_, _>>()?;
    if counts.is_empty() { Err(LineError::NoCount) } else { Ok(counts) }
}
