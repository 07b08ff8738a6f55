//! The five cubeless chances of a position, by a formula. Its terms are measured in pips.
//!
//! Only IEEE arithmetic and square roots are used, so every machine gets the same bits.

use crate::board::{BAR, BOARD, Board, CHECKERS, HOME, Points, Side, each, highest, mirrored, size_of_loss};

/// How a game would end with no cube, for the player about to roll. Each chance includes the larger results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    pub win: f32,
    pub win_gammon: f32,
    pub win_backgammon: f32,
    pub lose_gammon: f32,
    pub lose_backgammon: f32,
}

/// The worth of being on roll.
const HALF_A_ROLL: f32 = 4.0;
/// Turns a lead, over the root of the race's length, into log odds.
const RACE_STEEPNESS: f32 = 1.45;
/// Hits make any lead less sure than in a race.
const CONTACT_STEEPNESS: f32 = 1.0 / 45.0;
/// Log odds beyond this would round to certainty, and leave nothing to choose plays by.
const MAX_LOG_ODDS: f32 = 12.0;

/// What bearing off wastes at the least.
const LEAST_WASTE: f32 = 7.0;
/// Further waste for each checker on points 1 to 3.
const LOW_POINT_WASTE: [f32; 3] = [1.6, 0.9, 0.35];
/// However near they are, checkers come off no faster than this.
const PIPS_PER_CHECKER_OFF: f32 = 3.5;
/// Bringing a checker home seldom uses a die exactly.
const WASTE_PER_STRAGGLER: f32 = 0.7;

/// The worth of holding each point. From 18 up they are anchors.
#[rustfmt::skip]
const POINT_WORTH: [f32; 26] = [
    0.0,
    2.0, 5.0, 8.0, 12.0, 15.0, 16.0,
    9.0, 7.0, 5.0, 3.5, 3.0, 2.0,
    3.0, 2.0, 2.0, 2.0, 2.0, 8.0,
    6.0, 11.0, 10.0, 7.0, 4.0, 2.0,
    0.0,
];
/// The worth of so many points held among some six in a row in front of the opponent's last checker.
const BLOCK_WORTH: [f32; 7] = [0.0, 0.0, 0.0, 2.0, 8.0, 20.0, 42.0];
/// The cost of being on the bar, by the points closed against it.
const BAR_COST: [f32; 7] = [2.0, 3.0, 6.0, 10.0, 17.0, 28.0, 45.0];
/// Each of these checkers still has to escape.
const BACK_POINTS: Points = !0 << 19;
const BACK_CHECKER_COST: f32 = 2.5;
/// A checker on the two lowest points can never again block or hit.
const DEAD_POINTS: Points = 0b110;
const DEAD_CHECKER_COST: f32 = 3.0;
const STACK_COST: f32 = 1.2;
/// A checker that is off cannot be hit.
const OFF_WORTH: f32 = 2.5;

/// The chance of a hit by the first shooter within six pips of a blot, and by each further one.
const DIRECT_SHOT: f32 = 0.33;
const FURTHER_SHOT: f32 = 0.2;
/// And by each shooter that needs both dice.
const INDIRECT_SHOT: f32 = 0.07;
const MAX_SHOT: f32 = 0.75;
/// A hit costs this much beyond its pips and the time on the bar.
const LOST_TEMPO: f32 = 5.0;
/// The player on roll will clear up most blots before they can be hit.
const RISK_ON_ROLL: f32 = 0.2;

/// While there is contact, the log odds that a win is a gammon begin here. They rise with the chance to win, and with
/// the pips that the loser needs to bear one off.
const GAMMON_BIAS: f32 = -4.7;
const GAMMON_PER_WIN: f32 = 3.4;
const GAMMON_PER_PIP: f32 = 0.02;
const BACKGAMMONS_PER_GAMMON: f32 = 0.03;

#[inline(always)]
pub fn evaluate(board: &Board) -> Chances {
    let Board { own, other } = *board;
    if board.is_finished() {
        let sizes = |winner: Side, loser| [1, 2, 3].map(|size| winner.occupied() == 0 && size_of_loss(loser) >= size);
        let ([win, win_gammon, win_backgammon], [_, lose_gammon, lose_backgammon]) =
            (sizes(own, other).map(f32::from), sizes(other, own).map(f32::from));
        return Chances { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon };
    }
    let (own_race, other_race) = (race_length(own), race_length(other));
    let has_contact = board.has_contact();
    let win = if has_contact {
        let lead = other_race - own_race + standing(own, other, RISK_ON_ROLL) - standing(other, own, 1.0);
        logistic((lead + HALF_A_ROLL) * CONTACT_STEEPNESS)
    } else {
        finishes_first(own_race - HALF_A_ROLL, other_race)
    };
    let [win_gammon, win_backgammon] = big_wins(win, own_race - HALF_A_ROLL, other, has_contact);
    let [lose_gammon, lose_backgammon] = big_wins(1.0 - win, other_race + HALF_A_ROLL, own, has_contact);
    Chances { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon }
}

