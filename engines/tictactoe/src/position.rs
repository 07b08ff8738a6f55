//! The grid and its rules.

use bitflags::bitflags;
use gamehouse_core::{Player, Scores, bitboard_operations};

/// The squares along one side.
pub const SIDE: usize = 3;
pub const SQUARES: usize = SIDE * SIDE;

/// A set of squares. Bits 0 to 2 are a1 to c1, and the rows above follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares(u16);

bitflags! {
    impl Squares: u16 {
        const GRID = 0b111_111_111;
        const _ = !0;
    }
}
bitboard_operations!(Squares);

/// The rows, the columns and the diagonals.
pub const LINES: [Squares; 8] = [
    Squares(0b000_000_111),
    Squares(0b000_111_000),
    Squares(0b111_000_000),
    Squares(0b001_001_001),
    Squares(0b010_010_010),
    Squares(0b100_100_100),
    Squares(0b100_010_001),
    Squares(0b001_010_100),
];

static HAS_LINE: [bool; 1 << SQUARES] = {
    let mut table = [false; _];
    let mut pair = 0;
    while pair < table.len() * LINES.len() {
        let (set, line) = (pair / LINES.len(), LINES[pair % LINES.len()]);
        table[set] |= Squares(set as u16).contains(line);
        pair += 1;
    }
    table
};

impl Squares {
    /// The square in a column and a row, both counted from 0 at a1.
    pub const fn at(column: usize, row: usize) -> Self {
        Self(1 << (row * SIDE + column))
    }

    /// The number of the lowest square, from 0 for a1.
    pub const fn index(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    /// Whether three of the squares are in a line.
    #[inline(always)]
    pub fn has_line(self) -> bool {
        HAS_LINE[usize::from((self & Self::GRID).0)]
    }
}

/// The marks of the player to move, and those of the other. Their number says whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub own: Squares,
    pub enemy: Squares,
}

impl Position {
    #[inline(always)]
    pub fn mover(self) -> Player {
        (self.own | self.enemy).count() as Player % 2
    }

    #[inline(always)]
    pub fn vacant(self) -> Squares {
        Squares::GRID - self.own - self.enemy
    }

    /// The squares that may be marked: none once there is a line.
    #[inline(always)]
    pub fn playable(self) -> Squares {
        if self.enemy.has_line() { Squares::empty() } else { self.vacant() }
    }

    #[inline(always)]
    pub fn after(self, square: Squares) -> Self {
        Self { own: self.enemy, enemy: self.own | square }
    }

    /// The scores of a finished game.
    #[inline(always)]
    pub fn final_scores(self) -> Scores {
        if self.enemy.has_line() { Scores::win(1 - self.mover(), 2) } else { Scores::draw(2) }
    }

    /// Whose mark is on a square.
    pub fn owner(self, square: Squares) -> Option<Player> {
        let is_enemy = self.enemy.contains(square);
        (!self.vacant().contains(square)).then(|| self.mover() ^ Player::from(is_enemy))
    }
}
