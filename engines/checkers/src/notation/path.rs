//! Moves as the squares that a piece visits.

use super::{SIDES, parse_square};
use crate::error::Error;
use crate::moves::Move;
use crate::position::Position;
use crate::squares::Squares;

const STEP_MARK: &str = "-";
const JUMP_MARK: &str = "x";

pub fn spell_move(legal: Move) -> String {
    let numbers: Vec<String> = legal.path().iter().map(|square| square.number().to_string()).collect();
    numbers.join(if legal.captured().any() { JUMP_MARK } else { STEP_MARK })
}

/// Finds the one of `moves` that the text means.
pub fn parse_move(position: &Position, moves: &[Move], text: &str) -> Result<Move, Error> {
    let lower_case = text.to_ascii_lowercase();
    let is_jump = lower_case.contains(JUMP_MARK);
    let parts: Vec<&str> = lower_case.split(if is_jump { JUMP_MARK } else { STEP_MARK }).collect();
    if parts.len() < 2 || (parts.len() > 2 && !is_jump) {
        return Err(Error::MoveShape(text.into()));
    }
    let path = parts.iter().map(|part| parse_square(part).map(Squares::numbered)).collect::<Result<Vec<_>, _>>()?;
    if !position.own.contains(path[0]) {
        return Err(Error::NoPiece { side: SIDES[position.mover()], square: path[0].number() });
    }
    match moves.iter().find(|legal| legal.captured().any() == is_jump && legal.path()[..] == path[..]) {
        Some(&legal) => Ok(legal),
        None if is_jump => short_jump(moves, &path, text),
        None => Err(step_fault(position, moves, [path[0], path[1]], text)),
    }
}

/// The same, where the squares decide the move whichever mark is between them.
pub fn parse_written(position: &Position, moves: &[Move], text: &str) -> Result<Move, Error> {
    let with_marks =
        |mark| parse_move(position, moves, &text.replace(['-', 'x', 'X', ':', '×', '‑', '–', '—', '−'], mark));
    parse_move(position, moves, text)
        .or_else(|cause| with_marks(STEP_MARK).or_else(|_| with_marks(JUMP_MARK)).map_err(|_| cause))
}

/// The jump that is given by its ends alone.
fn short_jump(moves: &[Move], path: &[Squares], text: &str) -> Result<Move, Error> {
    let fitting = jumps_where(moves, |jump| path == [jump.from(), jump.to()]);
    match fitting.first() {
        Some(&first) if fitting.iter().all(|other| other.captured() == first.captured()) => Ok(first),
        Some(_) => Err(Error::Ambiguous { given: text.into(), legal: alternatives(&fitting) }),
        None => match &jumps_where(moves, |jump| jump.path().starts_with(path))[..] {
            [] => Err(Error::NoSuchJump(text.into())),
            longer => Err(Error::Unfinished { given: text.into(), legal: alternatives(longer) }),
        },
    }
}

fn step_fault(position: &Position, moves: &[Move], [from, to]: [Squares; 2], text: &str) -> Error {
    if !(from.above() | from.below()).contains(to) {
        Error::NotAdjacent(text.into())
    } else if !position.vacant().contains(to) {
        Error::Occupied(to.number())
    } else if position.steps().iter().any(|step| step.step_ends() == from | to) {
        Error::MustCapture { given: text.into(), legal: alternatives(&jumps_where(moves, |_| true)) }
    } else {
        Error::Backward(text.into())
    }
}

/// Some of the jumps, in the order of their text.
fn jumps_where(moves: &[Move], wanted: impl Fn(Move) -> bool) -> Vec<Move> {
    let mut jumps: Vec<Move> = moves.iter().copied().filter(|&legal| legal.captured().any() && wanted(legal)).collect();
    jumps.sort_by_cached_key(|&jump| spell_move(jump));
    jumps
}

fn alternatives(moves: &[Move]) -> String {
    moves.iter().map(|&legal| spell_move(legal)).collect::<Vec<_>>().join(" or ")
}
