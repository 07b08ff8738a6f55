//! The equities of short bear-offs for money, with perfect play and perfect doubling by both sides.

use gamehouse_core::ways;

use super::rank::Steps;
use crate::moves::Dice;

const MOST_CHECKERS: usize = 5;
const SIDE: usize = ways(MOST_CHECKERS, 6);

/// A player's equity for each place of the cube, in cubes.
#[derive(Clone, Copy, Debug)]
pub struct ByCube {
    pub dead: f32,
    pub centred: f32,
    pub owned: f32,
    pub given: f32,
}

impl ByCube {
    /// By whether the roller may double, and the other player.
    #[inline(always)]
    pub fn in_reach_of(&self, roller: bool, other: bool) -> f32 {
        [[self.dead, self.given], [self.owned, self.centred]][usize::from(roller)][usize::from(other)]
    }

    /// How much of a perfectly timed cube's worth the roller's cube has here, or else the other player's. It is 0 in
    /// the last roll.
    #[inline(always)]
    pub fn efficiency(&self, is_rollers: bool) -> f32 {
        const CASH_POINT: f32 = 0.8;
        let (dead, real) = if is_rollers { (self.dead, self.owned) } else { (-self.dead, -self.given) };
        let live = ((dead + 1.0) / CASH_POINT - 1.0).min(1.0);
        ((real - dead) / (live - dead).max(f32::EPSILON)).clamp(0.0, 1.0)
    }
}

/// The ranks that each roll can lead to.
type Plays = [Vec<u16>; Dice::ALL.len()];

pub struct TwoSided {
    plays: Vec<Plays>,
    /// By the rank of the side whose turn begins and then of the side that has just played, the latter's equities.
    after_play: Vec<[[f32; 4]; SIDE]>,
}

impl TwoSided {
    pub fn new(steps: &Steps) -> Self {
        let plays = (0..SIDE).map(|rank| Dice::ALL.map(|dice| results(steps, rank, dice))).collect();
        // A side that has played its last checker has won.
        let mut table = Self { plays, after_play: vec![[[1.0; 4]; SIDE]; SIDE] };
        for larger in 1..SIDE {
            let pairs =
                (1..larger).map(|smaller| (larger, smaller)).chain((1..=larger).map(|smaller| (smaller, larger)));
            for (own, other) in pairs {
                let ByCube { dead, centred, owned, given } = table.before_roll(own, other);
                let doubled = (2.0 * given).min(1.0);
                table.after_play[own][other] = [-dead, -centred.max(doubled), -given, -owned.max(doubled)];
            }
        }
        table
    }

    /// For the side about to roll, if the table goes that far.
    #[inline(always)]
    pub fn equities(&self, own: usize, other: usize) -> Option<ByCube> {
        (own < SIDE && other < SIDE).then(|| self.before_roll(own, other))
    }

    fn before_roll(&self, own: usize, other: usize) -> ByCube {
        let (row, mut mean) = (&self.after_play[other], [0.0; 4]);
        for (dice, results) in Dice::ALL.iter().zip(&self.plays[own]) {
            let mut best = [f32::MIN; 4];
            for equities in results.iter().map(|&next| &row[usize::from(next)]) {
                best =
                    std::array::from_fn(|cube| if equities[cube] > best[cube] { equities[cube] } else { best[cube] });
            }
            mean = std::array::from_fn(|cube| mean[cube] + dice.chance() * best[cube]);
        }
        let [dead, centred, owned, given] = mean;
        ByCube { dead, centred, owned, given }
    }
}

fn results(steps: &Steps, rank: usize, dice: Dice) -> Vec<u16> {
    let distinct = |mut ranks: Vec<usize>| {
        ranks.sort_unstable();
        ranks.dedup();
        ranks
    };
    let after = |order: &[u8]| {
        order
            .iter()
            .fold(vec![rank], |ranks, &die| distinct(ranks.iter().flat_map(|&rank| steps.after(rank, die)).collect()))
    };
    let (high, low) = (dice.high(), dice.low());
    let ranks =
        if high == low { after(&[high; 4]) } else { distinct([after(&[high, low]), after(&[low, high])].concat()) };
    ranks.into_iter().map(|rank| rank as u16).collect()
}
