//! Playing through a record's moves, which checks them and spells them canonically.

use std::fmt::Write;

use gamehouse_core::formats::transcript::{Leg, Ply, Variation};
use gamehouse_core::{Board, Draws, Engine, ErrorKind, Refusal, Turn};

use super::pgn::words::{self, NULL_MOVE, Word, add_to_comment};

/// A backgammon play has a word for each of up to four dice.
const MAX_WORDS_A_MOVE: usize = 4;

/// Plays a ply of a record whose moves are spelt canonically, and returns it as people write it.
pub fn play_ply(board: &mut dyn Board, token: &str) -> Result<String, Refusal> {
    if token == NULL_MOVE {
        board.play_null_move()?;
        return Ok(NULL_MOVE.to_owned());
    }
    board.play_and_describe(token)
}

/// Plays through a game and respells its moves canonically, in its variations too. A fault comes with its line.
///
/// A variation is no reason to lose a game, so from an illegal move on it becomes a comment.
pub fn replay(board: &mut dyn Engine, leg: &mut Leg, first_line: usize) -> Result<(), (usize, Refusal)> {
    // Records run past draws that nobody claimed.
    board.judge_draws(Draws::ByGui);
    board.set_position(leg.start.as_deref(), &[]).map_err(|cause| (first_line, cause))?;
    let outcome = respell(board, &mut leg.plies).map_err(|(index, cause)| (leg.plies[index].line, cause));
    match (&leg.fault, outcome) {
        // Damaged text makes sound moves after it look illegal, so whichever came first is the cause.
        (Some((line, _)), Err(illegal)) if illegal.0 < *line => Err(illegal),
        (Some((line, cause)), _) => Err((*line, ErrorKind::Content.because(cause.clone()))),
        (None, outcome) => outcome,
    }
}

/// Plays a line to its end, or to an illegal move, whose index it returns.
fn respell(board: &mut dyn Board, plies: &mut [Ply]) -> Result<(), (usize, Refusal)> {
    for (index, ply) in plies.iter_mut().enumerate() {
        if !ply.variations.is_empty() {
            respell_variations(board, ply);
        }
        let played =
            if ply.token == NULL_MOVE { board.play_null_move() } else { board.play_and_respell(&mut ply.token) };
        if let Err(cause) = played {
            return Err((index, cause));
        }
    }
    Ok(())
}

/// The board is before the ply, and is left there.
fn respell_variations(board: &mut dyn Board, ply: &mut Ply) {
    for variation in &mut ply.variations {
        if let Err((index, _)) = respell(board, &mut variation.plies) {
            demote(variation, index);
        }
        for _ in &variation.plies {
            board.undo();
        }
        if variation.plies.is_empty() {
            add_to_comment(&mut ply.comment, &variation.comment);
        }
    }
    ply.variations.retain(|variation| !variation.plies.is_empty());
}

/// Turns the plies from an illegal one on into a comment.
fn demote(variation: &mut Variation, illegal: usize) {
    let mut text = "(cannot be played:".to_owned();
    recite(&variation.plies[illegal..], &mut text);
    text.push(')');
    variation.plies.truncate(illegal);
    add_to_comment(variation.plies.last_mut().map_or(&mut variation.comment, |ply| &mut ply.comment), &text);
}

fn recite(plies: &[Ply], text: &mut String) {
    for ply in plies {
        add_to_comment(text, &ply.token);
        for glyph in &ply.glyphs {
            let _ = write!(text, " ${glyph}");
        }
        add_to_comment(text, &ply.comment);
        for variation in &ply.variations {
            text.push_str(" (");
            add_to_comment(text, &variation.comment);
            recite(&variation.plies, text);
            text.push_str(" )");
        }
    }
}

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
    if token == NULL_MOVE {
        board.play_null_move()?;
        tokens.push(NULL_MOVE.to_owned());
        return Ok(1);
    }
    let joined = (1..=words.len().min(MAX_WORDS_A_MOVE)).map(|length| (length, words[..length].join(" ")));
    for (length, text) in joined.chain([(1, token.to_owned())]).filter(|(_, text)| !text.is_empty()) {
        if let Ok(played) = board.play(&text).or_else(|_| board.play_human_notation(&text)) {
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
    let implied = if is_roll { format!("r{}", first.trim_end_matches(':')) } else { String::new() };
    if let Ok(played) = board.play_human_notation(&implied) {
        tokens.push(played);
        return Ok(usize::from(is_roll));
    }
    let steps = words.iter().take(MAX_WORDS_A_MOVE).take_while(|word| word.contains('/')).count();
    let written = if steps > 0 || token.is_empty() { words[..steps.max(1)].join(" ") } else { token.to_owned() };
    tokens.push(board.play_human_notation(&written)?);
    Ok(steps.max(1))
}
