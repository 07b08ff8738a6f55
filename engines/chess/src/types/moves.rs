use super::{Role, Square};

/// What a move does besides going from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Plain,
    /// The move is written as the king taking its own rook, which suits Chess960 too.
    Castle,
    EnPassant,
    Promotion,
}

/// A move in 16 bits: from, to, kind, and the piece of a promotion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move(u16);

impl Move {
    /// No move at all.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        Self((from.index() | to.index() << 6 | (kind as usize) << 12) as u16)
    }

    #[inline(always)]
    pub const fn plain(from: Square, to: Square) -> Self {
        Self::new(from, to, MoveKind::Plain)
    }

    #[inline(always)]
    pub const fn promoting(from: Square, to: Square, role: Role) -> Self {
        Self(Self::new(from, to, MoveKind::Promotion).0 | (role as u16 - 1) << 14)
    }

    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::new(self.0 as u32)
    }

    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::new(self.0 as u32 >> 6)
    }

    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        match self.0 >> 12 & 3 {
            0 => MoveKind::Plain,
            1 => MoveKind::Castle,
            2 => MoveKind::EnPassant,
            _ => MoveKind::Promotion,
        }
    }

    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        (self.kind() == MoveKind::Promotion).then(|| Role::ALL[1 + (self.0 >> 14) as usize])
    }

    /// The move as the hash table keeps it.
    #[inline(always)]
    pub const fn code(self) -> u16 {
        self.0
    }

    /// The move that a hash table kept. It need not be legal.
    #[inline(always)]
    pub const fn from_code(code: u16) -> Self {
        Self(code)
    }
}
