//! Holes and sets of them.
//!
//! A hole has two coordinates, along two of the board's three axes. A hop changes each by 0 or 2, so their parities
//! split the board into four lattices that no hop leaves. Each lattice fits a word with eight bits to a row, where
//! a hop is one shift and nothing wraps onto another hole.

use std::ops::{BitAnd, BitOr, BitXorAssign, Sub};

use bitflags::bitflags;
use gamehouse_core::platform::cpu::Cpu;
use gamehouse_core::{bitboard_operations, ones};

pub const LATTICES: usize = 4;
const ROW_BITS: i32 = 8;
const CENTRE_BIT: i32 = 31;

/// A set of holes in one lattice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lattice(u64);

bitflags! {
    impl Lattice: u64 {
        const _ = !0;
    }
}
bitboard_operations!(Lattice);

impl Lattice {
    /// The holes, given which lattice this is.
    #[inline(always)]
    pub fn holes(self, lattice: usize) -> impl Iterator<Item = Hole> {
        ones(self.0).map(move |bit| Hole::in_lattice(lattice, bit))
    }
}

/// A place or an offset: `across` grows to the east, and `down` to the south-east. The centre is at zero.
#[derive(Clone, Copy, Debug)]
pub struct Axial {
    pub across: i32,
    pub down: i32,
}

/// The offsets to a hole's neighbours.
pub const DIRECTIONS: [Axial; 6] =
    [Axial::new(1, 0), Axial::new(0, 1), Axial::new(-1, 1), Axial::new(-1, 0), Axial::new(0, -1), Axial::new(1, -1)];

impl Axial {
    #[inline(always)]
    pub const fn new(across: i32, down: i32) -> Self {
        Self { across, down }
    }

    #[inline(always)]
    pub const fn plus(self, other: Self) -> Self {
        Self::new(self.across + other.across, self.down + other.down)
    }

    /// A sixth of a turn clockwise about the centre.
    pub const fn turned(self) -> Self {
        Self::new(-self.down, self.across + self.down)
    }

    /// The shift within a lattice of a hop in this direction.
    #[inline(always)]
    pub const fn hop(self) -> i32 {
        self.across + ROW_BITS * self.down
    }

    #[inline(always)]
    const fn lattice(self) -> usize {
        (self.across & 1 | (self.down & 1) << 1) as usize
    }

    /// How many bits the place is from the centre's.
    #[inline(always)]
    const fn bit_offset(self) -> i32 {
        Self::new(self.across >> 1, self.down >> 1).hop()
    }
}

/// A hole: its lattice in the top two bits, and its bit there in the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hole(u8);

impl Hole {
    /// The size of a table with a place for every hole.
    pub const SLOTS: usize = 256;
    /// What lies beyond the edge. No set holds it.
    pub const NONE: Self = Self(u8::MAX);

    /// The hole at a place on the board.
    pub const fn at(place: Axial) -> Self {
        Self::in_lattice(place.lattice(), (CENTRE_BIT + place.bit_offset()) as u32)
    }

    #[inline(always)]
    const fn in_lattice(lattice: usize, bit: u32) -> Self {
        Self((lattice as u32 * u64::BITS + bit) as u8)
    }

    #[inline(always)]
    pub const fn slot(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub const fn lattice(self) -> usize {
        self.slot() / u64::BITS as usize
    }

    /// The hole alone in its lattice.
    #[inline(always)]
    pub const fn bit(self) -> Lattice {
        Lattice(1 << (self.0 as u32 % u64::BITS))
    }
}

/// A set of holes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holes(pub [Lattice; LATTICES]);

impl Holes {
    pub const EMPTY: Self = Self([Lattice(0); LATTICES]);

    pub const fn with(mut self, hole: Hole) -> Self {
        self.0[hole.lattice()].0 |= hole.bit().0;
        self
    }

    /// The hole as a set. Whole sets are changed at once, since a word written alone is slow to read as a vector.
    #[inline(always)]
    pub fn only(hole: Hole) -> Self {
        static ALONE: [Holes; Hole::SLOTS] = {
            let mut table = [Holes::EMPTY; _];
            let mut slot = 0;
            while slot < Hole::NONE.slot() {
                table[slot] = Holes::EMPTY.with(Hole(slot as u8));
                slot += 1;
            }
            table
        };
        ALONE[hole.slot()]
    }

    #[inline(always)]
    pub fn contains(&self, hole: Hole) -> bool {
        self.0[hole.lattice()].intersects(hole.bit())
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|lattice| lattice.count()).sum()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Hole> {
        (0..LATTICES).flat_map(move |lattice| self.0[lattice].holes(lattice))
    }

    /// The hole of a lattice that has `n` before it there.
    #[inline(always)]
    pub fn nth_in(&self, cpu: impl Cpu, lattice: usize, n: u32) -> Hole {
        Hole::in_lattice(lattice, cpu.nth_one(self.0[lattice].0, n).trailing_zeros())
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        (self.0[0] | self.0[1] | self.0[2] | self.0[3]).any()
    }

    /// Removes a hole, if there is one. The lattice is found with no branch.
    #[inline(always)]
    pub fn take_first(&mut self) -> Option<Hole> {
        let filled = (0..LATTICES).fold(0u32, |filled, lattice| filled | u32::from(self.0[lattice].any()) << lattice);
        let hole = (filled != 0).then(|| self.first_in(filled.trailing_zeros() as usize % LATTICES))?;
        *self ^= Self::only(hole);
        Some(hole)
    }

    /// The first hole of each lattice.
    #[inline(always)]
    pub fn firsts(self) -> Self {
        Self::by_lattice(|lattice| Lattice(self.0[lattice].0 & self.0[lattice].0.wrapping_neg()))
    }

    /// The first hole of a lattice that has one.
    #[inline(always)]
    pub fn first_in(&self, lattice: usize) -> Hole {
        Hole::in_lattice(lattice, self.0[lattice].0.trailing_zeros())
    }

    /// All of each lattice in which the set has a hole.
    #[inline(always)]
    pub fn whole_lattices(self) -> Self {
        Self::by_lattice(|lattice| if self.0[lattice].any() { Lattice::all() } else { Lattice::empty() })
    }

    /// The places whose neighbour in a direction is in the set. Some may be off the board.
    #[inline(always)]
    pub fn behind(self, direction: Axial) -> Self {
        Self::by_lattice(
            #[inline(always)]
            |lattice| {
                let neighbour = Axial::new(lattice as i32 & 1, lattice as i32 >> 1).plus(direction);
                self.0[neighbour.lattice()].shifted(-neighbour.bit_offset())
            },
        )
    }

    /// Every hole moved by the [`Axial::hop`] of some direction. Some may leave the board.
    #[inline(always)]
    pub fn shifted(self, hop: i32) -> Self {
        Self::by_lattice(
            #[inline(always)]
            |lattice| self.0[lattice].shifted(hop),
        )
    }

    /// Written out, because `array::from_fn` is not always inlined, and then nothing becomes vector code.
    #[inline(always)]
    fn by_lattice(part: impl Fn(usize) -> Lattice) -> Self {
        Self([part(0), part(1), part(2), part(3)])
    }
}

impl BitAnd for Holes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::by_lattice(|lattice| self.0[lattice] & other.0[lattice])
    }
}

impl BitOr for Holes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::by_lattice(|lattice| self.0[lattice] | other.0[lattice])
    }
}

impl Sub for Holes {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::by_lattice(|lattice| self.0[lattice] - other.0[lattice])
    }
}

impl BitXorAssign for Holes {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = Self::by_lattice(|lattice| self.0[lattice] ^ other.0[lattice]);
    }
}
