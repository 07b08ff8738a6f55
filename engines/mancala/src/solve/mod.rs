//! The exact solver: null-window proofs that close in on the margin, over a table of endings.

mod bounds;
mod endings;
mod index;
mod prover;
mod recipes;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use gamehouse_core::platform::cpu::Portable;
use gamehouse_core::platform::threads::on_threads;
use gamehouse_core::search::value::INFINITE;
use gamehouse_core::solve::{Request, Solution, out_of_reach};
use gamehouse_core::{Game, OutOfMemory, Refusal, with_cpu};
use gamehouse_nn::NetFile;

use self::bounds::Bounds;
use self::endings::Endings;
use self::index::index;
use self::prover::{CLAIMS, Node, Prover, Team};
use crate::eval::{MancalaNet, STONE};
use crate::position::{Pit, Position, Row};
use crate::{Mancala, moves};

/// Each twelve stones take some hundred times as long, so past five to a pit it is a matter of days.
const MAX_STONES_IN_PLAY: i32 = 60;
/// The endings pay best with about this share of the stones.
const ENDING_SHARE: f64 = 0.39;
const MAX_ENDING_STONES: u8 = 22;
/// A proof fills about a megabyte of bounds with this many stones, and twice as much for each four more.
const STONES_FOR_A_MEGABYTE: i32 = 24;
const FIRST_GUESS_DEPTH: i32 = 5;
/// How far off such a guess may well be.
const DOUBTFUL_STONES: i32 = 3;

/// A move and what it leads to, seen by whoever moves next.
#[derive(Clone, Copy)]
struct Step {
    own: Row,
    enemy: Row,
    index: u64,
    gain: i32,
    pit: Pit,
    goes_again: bool,
}

impl Step {
    #[inline(always)]
    fn new(game: &Mancala, own: Row, enemy: Row, pit: Pit) -> Self {
        let next = moves::sow(&Position { own, enemy, own_store: 0, enemy_store: 0, mover: 0 }, pit, game.least_prey);
        let (gain, goes_again) = ((next.own_store + next.enemy_store).into(), next.mover == 0);
        Self { own: next.own, enemy: next.enemy, index: index(next.own, next.enemy), gain, pit, goes_again }
    }

    /// The margin still to come before the move, from that after it.
    #[inline(always)]
    fn margin(&self, later: i32) -> i32 {
        self.gain + if self.goes_again { later } else { -later }
    }
}

impl Mancala {
    /// What the end of the game adds to the mover's margin.
    #[inline(always)]
    fn last_margin(&self, own: Row, enemy: Row) -> i32 {
        if self.sweep { i32::from(own.total()) - i32::from(enemy.total()) } else { 0 }
    }
}

/// What a proof may spend.
pub struct Effort<'a> {
    pub threads: usize,
    /// Is told of the nodes since it was last asked.
    pub must_stop: Box<dyn Fn(u64) -> bool + Sync + 'a>,
}

impl<'a> Effort<'a> {
    pub fn of(&Request { threads, progress, signals, .. }: &Request<'a>) -> Self {
        let must_stop = move |nodes| {
            progress.advance(nodes);
            signals.is_stopped()
        };
        Self { threads, must_stop: Box::new(must_stop) }
    }
}

/// The tables for one set of rules. They serve any number of positions.
pub struct Solver {
    pub game: Mancala,
    net: &'static MancalaNet,
    endings: Endings,
    bounds: Bounds,
}

impl Solver {
    /// With room for the endings of so many stones, and none worked out yet.
    pub fn new(game: &Mancala, ending_stones: u8, megabytes: usize) -> Result<Self, OutOfMemory> {
        let (bounds, net) = (Bounds::new(megabytes)?, MancalaNet::embedded());
        Ok(Self { game: *game, net, endings: Endings::with_room(ending_stones)?, bounds })
    }

    /// With its endings worked out.
    pub fn prepared(
        game: &Mancala,
        ending_stones: u8,
        megabytes: usize,
        request: &Request<'_>,
    ) -> Result<Self, Refusal> {
        let mut solver = Self::new(game, ending_stones, megabytes)?;
        request.progress.begin("endings", endings::positions(ending_stones) as u64);
        (0..ending_stones).try_for_each(|_| solver.grow(&Effort::of(request))).ok_or("stopped")?;
        Ok(solver)
    }

