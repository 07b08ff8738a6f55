//! Positions to solve, and test suites of them.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use gamehouse_core::search::{Limits, Line, Report, Score, Signals};
use gamehouse_core::{Draws, Engine, Quoted, Refusal, number};
use serde::{Deserialize, Serialize};

use super::analyst::{Analyst, Consultation, Finding};
use super::evaluation::{Cube, Evaluation};
use super::judge::Judge;
use super::verdict::Moves;
use super::words;
use crate::records::Record;
use crate::text::harmless;

const MAX_LINE_PLIES: usize = 32;

/// A position, and what EPD's operations ask of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Problem {
    pub id: Option<String>,
    pub position: String,
    /// `bm`: one of these must be played, if there are any.
    pub best: Vec<String>,
    /// `am`: none of these may be.
    pub avoid: Vec<String>,
    /// `dm`: a mate in at most so many moves must be found.
    pub mate: Option<u32>,
}

/// An engine's answer to a problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attempt {
    /// The best play. It is empty where the dice are to be rolled.
    pub line: Moves,
    /// The score in words, for the player to move.
    pub score: String,
    pub evaluation: Evaluation,
    pub cube: Option<Cube>,
    pub depth: u32,
    /// Whether it was solved, if the problem gives an answer to compare with.
    pub is_solved: Option<bool>,
    pub seconds: f64,
    /// The time from which the search held to a solution.
    pub seconds_to_solution: Option<f64>,
}

impl Problem {
    /// Whether a record is a position with no moves.
    pub fn is_in(record: &Record) -> bool {
        matches!(&record.transcript.legs[..], [leg] if leg.start.is_some() && leg.plies.is_empty() && leg.fault.is_none())
    }

    /// Reads the problem of such a record, and sets it up on a board that has the record's rules.
    pub fn set_up(record: &Record, board: &mut dyn Engine) -> Result<Self, Refusal> {
        board.set_position(record.transcript.legs.first().and_then(|leg| leg.start.as_deref()), &[])?;
        let tag = |wanted: &str| {
            let found = record.transcript.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
            found.map(|(_, value)| value.trim().trim_matches('"')).filter(|value| !["", "?"].contains(value))
        };
        let moves = |name: &str| match tag(name) {
            Some(text) => read_moves(board, text).map_err(|cause| format!("{name}: {cause}")),
            None => Ok(Vec::new()),
        };
        let mate = tag("dm").map(|text| {
            number(text, 1..=1000).ok_or_else(|| format!("dm is a number of moves, not {}", Quoted::from(text)))
        });
        Ok(Self {
            id: tag("id").or_else(|| tag("Event")).map(harmless),
            position: board.position(),
            best: moves("bm")?,
            avoid: moves("am")?,
            mate: mate.transpose()?,
        })
    }

    /// Whether a first move is right, if the problem names any.
    pub fn accepts(&self, token: &str) -> Option<bool> {
        let is_in = |moves: &[String]| moves.iter().any(|own| own == token);
        let names_moves = !self.best.is_empty() || !self.avoid.is_empty();
        names_moves.then(|| (self.best.is_empty() || is_in(&self.best)) && !is_in(&self.avoid))
    }

    fn is_solved_by(&self, line: &Line) -> Option<bool> {
        let mates =
            self.mate.map(|most| matches!(line.score, Score::Mate(moves @ 1..) if moves.unsigned_abs() <= most));
        let moves = self.accepts(line.pv.first().map_or("", String::as_str));
        mates.into_iter().chain(moves).reduce(|first, second| first && second)
    }
}

/// A list of moves, or one move that is written with spaces.
fn read_moves(board: &dyn Engine, text: &str) -> Result<Vec<String>, Refusal> {
    let read = |word: &str| board.read_written(word.trim_matches([',', '!', '?', '"']));
    let list: Result<Vec<String>, Refusal> = text.split_whitespace().map(read).collect();
    list.or_else(|cause| read(text).map(|token| vec![token]).map_err(|_| cause))
}

impl Judge<'_> {
    /// Searches a problem afresh, with an outside engine if there is one.
    pub fn problem(&mut self, analyst: Option<&mut dyn Analyst>, problem: &Problem) -> Result<Attempt, Refusal> {
        self.interrupt.go_on()?;
        self.engine.judge_draws(Draws::ByGui);
        self.engine.set_position(Some(&problem.position), &[])?;
        let (found, time) = match analyst {
            Some(analyst) => {
                analyst.new_game()?;
                let started = Instant::now();
                let found =
                    Consultation { analyst, board: self.engine, start: &problem.position, moves: &[] }.search(None)?;
                // It may have held to the move for a while before it saw the mate.
                (
                    Finding { steady_from: found.steady_from.filter(|_| problem.mate.is_none()), ..found },
                    started.elapsed(),
                )
            }
            None => self.search_problem(problem)?,
        };
        let Finding { line, depth, steady_from } = found;
        let is_solved = problem.is_solved_by(&line);
        let to_solution = steady_from.map_or(time, |steady| steady.min(time));
        Ok(Attempt {
            line: words::moves(self.engine, &line.pv[..line.pv.len().min(MAX_LINE_PLIES)]),
            score: words::score(self.engine, &line),
            evaluation: Evaluation::of(self.engine, &line),
            cube: Cube::of(&line),
            depth,
            is_solved,
            seconds: time.as_secs_f64(),
            seconds_to_solution: (is_solved == Some(true)).then_some(to_solution.as_secs_f64()),
        })
    }

    fn search_problem(&mut self, problem: &Problem) -> Result<(Finding, Duration), Refusal> {
        self.engine.new_game();
        self.engine.prepare()?;
        let solved_from: Mutex<Option<Duration>> = Mutex::new(None);
        let listener = |report: &Report| {
            let mut since = solved_from.lock().unwrap_or_else(PoisonError::into_inner);
            *since = since.or(Some(report.time)).filter(|_| problem.is_solved_by(&report.lines[0]) == Some(true));
        };
        let limits = Limits { mate: problem.mate, ..self.limits.clone() }.analysing();
        let answer = self.engine.search(&limits, &[], &Signals::default(), &listener)?;
        let mut report = answer.report.ok_or("the game is over")?;
        let steady_from = solved_from.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok((Finding { line: report.lines.swap_remove(0), depth: report.depth, steady_from }, report.time))
    }
}
