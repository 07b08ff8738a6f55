//! Sowing. Where the stones fall depends only on the pit and their number, so it is worked out in advance.

use std::hint::select_unpredictable;

use crate::position::{MAX_STONES, PITS, Pit, Position, Row};

/// The holes of one lap: the mover's pits, the mover's store, and the other side's pits.
pub const LAP: usize = 2 * PITS + 1;
pub const STORE: usize = PITS;

/// What sowing some number of stones from some pit does.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sowing {
    /// Added with wrapping, since it also empties the pit.
    own: u64,
    enemy: u64,
    /// The last stone ends alone in a pit of the mover's if these bits of the row were zero. If it never can, they
    /// are all the bits.
    must_be_empty: u64,
    /// That stone, and the bits of the pit that faces it.
    hunter: u64,
    facing: u64,
    stored: u8,
    goes_again: bool,
}

impl Sowing {
    const NOTHING: Self =
        Self { own: 0, enemy: 0, must_be_empty: !0, hunter: 0, facing: 0, stored: 0, goes_again: false };

    const fn new(from: Pit, stones: u8) -> Self {
        let mut sowing = Self { own: from.holding(stones).0.wrapping_neg(), ..Self::NOTHING };
        let last = from.index() + stones as usize;
        let mut hole = from.index();
        while hole < last {
            hole += 1;
            match hole % LAP {
                STORE => sowing.stored += 1,
                own @ ..STORE => sowing.own = sowing.own.wrapping_add(Pit::new(own).holding(1).0),
                beyond => sowing.enemy += Pit::new(beyond - STORE - 1).holding(1).0,
            }
        }
        sowing.goes_again = last % LAP == STORE;
        if last % LAP < STORE && stones as usize <= LAP {
            let pit = Pit::new(last % LAP);
            // A whole lap ends in the pit that it emptied.
            sowing.must_be_empty = if stones as usize == LAP { 0 } else { pit.holding(u8::MAX).0 };
            sowing.hunter = pit.holding(1).0;
            sowing.facing = pit.facing().holding(u8::MAX).0;
        }
        sowing
    }

    #[inline(always)]
    fn of(row: Row, pit: Pit) -> &'static Self {
        &SOWINGS[pit.index()][usize::from(row.stones(pit))]
    }
}

static SOWINGS: [[Sowing; MAX_STONES + 1]; PITS] = {
    let mut table = [[Sowing::NOTHING; _]; _];
    let mut pair = 0;
    while pair < (MAX_STONES + 1) * PITS {
        let (stones, index) = (pair / PITS, pair % PITS);
        table[index][stones] = Sowing::new(Pit::new(index), stones as u8);
        pair += 1;
    }
    table
};

/// Whether the last stone of a pit falls in the store.
#[inline(always)]
pub fn goes_again(row: Row, pit: Pit) -> bool {
    Sowing::of(row, pit).goes_again
}

/// The stones that fall in the store on the way.
pub fn sown_into_store(row: Row, pit: Pit) -> u8 {
    Sowing::of(row, pit).stored
}

/// The mover's row once a pit is sown, short of any capture, and the stones that fall in the other.
pub fn sown(row: Row, pit: Pit) -> (Row, Row) {
    let sowing = Sowing::of(row, pit);
    (Row(row.0.wrapping_add(sowing.own)), Row(sowing.enemy))
}

/// The stones that a move captures, its own last one included. `next` is what [`sow`] gave.
pub fn captured(position: &Position, pit: Pit, next: &Position) -> u8 {
    next.side(position.mover.into()).1 - position.own_store - sown_into_store(position.own, pit)
}

/// The position after a move, short of the sweep. Captures and extra turns come at random, so nothing branches.
#[inline(always)]
pub fn sow(position: &Position, pit: Pit, least_prey: u64) -> Position {
    let sowing = Sowing::of(position.own, pit);
    let (own, enemy) = (position.own.0.wrapping_add(sowing.own), position.enemy.0 + sowing.enemy);
    let lands_alone = position.own.0 & sowing.must_be_empty == 0;
    let prey = select_unpredictable(lands_alone, enemy & sowing.facing, 0);
    let hunter = select_unpredictable(lands_alone & (prey >= least_prey), sowing.hunter, 0);
    let own_store = position.own_store + sowing.stored + Row(hunter + prey).total();

    // A player who goes again has captured nothing.
    let again = sowing.goes_again;
    Position {
        own: Row(select_unpredictable(again, own, enemy) - prey),
        enemy: Row(select_unpredictable(again, enemy, own) - hunter),
        own_store: select_unpredictable(again, own_store, position.enemy_store),
        enemy_store: select_unpredictable(again, position.enemy_store, own_store),
        mover: position.mover ^ u8::from(!again),
    }
}
