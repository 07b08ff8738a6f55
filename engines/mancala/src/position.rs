//! The pits and the stores.

use std::cmp::Ordering;

use gamehouse_core::{Player, Scores, mix, ones};

/// The pits on one side.
pub const PITS: usize = 6;
/// The most stones that a position may hold.
pub const MAX_STONES: usize = 72;

/// One of a side's pits, held as the place of its lowest bit in a [`Row`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pit(u8);

impl Pit {
    /// The pit with `index` pits before it in sowing order.
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self(8 * index as u8)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize / 8
    }

    /// The number that players call it by.
    #[inline(always)]
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// The other side's pit across the board.
    pub const fn facing(self) -> Self {
        Self::new(PITS - 1 - self.index())
    }

    /// A row with `stones` in this pit and none elsewhere.
    pub const fn holding(self, stones: u8) -> Row {
        Row((stones as u64) << self.0)
    }
}

/// One side's pits, a byte each from the lowest. No sum of them reaches 128, so rows add as plain numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row(pub u64);

impl Row {
    const ONE_EACH: u64 = 0x0101_0101_0101;

    pub fn new(pits: [u8; PITS]) -> Self {
        Self(pits.iter().rfold(0, |row, &stones| row << 8 | u64::from(stones)))
    }

    #[inline(always)]
    pub fn stones(self, pit: Pit) -> u8 {
        (self.0 >> pit.0) as u8
    }

    /// The stones in all six pits.
    #[inline(always)]
    pub fn total(self) -> u8 {
        Self(self.running_totals()).stones(Pit::new(PITS - 1))
    }

    /// In each pit's byte, the stones in it and those before it.
    #[inline(always)]
    pub fn running_totals(self) -> u64 {
        self.0.wrapping_mul(Self::ONE_EACH)
    }

    /// The pits that are not empty, in sowing order.
    #[inline(always)]
    pub fn filled_pits(self) -> impl Iterator<Item = Pit> {
        ones(self.filled_tops() >> 7).map(|bit| Pit(bit as u8))
    }

    #[inline(always)]
    pub fn filled_count(self) -> u32 {
        self.filled_tops().count_ones()
    }

    /// The pits that are not empty, as the six lowest bits.
    #[inline(always)]
    pub fn filled_set(self) -> usize {
        /// Multiplying by it brings the top bit of each pit to the top of the word.
        const GATHER: u64 = 0x0008_1020_4081_0000;
        (self.filled_tops().wrapping_mul(GATHER) >> (u64::BITS as usize - PITS)) as usize
    }

    /// The top bit of each pit that is not empty. Adding 127 carries into it unless the pit is zero.
    #[inline(always)]
    fn filled_tops(self) -> u64 {
        (self.0 + 127 * Self::ONE_EACH) & (128 * Self::ONE_EACH)
    }
}

/// The board as the player to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub own: Row,
    pub enemy: Row,
    pub own_store: u8,
    pub enemy_store: u8,
    pub mover: u8,
}

impl Position {
    /// A position from each player's pits and store.
    pub fn new(sides: [(Row, u8); 2], mover: Player) -> Self {
        let ((own, own_store), (enemy, enemy_store)) = (sides[mover], sides[1 - mover]);
        Self { own, enemy, own_store, enemy_store, mover: mover as u8 }
    }

    /// A player's pits and store.
    pub fn side(&self, player: Player) -> (Row, u8) {
        if player == self.mover.into() { (self.own, self.own_store) } else { (self.enemy, self.enemy_store) }
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.own.0 == 0 || self.enemy.0 == 0
    }

    /// The stones in the pits.
    #[inline(always)]
    pub fn in_play(&self) -> i32 {
        (self.own.total() + self.enemy.total()).into()
    }

    /// The mover's store less the other.
    #[inline(always)]
    pub fn lead(&self) -> i32 {
        i32::from(self.own_store) - i32::from(self.enemy_store)
    }

    /// The position with each side's stones moved to its store.
    #[inline(always)]
    pub fn swept(self) -> Self {
        let (own_store, enemy_store) = (self.own_store + self.own.total(), self.enemy_store + self.enemy.total());
        Self { own: Row(0), enemy: Row(0), own_store, enemy_store, ..self }
    }

    /// The scores as the stores stand.
    #[inline(always)]
    pub fn final_scores(&self) -> Scores {
        match self.lead().cmp(&0) {
            Ordering::Equal => Scores::draw(2),
            lead => Scores::win(Player::from(self.mover) ^ Player::from(lead.is_lt()), 2),
        }
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        let rest = u64::from(self.enemy_store) << 8 | u64::from(self.mover);
        mix([self.own.0 << 8 | u64::from(self.own_store), self.enemy.0 << 16 | rest])
    }
}
