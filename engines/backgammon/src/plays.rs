//! The ways to play a roll.
//!
//! Any legal steps stay legal when sorted from the highest point down, so only that order is tried. That gives each
//! play in its canonical spelling. Only three kinds of twin can still arise, and [`two_dice`] leaves them out by rule,
//! so no positions are ever compared.

use crate::board::{BAR, Board, HOME, OFF, Points, Side, each, highest, mirrored};
use crate::moves::Dice;

/// A double moves four of 15 checkers, with repetition and in no order.
pub const MAX_PLAYS: usize = 18 * 17 * 16 * 15 / 24;

/// Up to four steps, the last in the lowest byte. A step is its first point times 8, plus its die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play([u8; 4]);

impl Play {
    pub(crate) const PASS: Self = Self([0; 4]);

    #[inline(always)]
    pub(crate) fn then(self, from: u8, die: u8) -> Self {
        Self((u32::from_le_bytes(self.0) << 8 | u32::from(from << 3 | die)).to_le_bytes())
    }

    /// Its steps as one word, which is 0 for none.
    pub(crate) fn packed(self) -> u32 {
        u32::from_le_bytes(self.0)
    }

    pub(crate) fn from_packed(packed: u32) -> Self {
        Self(packed.to_le_bytes())
    }

    /// Each step's first point and die.
    pub(crate) fn starts_and_dice(self) -> impl Iterator<Item = (u8, u8)> {
        self.0.into_iter().rev().filter(|&step| step != 0).map(|step| (step >> 3, step & 7))
    }

    /// Each step's first point and last, in canonical order.
    #[inline(always)]
    pub(crate) fn steps(self) -> impl Iterator<Item = (u8, u8)> {
        let packed = u32::from_le_bytes(self.0);
        let mut rest = packed.unbounded_shl(packed.leading_zeros() & !7);
        std::iter::from_fn(move || {
            let step = (rest >> 24) as u8;
            rest <<= 8;
            (step != 0).then_some((step >> 3, (step >> 3).saturating_sub(step & 7)))
        })
    }

    /// The board after this play, still from the mover's side.
    #[inline(always)]
    pub(crate) fn made_on(self, board: &Board) -> Board {
        let (mut own, mut landings) = (board.own, 0);
        for (from, to) in self.steps() {
            own = own.moved(from, to);
            landings |= 1 << (BAR - to);
        }
        Board { own, other: board.other.hit(landings & board.other.occupied() & !(1 << BAR)) }
    }
}

/// Visits every legal play once, or [`Play::PASS`] if there is none.
#[inline(always)]
pub fn for_each(board: &Board, dice: Dice, mut visit: impl FnMut(Play)) {
    let visit_all = |start: Play, last: Points, die| each(last).for_each(|from| visit(start.then(from, die)));
    if !for_each_family(board, dice, visit_all) {
        visit(Play::PASS);
    }
}

#[inline(always)]
pub fn count(board: &Board, dice: Dice) -> u32 {
    let mut plays = 0;
    for_each_family(board, dice, |_, last, _| plays += last.count_ones());
    plays.max(1)
}

/// Visits the plays in families that differ only in their last step: the steps before it, the points that it may
/// start from, and its die. Says whether there was any play.
#[inline(always)]
pub fn for_each_family(board: &Board, dice: Dice, visit: impl FnMut(Play, Points, u8)) -> bool {
    let open = open_points(board);
    if dice.high() == dice.low() {
        double(board.own, open, dice.high(), visit)
    } else {
        two_dice(board, open, dice, visit)
    }
}

/// The points that a die can move a checker from, whatever that leaves for the other dice.
pub fn movable(board: &Board, die: u8) -> Points {
    starts(board.own.occupied(), open_points(board), die)
}

#[inline(always)]
fn open_points(board: &Board) -> Points {
    !mirrored(board.other.held()) & !(1 << OFF)
}

/// Which of the `occupied` points a die can move a checker from.
#[inline(always)]
fn starts(occupied: Points, open: Points, die: u8) -> Points {
    let onto_open = occupied & open << die;
    if occupied >= 1 << BAR {
        onto_open & 1 << BAR
    } else if occupied & !HOME == 0 {
        onto_open | occupied & 1 << die.min(highest(occupied))
    } else {
        onto_open
    }
}

#[inline(always)]
fn up_to(point: u8) -> Points {
    (2 << point) - 1
}

#[inline(always)]
fn two_dice(board: &Board, open: Points, dice: Dice, mut visit: impl FnMut(Play, Points, u8)) -> bool {
    let (high, low) = (dice.high(), dice.low());
    let (occupied, blots, targets) = (board.own.occupied(), board.own.blots(), mirrored(board.other.blots()));
    let (high_first, low_first) = (starts(occupied, open, high), starts(occupied, open, low));
    let mut found = 0;
    for from in each(high_first | low_first) {
        let landing = |die: u8| 1 << from >> die & !(1 << OFF);
        let seconds = |firsts: Points, first_die, second_die| {
            let then_occupied = occupied & !(blots & 1 << from) | landing(first_die);
            if firsts >> from & 1 == 1 { starts(then_occupied, open, second_die) & up_to(from) } else { 0 }
        };
        let after_high = seconds(high_first, high, low);
        // The low die first only repeats the high die first if both leave the same point, if both bear off, or if
        // one checker goes on and hits nothing on either route.
        let routes_agree = after_high & landing(high) != 0 && targets & (landing(high) | landing(low)) == 0;
        let twins = 1 << from | if routes_agree { landing(low) } else { 0 };
        let after_low = if from > low { seconds(low_first, low, high) & !twins } else { 0 };
        visit(Play::PASS.then(from, high), after_high, low);
        visit(Play::PASS.then(from, low), after_low, high);
        found |= after_high | after_low;
    }
    if found == 0 {
        let (firsts, die) = if high_first == 0 { (low_first, low) } else { (high_first, high) };
        visit(Play::PASS, firsts, die);
    }
    high_first | low_first != 0
}

