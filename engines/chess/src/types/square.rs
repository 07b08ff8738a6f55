use std::fmt;

use super::{Bitboard, Color};

/// A square: a1 is 0, b1 is 1, and h8 is 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The square with this number, modulo 64.
    #[inline(always)]
    pub const fn new(index: u32) -> Self {
        Self(index as u8 & 63)
    }

    /// Files and ranks count from 0.
    #[inline(always)]
    pub const fn at(file: u8, rank: u8) -> Self {
        Self((rank * 8 + file) & 63)
    }

    /// Reads `a1` to `h8`.
    pub fn parse(text: &[u8]) -> Option<Self> {
        match *text {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Self::at(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    /// The mask tells the compiler that a table of 64 needs no bounds check.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize & 63
    }

    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }

    #[inline(always)]
    pub const fn set(self) -> Bitboard {
        Bitboard::from_bits_retain(1 << self.index())
    }

    /// The square whose number is `step` higher.
    #[inline(always)]
    pub const fn offset(self, step: i32) -> Self {
        Self::new((self.0 as i32 + step) as u32)
    }

    /// The square as `color` sees it, with its own pieces at the bottom.
    #[inline(always)]
    pub const fn seen_by(self, color: Color) -> Self {
        Self(self.0 ^ (color as u8 * 56))
    }

    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.file_letter(), self.rank() + 1)
    }
}
