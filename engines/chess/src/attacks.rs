//! The squares that pieces attack. Every table is computed by the compiler.
//!
//! Where PEXT is quick it indexes the sliders' tables. Elsewhere a line's attacks come from two subtractions
//! (hyperbola quintessence), which needs no magic numbers.

use gamehouse_core::platform::cpu::Cpu;

use crate::types::{Bitboard, Color, Role, Square};

/// A step in files and ranks.
type Step = (i32, i32);

const FILE: [Step; 2] = [(0, 1), (0, -1)];
const RANK: [Step; 2] = [(1, 0), (-1, 0)];
const RISING: [Step; 2] = [(1, 1), (-1, -1)];
const FALLING: [Step; 2] = [(1, -1), (-1, 1)];
const STRAIGHT: [Step; 4] = [FILE[0], FILE[1], RANK[0], RANK[1]];
const DIAGONAL: [Step; 4] = [RISING[0], RISING[1], FALLING[0], FALLING[1]];
const LEAPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// The squares reached by repeating each step until a piece or the edge stops it.
const fn slide(square: usize, steps: &[Step], occupied: u64) -> u64 {
    let (mut reached, mut index) = (0, 0);
    while index < steps.len() {
        let (mut file, mut rank) = (square as i32 % 8, square as i32 / 8);
        loop {
            (file, rank) = (file + steps[index].0, rank + steps[index].1);
            if (file | rank) & !7 != 0 {
                break;
            }
            reached |= 1 << (rank * 8 + file);
            if occupied >> (rank * 8 + file) & 1 == 1 {
                break;
            }
        }
        index += 1;
    }
    reached
}

/// An array with an expression's value for each square.
macro_rules! by_square {
    ($zero:expr, |$square:ident| $value:expr) => {{
        let mut table = [$zero; 64];
        let mut $square = 0;
        while $square < 64 {
            table[$square] = $value;
            $square += 1;
        }
        table
    }};
}

// A piece on the last square of a line blocks nothing, so the masks leave the edges out.
const INNER_RANKS: u64 = !Bitboard::BACK_RANKS.bits();
const INNER_FILES: u64 = !(Bitboard::FILE_A.bits() | Bitboard::FILE_H.bits());

static KNIGHT: [u64; 64] = by_square!(0, |square| slide(square, &LEAPS, !0));
static KING: [u64; 64] = by_square!(0, |square| slide(square, &STRAIGHT, !0) | slide(square, &DIAGONAL, !0));
static STRAIGHT_RAYS: [u64; 64] = by_square!(0, |square| slide(square, &STRAIGHT, 0));
static DIAGONAL_RAYS: [u64; 64] = by_square!(0, |square| slide(square, &DIAGONAL, 0));
static FILE_RAYS: [u64; 64] = by_square!(0, |square| slide(square, &FILE, 0));
static RISING_RAYS: [u64; 64] = by_square!(0, |square| slide(square, &RISING, 0));
static FALLING_RAYS: [u64; 64] = by_square!(0, |square| slide(square, &FALLING, 0));

/// A slider's attacks along some lines from one square. The mask lies beside them, so one address serves both.
#[derive(Clone, Copy)]
struct Slides<const N: usize> {
    /// The squares where a piece can block it.
    mask: u64,
    /// For each subset of those, in the order of their PEXT indexes.
    attacks: [u64; N],
}

impl<const N: usize> Slides<N> {
    const NONE: Self = Self { mask: 0, attacks: [0; N] };

    const fn new(square: usize, steps: &[Step], mask: u64) -> Self {
        let (mut attacks, mut subset, mut index) = ([0; N], 0u64, 0);
        loop {
            attacks[index] = slide(square, steps, subset);
            (subset, index) = (subset.wrapping_sub(mask) & mask, index + 1);
            if subset == 0 {
                return Self { mask, attacks };
            }
        }
    }

    #[inline(always)]
    fn among(&self, cpu: impl Cpu, occupied: Bitboard) -> u64 {
        self.attacks[cpu.extract(occupied.bits(), self.mask) as usize % N]
    }
}

static BISHOP: [Slides<512>; 64] = by_square!(Slides::NONE, |square| Slides::new(
    square,
    &DIAGONAL,
    DIAGONAL_RAYS[square] & INNER_RANKS & INNER_FILES
));
/// Along the file, and along the rank. Without PEXT a shift indexes the rank, so the rook's own square counts too.
static ROOK: [[Slides<64>; 2]; 64] = by_square!([Slides::NONE; 2], |square| [
    Slides::new(square, &FILE, FILE_RAYS[square] & INNER_RANKS),
    Slides::new(square, &RANK, 0x7e << (square & 56)),
]);

