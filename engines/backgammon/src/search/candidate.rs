//! A move at the top of the search, and what is known of it so far.

use gamehouse_core::platform::cpu::Cpu;

use super::figures;
use super::lookahead::Lookahead;
use super::rollout::Tally;
use super::worth::{Verdict, Worth, Worths};
use crate::position::Phase;
use crate::{Move, Position};

/// What sums of `f32` may be off by.
const ROUNDING: f32 = 1e-4;

pub struct Candidate {
    /// None at a chance ply, and for a position that is searched only for its figures.
    pub first: Option<Move>,
    pub next: Position,
    pub verdict: Verdict,
    /// The latest worths after each of the 21 rolls, once they have been looked at.
    pub by_roll: Vec<Worths>,
    pub tally: Tally,
    /// The true worth, where the rules or a table give it.
    exact: Option<Worth>,
}

impl Candidate {
    /// Judges it statically.
    pub fn new(walker: &mut Lookahead<'_, impl Cpu>, first: Option<Move>, next: Position) -> Self {
        let verdict = walker.judge(&next);
        let exact = figures::is_exact(walker.valuer, &next).then_some(verdict.worth);
        Self { first, next, verdict, by_roll: Vec::new(), tally: Tally::default(), exact }
    }

    /// The next position, once any double in it is taken.
    pub fn played_on(&self) -> Position {
        match self.next.offers() {
            0 => self.next,
            _ => Position { phase: Phase::Roll, cube: self.next.taken_cube(), ..self.next },
        }
    }

    /// The worth of [`Candidate::played_on`], if it is known.
    pub fn worth_played_on(&self) -> Option<Worth> {
        if self.next.offers() > 0 { self.verdict.taken } else { Some(self.verdict.worth) }
    }

    /// A deeper search tries only the likely plays, so it is proven only while it agrees with the table.
    pub fn is_proven(&self) -> bool {
        let tolerance = ROUNDING * self.next.stake() as f32;
        self.exact.is_some_and(|exact| (exact.to(0) - self.verdict.worth.to(0)).abs() < tolerance)
    }
}
