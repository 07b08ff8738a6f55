//! Opening a book to add to, and adding the positions that a solver's player meets.

use std::collections::{HashMap, HashSet, VecDeque};

use gamehouse_core::checkpoint::Settings;
use gamehouse_core::platform::files::{self, FileError};
use gamehouse_core::train::Assignment;
use gamehouse_core::{Game, Refusal};

use super::{Entry, NAME, SEPARATOR, VERSION, read_text};

/// The text of the book that a training adds to, which may be a new one. A book of other settings is refused.
pub fn open<G: Game>(assignment: &Assignment<'_>, game: &G, settings: &Settings) -> Result<String, FileError> {
    assignment.check_out_file()?;
    let out = assignment.out;
    if !out.exists() {
        return Ok(format!("{NAME} {VERSION}\n{}", settings.header()));
    }
    let (mut text, version) = read_text(out)?;
    if !text.ends_with('\n') {
        text.push('\n');
    }
    let refuse = |difference: &str| {
        FileError::new(out, format_args!("{difference}; give the same settings to add to it, or name another file"))
    };
    let rest = text.split_once('\n').map_or("", |(_, rest)| rest);
    // A book that began as version 1 never gains its settings.
    if version > 1 && !rest.lines().next().is_some_and(|line| line.contains(SEPARATOR)) {
        settings.strip_header(rest.as_bytes()).map_err(|difference| refuse(&difference))?;
    } else {
        let first = text.lines().find_map(|line| line.split_once(SEPARATOR));
        if first.is_some_and(|(position, _)| game.parse_position(position).is_err()) {
            return Err(refuse("it was made with another --game"));
        }
        assignment.progress.warn(&format!("{} names no settings, so its positions are kept unchecked", out.display()));
    }
    Ok(text)
}

/// Adds to the `text` from [`open`], to make a book of the first `positions` that arise when one player follows it and
/// the other plays anything. `judge` gives a position's score and its moves. The file is written as it grows.
pub fn grow<G: Game>(
    assignment: &Assignment<'_>,
    game: &G,
    mut text: String,
    positions: usize,
    mut judge: impl FnMut(&G::Position) -> Result<(i32, Vec<G::Move>), Refusal>,
) -> Result<String, Refusal> {
    let out = assignment.out;
    let pairs = text.lines().filter_map(|line| line.split_once(SEPARATOR));
    let mut known: HashMap<String, String> = pairs.map(|(key, rest)| (key.to_owned(), rest.to_owned())).collect();
    let (mut waiting, mut seen) = (VecDeque::from([(game.start(), 0), (game.start(), 1)]), HashSet::new());
    let mut judged = 0;
    assignment.progress.begin("positions", positions as u64);
    while judged < positions
        && let Some((position, follower)) = waiting.pop_front()
    {
        let mut moves = game.moves(&position).to_vec();
        if game.mover(&position) == follower && moves.len() > 1 {
            let key = game.spell_position(&position);
            moves = match known.get(&key).and_then(|rest| Entry::parse(game, &position, rest)) {
                Some(entry) => entry.moves,
                None => {
                    let (score, moves) = judge(&position)?;
                    assignment.go_on()?;
                    let tokens: Vec<String> = moves.iter().map(|&legal| game.spell_move(&position, legal)).collect();
                    let rest = format!("{score}{SEPARATOR}{}", tokens.join(" "));
                    text += &format!("{key}{SEPARATOR}{rest}\n");
                    files::replace(out, text.as_bytes())?;
                    known.insert(key, rest);
                    moves
                }
            };
            judged += 1;
            assignment.progress.advance(1);
        }
        let next = moves.into_iter().map(|legal| (game.after(&position, legal), follower));
        waiting.extend(next.filter(|(next, _)| seen.insert((game.key(next), follower))));
    }
    Ok(format!("made {} with {} positions", out.display(), known.len()))
}