    /// With tables of the sizes that suit a position.
    fn for_request(game: &Mancala, position: &Position, request: &Request<'_>) -> Result<Self, Refusal> {
        let stones = position.in_play();
        if stones > MAX_STONES_IN_PLAY && !request.persists {
            return Err(out_of_reach(format_args!(
                "{stones} stones are in play, and more than {MAX_STONES_IN_PLAY} may take days; --persist tries anyway"
            )));
        }
        let megabytes_of = |stones: u8| endings::positions(stones) >> 20;
        let wanted = MAX_ENDING_STONES.min((f64::from(stones) * ENDING_SHARE) as u8);
        // The endings take twice their size while they are worked out, and the bounds nothing until then.
        let ending_stones = (0..=wanted).rfind(|&stones| 2 * megabytes_of(stones) <= request.megabytes).unwrap_or(0);
        let useful = 1 << ((stones - STONES_FOR_A_MEGABYTE).max(0) / 4);
        Self::prepared(game, ending_stones, (request.megabytes - megabytes_of(ending_stones)).min(useful), request)
    }

    /// The stones of the next endings to be worked out, and how many positions they are.
    pub fn next_endings(&self) -> (u8, usize) {
        let stones = self.endings.stones + 1;
        (stones, endings::positions(stones) - endings::positions(stones - 1))
    }

    /// Works those out, unless it is stopped.
    pub fn grow(&mut self, effort: &Effort<'_>) -> Option<()> {
        self.endings.grow(&self.game, effort)
    }

