//! How many rolls one side needs to bear off, playing for the fewest on average.

use super::rank::{POSITIONS, Steps};
use crate::moves::Dice;

/// More rolls than this are needed less than once in a thousand million bear-offs, and are left out.
const MOST_ROLLS: usize = 23;

/// The chance of needing each number of rolls.
type Rolls = [f32; MOST_ROLLS + 1];

pub struct OneSided(Vec<Rolls>);

impl OneSided {
    pub fn new(steps: &Steps) -> Self {
        /// A rank below its mean rolls, so that the least is the best.
        type Ranked = u64;
        let rank_of = |ranked: Ranked| ranked as u16 as usize;
        // For each rank and die, the best that one, two and three steps of it reach.
        let mut reach: Vec<[[Ranked; 3]; 6]> = vec![[[0; 3]; 6]; POSITIONS];
        let mut own: Vec<Ranked> = vec![0; POSITIONS];
        let mut table = vec![[0.0; MOST_ROLLS + 1]; POSITIONS];
        table[0][0] = 1.0;
        for rank in 1..POSITIONS {
            // The best for each first die: as the only step, then by each second die, and as a double.
            let mut by_dice = [[Ranked::MAX; 6]; 6];
            for die in 0..6 {
                let mut best = [Ranked::MAX; 4];
                for next in steps.after(rank, die as u8 + 1) {
                    let [one, two, three] = reach[next][die];
                    best = [best[0].min(own[next]), best[1].min(one), best[2].min(two), best[3].min(three)];
                    for (slot, further) in by_dice[die].iter_mut().zip(&reach[next]) {
                        *slot = further[0].min(*slot);
                    }
                }
                (reach[rank][die], by_dice[die][die]) = ([best[0], best[1], best[2]], best[3]);
            }
            let (mut rolls, mut mean) = ([0.0; MOST_ROLLS + 1], 1.0);
            for dice in Dice::ALL {
                let (high, low) = (usize::from(dice.high() - 1), usize::from(dice.low() - 1));
                let best = by_dice[high][low].min(by_dice[low][high]);
                mean += dice.chance() * f32::from_bits((best >> 16) as u32);
                rolls.iter_mut().zip(&table[rank_of(best)]).for_each(|(sum, later)| *sum += dice.chance() * later);
            }
            table[rank][1..].copy_from_slice(&rolls[..MOST_ROLLS]);
            own[rank] = u64::from(mean.to_bits()) << 16 | rank as u64;
        }
        Self(table)
    }

    #[inline(always)]
    pub fn rolls_needed(&self, rank: usize) -> &Rolls {
        &self.0[rank]
    }
}
