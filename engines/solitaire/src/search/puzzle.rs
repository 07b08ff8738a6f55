//! The search for one player: ever wider beams, until one reaches the goal or has room for every position.

use std::cmp::Reverse;

use gamehouse_core::Job;
use gamehouse_core::search::{Line, Meter, Report, Score};

use super::beam::{Beam, Jumps};
use crate::bitboard::{Hole, Holes};
use crate::eval::Costs;
use crate::{Jump, Solitaire};

const NODES_PER_STOP_CHECK: u64 = 2048;
const CENTI_PER_PEG: i32 = 100;
/// When the goal is known to be out of reach, a clock is not spent on much more than a tidy finish.
const HOPELESS_DEPTH: u32 = 9;

#[derive(Default)]
pub struct Puzzle {
    beam: Beam,
    /// The pegs and goal of the last search, and its best line, so that a solution once found is never lost.
    plan: Option<(Holes, Hole, Jumps)>,
}

/// Some jumps with their worth: a forced win if they solve the puzzle, and otherwise the pegs that they leave.
pub fn line(pegs: Holes, goal: Hole, jumps: &[Jump]) -> Line<Jump> {
    let left = jumps.iter().fold(pegs, |pegs, jump| pegs ^ jump.holes());
    let unsolved = Score::Centi(-CENTI_PER_PEG * left.count() as i32);
    Line::new(if left == goal.alone() { Score::Mate(jumps.len() as i32) } else { unsolved }, jumps.to_vec())
}

impl Puzzle {
    pub fn resize(&mut self, bytes: u64) {
        self.beam = Beam::within(bytes);
    }

    pub fn forget(&mut self) {
        self.plan = None;
    }

    pub fn search(&mut self, job: &Job<'_, Solitaire>, goal: Hole) -> Report<Jump> {
        let (pegs, control) = (job.position.pegs, job.control);
        let mut lines = Lines::new(pegs, goal, job.moves);
        lines.offer(self.rest_of_plan(pegs, goal).unwrap_or_default());
        let is_hopeless = pegs.class() != goal.alone().class();
        let widest = self.beam.max_width().ilog2() + 1;
        let last_depth =
            control.depth().unwrap_or(if is_hopeless && control.is_timed() { HOPELESS_DEPTH } else { widest });

        let mut meter = control.meter(NODES_PER_STOP_CHECK);
        let mut depth = 1;
        let report = loop {
            let saw_all = self.widen(job, &mut lines, 1 << (depth - 1), &mut meter);
            meter.flush();
            let mut report = control.report(depth, lines.ranked[..job.lines].to_vec());
            // Then a line that misses the goal shows that its first jump has no solution.
            let is_proven = is_hopeless || saw_all && !meter.is_stopped();
            report.lines.iter_mut().for_each(|line| line.is_proven = is_proven);
            let is_solved = matches!(lines.ranked[job.lines - 1].score, Score::Mate(_));
            if meter.is_stopped() || saw_all || is_solved || depth >= last_depth.min(widest) || control.has_spent(1.0) {
                break report;
            }
            (job.listener)(&report);
            depth += 1;
        };
        self.plan = Some((pegs, goal, report.lines[0].pv.iter().copied().collect()));
        report
    }

    /// Runs a beam for each line, without the first jumps of the lines before it. Says whether none was too narrow.
    fn widen(&mut self, job: &Job<'_, Solitaire>, lines: &mut Lines, width: usize, meter: &mut Meter<'_>) -> bool {
        let costs = Costs::new(lines.goal);
        let mut saw_all = true;
        for rank in 0..job.lines {
            if !matches!(lines.ranked[rank].score, Score::Mate(_)) && !meter.is_stopped() {
                let firsts: Vec<Jump> = lines.ranked[rank..].iter().map(|line| line.pv[0]).collect();
                let (jumps, was_complete) = self.beam.run(lines.pegs, lines.goal, &costs, &firsts, width, meter);
                lines.offer(&jumps);
                saw_all &= was_complete;
            }
        }
        saw_all
    }

    /// What is left of the last search's line, if the game has followed it.
    fn rest_of_plan(&self, pegs: Holes, goal: Hole) -> Option<&[Jump]> {
        let (start, _, jumps) = self.plan.as_ref().filter(|plan| plan.1 == goal)?;
        let (played, rest) = jumps.split_at_checked(start.count().checked_sub(pegs.count())? as usize)?;
        (played.iter().fold(*start, |pegs, jump| pegs ^ jump.holes()) == pegs).then_some(rest)
    }
}

/// The best line known for each first jump.
struct Lines {
    pegs: Holes,
    goal: Hole,
    ranked: Vec<Line<Jump>>,
}

impl Lines {
    fn new(pegs: Holes, goal: Hole, firsts: &[Jump]) -> Self {
        let mut lines = Self { pegs, goal, ranked: firsts.iter().map(|&first| line(pegs, goal, &[first])).collect() };
        lines.rank();
        lines
    }

    fn offer(&mut self, jumps: &[Jump]) {
        let offered = line(self.pegs, self.goal, jumps);
        let rival = self.ranked.iter_mut().find(|known| known.pv.first() == jumps.first());
        if let Some(known) = rival.filter(|known| known.score.rank() < offered.score.rank()) {
            *known = offered;
            self.rank();
        }
    }

    fn rank(&mut self) {
        self.ranked.sort_by_key(|line| Reverse(line.score.rank()));
    }
}
