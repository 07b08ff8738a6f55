//! The exact margins of all positions with few stones. They are quicker to work out than to read from a disk.

use std::sync::atomic::Ordering::Relaxed;

use gamehouse_core::platform::threads::share_out;
use gamehouse_core::{OutOfMemory, SharedBytes, ways, with_cpu};

use super::index::{index, rows, rows_of};
use super::recipes::Recipe;
use super::{Effort, Step};
use crate::Mancala;
use crate::position::{PITS, Row};

const TILE: usize = 384;

pub struct Endings {
    margins: SharedBytes,
    /// The positions of up to so many stones are known. They are the first `known` of the table.
    pub stones: u8,
    known: u64,
}

/// The positions of up to so many stones.
pub fn positions(stones: u8) -> usize {
    ways(stones.into(), 2 * PITS)
}

impl Endings {
    /// An empty table. Its memory is claimed only as it is filled.
    pub fn with_room(stones: u8) -> Result<Self, OutOfMemory> {
        Ok(Self { margins: SharedBytes::new(positions(stones))?, stones: 0, known: 1 })
    }

    /// Adds the positions of one more stone, unless it is stopped.
    pub fn grow(&mut self, game: &Mancala, effort: &Effort<'_>) -> Option<()> {
        let total = self.stones + 1;
        // A move that stores nothing stays on its own side, so each split of the stones is a problem of its own.
        let fill = |(): &mut (), job: usize| {
            let (few, many) = (total / 2 - job as u8, total.div_ceil(2) + job as u8);
            let fewer: Vec<_> = rows(few).into_iter().map(|row| Recipe::new(game, row, many)).collect();
            let (is_even, width) = (few == many, rows_of(many.into()));
            // Positions are read both along the table's rows and across them, so they are taken a square at a time.
            for (first_rank, rows) in (0..).step_by(TILE).zip(rows(many).chunks(TILE)) {
                let recipes: Vec<_> = rows.iter().map(|&row| Recipe::new(game, row, few)).collect();
                let (ours, theirs) = (index(rows[0], fewer[0].row) as usize, index(fewer[0].row, rows[0]) as usize);
                let mut filled = 0;
                for first_other in (0..fewer.len()).step_by(TILE) {
                    with_cpu!(|_cpu| {
                        for (place, recipe) in recipes.iter().enumerate() {
                            let end = if is_even { first_rank + place + 1 } else { fewer.len() };
                            for other_rank in first_other..end.min(first_other + TILE) {
                                let other = &fewer[other_rank];
                                self.set(ours + place * fewer.len() + other_rank, self.best(game, recipe, other));
                                self.set(theirs + other_rank * width + place, self.best(game, other, recipe));
                                filled += 2;
                            }
                        }
                    });
                }
                if (effort.must_stop)(filled - u64::from(is_even) * rows.len() as u64) {
                    return None;
                }
            }
            Some(())
        };
        share_out(&mut vec![(); effort.threads], usize::from(total / 2 + 1), fill)?;
        (self.stones, self.known) = (total, positions(total) as u64);
        Some(())
    }

    #[inline(always)]
    fn set(&self, index: usize, margin: i32) {
        self.margins[index].store(margin as u8, Relaxed);
    }

    #[inline(always)]
    fn best(&self, game: &Mancala, own: &Recipe, enemy: &Recipe) -> i32 {
        own.best(enemy, |index| self.margin(index)).unwrap_or_else(|| self.best_by_the_rules(game, own.row, enemy.row))
    }

    fn best_by_the_rules(&self, game: &Mancala, own: Row, enemy: Row) -> i32 {
        let steps = own.filled_pits().filter(|_| enemy.0 != 0).map(|pit| Step::new(game, own, enemy, pit));
        steps.map(|step| step.margin(self.margin(step.index))).max().unwrap_or_else(|| game.last_margin(own, enemy))
    }

    #[inline(always)]
    pub fn has(&self, index: u64) -> bool {
        index < self.known
    }

    #[inline(always)]
    pub fn margin(&self, index: u64) -> i32 {
        (self.margins[index as usize].load(Relaxed) as i8).into()
    }

    #[inline(always)]
    pub fn prefetch(&self, index: u64) {
        self.margins.prefetch(index as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_follows_from_the_rules() {
        const STONES: u8 = 9;
        for rules in 0..4 {
            let game = Mancala { stones: 4, sweep: rules & 1 == 0, least_prey: rules >> 1 };
            let mut endings = Endings::with_room(STONES).unwrap();
            (0..STONES)
                .for_each(|_| endings.grow(&game, &Effort { threads: 2, must_stop: Box::new(|_| false) }).unwrap());
            for (own, enemies) in (0..=STONES).flat_map(rows).map(|own| (own, rows(STONES - own.total()))) {
                for enemy in enemies {
                    assert_eq!(
                        endings.margin(index(own, enemy)),
                        endings.best_by_the_rules(&game, own, enemy),
                        "{own:?} {enemy:?}"
                    );
                }
            }
        }
    }
}