/// Steps played so far with a double.
#[derive(Clone, Copy)]
struct Partial {
    own: Side,
    play: Play,
    /// Where the next step may start.
    next: Points,
}

#[inline(always)]
fn double(own: Side, open: Points, die: u8, mut visit: impl FnMut(Play, Points, u8)) -> bool {
    let step = |partial: &Partial, from: u8| {
        let own = partial.own.moved(from, from.saturating_sub(die));
        Partial { own, play: partial.play.then(from, die), next: starts(own.occupied(), open, die) & up_to(from) }
    };
    let root = Partial { own, play: Play::PASS, next: starts(own.occupied(), open, die) };

    // No step ever prevents another, so if the rearmost checkers run out of steps early, theirs is the only play.
    let mut greedy = root;
    for _ in 1..4 {
        if greedy.next == 0 {
            return false;
        }
        let further = step(&greedy, highest(greedy.next));
        if further.next == 0 {
            visit(greedy.play, 1 << highest(greedy.next), die);
            return true;
        }
        greedy = further;
    }

    for first in each(root.next).map(|from| step(&root, from)) {
        for second in each(first.next).map(|from| step(&first, from)) {
            for third in each(second.next).map(|from| step(&second, from)) {
                visit(third.play, third.next, die);
            }
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::BTreeMap;

    use gamehouse_core::Random;

    use super::*;

    type Steps = Vec<(Reverse<u8>, u8)>;

    fn identity(board: &Board) -> [[u64; 2]; 2] {
        [board.own.words(), board.other.words()]
    }

    /// Every sequence of steps in every order, with the pips of the dice that it uses.
    fn sequences(board: Board, dice: &[u8], steps: Steps, pips: u8, found: &mut Vec<(Board, Steps, u8)>) {
        found.push((board, steps.clone(), pips));
        let Some((&die, rest)) = dice.split_first() else { return };
        let rearmost = highest(board.own.occupied());
        for from in each(board.own.occupied()).filter(|&from| rearmost < BAR || from == BAR) {
            let to = from.saturating_sub(die);
            let may_bear_off = rearmost <= 6 && (from == die || from == rearmost);
            if if to == OFF { may_bear_off } else { board.other.on(BAR - to) < 2 } {
                let mut steps = [&steps[..], &[(Reverse(from), to)]].concat();
                steps.sort();
                sequences(Play::PASS.then(from, die).made_on(&board), rest, steps, pips + die, found);
            }
        }
    }

    fn plays_by_the_rules(board: Board, dice: Dice) -> Vec<Steps> {
        let (high, low, mut found) = (dice.high(), dice.low(), Vec::new());
        let orders = if high == low { vec![vec![high; 4]] } else { vec![vec![high, low], vec![low, high]] };
        orders.iter().for_each(|order| sequences(board, order, Vec::new(), 0, &mut found));
        let most = found.iter().map(|&(_, _, pips)| pips).max().unwrap();
        found.retain(|&(_, _, pips)| pips == most);
        found.sort_by(|a, b| b.1.cmp(&a.1));
        let first_spellings: BTreeMap<_, _> =
            found.into_iter().map(|(end, steps, _)| (identity(&end), steps)).collect();
        first_spellings.into_values().collect()
    }

    fn random_board(random: &mut Random) -> Board {
        let mut scatter = |taken: Points, reach: usize, most: usize| {
            let mut counts = [0; 26];
            (0..=random.below(most)).for_each(|_| counts[1 + random.below(reach)] += 1);
            each(!taken & up_to(BAR)).fold(Side::default(), |side, point| side.with(point, counts[usize::from(point)]))
        };
        let shapes = [(6, 4), (8, 6), (12, 15), (25, 3), (25, 15)].map(|(reach, most)| scatter(0, reach, most));
        let others = shapes.map(|own| Board { own, other: scatter(mirrored(own.occupied()), 25, 15) });
        random.pick(&others)
    }

    #[test]
    fn the_plays_are_those_of_the_rules_each_once_in_canonical_spelling() {
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let (board, dice) = (random_board(&mut random), random.pick(&Dice::ALL));
            let mut plays: Vec<Steps> = Vec::new();
            for_each(&board, dice, |play| plays.push(play.steps().map(|(from, to)| (Reverse(from), to)).collect()));
            let mut expected = plays_by_the_rules(board, dice);
            plays.sort();
            expected.sort();
            assert_eq!(plays, expected, "{dice:?} on {board:?}");
            assert_eq!(count(&board, dice) as usize, expected.len());
        }
    }
}
