//! A net's guess at the moves that each player still needs. It sees the board as the player who moved last does.

use std::ops::Range;

use gamehouse_core::formats::envelope::{Format, FormatError};
use gamehouse_core::search::value::Value;
use gamehouse_core::{MAX_PLAYERS, Player};
use gamehouse_nn::{Active, DeepNet, DeepShape, NetFile, Row, Weights, climb, logistic};

use crate::ChineseCheckers;
use crate::gain::Costs;
use crate::holes::{Hole, Holes};
use crate::position::Position;
use crate::star::{CORNERS, HOLES, PLACES, steps_between};

/// One move of the race.
pub const MOVE: Value = 100;
/// A lead that no rival makes up.
pub const DECISIVE_LEAD: Value = 3 * MOVE;
/// What an output of 1 stands for.
pub const MOST_TO_GO: f32 = 64.0 * MOVE as f32;

/// The moves to go over which the rule of thumb loses its say. The last moves gain little ground, and count no less.
const THUMB_FADES: Range<Value> = 10 * MOVE..22 * MOVE;
const WIDTH: usize = 256;
/// The steps from the holes of a target to its tip, all together.
const STEPS_WHEN_FINISHED: u32 = 20;
const MOST_STEPS: usize = 120;
/// The players, and whether swaps are forbidden.
const RULES: [usize; 2] = [MAX_PLAYERS, 1];
const ON_HOLES: usize = CORNERS * HOLES;
const FIRST_RULE: usize = ON_HOLES + CORNERS * MOST_STEPS;
/// For each side a pawn in each hole, then for each side the steps to go, then the rules.
const LADDERS: [usize; ON_HOLES + CORNERS + RULES.len()] = {
    let mut ladders = [1; _];
    let (steps, rules) = ladders.split_at_mut(ON_HOLES).1.split_at_mut(CORNERS);
    steps.copy_from_slice(&[MOST_STEPS; CORNERS]);
    rules.copy_from_slice(&RULES);
    ladders
};
/// An output for each side. The viewer's own matters most, and then the one across.
pub const SHAPE: DeepShape = DeepShape { ladders: &LADDERS, width: WIDTH, importance: &[1.0, 0.2, 0.2, 0.7, 0.2, 0.2] };

/// By the viewer's target, each hole's number once the board is turned to bring that target to the top.
static TURNED: [[u8; Hole::SLOTS]; CORNERS] = {
    let mut table = [[0; _]; _];
    let mut index = 0;
    while index < HOLES {
        let (mut place, mut corner) = (PLACES[index], 0);
        while corner < CORNERS {
            table[corner][Hole::at(place).slot()] = index as u8;
            (place, corner) = (place.turned(), corner + 1);
        }
        assert!(steps_between(place, PLACES[index]) == 0);
        index += 1;
    }
    table
};

/// What each player still needs, in hundredths of a move.
pub type ToGo = [Value; MAX_PLAYERS];

pub struct StarNet(DeepNet<WIDTH>);

impl NetFile for StarNet {
    const FORMAT: Format = Format { magic: *b"GHSTRNET", version: 1, what: "a Gamehouse Chinese checkers net" };

    fn read(weights: &mut Weights<'_>) -> Result<Self, FormatError> {
        DeepNet::read(&SHAPE, weights).map(Self)
    }

    fn embedded() -> &'static Self {
        gamehouse_nn::embedded!(StarNet, "../data/chinese-checkers.net")
    }
}

/// What the net was last shown from one player's side.
#[derive(Clone, Copy, Default)]
struct Sight {
    pawns: [Holes; MAX_PLAYERS],
    steps: [u32; MAX_PLAYERS],
}

/// For each viewer, the last position that was judged and its sums, since the next differs little. They are begun
/// afresh under other rules.
#[derive(Default)]
pub struct Views {
    rules: [u32; RULES.len()],
    by_viewer: [Option<(Sight, Row<WIDTH>)>; MAX_PLAYERS],
}