static BETWEEN: [[u64; 64]; 64] = by_square!([0; 64], |from| by_square!(0, |to| {
    if STRAIGHT_RAYS[from] >> to & 1 == 1 {
        slide(from, &STRAIGHT, 1 << to) & slide(to, &STRAIGHT, 1 << from)
    } else if DIAGONAL_RAYS[from] >> to & 1 == 1 {
        slide(from, &DIAGONAL, 1 << to) & slide(to, &DIAGONAL, 1 << from)
    } else {
        0
    }
}));

#[inline(always)]
fn along(line: u64, square: Square, occupied: Bitboard) -> u64 {
    let (blockers, slider) = (occupied.bits() & line, square.set().bits());
    let upward = blockers.wrapping_sub(slider);
    let downward = blockers.swap_bytes().wrapping_sub(slider.swap_bytes()).swap_bytes();
    (upward ^ downward) & line
}

#[inline(always)]
pub fn bishop<C: Cpu>(cpu: C, square: Square, occupied: Bitboard) -> Bitboard {
    let at = square.index();
    Bitboard::from_bits_retain(if C::QUICK_EXTRACT {
        BISHOP[at].among(cpu, occupied)
    } else {
        along(RISING_RAYS[at], square, occupied) | along(FALLING_RAYS[at], square, occupied)
    })
}

#[inline(always)]
pub fn rook<C: Cpu>(cpu: C, square: Square, occupied: Bitboard) -> Bitboard {
    let at = square.index();
    let [file, rank] = &ROOK[at];
    Bitboard::from_bits_retain(if C::QUICK_EXTRACT {
        file.among(cpu, occupied) | rank.among(cpu, occupied)
    } else {
        along(FILE_RAYS[at], square, occupied) | rank.attacks[(occupied.bits() >> (at & 56 | 1)) as usize % 64]
    })
}

#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    Bitboard::from_bits_retain(KNIGHT[square.index()])
}

#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    Bitboard::from_bits_retain(KING[square.index()])
}

/// What a set of pawns attacks.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    pawns.forward(color).beside()
}

/// What a set of knights attacks.
#[inline(always)]
pub fn knights(knights: Bitboard) -> Bitboard {
    let (near, far) = (knights.beside(), knights.east().east() | knights.west().west());
    near.shifted(16) | near.shifted(-16) | far.shifted(8) | far.shifted(-8)
}

/// What a set of kings attacks.
#[inline(always)]
pub fn kings(kings: Bitboard) -> Bitboard {
    let row = kings | kings.beside();
    kings.beside() | row.shifted(8) | row.shifted(-8)
}

/// What any piece attacks.
#[inline(always)]
pub fn of<C: Cpu>(cpu: C, color: Color, role: Role, square: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Pawn => pawns(color, square.set()),
        Role::Knight => knight(square),
        Role::Bishop => bishop(cpu, square, occupied),
        Role::Rook => rook(cpu, square, occupied),
        Role::Queen => bishop(cpu, square, occupied) | rook(cpu, square, occupied),
        Role::King => king(square),
    }
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn diagonal_rays(square: Square) -> Bitboard {
    Bitboard::from_bits_retain(DIAGONAL_RAYS[square.index()])
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn straight_rays(square: Square) -> Bitboard {
    Bitboard::from_bits_retain(STRAIGHT_RAYS[square.index()])
}

/// The squares strictly between two that share a line; otherwise none.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    Bitboard::from_bits_retain(BETWEEN[from.index()][to.index()])
}

#[cfg(test)]
mod tests {
    use gamehouse_core::platform::cpu::Portable;
    use gamehouse_core::{Random, with_cpu};

    use super::*;

    #[test]
    fn every_look_up_agrees_with_walking_the_rays() {
        let mut random = Random::new(1);
        for _ in 0..50_000 {
            let (square, bits) = (Square::new(random.below(64) as u32), random.bits() & random.bits());
            let occupied = Bitboard::from_bits_retain(bits);
            let walked = [&DIAGONAL, &STRAIGHT].map(|steps| slide(square.index(), steps, bits));
            let best = with_cpu!(|cpu| [bishop(cpu, square, occupied), rook(cpu, square, occupied)]);
            let portable = [bishop(Portable, square, occupied), rook(Portable, square, occupied)];
            assert_eq!(best.map(|set| set.bits()), walked);
            assert_eq!(portable, best);
            assert_eq!(knights(square.set()), knight(square));
            assert_eq!(kings(square.set()), king(square));
        }
    }
}