/// The pips that a side must roll to bear everything off, waste included.
#[inline(always)]
fn race_length(side: Side) -> f32 {
    let low_waste: f32 = (1..).zip(LOW_POINT_WASTE).map(|(point, waste)| waste * side.on(point) as f32).sum();
    let waste = LEAST_WASTE + low_waste + WASTE_PER_STRAGGLER * side.within(!HOME) as f32;
    (side.pips() as f32 + waste).max(PIPS_PER_CHECKER_OFF * side.remaining() as f32)
}

#[inline(always)]
fn finishes_first(length: f32, other_length: f32) -> f32 {
    logistic(RACE_STEEPNESS * (other_length - length) / (length + other_length).sqrt())
}

/// All that matters while there is contact, apart from the race. `risk` weighs the side's blots.
#[inline(always)]
fn standing(side: Side, enemy: Side, risk: f32) -> f32 {
    // Only what lies ahead of the enemy's last checker is in its way, or in its reach.
    let in_play = BOARD & !0 << (BAR - highest(enemy.occupied()));
    let points: f32 = each(side.held() & BOARD).map(|point| POINT_WORTH[usize::from(point)]).sum();
    let block = BLOCK_WORTH[longest_block(side.held() & in_play)];
    let bar_cost = BAR_COST[(enemy.held() & HOME).count_ones() as usize];
    let faults = bar_cost * side.on(BAR) as f32
        + BACK_CHECKER_COST * side.within(BACK_POINTS) as f32
        + DEAD_CHECKER_COST * side.within(DEAD_POINTS) as f32
        + STACK_COST * (side.within(side.stacked()) - 3 * side.stacked().count_ones()) as f32;
    let off = OFF_WORTH * (CHECKERS - side.remaining()) as f32;
    points + block + off - faults - risk * exposure(side.blots() & in_play, enemy, bar_cost)
}

/// The most points held among six in a row, from the home board to the midpoint.
#[inline(always)]
fn longest_block(held: Points) -> usize {
    (0..7).map(|shift| (held & HOME << shift).count_ones() as usize).fold(0, usize::max)
}

/// What some blots can expect to lose to the enemy's next roll.
#[inline(always)]
fn exposure(blots: Points, enemy: Side, bar_cost: f32) -> f32 {
    // In the blots' numbers the enemy's bar is point 0. With two there, no other checker is likely to move.
    let on_bar = enemy.on(BAR);
    let shooters = Points::from(on_bar > 0) | if on_bar < 2 { mirrored(enemy.occupied()) } else { 0 };
    let loss = |blot: u8| {
        let behind = u64::from(shooters) << 12 >> blot;
        let (direct, indirect) = ((behind >> 6 & 0x3f).count_ones(), (behind & 0x3c).count_ones());
        let direct_chance = if direct == 0 { 0.0 } else { DIRECT_SHOT + FURTHER_SHOT * (direct - 1) as f32 };
        let chance = (direct_chance + INDIRECT_SHOT * indirect as f32).min(MAX_SHOT);
        chance * (f32::from(BAR - blot) + LOST_TEMPO + bar_cost)
    };
    each(blots).map(loss).sum()
}

/// The chances of a gammon and a backgammon for a side with this chance to win and this far to go.
#[inline(always)]
fn big_wins(win: f32, length: f32, loser: Side, has_contact: bool) -> [f32; 2] {
    if loser.remaining() < CHECKERS {
        return [0.0; 2];
    }
    let pips_above = |point: u8| {
        let stragglers = each(loser.occupied() & !1 << point);
        stragglers.map(|from| (f32::from(from - point) + WASTE_PER_STRAGGLER) * loser.on(from) as f32).sum::<f32>()
    };
    let to_first_off = pips_above(6) + LEAST_WASTE;
    if has_contact {
        let gammon = win * logistic(GAMMON_BIAS + GAMMON_PER_WIN * win + GAMMON_PER_PIP * to_first_off);
        return [gammon, BACKGAMMONS_PER_GAMMON * gammon];
    }
    let gammon = finishes_first(length, to_first_off).min(win);
    let is_trapped = loser.occupied() & BACK_POINTS != 0;
    [gammon, if is_trapped { finishes_first(length, pips_above(18) + HALF_A_ROLL).min(gammon) } else { 0.0 }]
}

/// `1 / (1 + e^-x)`, with the power taken as `(1 + |x| / 64)^64`.
#[inline(always)]
fn logistic(log_odds: f32) -> f32 {
    let odds = (0..6).fold(1.0 + log_odds.abs().min(MAX_LOG_ODDS) / 64.0, |power, _| power * power);
    (if log_odds < 0.0 { 1.0 } else { odds }) / (1.0 + odds)
}
