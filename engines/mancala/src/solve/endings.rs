//! The exact margins of all positions with few stones. They are quicker to work out than to read from a disk.

use std::sync::atomic::Ordering::Relaxed;

use gamehouse_core::search::share_out;
use gamehouse_core::{OutOfMemory, SharedBytes, ways, with_cpu};

use super::index::{index, rows};
use super::{Effort, Step};
use crate::Mancala;
use crate::position::{PITS, Row};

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
            let (fewer, more) = (rows(total / 2 - job as u8), rows(total.div_ceil(2) + job as u8));
            let is_even = fewer.len() == more.len();
            for (rank, &row) in fewer.iter().enumerate() {
                let others = if is_even { &more[..=rank] } else { &more };
                with_cpu!(|_cpu| {
                    for &other in others {
                        self.work_out(game, row, other);
                        self.work_out(game, other, row);
                    }
                });
                if (effort.must_stop)((2 * others.len() - usize::from(is_even)) as u64) {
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
    fn work_out(&self, game: &Mancala, own: Row, enemy: Row) {
        let mut best = i32::MIN;
        if own.0 == 0 || enemy.0 == 0 {
            best = game.last_margin(own, enemy);
        } else {
            for pit in own.filled_pits() {
                let step = Step::new(game, own, enemy, pit);
                best = best.max(step.margin(self.margin(step.index)));
            }
        }
        self.margins[index(own, enemy) as usize].store(best as u8, Relaxed);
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
