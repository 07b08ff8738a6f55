//! Where the pieces stand: 64 bytes, with nothing in it that perft does not need.

use gamehouse_core::platform::cpu::Cpu;

use crate::attacks;
use crate::types::{Bitboard, Color, Move, MoveKind, Piece, Role, Square};

/// The pieces, the turn and the rights. A queen is both a diagonal and a straight slider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub pawns: Bitboard,
    pub knights: Bitboard,
    pub diagonals: Bitboard,
    pub straights: Bitboard,
    sides: [Bitboard; 2],
    /// The rooks that may still castle.
    pub castling: Bitboard,
    kings: [Square; 2],
    /// The square that a pawn has just skipped, if an enemy pawn attacks it.
    pub en_passant: Option<Square>,
    pub turn: Color,
}

/// Where the king and the rook land when they castle.
#[inline(always)]
pub fn castled_squares(king: Square, rook: Square) -> (Square, Square) {
    let (king_file, rook_file) = if rook > king { (6, 5) } else { (2, 3) };
    (Square::at(king_file, king.rank()), Square::at(rook_file, king.rank()))
}

impl Board {
    /// A board to be filled by [`Board::toggle`]. It is no position until it has both kings.
    pub const EMPTY: Self = Self {
        pawns: Bitboard::empty(),
        knights: Bitboard::empty(),
        diagonals: Bitboard::empty(),
        straights: Bitboard::empty(),
        sides: [Bitboard::empty(); 2],
        castling: Bitboard::empty(),
        kings: [Square::new(0); 2],
        en_passant: None,
        turn: Color::White,
    };

    #[inline(always)]
    pub fn side(&self, color: Color) -> Bitboard {
        self.sides[color as usize]
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.kings[color as usize]
    }

    /// Both sides' pieces of one kind.
    #[inline(always)]
    pub fn all(&self, role: Role) -> Bitboard {
        match role {
            Role::Pawn => self.pawns,
            Role::Knight => self.knights,
            Role::Bishop => self.diagonals - self.straights,
            Role::Rook => self.straights - self.diagonals,
            Role::Queen => self.diagonals & self.straights,
            Role::King => self.kings[0].set() | self.kings[1].set(),
        }
    }

