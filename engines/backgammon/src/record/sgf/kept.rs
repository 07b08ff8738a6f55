//! Properties that a transcript has no place for, such as GNU Backgammon's own analysis. They are kept as commands in
//! a comment, `[%sgf NAME|VALUE|VALUE]`, and are written back as they were.

use super::words::is_understood;

const OPENING: &str = "[%sgf ";
const ESCAPES: [(&str, &str); 6] =
    [("%", "%25"), ("|", "%7C"), ("[", "%5B"), ("]", "%5D"), ("}", "%7D"), ("\n", "%0A")];

/// A name and its values.
pub type Kept = (String, Vec<String>);

pub fn command(name: &str, values: &[String]) -> String {
    let escaped = |value: &String| ESCAPES.iter().fold(value.clone(), |text, (plain, code)| text.replace(plain, code));
    format!("{OPENING}{name}|{}]", values.iter().map(escaped).collect::<Vec<_>>().join("|"))
}

/// A comment without its commands of this kind, and their properties.
pub fn split(comment: &str) -> (String, Vec<Kept>) {
    let mut parts = comment.split(OPENING);
    let (mut text, mut properties) = (parts.next().unwrap_or_default().to_owned(), Vec::new());
    for part in parts {
        match part.split_once(']').and_then(|(command, rest)| Some((parse(command)?, rest))) {
            Some((property, rest)) => {
                properties.push(property);
                text.truncate(text.trim_end().len());
                text += rest;
            }
            None => text.extend([OPENING, part]),
        }
    }
    (text.trim().to_owned(), properties)
}

fn parse(command: &str) -> Option<Kept> {
    let (name, values) = command.split_once('|')?;
    let plain = |value: &str| ESCAPES.iter().rfold(value.to_owned(), |text, (plain, code)| text.replace(code, plain));
    // A comment must not be able to make a move.
    let is_kept = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase()) && !is_understood(name);
    is_kept.then(|| (name.to_owned(), values.split('|').map(plain).collect()))
}
