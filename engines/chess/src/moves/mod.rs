//! Legal moves.
//!
//! The generator finds checks and pins once, so that each piece's moves are a few ANDs, and hands whole sets of
//! targets to a [`Visitor`]. The same code then counts, lists and recurses.

mod generate;
mod safety;
mod visitors;

use gamehouse_core::platform::cpu::Cpu;
pub use generate::{Visitor, Wanted, generate};
pub use safety::Safety;
pub use visitors::{Counter, EachMove, MAX_MOVES, MoveList};

use crate::board::Board;

/// The rule options that change which moves are legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub en_passant: bool,
    /// A pawn that takes a queen may promote on the spot.
    pub queen_bounty: bool,
}

impl Rules {
    pub const STANDARD: Self = Self { en_passant: true, queen_bounty: false };
}

/// Adds every legal move to a list.
#[inline(always)]
pub fn list<C: Cpu>(cpu: C, rules: Rules, board: &Board, moves: &mut MoveList) {
    let safety = Safety::for_king(cpu, board, board.turn);
    generate(cpu, rules, board, board.turn, &safety, Wanted::All, &mut EachMove(|legal| moves.push(legal)));
}

/// The legal moves as a new list.
pub fn all(rules: Rules, board: &Board) -> MoveList {
    let mut moves = MoveList::new();
    list(gamehouse_core::platform::cpu::Portable, rules, board, &mut moves);
    moves
}

/// The number of legal moves of `us`, who must be the side to move. Passing a constant saves work.
#[inline(always)]
pub fn count<C: Cpu>(cpu: C, rules: Rules, board: &Board, us: crate::types::Color) -> u32 {
    let mut counter = Counter(0);
    generate(cpu, rules, board, us, &Safety::for_king(cpu, board, us), Wanted::All, &mut counter);
    counter.0
}

/// Whether the side to move has a legal move. Nearly always a pawn can step, which is quicker to see than a count.
pub fn exist(rules: Rules, board: &Board) -> bool {
    let (us, safety) = (board.turn, Safety::checks_and_pins(board, board.turn));
    let free_pawns = (board.pawns & board.side(us)) - safety.straight_pins - safety.diagonal_pins;
    (free_pawns.forward(us) - board.occupied()).intersects(safety.allowed)
        || count(gamehouse_core::platform::cpu::Portable, rules, board, us) > 0
}

/// Drops an en passant square where no capture is legal, since it would hide a repetition.
#[inline(always)]
pub fn without_idle_en_passant<C: Cpu>(cpu: C, rules: Rules, mut board: Board) -> Board {
    if let Some(skipped) = board.en_passant
        && (!rules.en_passant || generate::en_passant_capturers(cpu, &board, board.turn, skipped).is_empty())
    {
        board.en_passant = None;
    }
    board
}
