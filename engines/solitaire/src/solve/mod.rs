//! Exact answers, for the puzzle and for the game of two.

mod census;
mod last_jump;
mod symmetry;

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use gamehouse_core::search::{Control, Limits};
use gamehouse_core::solve::{Request, Solution, out_of_reach};
use gamehouse_core::{Game, Refusal, Scores, mix};

use self::census::Census;
use crate::bitboard::{Hole, Holes};
use crate::eval::Costs;
use crate::search::Beam;
use crate::{Jump, Position, Solitaire};

/// A beam nearly always finds a solution long before it is this wide.
const BEAM_BYTES: u64 = 8 << 20;
const POSITIONS_BETWEEN_LOOKS: u64 = 1 << 16;

/// What is known of some positions.
type Memo<V> = HashMap<u64, V, BuildHasherDefault<Mixer>>;

#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = mix([self.0 ^ word]);
    }
}

/// Counts positions, and fails when the work is stopped or a memo has outgrown its memory.
struct Watch<'a> {
    request: &'a Request<'a>,
    positions: u64,
}

impl Watch<'_> {
    #[inline(always)]
    fn tick<V>(&mut self, memo: &Memo<V>) -> Result<(), Refusal> {
        /// A table that grows is for a moment there twice over, and has spare room besides.
        const ROOM_PER_ENTRY: usize = 4;
        self.positions += 1;
        if self.positions.is_multiple_of(POSITIONS_BETWEEN_LOOKS) {
            self.request.progress.advance(POSITIONS_BETWEEN_LOOKS);
            self.request.signals.go_on()?;
            if ROOM_PER_ENTRY * size_of::<(u64, V)>() * memo.len() > self.request.megabytes << 20 {
                return Err(out_of_reach(format_args!(
                    "it needs over {} MB; -o Hash=MB allows more",
                    self.request.megabytes
                )));
            }
        }
        Ok(())
    }
}

pub fn solve(game: &Solitaire, position: &Position, request: &Request<'_>) -> Result<Solution<Jump>, Refusal> {
    request.progress.begin("positions", 0);
    let (pegs, watch) = (position.pegs, Watch { request, positions: 0 });
    let Some(goal) = position.goal() else { return last_jump::solve(game, position, watch) };
    let (mut census, jumps) = (Census::new(goal, watch)?, game.moves(position));
    let (mut line, mut figures) = (None, Vec::new());
    if request.counts || request.shortest {
        let tally = census.tally(pegs)?;
        figures.extend(request.counts.then(|| ("solutions", tally.map_or(0, |tally| tally.solutions()))));
        figures.extend(tally.filter(|_| request.shortest).map(|tally| ("moves", tally.fewest_moves().into())));
        line = tally.map(|_| census.shortest_line(pegs));
    } else if census.may_solve(pegs) {
        line = solution(pegs, goal, &jumps, &mut census, request)?;
    }

    // Where nothing solves it, every jump is as good as another.
    let mut best = line.as_ref().map_or(jumps.to_vec(), |line| Vec::from_iter(line.first().copied()));
    for &jump in jumps.iter().filter(|&jump| request.all_best && line.as_ref().is_some_and(|line| line[0] != *jump)) {
        best.extend(solution(pegs, goal, &[jump], &mut census, request)?.map(|_| jump));
    }
    let values = Scores::points(0, f64::from(line.is_some()), 1);
    Ok(Solution { line: line.unwrap_or_default(), figures, ..Solution::with_best(values, best, request) })
}

/// A solution that begins with one of `firsts`: by ever wider beams, or else by trying everything.
fn solution(
    pegs: Holes,
    goal: Hole,
    firsts: &[Jump],
    census: &mut Census<'_>,
    request: &Request<'_>,
) -> Result<Option<Vec<Jump>>, Refusal> {
    let (control, mut beam) = (Control::untimed(&Limits::default(), request.signals), Beam::within(BEAM_BYTES));
    let mut meter = control.meter(POSITIONS_BETWEEN_LOOKS);
    for width in (0..=beam.max_width().ilog2()).map(|doublings| 1 << doublings) {
        let (jumps, saw_all) = beam.run(pegs, goal, &Costs::new(goal), firsts, width, &mut meter);
        request.signals.go_on()?;
        let is_solved = jumps.iter().fold(pegs, |pegs, jump| pegs ^ jump.holes()) == goal.alone();
        if is_solved || saw_all {
            return Ok(is_solved.then(|| jumps.to_vec()));
        }
    }
    for &first in firsts {
        if let Some(mut backward) = census.any_line_backward(pegs ^ first.holes())? {
            backward.push(first);
            return Ok(Some(backward.into_iter().rev().collect()));
        }
    }
    Ok(None)
}
