//! Playing through a record's moves, which checks them and spells them canonically.

use std::fmt::Write;

use gamehouse_core::formats::transcript::{Leg, Ply, Variation};
use gamehouse_core::{Board, Draws, Engine, ErrorKind, Refusal};

use super::pgn::words::add_to_comment;
use super::ply::play_and_respell;

/// Plays through a game and respells its moves canonically, in its variations too. A fault comes with its line.
///
/// A variation is no reason to lose a game, so from an illegal move on it becomes a comment.
pub fn replay(board: &mut dyn Engine, leg: &mut Leg, first_line: usize) -> Result<(), (usize, Refusal)> {
    replay_with(board, leg, first_line, |_| ())
}

/// Like [`replay()`], but it calls `before_ply` before each ply of the main line.
pub fn replay_with(
    board: &mut dyn Engine,
    leg: &mut Leg,
    first_line: usize,
    mut before_ply: impl FnMut(&dyn Board),
) -> Result<(), (usize, Refusal)> {
    // Records run past draws that nobody claimed.
    board.judge_draws(Draws::ByGui);
    board.set_position(leg.start.as_deref(), &[]).map_err(|cause| (first_line, cause))?;
    let outcome =
        respell(board, &mut leg.plies, &mut before_ply).map_err(|(index, cause)| (leg.plies[index].line, cause));
    match (&leg.fault, outcome) {
        // Damaged text makes sound moves after it look illegal, so whichever came first is the cause.
        (Some((line, _)), Err(illegal)) if illegal.0 < *line => Err(illegal),
        (Some((line, cause)), _) => Err((*line, ErrorKind::Content.because(cause.clone()))),
        (None, outcome) => outcome,
    }
}

/// Does some work on moves that may run past a draw that nobody claimed, as a record's do. Afterwards the rules judge
/// draws again.
pub fn past_draws<B: Board + ?Sized, R>(board: &mut B, work: impl FnOnce(&mut B) -> R) -> R {
    board.judge_draws(Draws::ByGui);
    let result = work(board);
    board.judge_draws(Draws::ByRule);
    result
}

/// Plays a line to its end, or to an illegal move, whose index it returns.
fn respell(
    board: &mut dyn Board,
    plies: &mut [Ply],
    before_ply: &mut dyn FnMut(&dyn Board),
) -> Result<(), (usize, Refusal)> {
    for (index, ply) in plies.iter_mut().enumerate() {
        if !ply.variations.is_empty() {
            respell_variations(board, ply);
        }
        before_ply(board);
        play_and_respell(board, &mut ply.token).map_err(|cause| (index, cause))?;
    }
    Ok(())
}

/// The board is before the ply, and is left there.
fn respell_variations(board: &mut dyn Board, ply: &mut Ply) {
    for variation in &mut ply.variations {
        if let Err((index, _)) = respell(board, &mut variation.plies, &mut |_| ()) {
            turn_into_comment(variation, index);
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
fn turn_into_comment(variation: &mut Variation, illegal: usize) {
    let mut text = "(cannot be played:".to_owned();
    write_as_text(&variation.plies[illegal..], &mut text);
    text.push(')');
    variation.plies.truncate(illegal);
    add_to_comment(variation.plies.last_mut().map_or(&mut variation.comment, |ply| &mut ply.comment), &text);
}

fn write_as_text(plies: &[Ply], text: &mut String) {
    for ply in plies {
        add_to_comment(text, &ply.token);
        for glyph in &ply.glyphs {
            let _ = write!(text, " ${glyph}");
        }
        add_to_comment(text, &ply.comment);
        for variation in &ply.variations {
            text.push_str(" (");
            add_to_comment(text, &variation.comment);
            write_as_text(&variation.plies, text);
            text.push_str(" )");
        }
    }
}
