//! A list of moves as people write it, on a command line or in a book.

use gamehouse_core::{Board, ErrorKind, Refusal, Turn};

use super::pgn::words::{self, Word};
use super::ply::play_and_respell;
use crate::text::typed_move;

/// A backgammon play has a word for each of up to four dice.
const MAX_WORDS_A_MOVE: usize = 4;

/// Plays a list of moves as people write it, with any numbers, marks and result, and returns their tokens.
///
/// ```
/// let mut board = gamehouse::find_game("chess")?.engine();
/// assert_eq!(gamehouse::records::play_list(board.as_mut(), "1. e4 c5 2.Nf3!")?, ["e2e4", "c7c5", "g1f3"]);
/// # Ok::<(), gamehouse::Refusal>(())
/// ```
pub fn play_list(board: &mut dyn Board, list: &str) -> Result<Vec<String>, Refusal> {
    // The text between braces is comments.
    let outside = list.split('{').enumerate().map(|(index, part)| match part.split_once('}') {
        Some((_, after)) if index > 0 => after,
        _ => part,
    });
    let words: Vec<&str> = outside.flat_map(str::split_whitespace).collect();
    let (mut rest, mut tokens) = (&words[..], Vec::new());
    while !rest.is_empty() {
        match play_first(board, rest, &mut tokens) {
            Ok(length) => rest = &rest[length..],
            Err(cause) => {
                let number = tokens.len() + 1;
                for _ in tokens {
                    board.undo();
                }
                return Err(ErrorKind::of(&cause).because(format!("move {number} of the list: {cause}")));
            }
        }
    }
    Ok(tokens)
}

/// Plays the move that some words begin with, and returns how many of them it took.
fn play_first(board: &mut dyn Board, words: &[&str], tokens: &mut Vec<String>) -> Result<usize, Refusal> {
    let first = words[0];
    let Word { number, token, signs } = Word::split(first);
    let joined = (1..=words.len().min(MAX_WORDS_A_MOVE)).map(|length| (length, words[..length].join(" ")));
    for (length, mut text) in joined.chain([(1, token.to_owned())]).filter(|(_, text)| !text.is_empty()) {
        if let Ok(played) = board.play(&text).or_else(|_| play_and_respell(board, &mut text).map(|()| text)) {
            tokens.push(played);
            return Ok(length);
        }
    }
    let is_figures = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = token.is_empty() && number.ends_with(['.', '…']) || is_figures(token) && signs == ")";
    let is_glyph =
        token.is_empty() && !words::glyphs(signs).0.is_empty() || first.strip_prefix('$').is_some_and(is_figures);
    let is_result = words.len() == 1 && (first == "*" || first != "0-0" && words::result(first).is_some());
    if is_number || is_glyph || is_result {
        return Ok(1);
    }
    // People write a roll as `31:`, and nothing for the choice that the Enter key makes, such as not to double.
    let is_roll = matches!(board.turn(), Turn::Chance(_));
    if let Ok(implied) = typed_move(board, if is_roll { first.trim_end_matches(':') } else { "" }) {
        tokens.push(board.play(&implied)?);
        return Ok(usize::from(is_roll));
    }
    let steps = words.iter().take(MAX_WORDS_A_MOVE).take_while(|word| word.contains('/')).count();
    let written = if steps > 0 || token.is_empty() { words[..steps.max(1)].join(" ") } else { token.to_owned() };
    tokens.push(board.play_human_notation(&written)?);
    Ok(steps.max(1))
}
