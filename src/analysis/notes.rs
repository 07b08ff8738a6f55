//! Writing verdicts into a record, beside all that it holds.
//!
//! A remark of ours ends with `[%review MARK MOVE]`, which names the glyph and the variation that came with it, or has
//! `-` for either. By that a later analysis takes them out again, and nothing else.

use gamehouse_core::About;
use gamehouse_core::formats::transcript::{Leg, Ply, Variation};

use super::evaluation::Evaluation;
use super::grade::MARK_NAMES;
use super::verdict::{Choice, Verdict};

const EVAL: &str = "[%eval";
const REVIEW: &str = "[%review";
const NOTHING: &str = "-";
const BEST_LINE: &str = "Best line:";
/// `[%eval]` has no word for a win whose length is not known.
const TABLE_WIN: f64 = 99.99;

/// Gives each move its `[%eval]`, and each marked one its glyph, a remark and the better line.
pub fn annotate(about: &About, leg: &mut Leg, verdicts: &[Verdict]) {
    for (ply, verdict) in leg.plies.iter_mut().zip(verdicts) {
        let Some(evaluation) = &verdict.evaluation else { continue };
        forget(ply);
        let remark = verdict.choice.as_ref().map_or_else(String::new, |choice| mark(ply, choice));
        ply.comment = joined([&eval_command(about, evaluation), &ply.comment, &remark]);
    }
}

/// Says how a game or a problem stands where its moves end, and how it should go on.
pub fn annotate_end(about: &About, leg: &mut Leg, evaluation: &Evaluation, line: &str) {
    let comment = leg.plies.last_mut().map_or(&mut leg.comment, |ply| &mut ply.comment);
    forget_comment(comment);
    let remark = format!("{BEST_LINE} {line} ({}). {REVIEW} {NOTHING} {NOTHING}]", evaluation.text);
    *comment = joined([&eval_command(about, evaluation), comment, if line.is_empty() { "" } else { &remark }]);
}

fn joined<const N: usize>(parts: [&str; N]) -> String {
    parts.iter().map(|part| part.trim()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// It is from White's side, who in checkers is player 2.
fn eval_command(about: &About, evaluation: &Evaluation) -> String {
    let sign = if about.sides.get(1) == Some(&"White") { -1 } else { 1 };
    let signed = |value: f64| f64::from(sign) * value + 0.0;
    match (evaluation.equity, evaluation.mate, evaluation.centi) {
        (Some(equity), ..) => format!("{EVAL} {:.3}]", signed(equity)),
        (_, Some(moves), _) => format!("{EVAL} #{}]", sign * moves),
        (_, _, Some(centi)) => format!("{EVAL} {:.2}]", signed(f64::from(centi) / 100.0)),
        _ => format!("{EVAL} {:.2}]", signed(TABLE_WIN.copysign(evaluation.standing - 0.5))),
    }
}

/// Adds a marked move's glyph and better line, unless the ply has such, and returns the remark that tells of them.
fn mark(ply: &mut Ply, choice: &Choice) -> String {
    let Some(better) = choice.better.as_ref().filter(|_| !choice.mark.is_empty()) else { return String::new() };
    let glyph = if ply.mark().is_empty() { choice.mark } else { NOTHING };
    ply.add_mark(choice.mark);
    let mut added = NOTHING;
    if !ply.variations.iter().any(|variation| begins_with(variation, &better.token)) {
        let plies = better.moves.tokens.iter().map(|token| Ply::new(token, ply.line)).collect();
        ply.variations.push(Variation { plies, ..Variation::default() });
        added = &better.token;
    }
    format!("{} {REVIEW} {glyph} {added}]", choice.remark)
}

fn begins_with(variation: &Variation, token: &str) -> bool {
    variation.plies.first().is_some_and(|first| first.token == token)
}

/// Takes out what an earlier analysis added. A variation that somebody has since written in stays.
fn forget(ply: &mut Ply) {
    let Some(added) = forget_comment(&mut ply.comment) else { return };
    let [glyph, token] = added.split_whitespace().collect::<Vec<_>>()[..] else { return };
    let glyph = Ply::MARKS.iter().position(|&mark| mark == glyph).map(|index| index as u8 + 1);
    ply.glyphs.retain(|&own| Some(own) != glyph);
    let is_bare = |ply: &Ply| ply.comment.is_empty() && ply.glyphs.is_empty() && ply.variations.is_empty();
    ply.variations
        .retain(|line| !(begins_with(line, token) && line.comment.is_empty() && line.plies.iter().all(is_bare)));
}

/// Takes out any evaluation, since readers heed only one, and our remark. Returns what its `[%review]` held.
fn forget_comment(comment: &mut String) -> Option<String> {
    if let Some((before, _, after)) = split_at_command(comment, EVAL) {
        *comment = joined([before, after]);
    }
    let (before, added, after) = split_at_command(comment, REVIEW)?;
    let start = MARK_NAMES.iter().chain([&BEST_LINE]).filter_map(|opening| before.rfind(opening)).max();
    let (rest, added) = (joined([&before[..start.unwrap_or(before.len())], after]), added.to_owned());
    *comment = rest;
    Some(added)
}

/// The text before a command, its arguments, and the text after it.
fn split_at_command<'a>(comment: &'a str, command: &str) -> Option<(&'a str, &'a str, &'a str)> {
    let is_whole = |&(start, _): &(usize, &str)| comment[start + command.len()..].starts_with(char::is_whitespace);
    let (start, _) = comment.match_indices(command).find(is_whole)?;
    let (arguments, after) = comment[start + command.len()..].split_once(']')?;
    Some((&comment[..start], arguments, after))
}
