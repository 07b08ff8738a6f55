//! Exact answers, for the puzzle and for the game of two.

mod census;
mod last_jump;
mod reach;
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

/// A wider beam would take longer than the census.
const BEAM_BYTES: u64 = 1 << 20;
const POSITIONS_PER_STOP_CHECK: u64 = 1 << 16;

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
struct Limiter<'a> {
    request: &'a Request<'a>,
    positions: u64,
}

impl Limiter<'_> {
    #[inline(always)]
    fn tick<V>(&mut self, memo: &Memo<V>) -> Result<(), Refusal> {
        /// A table that grows is for a moment there twice over, and has spare room besides.
        const ROOM_PER_ENTRY: usize = 4;
        self.positions += 1;
        if self.positions.is_multiple_of(POSITIONS_PER_STOP_CHECK) {
            self.request.progress.advance(POSITIONS_PER_STOP_CHECK);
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
    let (pegs, limiter) = (position.pegs, Limiter { request, positions: 0 });
    let Some(goal) = position.goal() else { return last_jump::solve(game, position, limiter) };
    let (jumps, may_solve) = (game.moves(position), pegs.class() == goal.alone().class());
    let wants_all = request.all_best || request.counts || request.counts_positions || request.shortest;
    let quick = if may_solve && !wants_all { by_beam(pegs, goal, &jumps, request) } else { None };
    let census = (may_solve && quick.is_none()).then(|| Census::new(pegs, goal, limiter)).transpose()?;
    let mut census = census.filter(|census| census.can_solve(pegs));
    let tally = census.as_mut().filter(|_| request.counts || request.shortest).map(Census::tally).transpose()?;

    let mut figures = Vec::from_iter(request.counts.then(|| ("solutions", tally.map_or(0, |tally| tally.solutions()))));
    if request.counts_positions {
        figures.push(("positions", census.as_ref().map_or(Ok(0), Census::positions)?.into()));
    }
    figures.extend(tally.filter(|_| request.shortest).map(|tally| ("moves", tally.fewest_moves().into())));
    let find_line =
        |census: &Census<'_>| if tally.is_some() { census.shortest_line(pegs) } else { census.any_line(pegs) };
    let line = quick.or_else(|| census.as_ref().map(find_line));

    // Where nothing solves it, every jump is as good as another.
    let mut best = jumps.to_vec();
    best.retain(|jump| census.as_ref().is_none_or(|census| census.can_solve(pegs ^ jump.holes())));
    best.sort_by_key(|jump| line.as_ref().and_then(|line| line.first()) != Some(jump));
    let values = Scores::points(0, f64::from(line.is_some()), 1);
    Ok(Solution { line: line.unwrap_or_default(), figures, ..Solution::with_best(values, best, request) })
}

/// A solution by ever wider beams, which is quicker than the census if there is one to be found.
fn by_beam(pegs: Holes, goal: Hole, firsts: &[Jump], request: &Request<'_>) -> Option<Vec<Jump>> {
    let (control, mut beam) = (Control::untimed(&Limits::default(), request.signals), Beam::within(BEAM_BYTES));
    let mut meter = control.meter(POSITIONS_PER_STOP_CHECK);
    (0..=beam.max_width().ilog2()).find_map(|doublings| {
        let (jumps, _) = beam.run(pegs, goal, &Costs::new(goal), firsts, 1 << doublings, &mut meter);
        (jumps.iter().fold(pegs, |pegs, jump| pegs ^ jump.holes()) == goal.alone()).then(|| jumps.to_vec())
    })
}
