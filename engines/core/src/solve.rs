//! How a game offers exact answers.

use crate::search::Signals;
use crate::train::Progress;
use crate::{ErrorKind, Picture, Refusal, Scores};

/// What a solver is asked for, and what it may use.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Every optimal move, rather than one.
    pub all_best: bool,
    /// In a puzzle, the number of solutions.
    pub counts: bool,
    /// In a puzzle, the number of positions that lie on a solution.
    pub counts_positions: bool,
    /// In a puzzle, the solution of fewest moves.
    pub shortest: bool,
    /// Try a position that would take hours or more.
    pub persists: bool,
    pub threads: usize,
    /// The most memory for a table that works at any size.
    pub megabytes: usize,
    pub progress: &'a dyn Progress,
    pub signals: &'a Signals,
}

impl<'a> Request<'a> {
    /// One optimal move and a line, on one thread, in silence.
    pub fn plain(signals: &'a Signals) -> Self {
        let (all_best, counts, counts_positions, shortest, persists) = Default::default();
        Self {
            all_best,
            counts,
            counts_positions,
            shortest,
            persists,
            threads: 1,
            megabytes: 768,
            progress: &(),
            signals,
        }
    }
}

/// A position's exact worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution<M = String> {
    /// Each player's expected score under perfect play.
    pub values: Scores,
    /// Optimal moves; none at a chance ply or when the game is over.
    pub best: Vec<M>,
    /// Optimal play, as far as no dice come into it.
    pub line: Vec<M>,
    /// Other exact figures by name, such as a margin.
    pub figures: Vec<(&'static str, i128)>,
}

impl<M: Copy> Solution<M> {
    /// Values with no moves.
    pub fn of(values: Scores) -> Self {
        Self { values, best: Vec::new(), line: Vec::new(), figures: Vec::new() }
    }

    /// Values with their optimal moves, the first of which is the whole line.
    pub fn with_best(values: Scores, mut best: Vec<M>, request: &Request<'_>) -> Self {
        best.truncate(if request.all_best { usize::MAX } else { 1 });
        Self { line: Vec::from_iter(best.first().copied()), best, ..Self::of(values) }
    }
}

/// The error for a position that a solver cannot do, with the limit that it is past.
pub fn out_of_reach(limit: impl std::fmt::Display) -> Refusal {
    ErrorKind::OutOfReach.because(format!("the position is out of the solver's reach: {limit}"))
}

/// How a game without choices goes, worked out exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// What is counted, such as "rolls to the end of the game".
    pub counted: &'static str,
    /// The chance of each count, from 0.
    pub lengths: Vec<f64>,
    /// How often each part of the board is visited.
    pub visits: Option<Picture>,
}
