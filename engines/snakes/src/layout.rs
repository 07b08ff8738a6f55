//! Where the squares, the snakes and the ladders are.

use crate::{Error, Roll};

/// Beside the board, where the pieces begin.
pub const START: u8 = 0;
pub const FINISH: u8 = 100;
/// The squares in a row, and the rows.
pub const SIDE: usize = 10;
/// How many jumps may end on one square.
pub const MAX_ARRIVALS: usize = 3;

/// A snake or a ladder: its first square and its last.
pub type Jump = (u8, u8);

/// Milton Bradley's board.
#[rustfmt::skip]
pub const CLASSIC: [Jump; 19] = [
    (1, 38), (4, 14), (9, 31), (21, 42), (28, 84), (36, 44), (51, 67), (71, 91), (80, 100),
    (16, 6), (47, 26), (49, 11), (56, 53), (62, 19), (64, 60), (87, 24), (93, 73), (95, 75), (98, 78),
];

/// A square's column and row, counted from the top left.
pub fn cell(square: u8) -> (usize, usize) {
    let (tier, along) = (usize::from(square - 1) / SIDE, usize::from(square - 1) % SIDE);
    (if tier % 2 == 0 { along } else { SIDE - 1 - along }, SIDE - 1 - tier)
}

/// A board that can be finished from wherever a piece may stand.
#[derive(Clone, Debug)]
pub struct Layout {
    /// Where a piece comes to rest, by the square that it lands on. Any byte is an index.
    rests: [u8; 256],
}

impl Layout {
    pub fn new(jumps: &[Jump], bump_square: u8) -> Result<Self, Error> {
        let mut layout = Self { rests: std::array::from_fn(|square| square as u8) };
        for &(from, to) in jumps {
            if layout.jump_from(from).is_some() {
                return Err(Error::SharedBeginning(from));
            }
            layout.rests[usize::from(from)] = to;
        }
        for &(_, end) in jumps {
            if layout.jump_from(end).is_some() {
                return Err(Error::ChainedJumps(end));
            }
            if jumps.iter().filter(|&&(_, to)| to == end).count() > MAX_ARRIVALS {
                return Err(Error::CrowdedEnd(end));
            }
        }
        layout.dead_end(bump_square).map_or(Ok(layout), |square| Err(Error::DeadEnd(square)))
    }

    pub fn jump_from(&self, square: u8) -> Option<u8> {
        Some(self.rests[usize::from(square)]).filter(|&end| end != square)
    }

    /// Where a roll takes a piece.
    #[inline(always)]
    pub fn advance(&self, square: u8, roll: Roll) -> u8 {
        let landing = square + roll.pips();
        if landing > FINISH { square } else { self.rests[usize::from(landing)] }
    }

    /// A square that a piece may stand on and never finish from.
    fn dead_end(&self, bump_square: u8) -> Option<u8> {
        let mut finishing = 1u128 << FINISH;
        loop {
            let leads_on =
                |&square: &u8| Roll::ALL.iter().any(|&roll| finishing >> self.advance(square, roll) & 1 == 1);
            let grown = (0..FINISH).filter(leads_on).fold(finishing, |squares, square| squares | 1 << square);
            if grown == finishing {
                let can_hold_a_piece = |&square: &u8| square == bump_square || self.jump_from(square).is_none();
                return (0..FINISH).filter(can_hold_a_piece).find(|&square| finishing >> square & 1 == 0);
            }
            finishing = grown;
        }
    }
}
