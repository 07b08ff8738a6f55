//! The best plan that begins with a given move, if every rival always takes the move that gains most.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use arrayvec::ArrayVec;
use gamehouse_core::cpu::Cpu;
use gamehouse_core::search::Meter;
use gamehouse_core::search::value::Value;
use gamehouse_core::{Game, Player, compiled_for};

use crate::ChineseCheckers;
use crate::eval::{self, Costs};
use crate::moves::{Move, Reach};
use crate::position::Position;

/// The most moves of its own that a player plans. Rivals cannot be foreseen for longer.
pub const MAX_HORIZON: usize = 7;
/// What a gain is worth beside the same gain a move sooner, since the board may have changed by then.
const DISCOUNT: f32 = 0.7;
/// What winning adds to a plan's lead, and a rival's win takes away.
const FINISH: Value = 1500;
/// A move that loses more than this is never planned.
const RETREAT: Value = 60;
/// Plans often make the same moves in another order, so this many are shortlisted for each place in the beam.
const SHORTLIST_PER_PLACE: usize = 3;

/// Some moves of one player, each followed by the rivals' replies.
#[derive(Clone)]
pub struct Plan {
    pub moves: ArrayVec<Move, MAX_HORIZON>,
    /// The lead at the start, and every change in it since, discounted.
    pub promise: Value,
    pub end: Position,
    lead: Value,
    /// Hindering a rival who has this far to go would only put off the win, so it adds nothing to `lead`.
    hopeless: Value,
}

impl Plan {
    /// The plan of no moves, for the player to move.
    pub fn new(position: &Position) -> Self {
        let (player, hopeless) = (position.mover(), eval::hopeless_distance(position));
        let (promise, lead) = (eval::lead(position, player), eval::capped_lead(position, player, hopeless));
        Self { moves: ArrayVec::new(), promise, end: *position, lead, hopeless }
    }

    /// What a change of lead in the plan's next round counts for.
    fn weight(&self) -> f32 {
        self.moves.iter().fold(1.0, |weight, _| weight * DISCOUNT)
    }

    /// The plan with one more round.
    #[inline(always)]
    fn then(&self, game: &ChineseCheckers, own_move: Move) -> Self {
        let (player, mut next) = (self.end.mover(), self.clone());
        next.moves.push(own_move);
        play_round(game, &mut next.end, own_move, |_| ());
        next.lead = eval::capped_lead(&next.end, player, self.hopeless) + finish_bonus(&next.end, player);
        next.promise += (self.weight() * (next.lead - self.lead) as f32) as Value;
        next
    }

    /// Every player's moves, from the position where the plan began.
    pub fn line(&self, game: &ChineseCheckers, mut position: Position) -> Vec<Move> {
        let mut line = Vec::new();
        for &own_move in &self.moves {
            play_round(game, &mut position, own_move, |played| line.push(played));
        }
        line
    }
}

fn finish_bonus(position: &Position, player: Player) -> Value {
    position.winner().map_or(0, |winner| if winner == player { FINISH } else { -FINISH })
}

#[inline(always)]
fn is_over(game: &ChineseCheckers, position: &Position) -> bool {
    position.winner().is_some() || game.is_drawn(position)
}

/// Plays a move and each rival's reply, as far as the game lasts.
#[inline(always)]
fn play_round(game: &ChineseCheckers, position: &mut Position, own_move: Move, mut record: impl FnMut(Move)) {
    let (player, mut next) = (position.mover(), own_move);
    loop {
        record(next);
        position.play(next);
        if position.mover() == player || is_over(game, position) {
            return;
        }
        next = greedy_move(game, position);
    }
}

#[inline(always)]
fn greedy_move(game: &ChineseCheckers, position: &Position) -> Move {
    let costs = Costs::of(position, position.mover());
    let mut best = (Value::MIN, Move::PASS);
    Reach::new(game, position).for_each(
        #[inline(always)]
        |legal| {
            let gain = costs.gain(legal);
            best = if gain > best.0 { (gain, legal) } else { best };
        },
    );
    best.1
}

