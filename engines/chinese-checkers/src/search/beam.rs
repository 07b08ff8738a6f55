//! The best plan that begins with a given move, on a simple view of what the rivals will do.

use std::cmp::Reverse;
use std::collections::HashSet;

use arrayvec::ArrayVec;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::search::Meter;
use gamehouse_core::search::value::Value;
use gamehouse_core::{Game, compiled_for};

use crate::ChineseCheckers;
use crate::eval::{DECISIVE_LEAD, MOVE, StarNet, ToGo, Views};
use crate::gain::Costs;
use crate::moves::{Move, Reach};
use crate::position::Position;

const LONGEST_SPRINT: usize = 24;
/// The most moves of its own that a player plans among rivals, who cannot be foreseen for longer.
const LONGEST_FORESIGHT: usize = 7;
/// What a gain is worth beside the same gain a move sooner, since the board may have changed by then.
const DISCOUNT: f32 = 0.7;
/// What the average rival's loss of a move is worth.
const SPITE: f32 = 0.5;
/// What winning adds to a plan, and a rival's win takes away.
const FINISH: Value = 3 * MOVE;

/// What a plan supposes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rivals {
    /// Each takes the move that gains most.
    Greedy,
    /// They stay where they are, so all that counts is the number of moves to the finish.
    Still,
}

impl Rivals {
    /// The moves in a plan at a depth.
    pub fn horizon(self, depth: usize) -> usize {
        match self {
            Self::Greedy => depth.min(LONGEST_FORESIGHT),
            Self::Still => (depth * depth).min(LONGEST_SPRINT),
        }
    }
}

/// Some moves of one player, each followed by the rivals' replies.
#[derive(Clone)]
pub struct Plan {
    pub moves: ArrayVec<Move, LONGEST_SPRINT>,
    /// Every change of the standing, discounted.
    pub promise: Value,
    pub end: Position,
    /// How much better things stand after the last own move than the net expected at the start.
    standing: Value,
}

/// A way to extend a plan, before the replies.
#[derive(Clone, Copy)]
struct Extension {
    promise: Value,
    standing: Value,
    plan: usize,
    own_move: Move,
}

/// What all the plans of one search share.
pub struct Race<'a> {
    game: &'a ChineseCheckers,
    net: &'a StarNet,
    start: &'a Position,
    rivals: Rivals,
    pub to_go: ToGo,
}

impl<'a> Race<'a> {
    pub fn new(game: &'a ChineseCheckers, net: &'a StarNet, start: &'a Position, rivals: Rivals) -> Self {
        Self { game, net, start, rivals, to_go: net.to_go(&mut Views::default(), game, start) }
    }

    /// What a change in a plan's next round counts for.
    fn weight(&self, plan: &Plan) -> f32 {
        if self.rivals == Rivals::Still { 1.0 } else { plan.moves.iter().fold(1.0, |weight, _| weight * DISCOUNT) }
    }

    #[inline(always)]
    fn judge(&self, views: &mut Views, plan: &Plan, index: usize, own_move: Move, next: &Position) -> Extension {
        let (player, rounds) = (self.start.mover(), plan.moves.len() as Value);
        let (to_go, mut hindrance) = (self.net.to_go(views, self.game, next), 0);
        // Hindering a rival who is far behind would only put off the win.
        let hopeless = self.to_go[player] + DECISIVE_LEAD;
        for rival in (0..next.players()).filter(|&rival| rival != player && self.rivals == Rivals::Greedy) {
            hindrance += (to_go[rival] + MOVE * rounds).min(hopeless) - self.to_go[rival].min(hopeless);
        }
        let saved = self.to_go[player] - to_go[player] - MOVE * (rounds + 1);
        let standing = saved + (SPITE * hindrance as f32 / (next.players() - 1) as f32) as Value + self.bonus(next);
        let promise = plan.promise + (self.weight(plan) * (standing - plan.standing) as f32) as Value;
        Extension { promise, standing, plan: index, own_move }
    }

    #[inline(always)]
    fn bonus(&self, position: &Position) -> Value {
        match position.winner() {
            Some(winner) if winner != self.start.mover() => -FINISH,
            Some(_) if self.rivals == Rivals::Greedy => FINISH,
            _ => 0,
        }
    }

    /// A plan with one more round.
    #[inline(always)]
    fn extended(&self, plan: &Plan, Extension { promise, standing, own_move, .. }: Extension) -> Plan {
        let mut next = Plan { promise, standing, ..plan.clone() };
        next.moves.push(own_move);
        next.end.play(own_move);
        if self.rivals == Rivals::Still {
            next.end = next.end.with_mover(self.start.mover());
        } else if !self.is_over(&next.end) {
            self.reply(&mut next.end, |_| ());
            next.promise += (self.weight(plan) * self.bonus(&next.end).min(0) as f32) as Value;
        }
        next
    }

