//! Exact tables for when both sides are home. They take a moment to work out, so they are never stored.

mod one_sided;
mod rank;
mod two_sided;

use std::sync::LazyLock;

use self::one_sided::OneSided;
pub use self::two_sided::ByCube;
use self::two_sided::TwoSided;
use crate::board::{Board, CHECKERS, Side};
use crate::eval::Chances;
use crate::moves::Dice;
use crate::plays;

pub struct Tables {
    one_sided: OneSided,
    two_sided: TwoSided,
}

pub fn tables() -> &'static Tables {
    static TABLES: LazyLock<Tables> = LazyLock::new(|| {
        let steps = rank::Steps::new();
        Tables { one_sided: OneSided::new(&steps), two_sided: TwoSided::new(&steps) }
    });
    &TABLES
}

impl Tables {
    /// The chances of an unfinished bear-off, and its equities if both sides have few enough checkers.
    #[inline(always)]
    pub fn look_up(&self, board: &Board) -> (Chances, Option<ByCube>) {
        let (own, other) = (rank::of(board.own), rank::of(board.other));
        if let Some(exact) = self.two_sided.equities(own, other) {
            return (Chances { win: ((exact.dead + 1.0) / 2.0).clamp(0.0, 1.0), ..Chances::default() }, Some(exact));
        }
        let (own, other) = (self.one_sided.rolls_needed(own), self.one_sided.rolls_needed(other));
        let (mut win, mut other_unfinished) = (0.0, 0.0);
        for rolls in (1..own.len()).rev() {
            other_unfinished += other[rolls];
            win += own[rolls] * other_unfinished;
        }
        // From home, the second roll always takes a checker off.
        let stuck = |side: Side, chance: f32| {
            if chance > 0.0 && side.remaining() == CHECKERS { chance * chance_of_none_off(side) } else { 0.0 }
        };
        let at_once = if board.other.remaining() == CHECKERS { own[1] } else { 0.0 };
        let (win_gammon, lose_gammon) = (at_once + stuck(board.other, own[2]), stuck(board.own, other[1]));
        (Chances { win, win_gammon, lose_gammon, ..Chances::default() }.made_possible(board), None)
    }
}

fn chance_of_none_off(side: Side) -> f32 {
    let board = Board { own: side, other: Side::default() };
    let takes_none = |dice: &Dice| {
        let mut takes_one = false;
        plays::for_each(&board, *dice, |play| takes_one |= play.made_on(&board).own.remaining() < CHECKERS);
        !takes_one
    };
    Dice::ALL.into_iter().filter(takes_none).map(Dice::chance).sum()
}

#[cfg(test)]
mod tests {
    use gamehouse_core::Random;

    use super::*;

    fn side(counts: [u32; 6]) -> Side {
        (1..).zip(counts).fold(Side::default(), |side, (point, count)| side.with(point, count))
    }

    #[test]
    fn the_mean_rolls_are_the_published_ones() {
        let known =
            [([0, 0, 0, 0, 0, 1], 1.25), ([2; 6], 6.36), ([15, 0, 0, 0, 0, 0], 6.98), ([0, 0, 0, 0, 0, 15], 12.266)];
        for (counts, published) in known {
            let chances = tables().one_sided.rolls_needed(rank::of(side(counts)));
            let mean: f32 = chances.iter().enumerate().map(|(rolls, chance)| rolls as f32 * chance).sum();
            assert!((mean - published).abs() < 0.001, "{counts:?}: {mean}");
        }
    }

    #[test]
    fn every_chance_is_the_mean_of_those_one_roll_later() {
        let mut random = Random::new(1);
        for _ in 0..300 {
            let mut scatter = |checkers: &[u32]| {
                let mut counts = [0; 6];
                (0..random.pick(checkers)).for_each(|_| counts[random.below(6)] += 1);
                side(counts)
            };
            let board = Board { own: scatter(&[1, 3, 4, 15]), other: scatter(&[2, 3, 5, 15]) };
            let after = |dice: Dice| {
                let mut best = f32::MIN;
                plays::for_each(&board, dice, |play| {
                    let next = play.made_on(&board).flipped();
                    let won = 1.0 + f32::from(next.own.remaining() == CHECKERS);
                    best = best.max(if next.is_finished() { won } else { -tables().look_up(&next).0.equity() });
                });
                dice.chance() * best
            };
            let (mean, (chances, exact)) = (Dice::ALL.map(after).iter().sum::<f32>(), tables().look_up(&board));
            // Playing for the fewest rolls is not always quite the best.
            let tolerance = if exact.is_some() { 1e-5 } else { 0.015 };
            assert!((mean - chances.equity()).abs() < tolerance, "{board:?}: {mean} against {chances:?}");
        }
    }

    #[test]
    fn owning_the_cube_is_worth_its_known_amount() {
        // With one checker on each 6-point, 27 rolls win at once. After the others the opponent can just cash.
        let exact =
            tables().look_up(&Board { own: side([0, 0, 0, 0, 0, 1]), other: side([0, 0, 0, 0, 0, 1]) }).1.unwrap();
        assert!((exact.dead - 0.625).abs() < 1e-5 && (exact.given - 0.5).abs() < 1e-5, "{exact:?}");
    }
}
