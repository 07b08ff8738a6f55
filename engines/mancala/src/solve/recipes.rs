//! Where a move leads in the table of endings, as a part that depends only on the mover's row and a part that
//! depends only on the other. Each is worked out once for a row, and serves every row that it is paired with.

use super::index::{index, rank, rows_of};
use crate::Mancala;
use crate::position::{PITS, Pit, Row};

/// The kinds of move. From 0 to `PITS` a kind is the number of stones that fall on the other side.
const GOES_AGAIN: usize = PITS + 1;
/// And those after it: the last stone lands alone in that pit.
const LANDS_ALONE: usize = GOES_AGAIN + 1;
const NO_MOVE: usize = LANDS_ALONE + PITS;
const KINDS: usize = (NO_MOVE + 1).next_power_of_two();

#[derive(Clone, Copy)]
struct Sowing {
    kind: u32,
    /// Of the row afterward: as it is sown, and less a last stone that captures.
    ranks: [u32; 2],
}

/// What a kind of move makes of the other row.
#[derive(Clone, Copy)]
struct Effect {
    first: u32,
    stride: u32,
    captures: bool,
    gain: i8,
    sign: i8,
}

pub struct Recipe {
    pub row: Row,
    /// None if the row is empty, or a sowing comes round to it again.
    sowings: Option<[Sowing; PITS]>,
    effects: [Effect; KINDS],
}

impl Recipe {
    /// For pairing with rows of so many stones. All their positions must have numbers of 32 bits.
    pub fn new(game: &Mancala, row: Row, other_stones: u8) -> Self {
        let comes_round = row.filled_pits().any(|pit| pit.index() + usize::from(row.stones(pit)) > 2 * PITS);
        let sowings = (row.0 != 0 && !comes_round).then(|| std::array::from_fn(|pit| sowing(row, pit)));
        Self { row, sowings, effects: std::array::from_fn(|kind| effect(game, row, other_stones, kind)) }
    }

    /// The best margin of this row's moves against another, unless it takes the whole rules to say.
    #[inline(always)]
    pub fn best(&self, enemy: &Self, margin: impl Fn(u64) -> i32) -> Option<i32> {
        let mut best = i32::MIN;
        for sowing in self.sowings.as_ref().filter(|_| enemy.row.0 != 0)? {
            let effect = &enemy.effects[sowing.kind as usize % KINDS];
            let place = effect.first + effect.stride * sowing.ranks[usize::from(effect.captures)];
            best = best.max(i32::from(effect.gain) + i32::from(effect.sign) * margin(place.into()));
        }
        Some(best)
    }
}

/// A stone in each of some pits.
fn one_each(pits: std::ops::Range<usize>) -> u64 {
    pits.map(|pit| Pit::new(pit).holding(1).0).sum()
}

fn sowing(row: Row, pit: usize) -> Sowing {
    let stones = row.stones(Pit::new(pit));
    let last = pit + usize::from(stones);
    let sown = row.0 - Pit::new(pit).holding(stones).0 + one_each(pit + 1..PITS.min(last + 1));
    let (kind, hunter) = match last {
        _ if stones == 0 => (NO_MOVE, 0),
        PITS => (GOES_AGAIN, 0),
        ..PITS if row.stones(Pit::new(last)) == 0 => (LANDS_ALONE + last, one_each(last..last + 1)),
        _ => (last.saturating_sub(PITS), 0),
    };
    Sowing { kind: kind as u32, ranks: [sown, sown - hunter].map(|after| rank(Row(after)).1 as u32) }
}

fn effect(game: &Mancala, row: Row, movers_stones: u8, kind: usize) -> Effect {
    let first_row = |fewer: usize| Pit::new(PITS - 1).holding(movers_stones.saturating_sub(fewer as u8));
    let passing = |after: u64, fewer: usize, gain: u8| Effect {
        first: index(Row(after), first_row(fewer)) as u32,
        stride: 1,
        captures: false,
        gain: gain as i8,
        sign: -1,
    };
    match kind {
        1..=PITS => passing(row.0 + one_each(0..kind), kind + 1, 1),
        GOES_AGAIN => {
            let (first, stride) = (index(first_row(1), row) as u32, rows_of(row.total().into()) as u32);
            Effect { first, stride, captures: false, gain: 1, sign: 1 }
        }
        LANDS_ALONE..NO_MOVE
            if let facing = Pit::new(kind - LANDS_ALONE).facing()
                && u64::from(row.stones(facing)) >= game.least_prey =>
        {
            let prey = row.stones(facing);
            Effect { captures: true, ..passing(row.0 - facing.holding(prey).0, 1, prey + 1) }
        }
        NO_MOVE.. => Effect { first: 0, stride: 0, captures: false, gain: i8::MIN, sign: 0 },
        _ => passing(row.0, 0, 0),
    }
}
