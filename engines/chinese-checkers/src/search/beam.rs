//! A beam search for the best plan that begins with a given move.

use std::cmp::Reverse;
use std::collections::HashSet;

use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::Meter;
use gamehouse_core::search::value::Value;
use gamehouse_core::{Game, compiled_for};

use super::race::{Extension, Plan, Race};
use crate::eval::Views;
use crate::gain::Costs;
use crate::moves::{Move, Moves};

/// Among rivals who move, the net judges only so many of the moves that gain most, and fewer at the end of a plan.
const CANDIDATES: usize = 24;
const LAST_CANDIDATES: usize = 8;
/// At the end only the best plan counts, with one to spare in case the replies to that win.
const LAST_WIDTH: usize = 2;

/// How far and how widely to look.
#[derive(Clone, Copy)]
pub struct Scope {
    /// The moves in a plan.
    pub horizon: usize,
    /// The plans kept after each move.
    pub width: usize,
    /// The ways of settling the rivals' ties that are tried, each with a beam of its own.
    pub samples: usize,
}

/// One thread's beam search. Its lists are kept from plan to plan.
pub struct Beam<'a> {
    race: &'a Race<'a>,
    pub meter: Meter<'a>,
    views: Views,
    plans: Vec<Plan>,
    /// Each with the index of its plan.
    extensions: Vec<(usize, Extension)>,
    seen: HashSet<u64>,
}

impl<'a> Beam<'a> {
    pub fn new(race: &'a Race<'a>, meter: Meter<'a>) -> Self {
        Self { race, meter, views: Views::default(), plans: Vec::new(), extensions: Vec::new(), seen: HashSet::new() }
    }

    /// The first sample's best plan that begins with `first`, with the mean promise of all. One of a single move is
    /// found even after a stop.
    pub fn best_plan(&mut self, cpu: impl Cpu, first: Move, scope: Scope) -> Option<Plan> {
        let mut best = self.sample(cpu, first, scope, 0)?;
        for seed in 1..scope.samples {
            best.promise += self.sample(cpu, first, scope, seed as u64)?.promise;
        }
        best.promise /= scope.samples as Value;
        Some(best)
    }

    fn sample(&mut self, cpu: impl Cpu, first: Move, scope: Scope, seed: u64) -> Option<Plan> {
        compiled_for!(cpu, {
            let (race, root, mut ended) = (self.race, self.race.root(), None::<Plan>);
            let opening = race.extension(&mut self.views, &root, first, &race.game.after(race.start, first));
            self.plans.clear();
            self.plans.push(race.extended(&root, opening, seed));
            self.meter.tick();
            self.seen.clear();
            for moves_left in (1..scope.horizon).rev() {
                let over = self.plans.extract_if(.., |plan| race.is_over(&plan.end));
                ended = over.chain(ended).max_by_key(|plan| plan.promise);
                // No later finish is a shorter one.
                if race.is_sprint() && ended.as_ref().is_some_and(|plan| plan.end.has_finished(race.start.mover())) {
                    return ended;
                }
                let (candidates, width) = match moves_left {
                    1 => (LAST_CANDIDATES, scope.width.min(LAST_WIDTH)),
                    _ => (CANDIDATES, scope.width),
                };
                self.extend_plans(candidates, width, seed)?;
            }
            self.plans.drain(..).chain(ended).max_by_key(|plan| plan.promise)
        })
    }

    /// Replaces the plans by the best of their extensions, unless the search is stopped.
    #[inline(always)]
    fn extend_plans(&mut self, candidates: usize, width: usize, seed: u64) -> Option<()> {
        let race = self.race;
        self.extensions.clear();
        for (index, plan) in self.plans.iter().enumerate() {
            let mut moves = race.game.moves(&plan.end);
            if !race.is_sprint() {
                moves = most_gaining(Costs::of(&plan.end, plan.end.mover()), &moves, candidates);
            }
            for &own_move in &moves {
                let next = race.game.after(&plan.end, own_move);
                // The plans are in order, so the first way to a position is the best.
                if self.seen.insert(next.key()) || moves.len() == 1 {
                    self.extensions.push((index, race.extension(&mut self.views, plan, own_move, &next)));
                }
            }
            if self.meter.add(moves.len() as u64) {
                return None;
            }
        }
        let order = |&(index, extension): &(usize, Extension)| (Reverse(extension.promise), index, extension.own_move);
        if self.extensions.len() > width {
            self.extensions.select_nth_unstable_by_key(width, order);
            self.extensions.truncate(width);
        }
        self.extensions.sort_unstable_by_key(order);
        let mut longer = Vec::with_capacity(self.extensions.len());
        for &(index, extension) in &self.extensions {
            longer.push(race.extended(&self.plans[index], extension, seed));
        }
        // A plan that leads nowhere new stays as it is.
        if !longer.is_empty() {
            self.plans = longer;
        }
        Some(())
    }
}

#[inline(always)]
fn most_gaining(costs: &Costs, moves: &[Move], count: usize) -> Moves {
    let mut onward: Moves = costs.onward(moves).collect();
    if onward.len() > count {
        onward.select_nth_unstable_by_key(count, |&legal| (Reverse(costs.gain(legal)), legal));
        onward.truncate(count);
    }
    onward
}