    /// The least margin that a move leads to if that is `target` or more, and otherwise the most.
    fn test(&self, step: &Step, target: i32, effort: &Effort<'_>) -> Option<i32> {
        let is_worth_threads = i32::from(step.own.total() + step.enemy.total()) > STONES_FOR_A_MEGABYTE;
        let threads = if is_worth_threads { effort.threads } else { 1 };
        let claims = (0..if threads > 1 { CLAIMS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        let team = &Team { effort, claims, is_done: AtomicBool::new(false) };
        let results = on_threads(&mut vec![(); threads], |_, ()| {
            with_cpu!(|cpu| {
                let mut prover = Prover { cpu, solver: self, team, nodes: 0, is_stopped: false };
                let margin = prover.test_move(step, target, true, Node::Cut);
                team.is_done.store(true, Relaxed);
                (!prover.is_stopped).then_some(margin)
            })
        });
        results.into_iter().flatten().next()
    }

    /// The moves of an unfinished position with their likely margins, the likeliest best first.
    fn ranked(&self, position: &Position, effort: &Effort<'_>) -> Vec<(i32, Step)> {
        let team = &Team { effort, claims: Vec::new(), is_done: AtomicBool::new(false) };
        let prover = Prover { cpu: Portable, solver: self, team, nodes: 0, is_stopped: false };
        let depth = FIRST_GUESS_DEPTH.min((position.in_play() - STONES_FOR_A_MEGABYTE) / 3).max(0);
        let steps = position.own.filled_pits().map(|pit| Step::new(&self.game, position.own, position.enemy, pit));
        let mut ranked: Vec<_> = steps.map(|step| (prover.guess(&step, depth, -INFINITE, INFINITE, 0), step)).collect();
        ranked.sort_by_key(|&(guess, _)| -guess);
        ranked
    }

    /// The mover's final margin in an unfinished position, and a move that gets it. None if it is stopped.
    pub fn best(&self, position: &Position, effort: &Effort<'_>) -> Option<(i32, Pit)> {
        let (ranked, stones) = (self.ranked(position, effort), position.in_play());
        // With the sweep every stone counts for somebody, so margins are two apart.
        let stride = 1 + i32::from(self.game.sweep);
        let (guess, first) = ranked[0];
        let guess =
            (guess + STONE * (stones + stride) - STONE * stride / 2).div_euclid(STONE * stride) * stride - stones;
        let (mut least, mut most, mut target) = (-stones, stones, guess);
        while least < most {
            target = target.clamp(least + stride, most);
            match self.test(&first, target, effort)? {
                margin if margin >= target => (least, target) = (margin, margin + stride),
                margin => (most, target) = (margin, margin),
            }
        }
        let mut best = first.pit;
        for (_, step) in &ranked[1..] {
            while let Some(margin) = Some(self.test(step, least + stride, effort)?).filter(|&margin| margin > least) {
                (least, best) = (margin, step.pit);
            }
        }
        Some((position.lead() + least, best))
    }

    /// The moves that it can prove to win before it is stopped. It tries none that seems far worse than the best.
    pub fn winners(&self, position: &Position, effort: &Effort<'_>) -> Vec<Pit> {
        let (ranked, target) = (self.ranked(position, effort), 1 - position.lead());
        let least = (ranked[0].0 - STONE * DOUBTFUL_STONES).max(STONE * (target - DOUBTFUL_STONES));
        let hopeful = ranked.iter().take_while(|&&(guess, _)| guess >= least);
        let tested = hopeful.map_while(|(_, step)| Some((self.test(step, target, effort)?, step.pit)));
        tested.filter(|&(margin, _)| margin >= target).map(|(_, pit)| pit).collect()
    }

    /// The moves that keep a final margin that is known to be the best: all of them, or one.
    fn keepers(&self, position: &Position, margin: i32, wants_all: bool, effort: &Effort<'_>) -> Option<Vec<Pit>> {
        let (target, mut ranked, mut found) = (margin - position.lead(), self.ranked(position, effort), Vec::new());
        let proven = self.bounds.probe(index(position.own, position.enemy));
        ranked.sort_by_key(|(_, step)| proven.least < target || step.pit.number() != proven.best);
        for (_, step) in ranked {
            if (wants_all || found.is_empty()) && self.test(&step, target, effort)? >= target {
                found.push(step.pit);
            }
        }
        found.sort_by_key(|pit| pit.index());
        Some(found)
    }

    /// Perfect play to the end, beginning with a move that keeps the mover's final `margin`.
    fn line(&self, position: &Position, first: Pit, margin: i32, effort: &Effort<'_>) -> Option<Vec<Pit>> {
        let (mut line, mut next) = (vec![first], self.game.after(position, first));
        while !next.is_over() {
            let wanted = if next.mover == position.mover { margin } else { -margin };
            line.push(self.keepers(&next, wanted, false, effort)?[0]);
            next = self.game.after(&next, line[line.len() - 1]);
        }
        Some(line)
    }
}

pub fn solve(game: &Mancala, position: &Position, request: &Request<'_>) -> Result<Solution<Pit>, Refusal> {
    let (mut margin, mut best, mut line) = (position.lead(), Vec::new(), Vec::new());
    if !position.is_over() {
        let solver = Solver::for_request(game, position, request)?;
        let effort = &Effort::of(request);
        request.progress.begin("nodes", 0);
        let first;
        (margin, first) = solver.best(position, effort).ok_or("stopped")?;
        best = if request.all_best {
            solver.keepers(position, margin, true, effort).ok_or("stopped")?
        } else {
            vec![first]
        };
        line = solver.line(position, first, margin, effort).ok_or("stopped")?;
    }
    let first_players = if position.mover == 0 { margin } else { -margin };
    let score = f64::from(first_players.signum() + 1) / 2.0;
    Ok(Solution {
        values: [score, 1.0 - score].into_iter().collect(),
        best,
        line,
        figures: vec![("margin", first_players.into())],
    })
}

#[cfg(test)]
mod tests {
    use gamehouse_core::Random;
    use gamehouse_core::search::Signals;

    use super::*;
    use crate::position::PITS;

    fn by_minimax(game: &Mancala, position: &Position) -> i32 {
        let after = |&pit: &Pit| {
            let next = game.after(position, pit);
            by_minimax(game, &next) * if next.mover == position.mover { 1 } else { -1 }
        };
        game.moves(position).iter().map(after).max().unwrap_or(position.lead())
    }

    #[test]
    fn it_agrees_with_plain_minimax_under_every_rule() {
        let (mut random, signals) = (Random::new(1), Signals::default());
        for round in 0..120 {
            let game = Mancala { stones: 4, sweep: round & 1 == 0, least_prey: round >> 1 & 1 };
            let mut row = || Row((0..=random.below(4)).map(|_| Pit::new(random.below(PITS)).holding(1).0).sum());
            let position = Position::new([(row(), 3), (row(), 1)], round as usize >> 2 & 1);
            let solution = solve(&game, &position, &Request { all_best: true, ..Request::plain(&signals) }).unwrap();
            let sign = |position: &Position| if position.mover == 0 { 1 } else { -1 };
            let first_players = |position: &Position| i128::from(sign(position) * by_minimax(&game, position));
            let keeps = |pit: &Pit| first_players(&game.after(&position, *pit)) == first_players(&position);
            assert_eq!(solution.figures, [("margin", first_players(&position))], "{position:?}");
            assert_eq!(solution.best, position.own.filled_pits().filter(keeps).collect::<Vec<_>>(), "{position:?}");
            let end = solution.line.iter().fold(position, |position, &pit| game.after(&position, pit));
            assert!(end.is_over() && first_players(&end) == first_players(&position), "{position:?}");
        }
    }
}
