//! The exact margins of all positions with few stones. They are quicker to work out than to read from a disk.

use std::sync::atomic::Ordering::Relaxed;

use gamehouse_core::search::share_out;
use gamehouse_core::solve::Request;
use gamehouse_core::{Refusal, SharedBytes, ways, with_cpu};

use super::Step;
use super::index::{index, rows};
use crate::Mancala;
use crate::position::{PITS, Row};

pub struct Endings {
    margins: SharedBytes,
    pub stones: u8,
}

impl Endings {
    pub fn build(game: &Mancala, stones: u8, request: &Request<'_>) -> Result<Self, Refusal> {
        let endings = Self { margins: SharedBytes::new(ways(stones.into(), 2 * PITS))?, stones };
        let all_rows: Vec<Vec<Row>> = (0..=stones).map(rows).collect();
        request.progress.begin("endings", endings.margins.len() as u64);
        for total in 1..=usize::from(stones) {
            // A move that stores nothing stays on its own side, so each split of the stones is a problem of its own.
            let fill = |(): &mut (), job: usize| {
                let (fewer, more) = (&all_rows[total / 2 - job], &all_rows[total.div_ceil(2) + job]);
                let is_even = std::ptr::eq(fewer, more);
                for (rank, &row) in fewer.iter().enumerate() {
                    let others = if is_even { &more[..=rank] } else { more };
                    with_cpu!(|_cpu| {
                        for &other in others {
                            endings.work_out(game, row, other);
                            endings.work_out(game, other, row);
                        }
                    });
                    request.signals.go_on().ok()?;
                }
                request.progress.advance((fewer.len() * more.len() * (2 - usize::from(is_even))) as u64);
                Some(())
            };
            share_out(&mut vec![(); request.threads], total / 2 + 1, fill).ok_or("stopped")?;
        }
        Ok(endings)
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
        index < self.margins.len() as u64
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
