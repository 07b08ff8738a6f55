//! Finding where another engine's move generator differs from ours, by its `go perft`.

use std::collections::BTreeMap;

use gamehouse_core::perft::Request;
use gamehouse_core::search::Signals;
use gamehouse_core::{Draws, Engine, Refusal};

use super::program::Program;
use crate::records::Opening;

/// No position has this many moves, so later lines are ignored.
const MAX_MOVES: usize = 100_000;

/// The first place where two move generators disagree.
#[derive(Debug)]
pub struct Difference {
    /// The moves that lead there from the start of the hunt.
    pub path: Vec<String>,
    pub position: String,
    pub token: String,
    pub kind: DifferenceKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DifferenceKind {
    /// It lacks a legal move.
    Missing,
    /// It has a move that is not legal.
    Illegal,
    Repeated,
    /// Its count under the move is wrong, and yet right when it is given the position after the move.
    Count {
        depth: u32,
        ours: u64,
        theirs: u64,
    },
}

/// Compares the counts at each depth up to the request's, so that the difference found is the nearest. `engine` stands
/// after `start`, and `agreed` hears each depth that has none, with its count.
pub fn hunt_difference(
    other: &Program,
    engine: &mut dyn Engine,
    start: &Opening,
    request: Request,
    signals: &Signals,
    mut agreed: impl FnMut(u32, u64),
) -> Result<Option<Difference>, Refusal> {
    // Perft knows nothing of draws by repetition or move count.
    engine.judge_draws(Draws::ByGui);
    for deepest in 1..=request.depth {
        let (mut path, mut found) = (Vec::new(), None);
        for depth in (1..=deepest).rev() {
            let ours = engine.perft(Request { depth, ..request }, signals)?;
            let moves = start.moves.split_whitespace().chain(path.iter().map(String::as_str)).collect::<Vec<_>>();
            let theirs = divide(other, &Opening { start: start.start.clone(), moves: moves.join(" ") }, depth)?;
            let Some((token, kind)) = compare(engine, &ours.by_move, theirs, depth) else {
                if found.is_none() {
                    agreed(deepest, ours.total);
                }
                break;
            };
            found = Some(Difference { path: path.clone(), position: engine.position(), token: token.clone(), kind });
            if !matches!(kind, DifferenceKind::Count { .. }) {
                break;
            }
            path.push(engine.play(&token)?);
        }
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

/// A wrong move is named before a wrong count.
fn compare(
    engine: &dyn Engine,
    ours: &[(String, u64)],
    theirs: Vec<(String, u64)>,
    depth: u32,
) -> Option<(String, DifferenceKind)> {
    let legal: BTreeMap<&str, u64> = ours.iter().map(|(token, count)| (token.as_str(), *count)).collect();
    let mut counts = BTreeMap::new();
    for (given, count) in theirs {
        let token = if legal.contains_key(given.as_str()) { Ok(given.clone()) } else { engine.read_written(&given) };
        let Ok(token) = token else { return Some((given, DifferenceKind::Illegal)) };
        if counts.insert(token.clone(), count).is_some() {
            return Some((token, DifferenceKind::Repeated));
        }
    }
    // Some engines leave out a move with nothing under it.
    if let Some((token, _)) = ours.iter().find(|(token, count)| *count > 0 && !counts.contains_key(token)) {
        return Some((token.clone(), DifferenceKind::Missing));
    }
    ours.iter().find_map(|(token, ours)| {
        let theirs = counts.get(token).copied().filter(|theirs| theirs != ours)?;
        Some((token.clone(), DifferenceKind::Count { depth, ours: *ours, theirs }))
    })
}

/// The other engine's count under each move.
fn divide(other: &Program, opening: &Opening, depth: u32) -> Result<Vec<(String, u64)>, Refusal> {
    let mut counts = Vec::new();
    let command = format!("{}\ngo perft {depth}\n", opening.position_line());
    let asked = other.player.ask(command, "total of `go perft`", |line| match read_count(line) {
        Some((Some(token), count)) if counts.len() < MAX_MOVES => {
            counts.push((token.to_owned(), count));
            false
        }
        Some((None, _)) => true,
        _ => false,
    });
    asked.map_err(|why| other.failure(&format!("after `{}`: {why}", opening.position_line())))?;
    Ok(counts)
}

/// `MOVE: N`, `MOVE N` or `MOVE - N`; or with no move the total, which is `Nodes searched: N`, `Total N` or just `N`.
fn read_count(line: &str) -> Option<(Option<&str>, u64)> {
    let is_word = |word: &&str| !["", "-", ":", "="].contains(word);
    let words: Vec<&str> = line.split_whitespace().map(|word| word.trim_end_matches(':')).filter(is_word).collect();
    let label = words.first()?.to_ascii_lowercase();
    match words[..] {
        _ if ["nodes", "total"].contains(&label.as_str()) => {
            Some((None, words.iter().find_map(|word| word.parse().ok())?))
        }
        _ if ["time", "depth", "moves", "nps"].contains(&label.as_str()) => None,
        [total] => Some((None, total.parse().ok()?)),
        [token, count] => Some((Some(token), count.parse().ok()?)),
        _ => None,
    }
}
