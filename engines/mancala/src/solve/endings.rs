//! The exact margins of all positions with few stones. They are quicker to work out than to read from a disk.
//!
//! A move changes which row comes first in a position's number. So while the table grows it has a transposed twin, and
//! all the positions that share one row are then worked out from a few unbroken runs of the two.

use std::collections::BTreeMap;
use std::iter::zip;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use gamehouse_core::platform::threads::share_out;
use gamehouse_core::{OutOfMemory, SharedBytes, ways};

use super::Effort;
use super::index::{index, rows};
use super::recipes::{self, Effect, Kind, Sowing};
use crate::Mancala;
use crate::position::PITS;

/// A table is transposed so many rows at a time, which fill a cache line of the result.
const TILE: usize = 64;

pub struct Endings {
    margins: SharedBytes,
    /// The same margins, with the waiting player's row first. It is dropped once the table is full.
    transposed: Option<SharedBytes>,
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
        let [margins, transposed] = [(); 2].map(|()| SharedBytes::new(positions(stones)));
        Ok(Self { margins: margins?, transposed: Some(transposed?), stones: 0, known: 1 })
    }

    /// Adds the positions of one more stone, unless it is stopped or full.
    pub fn grow(&mut self, game: &Mancala, effort: &Effort<'_>) -> Option<()> {
        let total = self.stones + 1;
        let tables = Tables { game, mover_first: &self.margins, mover_second: self.transposed.as_ref()? };
        // A move that stores nothing stays on its own side, so each split of the stones is a problem of its own.
        share_out(&mut vec![(); effort.threads], usize::from(total / 2 + 1), |(), job| {
            tables.fill(total / 2 - job as u8, total.div_ceil(2) + job as u8, effort)
        })?;
        (self.stones, self.known) = (total, positions(total) as u64);
        self.transposed.take_if(|table| table.len() < positions(total + 1));
        Some(())
    }

    #[inline(always)]
    pub fn has(&self, index: u64) -> bool {
        index < self.known
    }

    #[inline(always)]
    pub fn margin(&self, index: u64) -> i32 {
        read(&self.margins[index as usize]).into()
    }

    #[inline(always)]
    pub fn prefetch(&self, index: u64) {
        self.margins.prefetch(index as usize);
    }
}

#[inline(always)]
fn read(entry: &AtomicU8) -> i8 {
    entry.load(Relaxed) as i8
}

/// The table and its twin.
struct Tables<'a> {
    game: &'a Mancala,
    mover_first: &'a [AtomicU8],
    mover_second: &'a [AtomicU8],
}

impl Tables<'_> {
    /// Works out the positions with `few` stones in either row and `many` in the other, unless it is stopped.
    fn fill(&self, few: u8, many: u8, effort: &Effort<'_>) -> Option<()> {
        let (poor, rich) = (rows(few), rows(many));
        let (replies, mut effects) =
            (if few == 0 { BTreeMap::new() } else { recipes::by_kind(&rich) }, BTreeMap::new());
        let mut best = vec![0; rich.len()];
        for (rank, &row) in poor.iter().enumerate() {
            let first = index(row, rich[0]) as usize;
            let last_margin = self.game.last_margin(row, rich[0]) as i8;
            best.fill(if few == 0 { last_margin } else { i8::MIN });
            for (kind, sowing) in recipes::sowings(row, rank) {
                let on_each = || Vec::from_iter(rich.iter().map(|&other| kind.effect(self.game, few, other, true)));
                self.try_against_each(kind, sowing, effects.entry(kind).or_insert_with(on_each), &mut best);
            }
            write(&self.mover_first[first..], &best);

            best.fill(if few == 0 { -last_margin } else { i8::MIN });
            for (&kind, sowings) in &replies {
                self.try_each_against(kind, sowings, kind.effect(self.game, many, row, false), &mut best);
            }
            write(&self.mover_second[first..], &best);
            if (effort.must_stop)(rich.len() as u64 * if few == many { 1 } else { 2 }) {
                return None;
            }
        }
        if few != many {
            let (from, to) = (index(poor[0], rich[0]) as usize, index(rich[0], poor[0]) as usize);
            transpose(&self.mover_first[from..], &self.mover_second[to..], poor.len(), rich.len());
            transpose(&self.mover_second[from..], &self.mover_first[to..], poor.len(), rich.len());
        }
        Some(())
    }

    /// One row's move, against every other row.
    fn try_against_each(&self, kind: Kind, sowing: Sowing, effects: &[Effect], best: &mut [i8]) {
        let (table, sign) = if kind.goes_again { (self.mover_first, 1) } else { (self.mover_second, -1) };
        for (best, effect) in zip(best, effects) {
            let place = effect.first + effect.stride * sowing.to[usize::from(effect.captures)];
            *best = (*best).max(effect.gain + sign * read(&table[place as usize]));
        }
    }

    /// Every row's move of one kind, against one other row.
    fn try_each_against(&self, kind: Kind, sowings: &[Sowing], effect: Effect, best: &mut [i8]) {
        let (table, sign) = if kind.goes_again { (self.mover_second, 1) } else { (self.mover_first, -1) };
        let run = &table[effect.first as usize..];
        for sowing in sowings {
            let best = &mut best[sowing.from as usize];
            *best = (*best).max(effect.gain + sign * read(&run[sowing.to[usize::from(effect.captures)] as usize]));
        }
    }
}

fn write(entries: &[AtomicU8], margins: &[i8]) {
    for (entry, &margin) in zip(entries, margins) {
        entry.store(margin as u8, Relaxed);
    }
}

fn transpose(from: &[AtomicU8], to: &[AtomicU8], height: usize, width: usize) {
    for top in (0..height).step_by(TILE) {
        let band = &from[top * width..];
        for column in 0..width {
            let entries = &to[column * height + top..][..TILE.min(height - top)];
            for (row, entry) in entries.iter().enumerate() {
                entry.store(band[row * width + column].load(Relaxed), Relaxed);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Row;
    use crate::solve::Step;

    fn by_the_rules(endings: &Endings, game: &Mancala, own: Row, enemy: Row) -> i32 {
        let steps = own.filled_pits().filter(|_| enemy.0 != 0).map(|pit| Step::new(game, own, enemy, pit));
        steps.map(|step| step.margin(endings.margin(step.index))).max().unwrap_or_else(|| game.last_margin(own, enemy))
    }

    #[test]
    fn every_entry_follows_from_the_rules() {
        check_entries(9, 1);
    }

    #[test]
    fn a_sample_follows_from_the_rules_where_a_sowing_goes_round() {
        check_entries(15, 7);
    }

    /// Checks one in every `stride` of the positions with so many stones.
    fn check_entries(stones: u8, stride: usize) {
        for rules in 0..4 {
            let game = Mancala { stones: 4, sweep: rules & 1 == 0, least_prey: rules >> 1 };
            let mut endings = Endings::with_room(stones).unwrap();
            (0..stones)
                .for_each(|_| endings.grow(&game, &Effort { threads: 2, must_stop: Box::new(|_| false) }).unwrap());
            for (owns, enemies) in (0..=stones).map(|own| (rows(own), rows(stones - own))) {
                for (own, enemy) in
                    owns.iter().flat_map(|&own| enemies.iter().map(move |&enemy| (own, enemy))).step_by(stride)
                {
                    assert_eq!(
                        endings.margin(index(own, enemy)),
                        by_the_rules(&endings, &game, own, enemy),
                        "{own:?} {enemy:?}"
                    );
                }
            }
        }
    }
}
