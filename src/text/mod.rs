//! Files and lines as text, and text that is safe to show.

mod encoding;
mod lines;
mod reader;
mod source;
mod typed;

pub use encoding::decode;
pub use lines::{LineReader, RawLine};
pub use reader::TextReader;
pub use typed::typed_move;

/// The text with each control character made a space, so that it stays on its line and cannot drive a terminal.
pub fn harmless(text: &str) -> String {
    text.replace(|glyph: char| glyph.is_control() || matches!(glyph, '\u{2028}' | '\u{2029}'), " ")
}

/// The text broken at spaces into lines that fit a terminal.
pub fn wrapped(text: &str) -> String {
    const COLUMNS: usize = 79;
    let style = textwrap::Options::new(COLUMNS).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, style)
}