    #[inline(always)]
    fn is_over(&self, position: &Position) -> bool {
        position.winner().is_some() || self.game.is_drawn(position)
    }

    /// Plays each rival's greedy move, as far as the game lasts.
    #[inline(always)]
    fn reply(&self, position: &mut Position, mut record: impl FnMut(Move)) {
        while position.mover() != self.start.mover() && !self.is_over(position) {
            let (costs, mut best) = (Costs::of(position, position.mover()), (Value::MIN, Move::PASS));
            Reach::new(self.game, position).for_each(
                #[inline(always)]
                |legal| best = if costs.gain(legal) > best.0 { (costs.gain(legal), legal) } else { best },
            );
            record(best.1);
            position.play(best.1);
        }
    }

    /// A plan with greedy replies, as far as they let it be played.
    pub fn line(&self, plan: &Plan) -> Vec<Move> {
        let (mut position, mut line) = (*self.start, Vec::new());
        for &own_move in &plan.moves {
            if !line.is_empty() && (self.is_over(&position) || !self.game.moves(&position).contains(&own_move)) {
                break;
            }
            line.push(own_move);
            position.play(own_move);
            self.reply(&mut position, |reply| line.push(reply));
        }
        line
    }
}

/// How far and how widely to look.
#[derive(Clone, Copy)]
pub struct Scope {
    /// The moves in a plan.
    pub horizon: usize,
    /// The plans kept after each move.
    pub width: usize,
}

/// One thread's beam search. Its lists are kept from plan to plan.
pub struct Beam<'a> {
    race: &'a Race<'a>,
    pub meter: Meter<'a>,
    views: Views,
    plans: Vec<Plan>,
    extensions: Vec<Extension>,
    seen: HashSet<u64>,
}

impl<'a> Beam<'a> {
    pub fn new(race: &'a Race<'a>, meter: Meter<'a>) -> Self {
        Self { race, meter, views: Views::default(), plans: Vec::new(), extensions: Vec::new(), seen: HashSet::new() }
    }

    /// The most promising plan that begins with `first`. One of a single move is found even after a stop.
    pub fn best_plan(&mut self, cpu: impl Cpu, first: Move, scope: Scope) -> Option<Plan> {
        compiled_for!(cpu, {
            let (race, mut ended) = (self.race, None::<Plan>);
            let root = Plan { moves: ArrayVec::new(), promise: 0, end: *race.start, standing: 0 };
            self.plans.clear();
            self.plans.push(
                race.extended(&root, race.judge(&mut self.views, &root, 0, first, &race.game.after(race.start, first))),
            );
            self.meter.tick();
            self.seen.clear();
            for _ in 1..scope.horizon {
                let over = self.plans.extract_if(.., |plan| race.is_over(&plan.end));
                ended = over.chain(ended).max_by_key(|plan| plan.promise);
                // No later finish is a shorter one.
                if race.rivals == Rivals::Still
                    && ended.as_ref().is_some_and(|plan| plan.end.has_finished(race.start.mover()))
                {
                    return ended;
                }
                self.extend_plans(scope.width)?;
            }
            self.plans.drain(..).chain(ended).max_by_key(|plan| plan.promise)
        })
    }

    /// Replaces the plans by the best of their extensions, unless the search is stopped.
    #[inline(always)]
    fn extend_plans(&mut self, width: usize) -> Option<()> {
        let race = self.race;
        self.extensions.clear();
        for (index, plan) in self.plans.iter().enumerate() {
            let (moves, costs) = (race.game.moves(&plan.end), Costs::of(&plan.end, plan.end.mover()));
            let moves = if race.rivals == Rivals::Still { moves } else { costs.onward(&moves).collect() };
            for &own_move in &moves {
                let next = race.game.after(&plan.end, own_move);
                // The plans are in order, so the first way to a position is the best.
                if self.seen.insert(next.key()) || moves.len() == 1 {
                    self.extensions.push(race.judge(&mut self.views, plan, index, own_move, &next));
                }
            }
            if self.meter.add(moves.len() as u64) {
                return None;
            }
        }
        let order = |extension: &Extension| (Reverse(extension.promise), extension.plan, extension.own_move);
        if self.extensions.len() > width {
            self.extensions.select_nth_unstable_by_key(width, order);
            self.extensions.truncate(width);
        }
        self.extensions.sort_unstable_by_key(order);
        let mut longer = Vec::with_capacity(self.extensions.len());
        for &extension in &self.extensions {
            longer.push(race.extended(&self.plans[extension.plan], extension));
        }
        // A plan that leads nowhere new stays as it is.
        if !longer.is_empty() {
            self.plans = longer;
        }
        Some(())
    }
}
