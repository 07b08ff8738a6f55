//! Numbering the positions of one material, with Black to move.
//!
//! The two sides' men are numbered apart, which leaves a few numbers unused, and the kings among the squares that
//! are left. A man that advances raises its side's number.

use std::fmt;

use crate::position::Position;
use crate::squares::Squares;

pub const MAX_PIECES: usize = 6;
const SQUARES: usize = 32;
/// Where Black's men can stand.
pub const MEN_SQUARES: Squares = Squares::run(1, 28);

/// The ways to choose so many of so many.
static CHOICES: [[u32; 64]; 8] = {
    let (mut table, mut place) = ([[0; 64]; 8], 0);
    while place < 8 * (SQUARES + 1) {
        let (chosen, from) = (place % 8, place / 8);
        table[chosen][from] = if chosen == 0 {
            1
        } else if from == 0 {
            0
        } else {
            table[chosen][from - 1] + table[chosen - 1][from - 1]
        };
        place += 1;
    }
    table
};

#[inline(always)]
fn choices(chosen: u32, from: u32) -> usize {
    CHOICES[chosen as usize % 8][from as usize % 64] as usize
}

/// The place of some squares among all sets of as many of `free`.
#[inline(always)]
pub fn rank(pieces: Squares, free: Squares) -> usize {
    let mut rank = 0;
    for (nth, piece) in (1..).zip(pieces.cells()) {
        rank += choices(nth, (free.bits() & (piece.bits() - 1)).count_ones());
    }
    rank
}

/// Every set of so many of `free`, in order of rank.
pub fn sets(count: u32, free: Squares) -> Vec<Squares> {
    if count == 0 {
        return vec![Squares::empty()];
    }
    let below = |highest: Squares| free & Squares::from_bits_retain(highest.bits() - 1);
    free.cells()
        .flat_map(|highest| sets(count - 1, below(highest)).into_iter().map(move |rest| rest | highest))
        .collect()
}

/// The mover's men and kings, and the other side's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material(pub [u32; 4]);

impl Material {
    /// Every material of up to [`MAX_PIECES`] has a different code below this.
    pub const CODES: usize = 1 << 12;

    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let Position { own, enemy, kings, .. } = *position;
        Self([(own - kings).count(), (own & kings).count(), (enemy - kings).count(), (enemy & kings).count()])
    }

    /// All in which both sides have a piece, each after those that it can turn into.
    pub fn up_to(pieces: usize) -> Vec<Self> {
        let all = (0..Self::CODES).map(Self::from_code);
        let mut all: Vec<Self> = all.filter(|material| material.is_playable() && material.pieces() <= pieces).collect();
        all.sort_by_key(|material| (material.pieces(), material.0[0] + material.0[2]));
        all
    }

    pub fn is_playable(self) -> bool {
        self.0[0] + self.0[1] > 0 && self.0[2] + self.0[3] > 0
    }

    #[inline(always)]
    pub fn code(self) -> usize {
        (self.0[0] << 9 | self.0[1] << 6 | self.0[2] << 3 | self.0[3]) as usize % Self::CODES
    }

    pub fn from_code(code: usize) -> Self {
        Self([9, 6, 3, 0].map(|shift| code as u32 >> shift & 7))
    }

    pub fn pieces(self) -> usize {
        self.0.iter().sum::<u32>() as usize
    }

    /// With the other side to move.
    pub fn mirrored(self) -> Self {
        let [men, kings, enemy_men, enemy_kings] = self.0;
        Self([enemy_men, enemy_kings, men, kings])
    }

    /// Whether play can lead from this to `other`, with the same side to move.
    pub fn leads_to(self, other: Self) -> bool {
        let fits = |men: usize| {
            other.0[men] <= self.0[men] && other.0[men] + other.0[men + 1] <= self.0[men] + self.0[men + 1]
        };
        fits(0) && fits(2)
    }

    /// Whether play can lead to `other`, with either side to move.
    pub fn needs(self, other: Self) -> bool {
        self.leads_to(other) || self.leads_to(other.mirrored())
    }

    /// The ways to place the kings once the men are placed.
    #[inline(always)]
    pub fn king_placements(self) -> usize {
        let [men, kings, enemy_men, enemy_kings] = self.0;
        let free = SQUARES as u32 - men - enemy_men;
        choices(kings, free) * choices(enemy_kings, free - kings)
    }

    pub fn size(self) -> usize {
        choices(self.0[0], MEN_SQUARES.count()) * choices(self.0[2], MEN_SQUARES.count()) * self.king_placements()
    }

    /// The place of these men among all placements, each side's seen from its own end.
    #[inline(always)]
    pub fn men_index(self, men: Squares, enemy_men: Squares) -> usize {
        rank(men, MEN_SQUARES) * choices(self.0[2], MEN_SQUARES.count()) + rank(enemy_men, MEN_SQUARES)
    }

    /// The index of a position of this material.
    #[inline(always)]
    pub fn index(self, position: &Position) -> usize {
        let Position { own, enemy, kings, .. } = position.as_black();
        self.men_index(own - kings, (enemy - kings).turned()) * self.king_placements()
            + king_index(own & kings, enemy & kings, Squares::BOARD - ((own | enemy) - kings))
    }
}

/// The place of both sides' kings among the squares that the men leave free.
#[inline(always)]
fn king_index(kings: Squares, enemy_kings: Squares, free: Squares) -> usize {
    rank(kings, free) * choices(enemy_kings.count(), (free - kings).count()) + rank(enemy_kings, free - kings)
}

impl fmt::Display for Material {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [men, kings, enemy_men, enemy_kings] = self.0;
        write!(out, "{men}m{kings}k-{enemy_men}m{enemy_kings}k")
    }
}