    /// The kind of piece on an occupied square.
    #[inline(always)]
    pub fn role_on(&self, square: Square) -> Role {
        use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
        const BY_SETS: [Role; 8] = [King, Bishop, Rook, Queen, Pawn, Knight, King, King];
        let bit = |set: Bitboard| usize::from(set.has(square));
        BY_SETS[bit(self.diagonals | self.knights) | bit(self.straights) << 1 | bit(self.pawns | self.knights) << 2]
    }

    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        let color = Color::BOTH.into_iter().find(|&color| self.side(color).has(square))?;
        Some(Piece { color, role: self.role_on(square) })
    }

    /// The kind of piece that a move takes.
    #[inline(always)]
    pub fn victim(&self, legal: Move) -> Option<Role> {
        if self.side(!self.turn).has(legal.to()) {
            Some(self.role_on(legal.to()))
        } else {
            (legal.kind() == MoveKind::EnPassant).then_some(Role::Pawn)
        }
    }

    /// Whether a move neither takes nor promotes.
    #[inline(always)]
    pub fn is_quiet(&self, legal: Move) -> bool {
        !self.side(!self.turn).has(legal.to()) && matches!(legal.kind(), MoveKind::Plain | MoveKind::Castle)
    }

    /// Both sides' attackers of a square, with `occupied` as the blockers.
    #[inline(always)]
    pub fn attackers<C: Cpu>(&self, cpu: C, square: Square, occupied: Bitboard) -> Bitboard {
        let pawns = |color: Color| attacks::pawns(!color, square.set()) & self.side(color);
        (pawns(Color::White) | pawns(Color::Black)) & self.pawns
            | attacks::knight(square) & self.knights
            | attacks::bishop(cpu, square, occupied) & self.diagonals
            | attacks::rook(cpu, square, occupied) & self.straights
            | attacks::king(square) & self.all(Role::King)
    }

    /// Whether a side's king is attacked.
    #[inline(always)]
    pub fn is_checked<C: Cpu>(&self, cpu: C, color: Color) -> bool {
        self.attackers(cpu, self.king(color), self.occupied()).intersects(self.side(!color))
    }

    /// Whether neither side could ever mate: a lone knight, or only bishops on one colour.
    #[inline(always)]
    pub fn lacks_mating_material(&self) -> bool {
        let one_colour = (self.diagonals & Bitboard::DARK).is_empty() || (self.diagonals - Bitboard::DARK).is_empty();
        (self.pawns | self.straights).is_empty()
            && (!(self.knights | self.diagonals).several() || self.knights.is_empty() && one_colour)
    }

    /// The squares that an enemy pawn could just have skipped.
    pub fn skippable(&self) -> Bitboard {
        let (us, occupied) = (self.turn, self.occupied());
        let behind_pawns = (self.pawns & self.side(!us)).forward(us) & Bitboard::rank(us, 5);
        behind_pawns - occupied - occupied.forward(!us)
    }

    /// Puts a piece on an empty square, or takes it off again.
    #[inline(always)]
    pub fn toggle(&mut self, piece: Piece, square: Square) {
        self.flip(piece.color, piece.role, square.set());
        if piece.role == Role::King {
            self.kings[piece.color as usize] = square;
        }
    }

    #[inline(always)]
    fn flip(&mut self, color: Color, role: Role, squares: Bitboard) {
        self.sides[color as usize] ^= squares;
        self.pawns ^= squares.only_if(role == Role::Pawn);
        self.knights ^= squares.only_if(role == Role::Knight);
        self.diagonals ^= squares.only_if(matches!(role, Role::Bishop | Role::Queen));
        self.straights ^= squares.only_if(matches!(role, Role::Rook | Role::Queen));
    }

    /// The same position with the colours exchanged.
    #[inline(always)]
    pub fn flipped(&self) -> Self {
        Self {
            pawns: self.pawns.flipped(),
            knights: self.knights.flipped(),
            diagonals: self.diagonals.flipped(),
            straights: self.straights.flipped(),
            sides: [self.sides[1].flipped(), self.sides[0].flipped()],
            castling: self.castling.flipped(),
            kings: [self.kings[1].seen_by(Color::Black), self.kings[0].seen_by(Color::Black)],
            en_passant: self.en_passant.map(|square| square.seen_by(Color::Black)),
            turn: !self.turn,
        }
    }

    /// The board with other squares for one side. The kinds of that side's pieces are then unknown.
    #[inline(always)]
    pub fn with_side(mut self, color: Color, squares: Bitboard) -> Self {
        self.sides[color as usize] = squares;
        self
    }

    /// The board after the player to move passes.
    #[inline(always)]
    pub fn after_pass(&self) -> Self {
        Self { turn: !self.turn, en_passant: None, ..*self }
    }

    /// The board after a piece of `us` goes to an empty square. Rights and pawn rules are left to the caller.
    #[inline(always)]
    pub fn after_step(&self, us: Color, role: Role, from: Square, to: Square) -> Self {
        let mut next = Self { turn: !us, en_passant: None, ..*self };
        next.flip(us, role, from.set() | to.set());
        if role == Role::King {
            next.kings[us as usize] = to;
            next.castling -= Bitboard::rank(us, 0);
        } else if role == Role::Rook {
            next.castling -= from.set();
        }
        next
    }

    /// The board with any piece of `color` on a square gone.
    #[inline(always)]
    pub fn without(&self, color: Color, square: Square) -> Self {
        let mut next = *self;
        for set in [&mut next.pawns, &mut next.knights, &mut next.diagonals, &mut next.straights, &mut next.castling] {
            *set -= square.set();
        }
        next.sides[color as usize] -= square.set();
        next
    }

    /// The board after a pawn of `us` has made a double step to `to`, given the board without its en passant square.
    #[inline(always)]
    fn with_skipped_square(mut self, us: Color, to: Square) -> Self {
        if to.set().beside().intersects(self.pawns & self.side(!us)) {
            self.en_passant = Some(to.offset(-us.forward()));
        }
        self
    }

    /// The board after a legal move.
    #[inline(always)]
    pub fn after(&self, legal: Move) -> Self {
        let (us, from, to) = (self.turn, legal.from(), legal.to());
        let piece = |role| Piece { color: us, role };
        match legal.kind() {
            MoveKind::Plain => {
                let role = self.role_on(from);
                let next = self.without(!us, to).after_step(us, role, from, to);
                let is_double_step = role == Role::Pawn && from.index().abs_diff(to.index()) == 16;
                if is_double_step { next.with_skipped_square(us, to) } else { next }
            }
            MoveKind::EnPassant => self.without(!us, to.offset(-us.forward())).after_step(us, Role::Pawn, from, to),
            MoveKind::Promotion => {
                let mut next = self.without(!us, to).without(us, from).after_pass();
                next.toggle(piece(legal.promotion().unwrap_or(Role::Queen)), to);
                next
            }
            MoveKind::Castle => {
                let (king_to, rook_to) = castled_squares(from, to);
                let mut next = self.without(us, to).without(us, from).after_pass();
                next.toggle(piece(Role::King), king_to);
                next.toggle(piece(Role::Rook), rook_to);
                next.castling -= Bitboard::rank(us, 0);
                next
            }
        }
    }
}