impl StarNet {
    /// Nobody needs fewer moves than they have pawns outside their target.
    #[inline(always)]
    pub fn to_go(&self, views: &mut Views, game: &ChineseCheckers, position: &Position) -> ToGo {
        let (rules, mut on, mut off) = (rules(position, game.swap), Active::new(), Active::new());
        if views.rules != rules {
            *views = Views { rules, ..Views::default() };
        }
        let (sight, sums) = views.by_viewer[position.last_mover()].get_or_insert_with(|| {
            climb(&mut on, FIRST_RULE, RULES, rules);
            (Sight::default(), self.0.blank())
        });
        sight.follow(position, &mut on, &mut off);
        let (outputs, mut to_go) = (self.0.outputs_after(sums, &on, &off).map(logistic), ToGo::default());
        for (player, to_go) in to_go.iter_mut().enumerate().take(position.players()) {
            let outside = (*position.pawns(player) - *position.target(player).holes()).count() as Value;
            let guess = (MOST_TO_GO * outputs[side(position, player)]) as Value;
            *to_go = if outside == 0 { 0 } else { guess.max(MOVE * outside) };
        }
        to_go
    }

    /// The mover's lead in a game of two. Having the move is worth half of one. Far from the end the rule of thumb has
    /// an equal say, since an opponent would steer into the errors of either alone.
    #[inline(always)]
    pub fn duel_value(&self, views: &mut Views, game: &ChineseCheckers, position: &Position) -> Value {
        let (to_go, mover) = (self.to_go(views, game, position), position.mover());
        let by_thumb = |player: Player| Costs::of(position, player).to_go(position.pawns(player));
        let (net_lead, thumb_lead) = (to_go[mover ^ 1] - to_go[mover], by_thumb(mover ^ 1) - by_thumb(mover));
        let say = (to_go[0].min(to_go[1]) - THUMB_FADES.start).clamp(0, THUMB_FADES.len() as Value);
        net_lead + (thumb_lead - net_lead) * say / (2 * THUMB_FADES.len() as Value) + MOVE / 2
    }
}

/// Which inputs and which output are a player's: the corners from the viewer's target to theirs.
#[inline(always)]
pub fn side(position: &Position, player: Player) -> usize {
    (CORNERS + usize::from(position.target(player).0) - usize::from(position.target(position.last_mover()).0)) % CORNERS
}

#[inline(always)]
fn rules(position: &Position, swap: bool) -> [u32; RULES.len()] {
    [position.players() as u32, (!swap).into()]
}

impl Sight {
    /// Becomes that of a position, and lists the inputs that change.
    #[inline(always)]
    fn follow(&mut self, position: &Position, on: &mut Active, off: &mut Active) {
        let turned = &TURNED[usize::from(position.target(position.last_mover()).0)];
        for player in 0..position.players() {
            let (old, new) = (self.pawns[player], *position.pawns(player));
            if old == new {
                continue;
            }
            let (side, costs, mut steps) = (side(position, player), Costs::of(position, player), self.steps[player]);
            let input = |pawn: Hole| (side * HOLES) as u16 + u16::from(turned[pawn.slot()]);
            let (mut arrived, mut left) = (new - old, old - new);
            while let Some(pawn) = arrived.take_first() {
                on.push(input(pawn));
                steps += costs.steps_to_tip(pawn);
            }
            while let Some(pawn) = left.take_first() {
                off.push(input(pawn));
                steps -= costs.steps_to_tip(pawn);
            }
            let first = ON_HOLES + side * MOST_STEPS;
            climb(off, first, [MOST_STEPS], [self.steps[player].saturating_sub(STEPS_WHEN_FINISHED)]);
            climb(on, first, [MOST_STEPS], [steps - STEPS_WHEN_FINISHED]);
            (self.pawns[player], self.steps[player]) = (new, steps);
        }
    }
}

pub fn active(position: &Position, swap: bool) -> Active {
    let mut active = Active::new();
    Sight::default().follow(position, &mut active, &mut Active::new());
    climb(&mut active, FIRST_RULE, RULES, rules(position, swap));
    active
}

#[cfg(test)]
mod tests {
    use gamehouse_core::{Game, Random};
    use gamehouse_testkit::game_with;

    use super::*;

    #[test]
    fn kept_sums_give_what_fresh_ones_do() {
        let (net, mut views, mut random) = (StarNet::embedded(), Views::default(), Random::new(1));
        for options in ["", "Players=6", "Players=6 Swap=false", "Players=3"] {
            let game = game_with::<ChineseCheckers>(options);
            let mut position = game.start();
            for _ in 0..100 {
                position.play(random.pick(&game.moves(&position)));
                assert_eq!(net.to_go(&mut views, &game, &position), net.to_go(&mut Views::default(), &game, &position));
            }
        }
    }
}
