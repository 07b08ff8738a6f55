//! Random games. Each move waits for the last, so the pit is chosen in as few steps as can be: one look-up.

use gamehouse_core::Random;

use crate::moves::sow;
use crate::position::{PITS, Pit, Position};

/// Every number of filled pits divides it, so each pit gets an equal share of the tickets.
pub const TICKETS: usize = 60;

/// The pit that each ticket chooses from each set of filled pits.
static CHOICES: [[Pit; 1 << PITS]; TICKETS] = {
    let mut table = [[Pit::new(0); _]; _];
    let mut pair = TICKETS;
    while pair < TICKETS << PITS {
        let (filled, ticket) = (pair / TICKETS, pair % TICKETS);
        let mut rest = filled;
        while rest.count_ones() > 1 + ticket as u32 % filled.count_ones() {
            rest &= rest - 1;
        }
        table[ticket][filled] = Pit::new(rest.trailing_zeros() as usize);
        pair += 1;
    }
    table
};

/// The last position of a random game, short of the sweep.
#[inline(always)]
pub fn play_randomly(mut position: Position, least_prey: u64, random: &mut Random) -> Position {
    while !position.is_over() {
        position = sow(&position, CHOICES[random.below(TICKETS)][position.own.filled_set()], least_prey);
    }
    position
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Row;

    #[test]
    fn every_filled_pit_has_an_equal_share_of_the_tickets() {
        for filled in 1..1u8 << PITS {
            let row = Row::new(std::array::from_fn(|index| (filled >> index & 1) * (1 + 4 * index as u8)));
            for pit in row.filled_pits() {
                let tickets = CHOICES.iter().filter(|choices| choices[row.filled_set()] == pit).count();
                assert_eq!(tickets * row.filled_count() as usize, TICKETS, "{pit:?} of {row:?}");
            }
        }
    }
}