/// How far and how widely to look.
#[derive(Clone, Copy)]
pub struct Scope {
    /// The moves in a plan, from 1 to [`MAX_HORIZON`].
    pub horizon: usize,
    /// The plans kept after each move.
    pub width: usize,
}

/// A way to extend a plan: what it seems to promise before the replies, the plan's index, and the move.
type Extension = (Value, usize, Move);

/// One thread's beam search. Its lists are kept from plan to plan.
pub struct Beam<'a> {
    game: &'a ChineseCheckers,
    pub meter: Meter<'a>,
    plans: Vec<Plan>,
    longer: Vec<Plan>,
    /// The worst is on top, ready to be replaced.
    shortlist: BinaryHeap<Reverse<Extension>>,
    seen: HashSet<u64>,
}

impl<'a> Beam<'a> {
    pub fn new(game: &'a ChineseCheckers, meter: Meter<'a>) -> Self {
        Self { game, meter, plans: Vec::new(), longer: Vec::new(), shortlist: BinaryHeap::new(), seen: HashSet::new() }
    }

    /// The most promising plan that begins with `first`. One of a single move is found even after a stop.
    pub fn best_plan(&mut self, cpu: impl Cpu, root: &Plan, first: Move, scope: Scope) -> Option<Plan> {
        compiled_for!(cpu, {
            self.plans.clear();
            self.plans.push(root.then(self.game, first));
            self.meter.add(root.end.players() as u64);
            for _ in 1..scope.horizon {
                self.shortlist_extensions(SHORTLIST_PER_PLACE * scope.width);
                self.extend_plans(scope.width);
                if self.meter.is_stopped() {
                    return None;
                }
            }
            self.plans.iter().max_by_key(|plan| plan.promise).cloned()
        })
    }

    #[inline(always)]
    fn shortlist_extensions(&mut self, room: usize) {
        for (index, plan) in self.plans.iter().enumerate().filter(|(_, plan)| !is_over(self.game, &plan.end)) {
            if self.meter.tick() {
                return;
            }
            let (costs, weight) = (Costs::of(&plan.end, plan.end.mover()), plan.weight());
            let moves = self.game.moves(&plan.end);
            let best_gain = moves.iter().map(|&legal| costs.gain(legal)).max().unwrap_or(0);
            for &legal in moves.iter().filter(|&&legal| costs.gain(legal) >= best_gain.min(-RETREAT)) {
                let extension = (plan.promise + (weight * costs.gain(legal) as f32) as Value, index, legal);
                if self.shortlist.len() < room {
                    self.shortlist.push(Reverse(extension));
                } else if let Some(mut worst) = self.shortlist.peek_mut().filter(|worst| worst.0.0 < extension.0) {
                    *worst = Reverse(extension);
                }
            }
        }
    }

    /// Replaces the plans by the best of their extensions, and keeps the best plan that has ended the game.
    #[inline(always)]
    fn extend_plans(&mut self, width: usize) {
        let mut ranked = std::mem::take(&mut self.shortlist).into_vec();
        ranked.sort_unstable();
        self.longer.clear();
        self.seen.clear();
        for Reverse((_, index, legal)) in ranked.drain(..) {
            let plan = &self.plans[index];
            if self.seen.insert(self.game.after(&plan.end, legal).key()) {
                self.longer.push(plan.then(self.game, legal));
                if self.meter.add(plan.end.players() as u64) || self.longer.len() == width {
                    break;
                }
            }
        }
        let ended = self.plans.iter().filter(|plan| is_over(self.game, &plan.end));
        self.longer.extend(ended.max_by_key(|plan| plan.promise).cloned());
        self.shortlist = ranked.into();
        std::mem::swap(&mut self.plans, &mut self.longer);
    }
}
