//! Opening books that a game makes by its own analysis, and embeds.
//!
//! A book is text. It begins with the format's version and, from version 2, a line for each setting and an empty one.
//! Then a line is `POSITION | SCORE | MOVES`: the score in hundredths for the player to move, and the moves that keep it.

use std::collections::{HashMap, HashSet, VecDeque};

use gamehouse_core::checkpoint::Settings;
use gamehouse_core::platform::files;
use gamehouse_core::platform::files::FileError;
use gamehouse_core::search::{Line, Purpose, Report, Score};
use gamehouse_core::train::Assignment;
use gamehouse_core::{Game, Job, Random, Refusal};

const FIRST_LINE: &str = "gamehouse-book 2\n";
const FIRST_LINE_OF_VERSION_1: &str = "gamehouse-book 1\n";
const SEPARATOR: &str = " | ";
const MAX_FILE_MEGABYTES: u64 = 64;

fn entry<G: Game>(game: &G, position: &G::Position, text: &str) -> Option<(i32, Vec<G::Move>)> {
    let (score, moves) = text.split_once(SEPARATOR)?;
    let moves: Option<Vec<_>> = moves.split(' ').map(|token| game.parse_move(position, token).ok()).collect();
    Some((score.parse().ok()?, moves?))
}

/// One of the book's moves, by chance. A book is for play against time, so other searches do without it.
pub fn answer<G: Game>(book: &str, job: &Job<'_, G>) -> Option<Report<G::Move>> {
    if job.control.purpose() != Purpose::Play || !job.control.is_timed() || job.lines > 1 {
        return None;
    }
    let key = job.game.spell_position(job.position) + SEPARATOR;
    let (score, mut moves) = entry(job.game, job.position, book.lines().find_map(|line| line.strip_prefix(&key))?)?;
    moves.retain(|known| job.moves.contains(known));
    let chosen = (!moves.is_empty()).then(|| Random::new(job.seed).pick(&moves))?;
    Some(job.control.report(1, vec![Line::new(Score::Centi(score), vec![chosen])]))
}

/// The text of the book that a training adds to, which may be a new one. A book of other settings is refused.
pub fn open<G: Game>(assignment: &Assignment<'_>, game: &G, settings: &Settings) -> Result<String, FileError> {
    assignment.check_out_file()?;
    let out = assignment.out;
    if !out.exists() {
        return Ok(format!("{FIRST_LINE}{}", settings.header()));
    }
    let mut text = String::from_utf8_lossy(&files::read(out, MAX_FILE_MEGABYTES)?).replace('\r', "");
    if !text.ends_with('\n') {
        text.push('\n');
    }
    let refuse = |difference: &str| {
        FileError::new(out, format_args!("{difference}; give the same settings to add to it, or name another file"))
    };
    if let Some(rest) = text.strip_prefix(FIRST_LINE) {
        settings.strip_header(rest.as_bytes()).map_err(|difference| refuse(&difference))?;
    } else if text.starts_with(FIRST_LINE_OF_VERSION_1) {
        let first = text.lines().find_map(|line| line.split_once(SEPARATOR));
        if first.is_some_and(|(position, _)| game.parse_position(position).is_err()) {
            return Err(refuse("it was made with another --game"));
        }
        assignment.progress.warn(&format!("{} names no settings, so its positions are kept unchecked", out.display()));
    } else {
        return Err(FileError::new(out, "not a book that this release can add to"));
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
            moves = match known.get(&key).and_then(|rest| entry(game, &position, rest)) {
                Some((_, moves)) => moves,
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
