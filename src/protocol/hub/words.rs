//! The words of the Hub protocol, which the engine speaks to draughts programs and the referee to draughts engines.

use gamehouse_core::formats::dialect::Hub;
use gamehouse_core::{Board, Quoted, Refusal};

/// A line's `name=value` pairs. A value may be in quotes, and a lone name has an empty one.
pub fn arguments(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let (name, rest) =
            text.split_at(text.find(|glyph: char| glyph == '=' || glyph.is_whitespace()).unwrap_or(text.len()));
        let (value, rest) = match rest.trim_start().strip_prefix('=').map(str::trim_start) {
            Some(rest) if let Some(quoted) = rest.strip_prefix('"') => quoted.split_once('"').unwrap_or((quoted, "")),
            Some(rest) => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
            None => ("", rest),
        };
        (!std::mem::replace(&mut text, rest).is_empty()).then_some((name, value))
    })
}

/// The value of one of a line's arguments.
pub fn argument<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    arguments(text).find(|(name, _)| *name == wanted).map(|(_, value)| value)
}

/// Text as a value. Some readers split at every `=`, and none has an escape for a quote.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", crate::text::harmless(text).replace('"', "'").replace('=', ":"))
}

/// Our spelling of the legal move that a Hub move means: its start, its end, and what it takes in any order.
pub fn read_move(board: &dyn Board, hub: Hub, text: &str) -> Result<String, Refusal> {
    fn squares(text: &str) -> Vec<&str> {
        let mut squares: Vec<&str> = text.split(['-', 'x']).map(|square| square.trim_start_matches('0')).collect();
        squares.get_mut(2..).unwrap_or_default().sort_unstable();
        squares
    }
    let legal = board.moves().into_iter().find(|token| squares(&(hub.spell_move)(token)) == squares(text));
    // Our own spelling is no Hub move, but it cannot be taken for another, and its errors say more.
    legal
        .map_or_else(|| board.read_written(text).map_err(|cause| format!("{}: {cause}", Quoted::from(text)).into()), Ok)
}

#[cfg(test)]
mod tests {
    #[test]
    fn values_may_be_quoted_or_missing() {
        let found: Vec<_> = super::arguments(r#" pos=Wb moves="1-5 9-13" think time = -0.5 open="a"#).collect();
        assert_eq!(found, [("pos", "Wb"), ("moves", "1-5 9-13"), ("think", ""), ("time", "-0.5"), ("open", "a")]);
    }
}
