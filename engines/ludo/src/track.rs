//! The squares as one player numbers them, and how that looks from another seat.

use gamehouse_core::Player;

/// Bit `n` is one player's square `n`.
pub type Squares = u64;

pub const YARD: u8 = 0;
pub const START: u8 = 1;
pub const FINISH: u8 = 57;
/// The length of the ring, of which each player skips the square behind their start.
pub const RING: u32 = 52;
/// The shared squares, 1 to 51.
pub const TRACK: Squares = (1 << RING) - 2;
/// The start squares and the eighth after each. They have the same numbers from every seat.
pub const MARKED: Squares = 1 << 1 | 1 << 9 | 1 << 14 | 1 << 22 | 1 << 27 | 1 << 35 | 1 << 40 | 1 << 48;

/// How many quarters of the ring a player's start lies after player 1's. Two players sit opposite each other.
#[inline(always)]
pub fn quarter(player: Player, players: usize) -> usize {
    if players == 2 { 2 * player } else { player }
}

/// Those of the owner's squares that are on the viewer's track, in the viewer's numbers.
#[inline(always)]
pub fn seen_by(viewer: Player, owner: Player, players: usize, squares: Squares) -> Squares {
    let ahead = (quarter(owner, players) + 4 - quarter(viewer, players)) as u32 % 4 * (RING / 4);
    let shared = squares & TRACK;
    (shared << ahead | shared >> (RING - ahead)) & TRACK
}

/// The squares from which a roll neither overshoots the finish nor fails to leave the yard.
#[inline(always)]
pub fn in_range(die: u8) -> Squares {
    ((2 << (FINISH - die)) - 2) | Squares::from(die == 6)
}

#[inline(always)]
pub const fn destination(square: u8, die: u8) -> u8 {
    if square == YARD { START } else { square + die }
}

/// The squares from which a roll would land on one of `walls` or pass it.
#[inline(always)]
pub fn barred_by(walls: Squares, die: u8) -> Squares {
    let mut reach = walls;
    // Each step doubles the distance covered, as far as the die allows.
    for (covered, step) in [(1, 1), (2, 2), (4, 4)] {
        reach |= reach >> die.saturating_sub(covered).min(step);
    }
    (reach >> 1 & !1) | (walls >> START & 1)
}
