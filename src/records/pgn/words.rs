//! The words between a game's tags and its end: numbers, moves, glyphs and results.

use crate::records::ply::NULL_MOVE;

/// The null move as ChessBase, Aquarium, UCI and XBoard write it.
const NULL_MOVES: [&str; 4] = [NULL_MOVE, "Z0", "0000", "@@@@"];
const DOTS: [char; 2] = ['.', '…'];
const DASHES: [char; 4] = ['-', '–', '—', '−'];

/// The signs of annotators, each with PGN's number for it. A sign comes before any that it begins with.
#[rustfmt::skip]
const GLYPHS: [(&str, u8); 45] = [
    ("!!", 3), ("‼", 3), ("??", 4), ("⁇", 4), ("!?", 5), ("⁉", 5), ("?!", 6), ("⁈", 6), ("!", 1), ("?", 2), ("□", 7),
    ("+/=", 14), ("+=", 14), ("⩲", 14), ("=/+", 15), ("=+", 15), ("⩱", 15),
    ("+/-", 16), ("+/−", 16), ("±", 16), ("-/+", 17), ("−/+", 17), ("∓", 17),
    ("+--", 20), ("+-", 18), ("+−", 18), ("+–", 18), ("-+", 19), ("−+", 19), ("–+", 19),
    ("=/∞", 44), ("=∞", 44), ("=", 10), ("∞", 13), ("~", 13),
    ("⨀", 22), ("⊙", 22), ("⟳", 32), ("↑", 36), ("→", 40), ("⇆", 132), ("⇄", 132), ("⊕", 138), ("∆", 140), ("⌓", 142),
];
pub const ONLY_MOVE: u8 = 7;
pub const NOVELTY: u8 = 146;

/// A word in its three parts, any of which may be empty: `12.Nf3!?` has them all.
pub struct Word<'a> {
    /// The move number, with its dots.
    pub number: &'a str,
    pub token: &'a str,
    pub signs: &'a str,
}

impl<'a> Word<'a> {
    pub fn split(word: &'a str) -> Self {
        let after_digits = &word[word.bytes().take_while(u8::is_ascii_digit).count()..];
        let is_numbered = after_digits.starts_with(DOTS) || after_digits.is_empty() && !NULL_MOVES.contains(&word);
        let rest = if is_numbered { after_digits.trim_start_matches(DOTS) } else { word };
        let number = &word[..word.len() - rest.len()];
        if rest.starts_with(['-', 'Z', '0', '@'])
            && let Some(signs) = NULL_MOVES.iter().find_map(|null| rest.strip_prefix(null))
            && !signs.starts_with(|sign: char| sign.is_ascii_alphanumeric() || matches!(sign, '-' | '+'))
        {
            return Self { number, token: NULL_MOVE, signs };
        }
        let length = rest.bytes().rposition(|byte| byte.is_ascii_alphanumeric()).map_or(0, |last| last + 1);
        let (token, signs) = rest.split_at(length);
        Self { number, token: token.strip_suffix("e.p").unwrap_or(token), signs }
    }
}

/// The glyphs among some signs, and any other signs that mean something. Checks and punctuation do not.
pub fn glyphs(mut signs: &str) -> (Vec<u8>, String) {
    let (mut glyphs, mut others) = (Vec::new(), String::new());
    while let Some(first) = signs.chars().next() {
        let known = GLYPHS.iter().find(|(own, _)| signs.starts_with(own));
        match known {
            Some(&(_, glyph)) => glyphs.push(glyph),
            None if first.is_ascii() || DASHES.contains(&first) || "…†‡\u{feff}\u{200b}".contains(first) => {}
            None => others.push(first),
        }
        signs = &signs[known.map_or(first.len_utf8(), |(own, _)| own.len())..];
    }
    (glyphs, others)
}

/// The scores that a word stands for, if it is a result.
pub fn result(word: &str) -> Option<[f64; 2]> {
    const DRAW: [f64; 2] = [0.5; 2];
    let word = word.trim_end_matches(['.', ',']);
    if matches!(word, "1/2" | "½") {
        return Some(DRAW);
    }
    let points = |text: &str| match text.trim() {
        "0" => Some(0.0),
        "1/2" | "½" | "0.5" => Some(0.5),
        "1" => Some(1.0),
        "2" => Some(2.0),
        _ => None,
    };
    let (first, second) = word.split_once(|sign| sign == ':' || DASHES.contains(&sign))?;
    let scores = match (first, second) {
        ("+", "-") => [1.0, 0.0],
        ("-", "+") => [0.0, 1.0],
        _ => [points(first)?, points(second)?],
    };
    // International draughts gives two points for a win.
    let total = scores[0] + scores[1];
    if total == 2.0 { Some(scores.map(|score| score / 2.0)) } else { (total <= 1.0).then_some(scores) }
}

/// The scores in a `Result` tag. There the signs of a forfeit cannot be taken for glyphs.
pub fn result_tag(value: &str) -> Option<[f64; 2]> {
    match value.trim() {
        "+/-" | "+:-" | "+-" | "+--" => Some([1.0, 0.0]),
        "-/+" | "-:+" | "-+" | "--+" => Some([0.0, 1.0]),
        "-/-" | "-:-" | "---" => Some([0.0; 2]),
        other => result(other),
    }
}

/// Whether a token has the shape of `11-15` or `9x18x27`.
pub fn is_draughts_move(token: &str) -> bool {
    let is_square = |text: &str| text.len() <= 2 && gamehouse_core::number::<u8>(text, 1..).is_some();
    let mut squares = token.split(|sign| matches!(sign, 'x' | 'X' | ':' | '×') || DASHES.contains(&sign));
    squares.clone().count() > 1 && squares.all(is_square)
}

/// Whether a token has the shape of `e4`, `Nxf3` or `g1f3`.
pub fn is_chess_move(token: &str) -> bool {
    let is_letter =
        |byte: &u8| matches!(byte, b'a'..=b'h' | b'1'..=b'8' | b'x' | b'-' | b'N' | b'B' | b'R' | b'Q' | b'K');
    matches!(token.as_bytes(), [rest @ .., b'a'..=b'h', b'1'..=b'8'] if rest.len() <= 4 && rest.iter().all(is_letter))
}

pub fn is_move(token: &str) -> bool {
    is_chess_move(token) || is_draughts_move(token)
}

pub fn add_to_comment(comment: &mut String, text: &str) {
    let text = text.trim();
    if !comment.is_empty() && !text.is_empty() {
        comment.push(' ');
    }
    comment.push_str(text);
}
