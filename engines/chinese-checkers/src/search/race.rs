//! What a plan is worth, on a simple view of what the rivals will do.

use arrayvec::ArrayVec;
use gamehouse_core::search::value::Value;
use gamehouse_core::{Game, MAX_PLAYERS};
use gamehouse_nn::logistic;

use super::habit::Habits;
use super::judge::Judge;
use crate::ChineseCheckers;
use crate::eval::{MOVE, ToGo, Views};
use crate::moves::Move;
use crate::position::Position;

const LONGEST_SPRINT: usize = 24;
/// The most moves of its own that a player plans against one rival, and among several, who are harder to foresee.
const FORESIGHTS: [usize; 2] = [10, 7];
/// What a gain is worth in each case beside the same gain a move sooner, since the board may have changed by then.
const DISCOUNTS: [f32; 2] = [0.9, 0.7];
/// What it is worth if every rival loses a move. Those who are nearest their targets have most of that.
const SPITE: f32 = 0.85;
/// A rival who is this far behind the nearest has about half the share: a base, and a part of the way to go.
const DOUBT: f32 = 60.0;
const DOUBT_PER_DISTANCE: f32 = 0.1;
/// Hindering a rival who is further behind than this would only put off the win.
const HOPELESS: Value = 5 * MOVE;
/// What winning adds to a plan, and a rival's win takes away.
const FINISH: Value = 3 * MOVE;

/// What a plan supposes.
#[derive(Clone, Copy)]
pub enum Rivals<'a> {
    /// Each takes the move that their habit likes best.
    Greedy(&'a Habits),
    /// They stay where they are, so all that counts is the number of moves to the finish.
    Still,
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
pub struct Extension {
    pub promise: Value,
    standing: Value,
    pub own_move: Move,
}

/// What all the plans of one search share.
pub struct Race<'a> {
    pub game: &'a ChineseCheckers,
    judge: Judge<'a>,
    pub start: &'a Position,
    rivals: Rivals<'a>,
    pub to_go: ToGo,
    /// What each player's loss of a move is worth.
    spite: [f32; MAX_PLAYERS],
}

impl<'a> Race<'a> {
    pub fn new(game: &'a ChineseCheckers, judge: Judge<'a>, start: &'a Position, rivals: Rivals<'a>) -> Self {
        let to_go = judge.to_go(&mut Views::default(), game, start);
        // Two players plan only when there is no need to hinder.
        let hinders = start.players() > 2 && matches!(rivals, Rivals::Greedy(_));
        Self { game, judge, start, rivals, to_go, spite: if hinders { spite(start, &to_go) } else { [0.0; _] } }
    }

    #[inline(always)]
    pub fn is_sprint(&self) -> bool {
        matches!(self.rivals, Rivals::Still)
    }

    /// The moves in a plan at a depth.
    pub fn horizon(&self, depth: usize) -> usize {
        if self.is_sprint() {
            (depth * depth).min(LONGEST_SPRINT)
        } else {
            depth.min(FORESIGHTS[usize::from(self.start.players() > 2)])
        }
    }

    /// The plan of no moves.
    pub fn root(&self) -> Plan {
        Plan { moves: ArrayVec::new(), promise: 0, end: *self.start, standing: 0 }
    }

    /// What a change in a plan's next round counts for.
    fn weight(&self, plan: &Plan) -> f32 {
        let discount = if self.is_sprint() { 1.0 } else { DISCOUNTS[usize::from(self.start.players() > 2)] };
        plan.moves.iter().fold(1.0, |weight, _| weight * discount)
    }

    /// A plan's next move, which leads to `next`.
    #[inline(always)]
    pub fn extension(&self, views: &mut Views, plan: &Plan, own_move: Move, next: &Position) -> Extension {
        let (player, rounds) = (self.start.mover(), plan.moves.len() as Value);
        let (to_go, mut hindrance) = (self.judge.to_go(views, self.game, next), 0.0);
        let hopeless = self.to_go[player] + HOPELESS;
        for (rival, spite) in self.spite.iter().enumerate().take(next.players()) {
            hindrance +=
                spite * ((to_go[rival] + MOVE * rounds).min(hopeless) - self.to_go[rival].min(hopeless)) as f32;
        }
        let saved = self.to_go[player] - to_go[player] - MOVE * (rounds + 1);
        let standing = saved + hindrance as Value + self.bonus(next);
        let promise = plan.promise + (self.weight(plan) * (standing - plan.standing) as f32) as Value;
        Extension { promise, standing, own_move }
    }

    #[inline(always)]
    fn bonus(&self, position: &Position) -> Value {
        match position.winner() {
            Some(winner) if winner != self.start.mover() => -FINISH,
            Some(_) if !self.is_sprint() => FINISH,
            _ => 0,
        }
    }

    /// A plan with one more round. `seed` settles the rivals' ties.
    #[inline(always)]
    pub fn extended(&self, plan: &Plan, Extension { promise, standing, own_move }: Extension, seed: u64) -> Plan {
        let mut next = Plan { promise, standing, ..plan.clone() };
        next.moves.push(own_move);
        next.end.play(own_move);
        if self.is_sprint() {
            next.end = next.end.with_mover(self.start.mover());
        } else if !self.is_over(&next.end) {
            self.reply(&mut next.end, seed, |_| ());
            next.promise += (self.weight(plan) * self.bonus(&next.end).min(0) as f32) as Value;
        }
        next
    }

    #[inline(always)]
    pub fn is_over(&self, position: &Position) -> bool {
        position.winner().is_some() || self.game.is_drawn(position)
    }

    /// Plays each rival's likely move, as far as the game lasts.
    #[inline(always)]
    fn reply(&self, position: &mut Position, seed: u64, mut record: impl FnMut(Move)) {
        let habits = if let Rivals::Greedy(habits) = self.rivals { habits } else { &Habits::UNKNOWN };
        while position.mover() != self.start.mover() && !self.is_over(position) {
            let reply = habits.of(position.mover()).choice(self.game, position, seed);
            record(reply);
            position.play(reply);
        }
    }

    /// A plan with the likely replies, as far as they let it be played.
    pub fn line(&self, plan: &Plan) -> Vec<Move> {
        let (mut position, mut line) = (*self.start, Vec::new());
        for &own_move in &plan.moves {
            if !line.is_empty() && (self.is_over(&position) || !self.game.moves(&position).contains(&own_move)) {
                break;
            }
            line.push(own_move);
            position.play(own_move);
            self.reply(&mut position, 0, |reply| line.push(reply));
        }
        line
    }
}

/// Shares [`SPITE`] among the mover's rivals.
fn spite(position: &Position, to_go: &ToGo) -> [f32; MAX_PLAYERS] {
    let rivals = (0..position.players()).filter(|&rival| rival != position.mover());
    let nearest = rivals.clone().map(|rival| to_go[rival]).min().unwrap_or(0);
    let mut threats = [0.0; MAX_PLAYERS];
    for rival in rivals {
        threats[rival] = logistic((nearest - to_go[rival]) as f32 / (DOUBT + DOUBT_PER_DISTANCE * nearest as f32));
    }
    let total: f32 = threats.iter().sum();
    threats.map(|threat| SPITE * threat / total)
}
