//! Facts about a position that a small net would be slow to work out from the checkers alone.

use crate::board::{BAR, Points, Side, highest, mirrored};

/// How a side's next roll threatens the enemy's blots. Each count is over the 36 rolls.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Shots {
    pub hits: u32,
    /// Rolls that reach two blots or more.
    pub choices: u32,
    /// The pips that the best hit of each roll costs.
    pub pips: u32,
}

/// The high dice, the low dice and the ways to roll them, with some impossible rolls to fill the vectors.
const ROLLS: [[u32; 24]; 3] = [
    [1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 0, 0, 0],
    [1, 1, 2, 1, 2, 3, 1, 2, 3, 4, 1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 6, 0, 0, 0],
    [1, 2, 1, 2, 2, 1, 2, 2, 2, 1, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2, 1, 0, 0, 0],
];

#[inline(always)]
pub fn shots(side: Side, enemy: Side) -> Shots {
    let (occupied, mut shots) = (side.occupied(), Shots::default());
    let targets = mirrored(enemy.blots()) & ((1 << highest(occupied)) - 1);
    if targets == 0 {
        return shots;
    }
    let (open, on_bar) = (!mirrored(enemy.held()) & !1, side.on(BAR));
    let first_from = if on_bar > 0 { 1 << BAR } else { occupied };
    let all_if = |holds: bool| if holds { !0 } else { 0 };
    // With no branches, the compiler works on eight rolls at once.
    for ((&high, &low), &ways) in ROLLS[0].iter().zip(&ROLLS[1]).zip(&ROLLS[2]) {
        let (by_high, by_low) = (first_from >> high & open, first_from >> low & open);
        let then = |landings: Points, die: u32| all_if(landings != 0) & (landings | occupied) >> die & open;
        let second = then(by_high, low) | then(by_low, high);
        let third = second >> high & open;
        let of_double = second & all_if(on_bar < 4) | third & all_if(on_bar < 3) | third >> high & all_if(on_bar < 2);
        let hit = targets & (by_high | by_low | second & all_if(on_bar < 2) | of_double & all_if(high == low));
        shots.hits += ways & all_if(hit != 0);
        shots.choices += ways & all_if(hit & hit.wrapping_sub(1) != 0);
        // A float's exponent is the highest bit.
        shots.pips += ways * ((((hit | 1) as i32 as f32).to_bits() >> 23) - 127);
    }
    shots
}

/// Of the 36 rolls, how many a checker on `point` cannot play two dice of, with the enemy holding `blocks`.
#[inline(always)]
pub fn blocked_rolls(blocks: Points, point: u8) -> u32 {
    /// By the twelve points ahead, the nearest in the highest bit.
    static BLOCKED: [u8; 1 << 12] = {
        let (mut blocked, mut ahead) = ([0; 1 << 12], 0);
        while ahead < blocked.len() {
            let mut roll = 0;
            while roll < 36 {
                let (first, second) = (roll / 6 + 1, roll % 6 + 1);
                let cannot_start = ahead >> (12 - first) & ahead >> (12 - second);
                blocked[ahead] += ((cannot_start | ahead >> (12 - first - second)) & 1) as u8;
                roll += 1;
            }
            ahead += 1;
        }
        blocked
    };
    BLOCKED[(u64::from(blocks) << 12 >> point) as usize & 0xfff].into()
}

/// The pips that a side must move before all its checkers are below `point`.
#[inline(always)]
pub fn pips_to_pass(side: Side, point: u8) -> u32 {
    let behind = side.only(!0 << point);
    behind.pips() + behind.remaining() - u32::from(point) * behind.remaining()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shots_at_a_lone_blot_are_those_of_the_books() {
        let hits = |distance: u8| shots(Side::default().with(24, 1), Side::default().with(1 + distance, 1)).hits;
        assert_eq!((1..=12).map(hits).collect::<Vec<_>>(), [11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3]);
    }

    #[test]
    fn two_on_the_bar_hit_only_by_entering_or_with_a_double() {
        let shots = shots(Side::default().with(BAR, 2), Side::default().with(4, 1));
        assert_eq!(shots, Shots { hits: 12, choices: 0, pips: 12 * 21 });
    }

    #[test]
    fn a_prime_blocks_every_roll() {
        assert_eq!((blocked_rolls(0x3f << 18, 24), blocked_rolls(0x1f << 19, 24), blocked_rolls(0, 24)), (36, 25, 0));
    }
}
