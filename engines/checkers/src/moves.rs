//! Finding and counting moves. Every path of a jump is a move of its own.

use arrayvec::ArrayVec;

use crate::position::{BLACK, Position};
use crate::squares::{Direction, Link, Links, Squares, men_can_fork};

/// Room for four steps by each of twelve kings, and for every path through a lattice of nine pieces besides.
pub type Moves = ArrayVec<Move, 128>;

/// The squares of a move, which jumps nine pieces at most.
pub type Path = ArrayVec<Squares, 10>;

/// A step, or a whole sequence of jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub struct Move {
    /// No piece on an edge can be taken, so half a word holds them.
    captured: u32,
    /// The direction of each jump, the first lowest. A ninth does not fit, but it can only be the last.
    directions: u16,
    from: u8,
    to: u8,
}

impl Move {
    #[inline(always)]
    fn step(from: Squares, to: Squares) -> Self {
        Self { captured: 0, directions: 0, from: from.bit(), to: to.bit() }
    }

    /// The move with one more jump at its end.
    #[inline(always)]
    fn then(self, jump: Link) -> Self {
        let direction = jump.direction_from(self.to()).0 << (Direction::BITS * self.captured.count_ones());
        Self {
            captured: self.captured | jump.mark().bits() as u32,
            directions: self.directions | direction as u16,
            to: (jump.jump_ends() ^ self.to()).bit(),
            ..self
        }
    }

    #[inline(always)]
    pub fn from(self) -> Squares {
        Squares::at(self.from)
    }

    #[inline(always)]
    pub fn to(self) -> Squares {
        Squares::at(self.to)
    }

    /// The squares that the piece leaves and reaches, or none if they are the same.
    #[inline(always)]
    pub fn ends(self) -> Squares {
        self.from() ^ self.to()
    }

    #[inline(always)]
    pub fn captured(self) -> Squares {
        Squares::from_bits_retain(self.captured.into())
    }

    /// The starting square and every landing square.
    pub fn path(self) -> Path {
        let mut path = Path::from_iter([self.from()]);
        for jump in 0..self.captured().count().saturating_sub(1) {
            let direction = Direction(u32::from(self.directions) >> (Direction::BITS * jump));
            path.push(direction.landing(path[jump as usize]));
        }
        path.push(self.to());
        path
    }
}

impl Position {
    #[inline(always)]
    pub fn steps(&self) -> Links {
        Links::steps(self.movers_on(self.own, self.kings), self.vacant())
    }

    /// The jumps that can begin a move.
    #[inline(always)]
    pub fn jumps(&self) -> Links {
        Links::jumps(self.movers_on(self.own, self.kings), self.enemy, self.vacant())
    }

    #[inline(always)]
    pub fn can_move(&self) -> bool {
        self.steps().any() || self.jumps().any()
    }

    /// Given that the mover is blocked, whether the enemy is too, and has as many pieces.
    #[inline(always)]
    pub fn is_deadlock(&self) -> bool {
        self.own.count() == self.enemy.count() && !self.passed().can_move()
    }

    #[inline(always)]
    pub fn generate(&self, forced_capture: bool, moves: &mut Moves) {
        let jumps = self.jumps();
        if jumps.any() {
            self.complete(jumps, moves);
            if forced_capture {
                return;
            }
        }
        for step in self.steps().iter() {
            moves.push(Move::step(step.step_ends() & self.own, step.step_ends() - self.own));
        }
    }

    #[inline(always)]
    pub fn count_moves(&self, forced_capture: bool) -> u64 {
        let jumps = self.jumps();
        if !jumps.any() {
            return self.steps().count().into();
        }
        let captures = if self.may_go_on(jumps) { self.count_paths(jumps) } else { jumps.count() };
        u64::from(captures + if forced_capture { 0 } else { self.steps().count() })
    }

    /// A quick test that holds whenever one of `jumps` leads to another, and seldom otherwise.
    #[inline(always)]
    pub fn may_go_on(&self, jumps: Links) -> bool {
        let ends = jumps.jump_ends();
        let kings = if self.kings.intersects(ends) { ends } else { Squares::empty() };
        Links::jumps(self.movers_on(ends - self.own, kings), self.enemy, self.vacant()).any()
    }

    /// A quick test that holds whenever one of `jumps` begins more moves than one. It holds only if there is a jump.
    #[inline(always)]
    pub fn may_fork(&self, jumps: Links) -> bool {
        let forward = if self.mover() == BLACK { 1 } else { -1 };
        jumps.any() & self.kings.intersects(self.own) | men_can_fork(self.own, forward, self.enemy, self.vacant())
    }

    /// Lists every move that begins with one of `jumps`.
    #[inline(always)]
    pub fn complete(&self, jumps: Links, moves: &mut Moves) {
        for jump in jumps.iter() {
            let from = jump.jump_ends() & self.own;
            self.finish(Move::step(from, from).then(jump), moves);
        }
    }

    /// The number of moves that begin with one of `jumps`.
    #[inline(always)]
    fn count_paths(self, jumps: Links) -> u32 {
        let mut moves = Moves::new();
        self.complete(jumps, &mut moves);
        moves.len() as u32
    }

    /// Lists every way to finish a move. A man is not crowned until it stops, so it cannot leave the far row.
    #[inline(always)]
    fn finish(&self, begun: Move, moves: &mut Moves) {
        let king = if self.kings.intersects(begun.from()) { begun.to() } else { Squares::empty() };
        let onward =
            Links::jumps(self.movers_on(begun.to(), king), self.enemy - begun.captured(), self.vacant() | begun.from());
        if onward.any() { self.branch(begun, onward, moves) } else { moves.push(begun) }
    }

    #[inline(never)]
    fn branch(&self, begun: Move, onward: Links, moves: &mut Moves) {
        for jump in onward.iter() {
            self.finish(begun.then(jump), moves);
        }
    }
}
