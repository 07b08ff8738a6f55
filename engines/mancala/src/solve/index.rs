//! Numbering the ways to fill the twelve pits, with fewer stones first.
//!
//! What is still to be won depends on nothing else, so one number serves both players and every score. It is below
//! 2^47 for any position, and is both the place in the endgame table and the whole key of the hash table.

use gamehouse_core::ways;

use crate::position::{MAX_STONES, PITS, Row};

pub const INDEX_BITS: u32 = 47;
/// A byte masked to this size needs no bounds check.
const COUNTS: usize = 128;

/// The rows that hold exactly so many stones.
#[inline(always)]
pub const fn rows_of(stones: usize) -> usize {
    TERMS[PITS - 2][(stones + 1) % COUNTS] as usize
}

/// What a row's rank gains from having so many stones in its first one to five pits together.
static TERMS: [[u32; COUNTS]; PITS - 1] = {
    let (mut terms, mut pair) = ([[0; COUNTS]; PITS - 1], 0);
    while pair < (PITS - 1) * (MAX_STONES + 1) {
        let (pit, stones) = (pair / (MAX_STONES + 1), pair % (MAX_STONES + 1));
        terms[pit][stones + 1] = ways(stones, pit + 1) as u32;
        pair += 1;
    }
    terms
};

/// By the mover's stones and the other side's, the first index of such positions.
static FIRSTS: [[u64; COUNTS]; COUNTS] = {
    let (mut firsts, mut next, mut stones) = ([[0; COUNTS]; COUNTS], 0, 0);
    while stones <= MAX_STONES {
        let mut own = 0;
        while own <= stones {
            firsts[own][stones - own] = next;
            next += (rows_of(own) * rows_of(stones - own)) as u64;
            own += 1;
        }
        stones += 1;
    }
    assert!(next < 1 << INDEX_BITS);
    firsts
};

/// A row's stones, and its rank among the rows of that many. Stones that move toward the store lower the rank.
#[inline(always)]
pub fn rank(row: Row) -> (usize, u64) {
    let sums = row.running_totals();
    let count = |pit: usize| (sums >> (8 * pit)) as usize % COUNTS;
    let rank = TERMS[0][count(0)] + TERMS[1][count(1)] + TERMS[2][count(2)] + TERMS[3][count(3)] + TERMS[4][count(4)];
    (count(PITS - 1), rank.into())
}

#[inline(always)]
pub fn index(own: Row, enemy: Row) -> u64 {
    let ((own_stones, own_rank), (enemy_stones, enemy_rank)) = (rank(own), rank(enemy));
    FIRSTS[own_stones][enemy_stones] + own_rank * rows_of(enemy_stones) as u64 + enemy_rank
}

/// Every row of so many stones, in order of rank.
pub fn rows(stones: u8) -> Vec<Row> {
    fn fill(pits: usize, stones: u8, later: u64, rows: &mut Vec<Row>) {
        if pits == 1 {
            return rows.push(Row(later | u64::from(stones)));
        }
        (0..=stones)
            .for_each(|earlier| fill(pits - 1, earlier, later | u64::from(stones - earlier) << (8 * (pits - 1)), rows));
    }
    let mut rows = Vec::new();
    fill(PITS, stones, 0, &mut rows);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_run_from_zero_with_no_gap_or_twin() {
        let splits = (0..7).flat_map(|stones| (0..=stones).map(move |own| (own, stones - own)));
        let pairs = splits.flat_map(|(own, enemy)| {
            rows(own).into_iter().flat_map(move |own| rows(enemy).into_iter().map(move |enemy| (own, enemy)))
        });
        assert!(pairs.map(|(own, enemy)| index(own, enemy)).eq(0..ways(6, 2 * PITS) as u64));
    }
}
