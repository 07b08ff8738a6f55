use std::ops::Not;

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Color {
    White,
    Black,
}

impl Color {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// How a square's number changes with a pawn's step.
    #[inline(always)]
    pub const fn forward(self) -> i32 {
        8 - 16 * self as i32
    }

    pub const fn name(self) -> &'static str {
        ["White", "Black"][self as usize]
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }
}

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    pub const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Knight, Self::Rook, Self::Bishop];

    /// Reads a letter in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_lowercase())
    }

    /// The lower-case letter.
    pub const fn letter(self) -> char {
        ['p', 'n', 'b', 'r', 'q', 'k'][self as usize]
    }

    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self as usize]
    }
}

/// A piece of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub color: Color,
    pub role: Role,
}

impl Piece {
    pub const COUNT: usize = 12;

    /// White's six, then Black's.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.color as usize * 6 + self.role as usize
    }

    /// The letter in a FEN: upper case for White.
    pub fn letter(self) -> char {
        if self.color == Color::White { self.role.letter().to_ascii_uppercase() } else { self.role.letter() }
    }
}
